package rules

// statementRules are about branches, loops and exceptions.
var statementRules = []*rule{
	&avoidInstanceofChecksInCatchClause,
	&avoidThrowingRawExceptionTypes,
	&closeResource,
	&collapsibleIfStatements,
	&controlStatementBraces,
	&emptyControlStatement,
	&exhaustiveSwitchHasDefault,
	&forLoopCanBeForeach,
	&forLoopShouldBeWhileLoop,
	&identicalCatchBranches,
	&nonExhaustiveSwitch,
	&preserveStackTrace,
	&simplifyBooleanReturns,
	&unnecessaryReturn,
	&unnecessarySemicolon,
	&useTryWithResources,
}
