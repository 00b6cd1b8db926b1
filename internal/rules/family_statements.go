package rules

// statementRules are about branches, loops and exceptions.
var statementRules = []*rule{
	&avoidInstanceofChecksInCatchClause,
	&collapsibleIfStatements,
	&controlStatementBraces,
	&emptyControlStatement,
	&forLoopCanBeForeach,
	&forLoopShouldBeWhileLoop,
	&identicalCatchBranches,
	&nonExhaustiveSwitch,
	&preserveStackTrace,
	&simplifyBooleanReturns,
	&unnecessaryReturn,
	&unnecessarySemicolon,
}
