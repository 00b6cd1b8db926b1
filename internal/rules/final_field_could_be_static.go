package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

var finalFieldCouldBeStatic = rule{
	Doc: Doc{
		PMD:      []string{"FinalFieldCouldBeStatic"},
		SpotBugs: []string{"SS_SHOULD_BE_STATIC"},
		Summary:  "Makes a final field with a constant value static.",
		Before: `
private final int limit = 10;

boolean fits(int count) {
    return count <= limit;
}`,
		After: `
private static final int limit = 10;

boolean fits(int count) {
    return count <= limit;
}`,
		Safety:  Unsafe,
		Changes: "Code that reads objects by reflection, as JSON libraries do, no longer sees the field.",
		Declines: "The field or its class has an annotation that is not known to be inert, the class is serializable, the file " +
			"uses reflection, " +
			"or the value could differ or be missing when the class is initialized.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("field_declaration") && java.HasModifier(n, "final") && !java.HasModifier(n, "static")
	},
	fix: adding("static"),
}
