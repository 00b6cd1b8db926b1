package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var uselessStringValueOf = rule{
	Doc: Doc{
		PMD:     []string{"UselessStringValueOf"},
		Summary: "Drops `String.valueOf` from an operand that concatenation converts anyway.",
		Before: `
String label(int page) {
    return "page " + String.valueOf(page);
}`,
		After: `
String label(int page) {
    return "page " + page;
}`,
		Safety: Sometimes,
		Changes: "If the value's type is in another file and is `char[]`, its characters are no longer shown. A result that " +
			"becomes a constant is shared.",
		Declines: "The call is what makes the sum a string, its argument is a `char[]`, or a later operand could change the object first.",
	},
	shape:   func(n *syntax.Node) bool { return isStringValueOf(n) && java.IsBinary(java.Wrapped(n).Parent, "+") },
	certain: always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		operand, value := java.Wrapped(call), java.Unwrap(java.Argument(call))
		other := operand.Parent.Child("left")
		if other == operand {
			other = operand.Parent.Child("right")
		}
		change := ""
		switch from := java.TypeOf(value); {
		// Of two such calls that open a sum, the first stays, whichever fixes the author accepts.
		case !java.TypeOf(other).Is("String", ""), other.Field == "right" && isStringValueOf(java.Unwrap(other)):
			return decline(falsePositive, "the call is what makes the sum a string")
		case from.Is("char[]", "null"):
			return decline(falsePositive, "concatenation does not show the characters of an array")
		case from != "String" && !from.Unboxed().IsPrimitive() && effectFollows(operand):
			return decline(sideEffects, "a later operand could change the object before it is converted")
		case from == "":
			change = "if the value is a `char[]`, its characters are then no longer shown"
		case java.MayBeConstant(value):
			change = "the result may become a constant, which `==` can tell"
		}
		code := java.CodeOf(value)
		if code.Precedence == java.Additive {
			code = java.Atom(code.At(java.Primary))
		}
		return offer("Drop `String.valueOf`, since concatenation converts the value", change, java.ReplaceExpression(call, code))
	},
}

// effectFollows reports whether a later operand of the same concatenation may change something.
func effectFollows(operand *syntax.Node) bool {
	if !java.IsBinary(operand.Parent, "+") {
		return false
	}
	return bool(syntax.Derived(operand, func(operand *syntax.Node) laterEffect {
		later := operand.Parent.Child("right")
		if isStringValueOf(later) {
			later = java.Argument(later)
		}
		return laterEffect(operand.Field == "left" && java.HasSideEffects(later) || effectFollows(java.Wrapped(operand.Parent)))
	}))
}

type laterEffect bool

func isStringValueOf(n *syntax.Node) bool {
	return java.IsCall(n, 1, "valueOf") && java.Refers(java.Receiver(n), "java.lang.String")
}
