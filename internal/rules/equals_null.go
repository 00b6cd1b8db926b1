package rules

import (
	"strings"

	"reviewfix/internal/rules/java"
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
		Safety:   Unsafe,
		Changes:  "A null value gives true instead of throwing.",
		Declines: "The call is there to test an `equals` method, or the file declares the one that it calls.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "equals") && java.Unwrap(java.Argument(n)).Is("null_literal")
	},
	certain: always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		value, whole, operator := java.Unwrap(java.Receiver(call)), call, "=="
		if not := java.Wrapped(call).Parent; java.IsNot(not) {
			whole, operator = not, "!="
		}
		switch outer := java.Wrapped(whole).Parent; {
		case value == nil, value.Is("this", "super", "object_creation_expression"), java.IsTypeName(value), java.Callee(call) != nil,
			outer.Is("argument_list") && strings.HasPrefix(java.Name(outer.Parent), "assert"):
			return decline(falsePositive, "the call is there to run this class's `equals`")
		case java.IsStatementExpression(call):
			return decline(noMechanicalFix, "the result is not used")
		}
		return unsafe("Compare with null by `"+operator+"`; a null value is then recognized instead of throwing.",
			java.ReplaceExpression(whole, java.Binary(java.CodeOf(value), operator, java.Atom("null"))))
	},
}
