package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var modifierOrder = rule{
	Doc: Doc{
		PMD:        []string{"ModifierOrder"},
		Checkstyle: []string{"ModifierOrder"},
		Summary:    "Puts modifiers in the customary order, after the annotations.",
		Before:     "final static private int LIMIT = 3;",
		After:      "private static final int LIMIT = 3;",
		Safety:     Safe,
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("modifiers") && !slices.IsSortedFunc(n.Children, compareModifiers)
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(modifiers *syntax.Node, defect repair.Defect) repair.Answer {
		all := modifiers.Children
		// @Nullable and its kin belong to the type after them, and stay unless they are all that is wrong.
		last := len(all)
		for all[last-1].Named && strings.Contains(strings.ToLower(java.Name(all[last-1])), "null") {
			last--
		}
		if !slices.IsSortedFunc(all[:last], compareModifiers) && !strings.Contains(defect.Message, "annotation") {
			all = all[:last]
		}
		sorted := slices.SortedStableFunc(slices.Values(all), compareModifiers)
		first := 0
		for all[first] == sorted[first] {
			first++
		}
		edit := repair.Edit{Start: all[first].Start, End: all[len(all)-1].End, Text: joinModifiers(all[first], sorted[first:])}
		if gap := layout.After(all[len(all)-1]); gap.Breaks() && all[len(all)-1].Named && !java.HasComments(modifiers) {
			edit.End, edit.Text = gap.End, edit.Text+" "
		}
		return safe("Put the modifiers in the customary order.", edit)
	},
}

// joinModifiers writes modifiers in place of one. The annotations of a method or a class get lines of their own.
func joinModifiers(at *syntax.Node, modifiers []*syntax.Node) string {
	declaration, joined := at.Parent.Parent, ""
	stacksAnnotations := java.OpensLine(at) && declaration.Child("body") != nil
	for _, modifier := range modifiers {
		separator := " "
		if modifier.Named && stacksAnnotations {
			separator = "\n" + java.Indent(at)
		}
		joined += modifier.Text() + separator
	}
	return strings.TrimSpace(joined)
}

var customaryModifiers = strings.Fields(
	"public protected private abstract default static sealed non-sealed final transient volatile synchronized native strictfp")

// compareModifiers puts annotations, which are not in the list, first.
func compareModifiers(a, b *syntax.Node) int {
	return slices.Index(customaryModifiers, a.Kind) - slices.Index(customaryModifiers, b.Kind)
}
