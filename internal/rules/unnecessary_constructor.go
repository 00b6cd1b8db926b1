package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

var unnecessaryConstructor = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryConstructor"},
		Summary: "Removes a constructor that is the one the compiler would write.",
		Before: `
public Example() {
    super();
}

int count;`,
		After: `
int count;`,
		Safety:   Safe,
		Declines: "The constructor has a comment or any annotation, or its class has an annotation that is not known to be inert.",
	},
	shape: ofKind("constructor_declaration"),
	fix: func(constructor *syntax.Node, _ repair.Defect) repair.Answer {
		switch {
		case !isDefaultConstructor(constructor):
			return decline(falsePositive, "the compiler would write another constructor, or none")
		case java.ActiveAnnotation(constructor) != "":
			return declineAnnotated(constructor)
		case java.IsCommented(constructor), len(java.Annotations(constructor)) > 0:
			return decline(noMechanicalFix, "the constructor is documented")
		}
		return safe("Remove the constructor, which the compiler writes itself.", java.DeleteMember(constructor))
	},
	span: wholeNode,
}

func wholeNode(n *syntax.Node) (first, last *syntax.Node) { return n, n.Children[len(n.Children)-1] }

func isDefaultConstructor(constructor *syntax.Node) bool {
	class, statements := java.Owner(constructor), java.Statements(constructor.Child("body"))
	isEmpty := len(statements) == 0 || len(statements) == 1 && text.Squeeze(statements[0].Text()) == "super();"
	access := func(n *syntax.Node) string { return java.Modifier(n, "public", "protected", "private").Text() }
	wanted := access(class)
	if java.IsInterface(java.Owner(class)) && java.IsTypeBody(class.Parent) {
		wanted = "public"
	}
	return isEmpty && len(java.Constructors(class)) == 1 && len(java.Parameters(constructor)) == 0 &&
		constructor.ChildOfKind("throws", "type_parameters") == nil &&
		(class.Is("enum_declaration") || class.Is("class_declaration") && access(constructor) == wanted)
}
