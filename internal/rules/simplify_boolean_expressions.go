package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var simplifyBooleanExpressions = rule{
	Doc: Doc{
		PMD:        []string{"SimplifyBooleanExpressions"},
		Checkstyle: []string{"SimplifyBooleanExpression"},
		Summary:    "Drops a comparison with `true` or `false`.",
		Before: `
boolean isOff(boolean enabled) {
    return enabled == false;
}`,
		After: `
boolean isOff(boolean enabled) {
    return !enabled;
}`,
		Safety:   Sometimes,
		Changes:  "If the value's type is in another file and is `Boolean`, a null may be passed on instead of throwing.",
		Declines: "The comparison is what unboxes a `Boolean`, or it keeps a pattern variable out of scope.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsBinary(n, "==", "!=") && (isBooleanLiteral(n.Child("left")) || isBooleanLiteral(n.Child("right")))
	},
	certain: always,
	fix: func(comparison *syntax.Node, _ repair.Defect) repair.Answer {
		const action = "Drop the comparison with a boolean literal"
		value, literal := java.Unwrap(comparison.Child("left")), java.Unwrap(comparison.Child("right"))
		if !isBooleanLiteral(literal) {
			value, literal = literal, value
		}
		if !java.TypeOf(value).Unboxed().Is("boolean", "") || java.DeclaresPattern(value) {
			return decline(noMechanicalFix, "the value does not mean the same without the comparison")
		}
		whole, negate := comparison, literal.Is("true") != (java.Operator(comparison) == "==")
		if not := java.Wrapped(comparison).Parent; java.IsNot(not) {
			whole, negate = not, !negate
		}
		code := java.CodeOf(value)
		if negate {
			code = java.Negation(value)
			if value = java.Unwrap(value.Child("operand")); value == nil {
				return offer(action, "", java.ReplaceExpression(whole, code))
			}
		}
		switch {
		case java.TypeOf(value) == "boolean", java.IsUnboxed(whole):
			return offer(action, "", java.ReplaceExpression(whole, code))
		case java.TypeOf(value) == "":
			return offer(action, "if the value is a `Boolean`, it is no longer unboxed here", java.ReplaceExpression(whole, code))
		}
		return decline(noMechanicalFix, "the comparison unboxes the value, which decides overloads and the fate of a null")
	},
}

func isBooleanLiteral(n *syntax.Node) bool { return java.Unwrap(n).Is("true", "false") }
