package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var equalsNull = rule{
	Doc: Doc{
		PMD:      []string{"EqualsNull"},
		SpotBugs: []string{"EC_NULL_ARG"},
		Summary:  "Tests for null with `==`, since `equals(null)` is never true.",
		Before: `
boolean isMissing(String name) {
    return name.equals(null);
}`,
		After: `
boolean isMissing(String name) {
    return name == null;
}`,
		Safety:  Unsafe,
		Changes: "A null value gives true instead of throwing.",
		Declines: "The call is there to test an `equals` method, or the file declares the one that it calls. The value is already " +
			"tested for null.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "equals") && java.Unwrap(java.Argument(n)).Is("null_literal")
	},
	certain: always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		value, outer := java.Unwrap(java.Receiver(call)), java.Wrapped(call).Parent
		if java.IsNot(outer) {
			outer = java.Wrapped(outer).Parent
		}
		switch {
		case value == nil, value.Is("this", "super", "object_creation_expression"), java.IsTypeName(value), java.Callee(call) != nil,
			outer.Is("argument_list") && strings.HasPrefix(java.Name(outer.Parent), "assert"):
			return decline(falsePositive, "the call is there to run this class's `equals`")
		case java.Resolve(value) != nil && java.NeverNull(value):
			return decline(noMechanicalFix,
				"the value is not null here, so the call is needless or asks for an object that stands for null")
		case java.IsStatementExpression(call):
			return decline(noMechanicalFix, "the result is not used")
		}
		return unsafe("Compare with null directly; a null value is then recognized instead of throwing.",
			java.ReplaceByNullTest(call, value, false))
	},
}
