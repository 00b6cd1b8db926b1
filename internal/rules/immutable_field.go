package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
)

var immutableField = rule{
	Doc: Doc{
		PMD:     []string{"ImmutableField"},
		Summary: "Makes a private field final if only its declaration or the constructors assign it.",
		Before: `
private String name;

Example(String name) {
    this.name = name;
}

String name() {
    return name;
}`,
		After: `
private final String name;

Example(String name) {
    this.name = name;
}

String name() {
    return name;
}`,
		Safety: Sometimes,
		Changes: "A field with a constant value becomes a constant, which reflection cannot change, and whose value a " +
			"superclass's constructor sees. " +
			"If a supertype is serializable, the default `serialVersionUID` changes.",
		Declines: "The compiler would not accept `final`, the field or its class has an annotation that is not known to be inert, " +
			"the file uses reflection or native code, or the class is serializable and has no `serialVersionUID`.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("field_declaration") && !java.HasModifier(n, "final", "volatile") && refactor.StaysInFile(n)
	},
	fix: adding("final"),
}
