package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var mutableStaticState = rule{
	Doc: Doc{
		PMD:     []string{"MutableStaticState"},
		Summary: "Makes a static field final if nothing in the project assigns it again.",
		Before: `
static int MAX_RETRIES = 3;`,
		After: `
static final int MAX_RETRIES = 3;`,
		Safety:  Sometimes,
		Changes: "Reflection, and code outside the repository, can no longer assign the field.",
		Declines: "Some file assigns the field, it is public and not named like a constant, " +
			"or it or its class has an annotation that is not known to be inert.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("field_declaration") && java.HasModifier(n, "static") && !java.HasModifier(n, "final", "private")
	},
	fix: func(declaration *syntax.Node, defect repair.Defect) repair.Answer {
		if name := java.Name(declaration.Child("declarator")); refactor.IsExported(declaration) && name != strings.ToUpper(name) {
			return decline(noMechanicalFix, "the field looks like a setting for the library's users")
		}
		return finalStatic(declaration, defect)
	},
}
