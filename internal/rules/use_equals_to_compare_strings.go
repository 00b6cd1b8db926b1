package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useEqualsToCompareStrings = rule{
	Doc: Doc{
		PMD:        []string{"UseEqualsToCompareStrings"},
		SpotBugs:   []string{"ES_COMPARING_STRINGS_WITH_EQ", "ES_COMPARING_PARAMETER_STRING_WITH_EQ"},
		Checkstyle: []string{"StringLiteralEquality"},
		Summary:    "Compares the text of two strings instead of their identity, in a way that accepts null.",
		Before: `
public boolean isRoot(String user) {
    return user == "root";
}`,
		After: `
public boolean isRoot(String user) {
    return "root".equals(user);
}`,
		Safety:  Unsafe,
		Changes: "Equal strings that are different objects now match.",
		Declines: "The identity is meant: as a shortcut before `equals`, or to recognize a marker object. Or the result must be a " +
			"constant.",
	},
	shape: func(n *syntax.Node) bool {
		left, right := java.Operands(n)
		mayBeString := func(operand *syntax.Node) bool {
			return java.TypeOf(operand).Is("String", "Object", "CharSequence", "")
		}
		return java.IsBinary(n, "==", "!=") && mayBeString(left) && mayBeString(right)
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return java.TypeOf(n.Child("left")) == "String" || java.TypeOf(n.Child("right")) == "String"
	},
	fix: func(comparison *syntax.Node, _ repair.Defect) repair.Answer {
		left, right := java.Unwrap(comparison.Child("left")), java.Unwrap(comparison.Child("right"))
		var equal java.Code
		switch {
		case java.MayBeConstant(comparison):
			return decline(noMechanicalFix, "the comparison is a constant, and a call would not be")
		case isMarker(left), isMarker(right), equalsFollows(comparison, left, right):
			return decline(falsePositive, "the identity of the strings is meant")
		case java.IsConstant(right):
			equal = java.CodeOf(right).Call("equals", left.Text())
		case java.NeverNull(left):
			equal = java.CodeOf(left).Call("equals", right.Text())
		default:
			equal = java.Atom(java.ClassName(left.Tree, "java.util.Objects")).Call("equals", left.Text()+", "+right.Text())
		}
		return unsafe("Compare the strings with `equals`; equal strings that are different objects then match.",
			java.ReplaceCondition(comparison, equal, java.Operator(comparison) == "!="))
	},
}

// isMarker reports whether a name is a field that keeps a string that was made to be unique.
func isMarker(n *syntax.Node) bool {
	field := java.Field(n)
	return field.IsField() && len(field.Writes) == 0 && java.IsNew(field.Value, "java.lang.String")
}

// equalsFollows reports whether the rest of a comparison's condition compares the same strings by equals.
func equalsFollows(comparison, left, right *syntax.Node) bool {
	rest := java.Wrapped(comparison).Parent
	for java.IsBinary(rest.Parent, "&&", "||") {
		rest = java.Climb(rest)
	}
	if !java.IsBinary(rest, "&&", "||") && !rest.Is("ternary_expression") {
		return false
	}
	for _, name := range java.MentionsIn(rest, "equals") {
		receiver, argument := java.Receiver(name.Parent), java.Argument(name.Parent)
		if java.Same(receiver, left) && java.Same(argument, right) || java.Same(receiver, right) && java.Same(argument, left) {
			return true
		}
	}
	return false
}
