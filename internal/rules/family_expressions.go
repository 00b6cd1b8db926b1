package rules

// expressionRules are about conditions and other expressions.
var expressionRules = []*rule{
	&assignmentInOperand,
	&equalsNull,
	&equalsWithoutGuard,
	&logicInversion,
	&nonShortCircuit,
	&simplifiedTernary,
	&simplifyBooleanExpressions,
	&simplifyConditional,
	&uselessParentheses,
	&uselessQualifiedThis,
	&vacuousInstanceof,
}
