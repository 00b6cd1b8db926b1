package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessaryConversionTemporary = rule{
	Doc: Doc{
		PMD:      []string{"UnnecessaryConversionTemporary"},
		SpotBugs: []string{"DM_BOXED_PRIMITIVE_TOSTRING"},
		Summary:  "Turns a primitive into a string without making a wrapper first.",
		Before: `
String label(int count) {
    return new Integer(count).toString();
}`,
		After: `
String label(int count) {
    return Integer.toString(count);
}`,
		Safety:   Safe,
		Declines: "The argument may be a string, which the wrapper parses.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 0, "toString") && boxedClass(java.Unwrap(java.Receiver(n))) != ""
	},
	certain: always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		wrapper := java.Unwrap(java.Receiver(call))
		class, argument := wrapperName(wrapper), java.Argument(wrapper)
		value, known := argument.Text(), java.TypeOf(argument).Unboxed().IsPrimitive()
		if known && java.Refers(class, "java.lang.Float") {
			value, known = asFloat(argument)
		}
		if !known {
			return decline(unknownType, "the argument may be a string, which the wrapper parses")
		}
		return safe("Call the static `toString` instead of making a wrapper.", java.Replace(call, class.Text()+".toString("+value+")"))
	},
}
