package rules

// list holds every rule, by family and then by name.
var list = []*rule{
	// The core defect types.
	&literalsFirstInComparisons,
	&useCollectionIsEmpty,
	&useIndexOfChar,

	// PMD's quickstart ruleset, and the defaults of the Maven and Gradle plugins.
	&controlStatementBraces,
	&missingOverride,
	&unnecessaryFullyQualifiedName,
	&unnecessaryModifier,
	&uselessParentheses,

	// SpotBugs patterns.

}
