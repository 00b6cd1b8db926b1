package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var classWithOnlyPrivateConstructors = rule{
	Doc: Doc{
		PMD:        []string{"ClassWithOnlyPrivateConstructorsShouldBeFinal"},
		Checkstyle: []string{"FinalClass"},
		Summary:    "Marks a class that no other file can extend as `final`.",
		Before: `
static class Token {
    private Token() { }

    void use() { }
}`,
		After: `
static final class Token {
    private Token() { }

    void use() { }
}`,
		Safety: Sometimes,
		Changes: "A mocking or proxy library can no longer extend a class that is not private. " +
			"The default `serialVersionUID` of a serializable class changes.",
		Declines: "The file extends the class, or casts one of its values. The class has an annotation that is not known to be inert.",
	},
	shape: ofKind("class_declaration"),
	fix: func(class *syntax.Node, _ repair.Defect) repair.Answer {
		constructors, isPrivate := java.Constructors(class), java.HasModifier(class, "private")
		switch {
		case java.HasModifier(class, "final", "abstract", "sealed", "non-sealed"):
			return decline(stale, "the class is final, or is meant to be extended")
		case !isPrivate && (len(constructors) == 0 || slices.ContainsFunc(constructors, func(c *syntax.Node) bool { return !java.HasModifier(c, "private") })),
			slices.ContainsFunc(java.Mentions(class.Tree, java.Name(class)), isExtended):
			return decline(falsePositive, "the class is, or can be, extended")
		case java.ActiveAnnotation(class) != "":
			return declineAnnotated(class)
		case syntax.Derived(class.Tree.Root, castTypesIn)[java.Type(java.Name(class))]:
			return decline(noMechanicalFix, "a final class cannot be cast to an interface that it does not implement")
		}
		change := ""
		if !isPrivate {
			change = "a mocking or proxy library can no longer extend it"
		} else if java.MayHaveDefaultSerialVersion(class) {
			change = changesSerialVersion
		}
		return offer("Mark the class as `final`", change, java.AddModifier(class, "final"))
	},
	span: func(class *syntax.Node) (first, last *syntax.Node) { return class.Children[0], class.Child("name") },
}

func isExtended(name *syntax.Node) bool {
	for name.Parent.Is("generic_type", "scoped_type_identifier", "annotated_type") {
		name = name.Parent
	}
	return name.Parent.Is("superclass") || name.Parent.Is("object_creation_expression") && name.Parent.ChildOfKind("class_body") != nil
}

// castTypes holds both sides of the casts and instanceof tests whose operand has a known type other than Object.
type castTypes map[java.Type]bool

func castTypesIn(root *syntax.Node) castTypes {
	types := castTypes{}
	for n := range root.All() {
		operand, target := n.Child("value"), n.Child("type")
		if n.Is("instanceof_expression") {
			operand, target = java.Operands(n)
		}
		if n.Is("cast_expression", "instanceof_expression") && !java.TypeOf(operand).Is("", "Object") {
			types[java.TypeOf(operand)], types[java.TypeWritten(target)] = true, true
		}
	}
	return types
}
