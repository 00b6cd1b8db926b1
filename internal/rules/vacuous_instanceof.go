package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var vacuousInstanceof = rule{
	Doc: Doc{
		SpotBugs: []string{"BC_VACUOUS_INSTANCEOF"},
		Summary:  "Tests for null where `instanceof` can only fail for null.",
		Before: `
boolean isPresent(String name) {
    return name instanceof String;
}`,
		After: `
boolean isPresent(String name) {
    return name != null;
}`,
		Safety:   Safe,
		Declines: "The value is not known to have the type that is tested, or the test declares a variable.",
	},
	shape:   ofKind("instanceof_expression"),
	certain: func(test *syntax.Node, _ repair.Defect) bool { return isVacuous(test) },
	fix: func(test *syntax.Node, _ repair.Defect) repair.Answer {
		if java.DeclaresPattern(test) {
			return decline(noMechanicalFix, "the test declares a variable")
		}
		if !isVacuous(test) {
			return decline(unknownType, "the value is not declared with the type that is tested")
		}

		return safe("Test for null, which is all that the `instanceof` can find.",
			java.ReplaceByNullTest(test, test.Child("left"), true))
	},
}

func isVacuous(test *syntax.Node) bool {
	variable, tested := java.Resolve(test.Child("left")), test.Child("right")
	if java.Subclass(test.Tree, java.ClassOf(test.Child("left")), java.ClassWritten(tested)) == java.Yes {
		return true
	}
	return java.Refers(tested, "java.lang.Object") || variable != nil && !java.MayBeInherited(java.Unwrap(test.Child("left"))) &&
		java.Same(variable.Type, tested) && variable.Declared() == java.TypeWritten(tested) && java.Owner(variable.Name) == java.Owner(test)
}
