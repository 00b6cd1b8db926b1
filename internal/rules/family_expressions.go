package rules

// expressionRules are about conditions and other expressions.
var expressionRules = []*rule{
	&assignmentInOperand,
	&avoidMultipleUnaryOperators,
	&brokenNullCheck,
	&enumComparison,
	&equalsNull,
	&equalsWithoutGuard,
	&instantiationToGetClass,
	&lambdaCanBeMethodReference,
	&logicInversion,
	&misplacedNullCheck,
	&nonShortCircuit,
	&simplifiedTernary,
	&simplifyBooleanExpressions,
	&simplifyConditional,
	&unnecessaryCast,
	&unusedNullCheckInEquals,
	&useDiamondOperator,
	&uselessParentheses,
	&uselessQualifiedThis,
	&vacuousInstanceof,
}
