package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var simplifyConditional = rule{
	Doc: Doc{
		PMD:     []string{"SimplifyConditional"},
		Summary: "Drops a null check next to `instanceof`, which is false for null anyway.",
		Before: `
boolean isText(Object value) {
    return value != null && value instanceof String;
}`,
		After: `
boolean isText(Object value) {
    return value instanceof String;
}`,
		Safety:   Safe,
		Declines: "The value comes from a call, which would run once less.",
	},
	shape:   func(n *syntax.Node) bool { return java.IsBinary(n, "&&", "||") && needlessNullCheck(n) != nil },
	certain: always,
	fix: func(both *syntax.Node, _ repair.Defect) repair.Answer {
		check := needlessNullCheck(both)
		if java.HasSideEffects(check) {
			return decline(sideEffects, "the value would be computed once less")
		}
		const summary = "Drop the null check, since `instanceof` is false for null."
		switch left, right := java.Operands(both); check {
		case left:
			return safe(summary, java.ReplaceExpression(both, java.CodeOf(java.Unwrap(right))))
		case right:
			return safe(summary, java.ReplaceExpression(both, java.CodeOf(java.Unwrap(left))))
		default:
			return safe(summary, repair.Edit{Start: check.Start, End: right.Start})
		}
	},
}

// needlessNullCheck looks at the two operands next to the operator of && or ||, and returns the one that the other implies.
func needlessNullCheck(n *syntax.Node) *syntax.Node {
	left, right := java.Operands(n)
	if java.IsBinary(left, java.Operator(n)) {
		left = left.Child("right")
	}
	for _, pair := range [][2]*syntax.Node{{left, right}, {right, left}} {
		check, test, operator := java.Unwrap(pair[0]), java.Unwrap(pair[1]), "!="
		if java.Operator(n) == "||" {
			if !java.IsNot(test) {
				continue
			}
			test, operator = java.Unwrap(test.Child("operand")), "=="
		}
		value, null := java.Operands(check)
		if value.Is("null_literal") {
			value, null = null, value
		}
		if java.IsBinary(check, operator) && null.Is("null_literal") && test.Is("instanceof_expression") &&
			java.Same(java.Unwrap(value), java.Unwrap(test.Child("left"))) {
			return pair[0]
		}
	}
	return nil
}
