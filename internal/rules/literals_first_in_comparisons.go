package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var literalsFirstInComparisons = rule{
	Doc: Doc{
		PMD:        []string{"LiteralsFirstInComparisons"},
		PMD6:       []string{"PositionLiteralsFirstInComparisons", "PositionLiteralsFirstInCaseInsensitiveComparisons"},
		Checkstyle: []string{"EqualsAvoidNull"},
		Summary:    "Calls the comparison on the constant, which cannot be null.",
		Before: `
boolean isRoot(String user) {
    return user.equals("root");
}`,
		After: `
boolean isRoot(String user) {
    return "root".equals(user);
}`,
		Safety:   Sometimes,
		Changes:  "A null value gives false instead of throwing. The fix is safe where the value is a `String` that cannot be null.",
		Declines: "The receiver is not a string, the argument is not a constant, or the result of `compareTo` would have to be negated.",
	},
	shape: func(n *syntax.Node) bool {
		argument := java.Unwrap(java.Argument(n))
		return java.IsCall(n, 1, "equals", "equalsIgnoreCase", "contentEquals", "compareTo", "compareToIgnoreCase") &&
			java.Receiver(n) != nil &&
			(argument.Is("identifier", "field_access") || java.MayBeConstant(argument)) &&
			!java.Unwrap(java.Receiver(n)).Is("string_literal")
	},
	certain: func(call *syntax.Node, _ repair.Defect) bool {
		return java.TypeOf(java.Argument(call)) == "String" && java.IsConstant(java.Argument(call))
	},
	rebinds: []string{"equals"},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		value, constant := java.Receiver(call), java.Argument(call)
		variable, valueType := java.Field(constant), java.TypeOf(value)
		switch {
		case variable != nil && (!variable.IsFinal() || !java.MayBeConstant(constant) && !java.NeverNull(variable.Value)),
			!java.TypeOf(constant).Is("String", ""):
			return decline(falsePositive, "the argument is not a constant string")
		case value.Is("super", "this"), !valueType.Is("String", "") &&
			(java.Name(call) != "equals" || java.TypeNamed(call.Tree, string(valueType)) != nil),
			valueType != "String" && bool(syntax.Derived(call.Tree.Root, hasEqualsForStrings)):
			return decline(falsePositive, "the receiver may have a comparison of its own")
		}
		swapped := java.CodeOf(java.Unwrap(constant)).Call(java.Name(call), java.Unwrap(value).Text())
		const action = "Put the constant first in the comparison"
		if java.IsCall(call, 1, "compareTo", "compareToIgnoreCase") {
			return swapOrdering(call, swapped, action)
		}
		change := "a null value then gives false instead of throwing"
		if java.Name(call) == "contentEquals" || valueType == "String" && java.NeverNull(value) {
			change = "" // contentEquals throws on null from either side.
		}
		return offer(action, change, java.Replace(call, swapped.Text))
	},
}

// swapOrdering makes up for the sign that changes with the sides. compareTo throws on null from either side.
func swapOrdering(call *syntax.Node, swapped java.Code, action string) repair.Answer {
	change := ""
	if java.TypeOf(java.Receiver(call)) != "String" {
		change = "that assumes that the value is a `String`"
	}
	comparison := java.Wrapped(call).Parent
	if left, right := java.Operands(comparison); java.IsBinary(comparison, "==", "!=", "<", ">", "<=", ">=") &&
		(left.Text() == "0" || right.Text() == "0") {
		operator := comparison.Child("operator")
		return offer(action, change, java.Replace(call, swapped.Text), java.Replace(operator, java.Mirrored(operator.Kind)))
	}
	return decline(noMechanicalFix, "the result would need a minus sign, and a null would still throw")
}

type equalsForStrings bool

// hasEqualsForStrings reports whether a class of the file may hold itself equal to a string, which no string returns.
func hasEqualsForStrings(root *syntax.Node) equalsForStrings {
	for _, method := range java.Methods(root.Tree, "equals") {
		for n := range method.All() {
			if n.Is("instanceof_expression") && java.TypeWritten(n.Child("right")).Is("String", "CharSequence") {
				return true
			}
		}
	}
	return false
}
