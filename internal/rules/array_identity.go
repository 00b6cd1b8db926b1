package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var arrayIdentity = rule{
	Doc: Doc{
		SpotBugs: []string{"EC_BAD_ARRAY_COMPARE", "DMI_INVOKING_HASHCODE_ON_ARRAY"},
		Summary:  "Compares or hashes an array's elements instead of its identity.",
		Before: `
boolean matches(byte[] expected, byte[] actual) {
    return expected.equals(actual);
}`,
		After: `
boolean matches(byte[] expected, byte[] actual) {
    return Arrays.equals(expected, actual);
}`,
		Safety:   Unsafe,
		Changes:  "Different arrays with equal elements now match, and a null array no longer throws.",
		Declines: "The file does not show that the values are arrays of one type.",
	},
	shape: func(n *syntax.Node) bool {
		arrays := comparedArrays(n)
		return len(arrays) > 0 && java.TypeOf(arrays[0]).IsArray()
	},
	hasOtherForms: true,
	certain: func(call *syntax.Node, defect repair.Defect) bool {
		return java.Name(call) == "equals" == named(defect, "EC_BAD_ARRAY_COMPARE")
	},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		arrays := comparedArrays(call)
		if java.TypeOf(arrays[0]) != java.TypeOf(arrays[len(arrays)-1]) {
			return decline(unknownType, "the values are not known to be arrays of one type")
		}
		return unsafe("Use the array's elements; different arrays with equal elements then count as equal.",
			java.Replace(call, arraysCall(java.Name(call), arrays...).Text))
	},
}

// comparedArrays returns the operands of equals or hashCode, the object's own or those of Objects.
func comparedArrays(call *syntax.Node) []*syntax.Node {
	switch {
	case java.IsCall(call, 1, "equals"), java.IsCall(call, 0, "hashCode"):
		return append([]*syntax.Node{java.Receiver(call)}, java.Arguments(call)...)
	case (java.IsCall(call, 2, "equals") || java.IsCall(call, 1, "hashCode")) && java.Refers(java.Receiver(call), "java.util.Objects"):
		return java.Arguments(call)
	}
	return nil
}
