package rules

import (
	"cmp"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var simplifyBooleanReturns = rule{
	Doc: Doc{
		PMD:        []string{"SimplifyBooleanReturns"},
		Checkstyle: []string{"SimplifyBooleanReturn"},
		Summary:    "Returns a condition instead of branching to return `true` or `false`.",
		Before: `
boolean isAdult(int age) {
    if (age >= 18) {
        return true;
    }
    return false;
}`,
		After: `
boolean isAdult(int age) {
    return age >= 18;
}`,
		Safety: Safe,
		Declines: "Both branches return the same, a comment explains the value that one computes, or the result is a `Boolean` " +
			"and a null could take another path.",
	},
	shape: func(n *syntax.Node) bool {
		then, otherwise := returnedByBranches(n)
		return then != nil && otherwise != nil && (isBooleanLiteral(then) || isBooleanLiteral(otherwise))
	},
	certain: always,
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		return n, cmp.Or(n.Child("alternative"), java.NextStatement(n))
	},
	fix: func(statement *syntax.Node, _ repair.Defect) repair.Answer {
		condition := java.Unwrap(statement.Child("condition"))
		then, otherwise := returnedByBranches(statement)
		literal, other, test, opposite := then, otherwise, java.CodeOf(condition), java.Negation(condition)
		if !isBooleanLiteral(then) {
			literal, other, test, opposite = otherwise, then, opposite, test
		}
		operator := "||"
		if literal.Is("false") {
			test, operator = opposite, "&&"
		}
		primitive := java.IsUnboxed(then)
		switch {
		case literal.Kind == other.Kind:
			return decline(noMechanicalFix, "both branches return the same")
		case !isBooleanLiteral(other) && java.IsCommented(java.Statement(other)):
			return decline(noMechanicalFix, "the comment is about one branch, and would not fit the whole condition")
		case java.DeclaresPattern(condition) && java.DeclaresPattern(other) && sharesPatternName(condition, other):
			return decline(noMechanicalFix, "the pattern variables would clash")
		case isBooleanLiteral(other) && (primitive || isPlainBoolean(condition)):
		case !isBooleanLiteral(other) && (primitive && java.InfersResult(other) != java.Yes || java.TypeOf(other) == "boolean"):
			test = java.Join(statement, java.Column(statement)+len("return "), operator, test, java.CodeOf(other))
		default:
			return decline(unknownType, "a value may be a Boolean, and null")
		}
		code := "return " + test.Text + ";"
		edit := repair.Edit{Start: statement.Start, End: cmp.Or(statement.Child("alternative"), java.NextStatement(statement)).End,
			Text: code}
		if statement.Field == "alternative" && statement.Child("consequence").Is("block") {
			edit.Start, edit.Text = statement.Previous().End, java.StyleOf(statement.Tree).Block(java.Indent(statement), code)
		}
		unseen := ""
		if java.InfersResult(other) == java.Maybe && !predicateName.MatchString(java.Name(other)) {
			unseen = "the call returns a boolean wherever it stands"
		}
		return relyingOn(unseen, safe("Return the condition instead of branching on it.", edit))
	},
}

// returnedByBranches gives the values of an if statement that only returns, and of its else or the statement after it.
func returnedByBranches(n *syntax.Node) (then, otherwise *syntax.Node) {
	if !n.Is("if_statement") {
		return nil, nil
	}
	value := func(branch *syntax.Node) *syntax.Node {
		if branch = java.OnlyStatement(branch); branch.Is("return_statement") {
			return java.Unwrap(java.First(branch))
		}
		return nil
	}
	return value(n.Child("consequence")), value(cmp.Or(n.Child("alternative"), java.NextStatement(n)))
}

// sharesPatternName reports whether the second expression declares a variable whose name the first has too.
func sharesPatternName(first, second *syntax.Node) bool {
	for n := range second.All() {
		if variable := java.Resolve(n); variable != nil && variable.Name == n && len(java.MentionsIn(first, n.Text())) > 0 {
			return true
		}
	}
	return false
}

// isPlainBoolean reports whether a condition and its negation are both primitive.
func isPlainBoolean(condition *syntax.Node) bool {
	if java.IsNot(condition) {
		condition = condition.Child("operand")
	}
	return java.TypeOf(condition) == "boolean"
}
