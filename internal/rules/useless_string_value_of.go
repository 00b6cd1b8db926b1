package rules

import (
	"slices"

	"reviewfix/internal/rules/java"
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
		Safety:   Sometimes,
		Changes:  "If the value's type is in another file and is `char[]`, its characters are no longer shown. A result that becomes a constant is shared.",
		Declines: "The call is what makes the sum a string, its argument is a `char[]`, or a later operand could change the object first.",
	},
	shape:   func(n *syntax.Node) bool { return isStringValueOf(n) && java.IsBinary(java.Wrapped(n).Parent, "+") },
	certain: always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		operand, value := java.Wrapped(call), java.Unwrap(java.Argument(call))
		other, sum := operand.Parent.Child("left"), operand.Parent
		if other == operand {
			other = sum.Child("right")
		}
		for java.IsBinary(java.Wrapped(sum).Parent, "+") {
			sum = java.Wrapped(sum).Parent
		}
		change := ""
		switch from := java.TypeOf(value); {
		// Of two such calls that open a sum, the first stays, whichever fixes the author accepts.
		case !java.TypeOf(other).Is("String", ""), other.Field == "right" && isStringValueOf(java.Unwrap(other)):
			return decline(falsePositive, "the call is what makes the sum a string")
		case from.Is("char[]", "null"):
			return decline(falsePositive, "concatenation does not show the characters of an array")
		case from != "String" && !from.Unboxed().IsPrimitive() && slices.ContainsFunc(java.Chain(sum, "+"), func(later *syntax.Node) bool {
			return later.Start > call.Start && !isStringValueOf(later) && java.HasSideEffects(later)
		}):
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

func isStringValueOf(n *syntax.Node) bool {
	return java.IsCall(n, 1, "valueOf") && java.Refers(java.Receiver(n), "java.lang.String")
}
