package rules

import (
	"strings"
	"unicode"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var uselessParentheses = rule{
	Doc: Doc{
		PMD:        []string{"UselessParentheses"},
		Checkstyle: []string{"UnnecessaryParentheses"},
		Summary:    "Removes parentheses that change nothing.",
		Before: `
boolean isBlank(String text) {
    return (text.trim().isEmpty());
}`,
		After: `
boolean isBlank(String text) {
    return text.trim().isEmpty();
}`,
		Safety: Safe,
		Declines: "The parentheses decide the order of operations, as in `x * (y / z)` or `\"\" + (a + b)`, or which overload " +
			"takes a lambda.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("parenthesized_expression") && java.Contains(java.Wrapped(java.Unwrap(n)), n)
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return java.Required(n) == java.Assignment || java.PrecedenceOf(java.First(n)) == java.Primary
	},
	fix: func(n *syntax.Node, _ repair.Defect) repair.Answer {
		outer, inner := java.Wrapped(n), java.Unwrap(n)
		if needsParentheses(inner, outer) {
			if inner = inner.Parent; inner == outer {
				return decline(falsePositive, "the parentheses matter")
			}
		}
		// Only the parentheses are edited, so that fixes between them remain possible.
		before, after := gapsAround(outer, inner)
		return safe("Remove the needless parentheses.",
			repair.Edit{Start: outer.Start, End: inner.Start, Text: before}, repair.Edit{Start: inner.End, End: outer.End, Text: after})
	},
}

// needsParentheses reports whether an expression cannot stand bare in the place of outer.
func needsParentheses(inner, outer *syntax.Node) bool {
	parent, required := outer.Parent, java.Required(outer)
	last := inner
	for last.Is("cast_expression", "ternary_expression") {
		last = last.Children[len(last.Children)-1]
	}
	switch {
	case parent.Is("lambda_expression"): // Bare, a call also fits a functional interface that returns nothing.
		return java.IsCallLike(inner)
	case parent.Is("guard", "switch_label"):
		return java.PrecedenceOf(inner) <= java.Ternary
	case last.Is("lambda_expression", "method_reference"):
		return required > java.Assignment
	case parent.Is("cast_expression") && !java.TypeOf(parent).IsPrimitive() && strings.ContainsAny(inner.Text()[:1], "+-"):
		return true // (Integer) -x is a subtraction.
	case parent.Is("binary_expression") && outer.Field == "right" && java.PrecedenceOf(inner) == java.PrecedenceOf(parent):
		return !isAssociative(parent, inner)
	}
	return java.PrecedenceOf(inner) < required
}

// isAssociative reports whether a op (b op c) is a op b op c.
func isAssociative(outer, inner *syntax.Node) bool {
	first := inner
	for java.IsBinary(first, java.Operator(outer)) {
		first = java.Unwrap(first.Child("left"))
	}
	switch sum := java.TypeOf(outer); {
	case java.PrecedenceOf(first) == java.PrecedenceOf(inner):
		return false
	case java.IsBinary(outer, "+", "*"):
		return sum.Is("int", "long") && java.TypeOf(first) == sum ||
			sum == "String" && java.TypeOf(first) == sum && !java.HasSideEffects(inner)
	}
	return java.IsBinary(outer, "&&", "||", "&", "|", "^")
}

// gapsAround keeps apart what would become one token, as in return(x) or a-(-b), also after more parentheses are removed.
func gapsAround(outer, inner *syntax.Node) (before, after string) {
	source := outer.Tree.Source
	previous, first := rune(source[outer.Start-1]), rune(strings.TrimLeft(inner.Text(), "( \t\r\n")[0])
	if unicode.IsLetter(previous) || previous == '+' && first == '+' || previous == '-' && first == '-' {
		before = " "
	}
	if outer.End < len(source) && unicode.IsLetter(rune(source[outer.End])) {
		after = " "
	}
	return before, after
}
