package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var boxedPrimitiveForCompare = rule{
	Doc: Doc{
		SpotBugs: []string{"DM_BOXED_PRIMITIVE_FOR_COMPARE"},
		Summary:  "Compares two primitives without boxing them.",
		Before: `
int order(long first, long second) {
    return Long.valueOf(first).compareTo(Long.valueOf(second));
}`,
		After: `
int order(long first, long second) {
    return Long.compare(first, second);
}`,
		Safety:   Safe,
		Declines: "The file does not show that both values are primitives.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "compareTo") && boxedClass(java.Unwrap(java.Receiver(n))) != ""
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		box, second := java.Unwrap(java.Receiver(call)), java.Unwrap(java.Argument(call))
		if boxedClass(second) == boxedClass(box) {
			second = java.Argument(second)
		}
		fits := func(value *syntax.Node) bool {
			return java.TypeOf(value).IsPrimitive() &&
				(java.TypeOf(value) != "double" || boxedClass(box) == "Double") // Only Float's constructor narrows.
		}
		if !fits(java.Argument(box)) || !fits(second) {
			return decline(unknownType, "a value may be a string or a wrapper")
		}
		return safe("Compare the primitives without boxing them.",
			java.Replace(call, wrapperName(box).Text()+".compare("+java.Argument(box).Text()+", "+second.Text()+")"))
	},
}
