package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessaryModifier = rule{
	Doc: Doc{
		PMD:        []string{"UnnecessaryModifier"},
		PMD6:       []string{"UnusedModifier", "UnnecessaryFinalModifier"},
		Checkstyle: []string{"RedundantModifier"},
		Summary:    "Removes modifiers that the language implies.",
		Before: `
interface Job {
    public abstract void run();
}`,
		After: `
interface Job {
    void run();
}`,
		Safety:   Sometimes,
		Changes:  "Removing `final` from a method changes the default `serialVersionUID`, if the class is serializable.",
		Declines: "The declaration or its type has an annotation that is not known to be inert, or the method has `@SafeVarargs`.",
	},
	shape:   func(n *syntax.Node) bool { return len(impliedModifiers(n)) > 0 },
	certain: always,
	fix: func(declaration *syntax.Node, defect repair.Defect) repair.Answer {
		modifiers := impliedModifiers(declaration)
		// PMD names the modifiers, and may be set to accept the others.
		if parts := strings.Split(defect.Message, "'"); len(parts) > 2 && defect.Origin != repair.Reviewer {
			modifiers = slices.DeleteFunc(modifiers, func(modifier *syntax.Node) bool { return !strings.Contains(parts[1], modifier.Kind) })
		}
		switch {
		case len(modifiers) == 0:
			return decline(falsePositive, "the modifier is not implied")
		case java.ActiveAnnotation(declaration) != "":
			return declineAnnotated(declaration)
		case slices.Contains(java.Annotations(declaration), "SafeVarargs"):
			return decline(falsePositive, "@SafeVarargs needs the modifier")
		}
		change, edits := "", deleteModifiers(modifiers)
		if declaration.Is("method_declaration") && !java.HasModifier(declaration, "private") && java.MayHaveDefaultSerialVersion(java.Owner(declaration)) {
			change = changesSerialVersion
		}
		return offer("Remove the modifiers that are implied", change, edits...)
	},
	span: func(n *syntax.Node) (first, last *syntax.Node) { return n.Children[0], n.Children[0] },
}

const changesSerialVersion = "if the class is serializable, its default `serialVersionUID` changes"

func declineAnnotated(member *syntax.Node) repair.Answer {
	return decline(framework, java.ActiveAnnotation(member)+" may depend on the declaration")
}

func impliedModifiers(declaration *syntax.Node) []*syntax.Node {
	modifiers := declaration.ChildOfKind("modifiers")
	if modifiers == nil {
		return nil
	}
	implied := impliedKeywords(declaration)
	return slices.DeleteFunc(slices.Clone(modifiers.Children), func(modifier *syntax.Node) bool { return !modifier.Is(implied...) })
}

func impliedKeywords(n *syntax.Node) (implied []string) {
	owner := java.Owner(n)
	inInterface := java.IsInterface(owner) && java.IsTypeBody(n.Parent)
	isMethod := n.Is("method_declaration", "annotation_type_element_declaration")
	for keyword, isImplied := range map[string]bool{
		"public":   inInterface,
		"private":  n.Is("constructor_declaration") && owner.Is("enum_declaration"),
		"abstract": java.IsInterface(n) || inInterface && isMethod,
		"static":   java.IsInterface(n) || n.Is("enum_declaration", "record_declaration") || inInterface && !isMethod,
		"final": n.Is("resource", "record_declaration", "constant_declaration") || isMethod && (java.HasModifier(n, "private") ||
			owner.Is("object_creation_expression", "enum_constant", "record_declaration") || java.HasModifier(owner, "final") ||
			owner.Is("enum_declaration") && !slices.ContainsFunc(java.Members(owner), func(m *syntax.Node) bool { return m.Is("enum_constant") && m.Child("body") != nil })),
	} {
		if isImplied {
			implied = append(implied, keyword)
		}
	}
	return implied
}

// deleteModifiers removes each keyword with the space after it.
func deleteModifiers(modifiers []*syntax.Node) (edits []repair.Edit) {
	for _, modifier := range modifiers {
		end := tokenAfter(modifier).Start
		if comments := modifier.Tree.CommentsIn(modifier.End, end); len(comments) > 0 {
			end = comments[0].Start
		}
		edits = append(edits, repair.Edit{Start: modifier.Start, End: end})
	}
	return edits
}
