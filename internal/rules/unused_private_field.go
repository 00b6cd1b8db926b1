package rules

import (
	"bytes"
	"slices"

	"reviewfix/internal/java"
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
		if objection := objectionToRemoving(declarator, defect); objection.Reason != "" {
			return objection
		}
		field, declaration := java.Resolve(declarator), declarator.Parent
		if len(field.Uses) > 0 || slices.ContainsFunc(java.Mentions(declarator.Tree, java.Name(declarator)), func(n *syntax.Node) bool { return n.Field == "field" }) {
			return decline(noMechanicalFix, "code still mentions the field")
		}
		change := "reflection no longer finds it"
		if field.IsStatic() && java.IsConstant(field.Name) {
			change = ""
		}
		return offer("Remove the unused field", change, java.DeleteMember(declaration))
	},
}

func isFieldDeclarator(n *syntax.Node) bool {
	return n.Is("variable_declarator") && n.Parent.Is("field_declaration")
}

// objectionToRemoving declines if anything but the code that mentions a field may need it. Otherwise it is empty.
func objectionToRemoving(declarator *syntax.Node, defect repair.Defect) repair.Answer {
	field, name, declaration := java.Resolve(declarator), java.Name(declarator), declarator.Parent
	switch {
	case namesAnother(defect, name), !java.HasModifier(declaration, "private"):
		return decline(stale, "this is not the private field that the finding names")
	case java.ActiveAnnotation(declaration) != "":
		return declineAnnotated(declaration)
	case name == "serialVersionUID", name == "serialPersistentFields",
		java.IsSerializable(java.Owner(declaration)) && !field.IsStatic() && !java.HasModifier(declaration, "transient"):
		return decline(framework, "the field is part of the serialized form")
	case mayBeFoundByName(declaration, name):
		return decline(framework, "reflection or native code may use the field")
	case field.Value != nil && !java.IsInert(field.Value) && !java.CreatesEmpty(field.Value):
		return decline(sideEffects, "the field's value may have an effect")
	case len(java.Declarators(declaration)) > 1, isDocumented(declaration, name):
		return decline(noMechanicalFix, "the field is documented, or declared together with another")
	}
	return repair.Answer{}
}

func mayBeFoundByName(member *syntax.Node, name string) bool {
	return java.InString(member.Tree, name) || java.HasNativeMethods(member.Tree) ||
		len(java.Mentions(member.Tree, "getDeclaredFields"))+len(java.Mentions(member.Tree, "getDeclaredMethods")) > 0
}

// isDocumented counts a Javadoc link too, which would break.
func isDocumented(member *syntax.Node, name string) bool {
	return java.IsCommented(member) || len(java.Annotations(member)) > 0 || bytes.Contains(member.Tree.Source, []byte("#"+name))
}
