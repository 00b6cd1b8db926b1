package rules

import (
	"reviewfix/internal/rules/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var simplifiedTernary = rule{
	Doc: Doc{
		PMD:     []string{"SimplifiedTernary"},
		Summary: "Writes a conditional expression with `true` or `false` on one side with `||` or `&&`.",
		Before: `
boolean isBlank(String text) {
    return text == null ? true : text.isEmpty();
}`,
		After: `
boolean isBlank(String text) {
    return text == null || text.isEmpty();
}`,
		Safety:   Sometimes,
		Changes:  "If the other side is a generic method that returns null, the expression now throws.",
		Declines: "The other side is, or may be, something else than a boolean.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("ternary_expression") && (isBooleanBranch(n.Child("consequence")) || isBooleanBranch(n.Child("alternative")))
	},
	fix: func(ternary *syntax.Node, _ repair.Defect) repair.Answer {
		condition, literal, other := java.Unwrap(ternary.Child("condition")), java.Unwrap(ternary.Child("consequence")), ternary.Child("alternative")
		literalFirst := isBooleanBranch(literal)
		if !literalFirst {
			literal, other = java.Unwrap(other), ternary.Child("consequence")
		}
		test, operator := java.CodeOf(condition), "&&"
		if literal.Is("true") {
			operator = "||"
		}
		if literal.Is("true") != literalFirst {
			test = java.Negation(condition)
		}
		change := ""
		switch otherType := java.TypeOf(other); {
		case isBooleanBranch(other):
			return decline(noMechanicalFix, "both sides are literals")
		case otherType == "" && isBooleanPlace(ternary):
			change = "if the other side is a generic method that returns null, it now throws"
		case otherType.Unboxed() != "boolean":
			return decline(unknownType, "the other side may be no boolean")
		}
		return offer("Use `"+operator+"` instead of the conditional expression", change,
			java.ReplaceExpression(ternary, java.Binary(test, operator, java.CodeOf(java.Unwrap(other)))))
	},
}

func isBooleanBranch(n *syntax.Node) bool { return java.Unwrap(n).Is("true", "false") }

// isBooleanPlace reports whether the compiler accepts only a boolean in the place of an expression.
func isBooleanPlace(n *syntax.Node) bool {
	switch n = java.Wrapped(n); {
	case n.Parent.Is("return_statement"):
		return java.TypeWritten(java.Function(n).Child("type")) == "boolean"
	case n.Parent.Is("variable_declarator"):
		return java.Resolve(n.Parent).Type.Text() == "boolean"
	case n.Parent.Is("assignment_expression"):
		return java.TypeOf(n.Parent) == "boolean"
	}
	return java.IsNot(n.Parent) || java.IsBinary(n.Parent, "&&", "||") || n.Parent.Parent.Is("if_statement", "while_statement") && n.Parent.Field == "condition"
}
