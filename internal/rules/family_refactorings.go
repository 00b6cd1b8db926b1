package rules

// refactoringRules rename, inline or remove a declaration, or change its modifiers.
var refactoringRules = []*rule{
	&avoidDuplicateLiterals,
	&classWithOnlyPrivateConstructors,
	&deadLocalStore,
	&finalFieldCouldBeStatic,
	&immutableField,
	&junit5TestShouldBePackagePrivate,
	&localVariableCouldBeFinal,
	&localVariableNamingConventions,
	&methodArgumentCouldBeFinal,
	&mutableStaticState,
	&singularField,
	&staticFieldShouldBeFinal,
	&unusedAssignment,
	&unusedFormalParameter,
	&unusedLocalVariable,
	&unusedPrivateField,
	&unusedPrivateMethod,
	&useUtilityClass,
	&variableCanBeInlined,
}
