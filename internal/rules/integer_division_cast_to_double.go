package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var integerDivisionCastToDouble = rule{
	Doc: Doc{
		SpotBugs: []string{"ICAST_IDIV_CAST_TO_DOUBLE", "ICAST_INT_CAST_TO_DOUBLE_PASSED_TO_CEIL"},
		Summary:  "Divides as floating point where the quotient is widened to that anyway.",
		Before: `
double mean(int sum, int count) {
    return sum / count;
}`,
		After: `
double mean(int sum, int count) {
    return (double) sum / count;
}`,
		Safety:   Unsafe,
		Changes:  "The quotient keeps its fraction, and a division by zero no longer throws.",
		Declines: "The file does not show whether the quotient becomes a `double` or a `float`.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsBinary(n, "/") && mayBeAnyOf(n, "byte", "short", "char", "int", "long") &&
			java.TargetType(n).Is("double", "float", "")
	},
	hasOtherForms: true,
	certain:       func(n *syntax.Node, _ repair.Defect) bool { return java.TypeOf(n) != "" && floatingTarget(n) != "" },
	fix: func(division *syntax.Node, _ repair.Defect) repair.Answer {
		target, dividend := floatingTarget(division), division.Child("left")
		if target == "" || target == "float" && java.TypeOf(division) == "" {
			return decline(unknownType, "the type that the quotient becomes is not known")
		}
		return unsafe("Divide as `"+string(target)+"`; the quotient then keeps its fraction, and a division by zero no longer throws.",
			widen(division, dividend, cast(target, java.CodeOf(dividend)).Text))
	},
}

// floatingTarget is double or float if the place of a number converts it to that, and otherwise empty.
func floatingTarget(n *syntax.Node) java.Type {
	target, parent := java.TargetType(n), java.Wrapped(n).Parent
	switch {
	case java.IsBinary(parent, "*"):
		target = java.TypeOf(parent)
	case parent.Is("argument_list") && java.IsCall(parent.Parent, 1, "ceil", "sqrt") &&
		java.Refers(java.Receiver(parent.Parent), "java.lang.Math"):
		target = "double"
	}
	if target.Is("double", "float") {
		return target
	}
	return ""
}
