package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var finalFieldCouldBeStatic = rule{
	Doc: Doc{
		PMD:      []string{"FinalFieldCouldBeStatic"},
		SpotBugs: []string{"SS_SHOULD_BE_STATIC"},
		Summary:  "Makes a final field with a constant value static, and names it in capitals.",
		Before: `
private final int limit = 10;

boolean fits(int count) {
    return count <= limit;
}`,
		After: `
private static final int LIMIT = 10;

boolean fits(int count) {
    return count <= LIMIT;
}`,
		Safety:  Unsafe,
		Changes: "Code that reads objects by reflection, as JSON libraries do, no longer sees the field.",
		Declines: "The field or its class has an annotation that is not known to be inert, the class is serializable, the file " +
			"uses reflection, the value could differ or be missing when the class is initialized, or the field cannot be renamed.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("field_declaration") && java.HasModifier(n, "final") && !java.HasModifier(n, "static")
	},
	fix: func(declaration *syntax.Node, defect repair.Defect) repair.Answer {
		return namedAsConstants(declaration, inCapitals, adding("static")(declaration, defect), defect)
	},
}
