package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var staticFieldShouldBeFinal = rule{
	Doc: Doc{
		SpotBugs: []string{"MS_SHOULD_BE_FINAL"},
		Summary:  "Makes a static field final if only its declaration assigns it.",
		Before: `
public static String separator = ", ";`,
		After: `
public static final String separator = ", ";`,
		Safety:  Unsafe,
		Changes: "Code that SpotBugs did not see, such as a test or a library's user, can no longer assign the field.",
		Declines: "The file assigns the field elsewhere, it is volatile, or it is a boolean that is not named like a constant. " +
			"It or its class has an annotation that is not known to be inert.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("variable_declarator") && n.Parent.Is("field_declaration") &&
			java.HasModifier(n.Parent, "static") && !java.HasModifier(n.Parent, "final")
	},
	fits: func(n *syntax.Node, defect repair.Defect) bool { return !namesAnother(defect, java.Name(n)) },
	fix: func(declarator *syntax.Node, defect repair.Defect) repair.Answer {
		if len(java.Declarators(declarator.Parent)) > 1 {
			return decline(noMechanicalFix, "the field is declared together with another")
		}
		if java.Resolve(declarator).Declared() == "boolean" && !isConstantName(declarator.Child("name")) {
			return decline(noMechanicalFix, "the field looks like a switch for the library's users")
		}
		return finalStatic(declarator.Parent, defect)
	},
}
