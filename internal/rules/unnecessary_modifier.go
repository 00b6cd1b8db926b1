package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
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
		Safety: Sometimes,
		Changes: "Removing `final` from a method changes the default `serialVersionUID`, if the class is serializable. " +
			"For Checkstyle, the constructor of a class that is not public loses `public`, and reflection may then not find it.",
		Declines: "The method has `@SafeVarargs`, the class is `Externalizable`, " +
			"or the file hands its class literal to other code than a logger.",
	},
	shape: func(n *syntax.Node) bool { return len(impliedModifiers(n))+len(pointlessModifiers(n)) > 0 },
	fits: func(n *syntax.Node, defect repair.Defect) bool {
		return len(impliedModifiers(n)) > 0 || named(defect, "RedundantModifier")
	},
	certain: always,
	fix: func(declaration *syntax.Node, defect repair.Defect) repair.Answer {
		modifiers := impliedModifiers(declaration)
		// Checkstyle names one modifier at a time. PMD names them all, and may be set to accept the others.
		if named(defect, "RedundantModifier") {
			modifiers = append(modifiers, pointlessModifiers(declaration)...)
		} else if parts := strings.Split(defect.Message, "'"); len(parts) > 2 && defect.Origin != repair.Reviewer {
			modifiers = slices.DeleteFunc(modifiers, func(modifier *syntax.Node) bool { return !strings.Contains(parts[1], modifier.Kind) })
		}
		switch {
		case len(modifiers) == 0:
			return decline(falsePositive, "the modifier is not implied")
		case isConstructor(declaration) && java.HasModifier(declaration, "public"):
			return hideConstructor(declaration, deleteModifiers(modifiers))
		case slices.Contains(java.Annotations(declaration), "SafeVarargs"):
			return decline(falsePositive, "@SafeVarargs needs the modifier")
		}
		change, edits := "", deleteModifiers(modifiers)
		if declaration.Is("method_declaration") && !java.HasModifier(declaration, "private") &&
			java.MayHaveDefaultSerialVersion(java.Owner(declaration)) {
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

func isConstructor(n *syntax.Node) bool {
	return n.Is("constructor_declaration", "compact_constructor_declaration")
}

// pointlessModifiers are not implied, but have no effect on code that is compiled against the declaration.
func pointlessModifiers(declaration *syntax.Node) (modifiers []*syntax.Node) {
	if declaration.ChildOfKind("modifiers") == nil {
		return nil
	}
	owner, function := java.Owner(declaration), declaration.Parent.Parent
	isHidden := owner != nil && !refactor.IsExported(owner)
	hasNoBody := function.Is("method_declaration") && function.Child("body") == nil
	for keyword, isPointless := range map[string]bool{
		"public": isConstructor(declaration) && isHidden,
		"final":  declaration.Is("formal_parameter", "spread_parameter") && hasNoBody,
	} {
		if modifier := java.Modifier(declaration, keyword); modifier != nil && isPointless {
			modifiers = append(modifiers, modifier)
		}
	}
	return modifiers
}

func hideConstructor(constructor *syntax.Node, edits []repair.Edit) repair.Answer {
	owner, change := java.Owner(constructor), "code that asks for a public constructor by reflection no longer finds it"
	if slices.ContainsFunc(java.Supertypes(owner), func(n *syntax.Node) bool { return java.SimpleName(n.Text()) == "Externalizable" }) {
		return decline(framework, "an Externalizable class needs a public constructor")
	}
	isLiteral := func(mention *syntax.Node) bool {
		return mention.Parent.Is("class_literal") && !java.IsCall(mention.Parent.Parent.Parent, 1, "getLogger", "getLog") &&
			!java.IsCall(mention.Parent.Parent, 0, "getName", "getSimpleName")
	}
	if slices.ContainsFunc(java.Mentions(owner.Tree, java.Name(owner)), isLiteral) {
		return decline(framework, "the class is handed to code that may create it by reflection")
	}
	isPlain := java.ActiveAnnotation(constructor) == "" && !java.MayHaveDefaultSerialVersion(owner)
	if java.HasModifier(owner, "private") && isPlain {
		change = ""
	}
	return offer("Remove `public` from the constructor of a class that is not public", change, edits...)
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
			owner.Is("enum_declaration") && !slices.ContainsFunc(java.Members(owner),
				func(m *syntax.Node) bool { return m.Is("enum_constant") && m.Child("body") != nil })),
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
