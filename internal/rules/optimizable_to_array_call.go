package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var optimizableToArrayCall = rule{
	Doc: Doc{
		PMD:     []string{"OptimizableToArrayCall"},
		Summary: "Gives `toArray` an empty array, and lets it make one of the right size.",
		Before: `
String[] array(List<String> names) {
    return names.toArray(new String[names.size()]);
}`,
		After: `
String[] array(List<String> names) {
    return names.toArray(new String[0]);
}`,
		Safety:   Safe,
		Declines: "The length is anything but the size of the same variable: a longer array is padded with null.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "toArray") && java.Argument(n).ChildOfKind("dimensions_expr") != nil
	},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		length := java.First(java.Argument(call).ChildOfKind("dimensions_expr"))
		if !java.IsCall(length, 0, "size") || !isVariableName(java.Receiver(call)) ||
			!java.Same(java.Receiver(length), java.Receiver(call)) {
			return decline(noMechanicalFix, "the array may be longer than the collection")
		}
		return safe("Pass an empty array.", java.Replace(length, "0"))
	},
}
