package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var logicInversion = rule{
	Doc: Doc{
		PMD:     []string{"LogicInversion"},
		Summary: "Uses the opposite comparison instead of negating one.",
		Before: `
boolean isPast(int index, int length) {
    return !(index < length);
}`,
		After: `
boolean isPast(int index, int length) {
    return index >= length;
}`,
		Safety:   Safe,
		Declines: "A side of `<`, `>`, `<=` or `>=` may be a floating-point number: `!(x > 0)` holds for NaN, and `x <= 0` does not.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsBinary(n, "==", "!=", "<", ">", "<=", ">=") && java.IsNot(java.Wrapped(n).Parent)
	},
	certain: always,
	fix: func(comparison *syntax.Node, _ repair.Defect) repair.Answer {
		opposite := java.Negation(comparison)
		if opposite.Precedence == java.Unary {
			return decline(unknownType, "the opposite comparison differs for NaN, and a side may be a floating-point number")
		}
		not := java.Wrapped(comparison).Parent
		if java.Required(java.Wrapped(not)) > java.BitOr { // Nobody reads a == b < c.
			opposite = java.Atom(opposite.At(java.Primary))
		}
		return safe("Use the opposite comparison.", java.ReplaceExpression(not, opposite))
	},
}
