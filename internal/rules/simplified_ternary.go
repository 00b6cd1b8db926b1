package rules

import (
	"regexp"

	"reviewfix/internal/java"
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
		Safety: Safe,
		Declines: "The other side may be something else than a boolean, or a generic method that takes its type from the place. " +
			"A pattern variable would come to hide another name.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("ternary_expression") && (isBooleanLiteral(n.Child("consequence")) || isBooleanLiteral(n.Child("alternative")))
	},
	fix: func(ternary *syntax.Node, _ repair.Defect) repair.Answer {
		condition, literal, other := java.Unwrap(ternary.Child("condition")), java.Unwrap(ternary.Child("consequence")),
			ternary.Child("alternative")
		literalFirst := isBooleanLiteral(literal)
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
		switch {
		case isBooleanLiteral(other):
			return decline(noMechanicalFix, "both sides are literals")
		case !isBooleanByItself(java.Unwrap(other), ternary):
			return decline(unknownType, "the other side may be no boolean")
		case bindsNameInUse(ternary):
			return decline(noMechanicalFix, "a pattern variable would reach code that uses its name")
		}
		return safe("Use `"+operator+"` instead of the conditional expression.",
			java.ReplaceExpression(ternary, java.Binary(test, operator, java.CodeOf(java.Unwrap(other)))))
	},
}

var predicateName = regexp.MustCompile(`^(is|has|can|should|must|equals|contains|matches|exists|accept|test|startsWith|endsWith)($|[A-Z])`)

// isBooleanByItself reports whether a branch is a boolean as an operand too. Where the conditional is
// assigned or returned, a method such as <T> T get() is one only because the place asks for it.
func isBooleanByItself(branch, ternary *syntax.Node) bool {
	place := java.Wrapped(ternary).Parent
	var wanted java.Type
	switch {
	case java.TypeOf(branch) != "":
		return java.TypeOf(branch).Unboxed() == "boolean"
	case java.IsNot(place), java.IsBinary(place, "&&", "||"),
		place.Field == "condition" && place.Parent.Is("if_statement", "while_statement"):
		return true
	case place.Is("return_statement"):
		wanted = java.TypeWritten(java.Function(place).Child("type"))
	case place.Is("variable_declarator"):
		wanted = java.TypeWritten(java.Resolve(place).Type)
	case place.Is("assignment_expression"):
		wanted = java.TypeOf(place)
	}
	return wanted == "boolean" && (branch.Is("identifier", "field_access", "array_access", "binary_expression") ||
		branch.Is("method_invocation") && java.Callee(branch) == nil && java.InfersResult(branch) != java.Yes &&
			predicateName.MatchString(java.Name(branch)))
}

// bindsNameInUse reports whether a pattern variable has a namesake outside the conditional, which keeps it in as && does not.
func bindsNameInUse(ternary *syntax.Node) bool {
	for n := range ternary.All() {
		if variable := java.Resolve(n); n.Is("identifier") && variable != nil && variable.Name == n && java.DeclaresPattern(ternary) &&
			len(java.MentionsIn(java.Member(n), n.Text())) > len(java.MentionsIn(ternary, n.Text())) {
			return true
		}
	}
	return false
}
