package rules

import "slices"

// list holds every rule. Each family has a file, family_*.go, that lists its rules by name.
var list = slices.Concat(
	checkstyleRules,
	classRules,
	collectionRules,
	expressionRules,
	libraryRules,
	numberRules,
	refactoringRules,
	statementRules,
	stringRules,
)
