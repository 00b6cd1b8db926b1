package rules

import (
	"slices"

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
		Safety:   Unsafe,
		Changes:  "Code that SpotBugs did not see, such as a test or a library's user, can no longer assign the field.",
		Declines: "The file assigns the field elsewhere, it is volatile, or it or its class has an annotation that is not known to be inert.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("variable_declarator") && n.Parent.Is("field_declaration") && java.HasModifier(n.Parent, "static") && !java.HasModifier(n.Parent, "final")
	},
	fits: func(n *syntax.Node, defect repair.Defect) bool { return !namesAnother(defect, java.Name(n)) },
	fix: func(declarator *syntax.Node, _ repair.Defect) repair.Answer {
		field, declaration := java.Resolve(declarator), declarator.Parent
		switch {
		case java.ActiveAnnotation(declaration) != "":
			return declineAnnotated(declaration)
		case java.HasDefaultSerialVersion(java.Owner(declaration)):
			return decline(framework, "the modifier is part of the class's default serialVersionUID")
		case len(java.Declarators(declaration)) > 1:
			return decline(noMechanicalFix, "the field is declared together with another")
		case field.Value == nil, len(field.Writes) > 0, java.IsWrittenThroughOthers(field), java.HasModifier(declaration, "volatile"):
			return decline(noMechanicalFix, "the field is assigned outside its declaration, or is meant to be")
		case java.IsReflectedOn(field):
			return decline(framework, "reflection may assign the field")
		case java.MayBeConstant(field.Value) && slices.ContainsFunc(field.Uses, constantMatters):
			return decline(noMechanicalFix, "as a constant the field would change what a loop or a conditional means to the compiler")
		}
		return unsafe("Make the field `final`; code that was not analyzed can then no longer assign it.", java.AddModifier(declaration, "final"))
	},
}
