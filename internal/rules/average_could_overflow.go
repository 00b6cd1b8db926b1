package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var averageCouldOverflow = rule{
	Doc: Doc{
		SpotBugs: []string{"IM_AVERAGE_COMPUTATION_COULD_OVERFLOW"},
		Summary:  "Finds the middle of two indexes with an unsigned shift, which survives an overflow of their sum.",
		Before: `
int middle(int[] values, int low, int high) {
    int middle = (low + high) / 2;
    return values[middle];
}`,
		After: `
int middle(int[] values, int low, int high) {
    int middle = (low + high) >>> 1;
    return values[middle];
}`,
		Safety:   Unsafe,
		Changes:  "A negative sum gives a large number.",
		Declines: "The divisor is not a literal.",
	},
	shape: func(n *syntax.Node) bool {
		sum, by := java.Unwrap(n.Child("left")), n.Child("right").Text()
		return (java.IsBinary(n, "/") && by == "2" || java.IsBinary(n, ">>") && by == "1") && java.IsBinary(sum, "+") &&
			mayBeAnyOf(sum.Child("left"), "byte", "short", "char", "int") && mayBeAnyOf(sum.Child("right"), "byte", "short", "char", "int")
	},
	hasOtherForms: true,
	fix: func(average *syntax.Node, _ repair.Defect) repair.Answer {
		return unsafe("Halve the sum by an unsigned shift; it may then overflow, but must not be negative.",
			java.ReplaceExpression(average, java.Binary(java.CodeOf(average.Child("left")), ">>>", java.Atom("1"))))
	},
}
