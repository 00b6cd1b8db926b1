package rules

import (
	"cmp"
	"slices"
	"unicode"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessaryCaseChange = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryCaseChange"},
		Summary: "Compares with `equalsIgnoreCase` instead of changing the case first.",
		Before: `
boolean matches(String name, String other) {
    return name.toLowerCase().equals(other.toLowerCase());
}`,
		After: `
boolean matches(String name, String other) {
    return name.equalsIgnoreCase(other);
}`,
		Safety:   Unsafe,
		Changes:  "The case of both sides is ignored, the default locale no longer counts, and `ß` no longer matches `SS`.",
		Declines: "The other side is in the opposite case, or is a variable whose case counts.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "equals", "equalsIgnoreCase") && (caseChange(java.Receiver(n)) != "" || caseChange(java.Argument(n)) != "")
	},
	certain: always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		sides := []*syntax.Node{java.Receiver(call), java.Argument(call)}
		change := cmp.Or(caseChange(sides[0]), caseChange(sides[1]))
		for i, side := range sides {
			switch {
			case caseChange(side) == change:
				sides[i] = java.Receiver(java.Unwrap(side))
			case java.Name(call) == "equalsIgnoreCase":
			case caseChange(side) != "" || hasOtherCase(side, change):
				return decline(noMechanicalFix, "the two sides are in different cases, so they never match")
			case !java.MayBeConstant(side), !java.TypeOf(side).Is("String", ""):
				return decline(noMechanicalFix, "the case of the other side counts now, and would no longer")
			}
		}
		if sides[0] == nil || sides[1] == nil {
			return decline(falsePositive, "the methods are not those of String")
		}
		return unsafe("Compare with `equalsIgnoreCase`; it ignores the case of both sides and the default locale, "+
			"and does not match `ß` with `SS`.",
			java.Replace(call, java.CodeOf(sides[0]).Call("equalsIgnoreCase", sides[1].Text()).Text))
	},
}

func caseChange(n *syntax.Node) string {
	if n = java.Unwrap(n); java.IsCall(n, 0, "toUpperCase", "toLowerCase") && java.TypeOf(java.Receiver(n)).Is("String", "") {
		return java.Name(n)
	}
	return ""
}

// hasOtherCase reports whether a literal, or a constant of the file, has a letter that a change of case would not leave.
func hasOtherCase(n *syntax.Node, change string) bool {
	if constant := java.Field(n); constant.IsFinal() {
		n = constant.Value
	}
	var chars []uint16
	for part := range n.All() {
		more, _ := java.Chars(part)
		chars = append(chars, more...)
	}
	return slices.ContainsFunc(chars, func(char uint16) bool {
		return change == "toUpperCase" && unicode.IsLower(rune(char)) || change == "toLowerCase" && unicode.IsUpper(rune(char))
	})
}
