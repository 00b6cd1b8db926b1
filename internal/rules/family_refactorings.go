package rules

// refactoringRules rename, inline or remove a declaration, or change its modifiers.
var refactoringRules = []*rule{
	&classWithOnlyPrivateConstructors,
	&deadLocalStore,
	&finalFieldCouldBeStatic,
	&immutableField,
	&localVariableNamingConventions,
	&singularField,
	&staticFieldShouldBeFinal,
	&unusedLocalVariable,
	&unusedPrivateField,
	&unusedPrivateMethod,
	&variableCanBeInlined,
}
