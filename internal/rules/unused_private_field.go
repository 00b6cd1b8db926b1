package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unusedPrivateField = rule{
	Doc: Doc{
		PMD:      []string{"UnusedPrivateField"},
		SpotBugs: []string{"UUF_UNUSED_FIELD"},
		Summary:  "Removes a private field that no code mentions.",
		Before: `
private int retries;
public int attempts;`,
		After: `
public int attempts;`,
		Safety:  Sometimes,
		Changes: "Reflection, as a JSON library uses it, no longer finds the field. Removing a constant is safe.",
		Declines: "The field is assigned, has a comment or a value with side effects, or is named in a string. " +
			"Serialization, native code or an annotation may depend on it.",
	},
	shape:   isFieldDeclarator,
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == java.Name(n) },
	fix: func(declarator *syntax.Node, defect repair.Defect) repair.Answer {
		if named(defect, "UUF_UNUSED_FIELD") && !java.HasModifier(declarator.Parent, "private") {
			return decline(noMechanicalFix, "code that was not analyzed, such as a test, may use the field")
		}
		if !isNamedPrivateField(declarator, defect) {
			return declineOtherField()
		}
		return refactored(refactor.Remove(declarator.Child("name"), defect.Origin))
	},
}

func isFieldDeclarator(n *syntax.Node) bool {
	return n.Is("variable_declarator") && n.Parent.Is("field_declaration")
}

func isNamedPrivateField(declarator *syntax.Node, defect repair.Defect) bool {
	return !namesAnother(defect, java.Name(declarator)) && java.HasModifier(declarator.Parent, "private")
}

func declineOtherField() repair.Answer {
	return decline(stale, "this is not the private field that the finding names")
}
