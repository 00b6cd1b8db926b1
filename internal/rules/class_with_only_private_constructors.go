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
	fix: func(class *syntax.Node, defect repair.Defect) repair.Answer {
		constructors := java.Constructors(class)
		isOpen := func(declaration *syntax.Node) bool { return !java.HasModifier(declaration, "private") }
		switch {
		case java.HasModifier(class, "final"):
			return decline(stale, "the class is final")
		case java.HasModifier(class, "abstract", "sealed", "non-sealed"):
			return decline(falsePositive, "the class is meant to be extended")
		case isOpen(class) && (len(constructors) == 0 || slices.ContainsFunc(constructors, isOpen)):
			return decline(falsePositive, "the class is, or can be, extended")
		}
		return adding("final")(class, defect)
	},
	span: func(class *syntax.Node) (first, last *syntax.Node) { return class.Children[0], class.Child("name") },
}
