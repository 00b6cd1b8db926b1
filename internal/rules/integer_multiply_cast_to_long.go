package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var integerMultiplyCastToLong = rule{
	Doc: Doc{
		SpotBugs: []string{"ICAST_INTEGER_MULTIPLY_CAST_TO_LONG"},
		Summary:  "Multiplies as `long` where the product is widened to `long` anyway.",
		Before: `
long millis(int days) {
    return days * 86400000;
}`,
		After: `
long millis(int days) {
    return days * 86400000L;
}`,
		Safety:   Unsafe,
		Changes:  "A product that overflowed now has its true value.",
		Declines: "The file does not show that the product is an `int`, or that it is widened.",
	},
	shape: func(n *syntax.Node) bool {
		return mayBeIntProduct(n) && !mayBeIntProduct(n.Parent) && java.TargetType(n).Is("long", "") && !java.IsConstant(n)
	},
	hasOtherForms: true,
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return java.TypeOf(n) == "int" && java.TargetType(n) == "long"
	},
	fix: func(product *syntax.Node, _ repair.Defect) repair.Answer {
		const summary = "Multiply as `long`; a product that overflowed then has its true value."
		factors, place := java.Chain(product, "*"), java.Wrapped(product).Parent
		if java.TypeOf(product) != "int" && (java.TargetType(product) != "long" || place.Is("cast_expression") ||
			java.Operator(place) != "=" && place.Is("assignment_expression")) {
			return decline(unknownType, "a factor may not be a whole number")
		}
		// The first multiplication must be a long one already.
		widened, replacement := factors[0], cast("long", java.CodeOf(factors[0])).Text
		for _, factor := range []*syntax.Node{factors[1], factors[0]} {
			if factor.Is("decimal_integer_literal") && !java.IsBinary(factors[0], "/", "%") {
				widened, replacement = factor, factor.Text()+"L"
			}
		}
		return unsafe(summary, widen(product, widened, replacement))
	},
}

func mayBeIntProduct(n *syntax.Node) bool {
	return java.IsBinary(n, "*") && mayBeAnyOf(n.Child("left"), "byte", "short", "char", "int") &&
		mayBeAnyOf(n.Child("right"), "byte", "short", "char", "int")
}

// mayBeAnyOf reports whether a number's type is one of some, or unknown.
func mayBeAnyOf(n *syntax.Node, types ...java.Type) bool {
	if known := java.TypeOf(n); known != "" || !java.IsBinary(n, "*", "/") {
		return known == "" || known.Unboxed().Is(types...)
	}
	return mayBeAnyOf(n.Child("right"), types...) && mayBeAnyOf(n.Child("left"), types...)
}

// widen replaces an operand of an operation, and removes the cast around the operation that is then of no use.
func widen(operation, operand *syntax.Node, replacement string) repair.Edit {
	whole, tree := operation, operation.Tree
	if parent := java.Wrapped(operation).Parent; parent.Is("cast_expression") {
		whole = parent
	}
	text := java.Between(tree, operation.Start, operand.Start) + replacement + java.Between(tree, operand.End, operation.End)
	return java.ReplaceExpression(whole, java.Code{Text: text, Precedence: java.Multiplicative})
}
