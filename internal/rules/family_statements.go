package rules

// statementRules are about branches, loops and exceptions.
var statementRules = []*rule{
	&avoidInstanceofChecksInCatchClause,
	&avoidRethrowingException,
	&avoidThrowingNullPointerException,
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
	&prematureDeclaration,
	&preserveStackTrace,
	&simplifyBooleanReturns,
	&unnecessaryReturn,
	&unnecessarySemicolon,
	&useTryWithResources,
}
