package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var wrapperIdentity = rule{
	Doc: Doc{
		SpotBugs: []string{"RC_REF_COMPARISON", "RC_REF_COMPARISON_BAD_PRACTICE", "RC_REF_COMPARISON_BAD_PRACTICE_BOOLEAN"},
		Summary:  "Compares the values of two wrappers instead of their identity, in a way that accepts null.",
		Before: `
boolean isSame(Long first, Long second) {
    return first == second;
}`,
		After: `
boolean isSame(Long first, Long second) {
    return Objects.equals(first, second);
}`,
		Safety:   Unsafe,
		Changes:  "Equal values that are different objects now match.",
		Declines: "The identity is a shortcut before `equals`, or recognizes a marker object.",
	},
	shape: func(n *syntax.Node) bool {
		mayBeWrapper := func(operand *syntax.Node) bool {
			return isWrapper(operand) || java.TypeOf(operand).Is("", "Object", "Number")
		}
		return java.IsBinary(n, "==", "!=") && mayBeWrapper(n.Child("left")) && mayBeWrapper(n.Child("right"))
	},
	hasOtherForms: true,
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return isWrapper(n.Child("left")) && isWrapper(n.Child("right"))
	},
	fix: func(comparison *syntax.Node, _ repair.Defect) repair.Answer {
		left, right := java.Unwrap(comparison.Child("left")), java.Unwrap(comparison.Child("right"))
		isUnique := func(n *syntax.Node) bool {
			field := java.Field(n)
			return field.IsField() && field.IsFinal() && field.Value.Is("object_creation_expression")
		}
		equal := java.Atom(java.ClassName(left.Tree, "java.util.Objects")).Call("equals", left.Text()+", "+right.Text())
		switch {
		case isUnique(left), isUnique(right), equalsFollows(comparison, left, right):
			return decline(falsePositive, "the identity of the objects is meant")
		case isBooleanConstant(right):
			equal = java.CodeOf(right).Call("equals", left.Text())
		case isBooleanConstant(left):
			equal = java.CodeOf(left).Call("equals", right.Text())
		}
		return unsafe("Compare the wrappers with `equals`; equal values that are different objects then match.",
			java.ReplaceCondition(comparison, equal, java.Operator(comparison) == "!="))
	},
}

func isWrapper(n *syntax.Node) bool {
	return java.TypeOf(n).Unboxed() != java.TypeOf(n) || isBooleanConstant(java.Unwrap(n))
}

func isBooleanConstant(n *syntax.Node) bool {
	return java.Refers(java.Receiver(n), "java.lang.Boolean") && slices.Contains([]string{"TRUE", "FALSE"}, n.Child("field").Text())
}
