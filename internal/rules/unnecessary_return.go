package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessaryReturn = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryReturn"},
		Summary: "Removes a `return` after which the method ends anyway.",
		Before: `
void greet() {
    System.out.println("hello");
    return;
}`,
		After: `
void greet() {
    System.out.println("hello");
}`,
		Safety:   Sometimes,
		Changes:  "An `if` that only returns goes too, and with it any exception from its condition.",
		Declines: "The `return` ends a loop or a `finally` block, or is all that a `catch` block does.",
	},
	shape:   func(n *syntax.Node) bool { return n.Is("return_statement") && java.First(n) == nil },
	certain: func(n *syntax.Node, _ repair.Defect) bool { return endsFunction(n) },
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		if java.OnlyStatement(n.Parent) == n && n.Parent.Parent.Is("if_statement", "catch_clause") {
			n = n.Parent.Parent
		} else if n.Parent.Is("if_statement") {
			n = n.Parent
		}
		return n, n
	},
	fix: func(statement *syntax.Node, _ repair.Defect) repair.Answer {
		const summary = "Remove the needless `return`."
		branch := statement
		if java.OnlyStatement(statement.Parent) == statement {
			branch = statement.Parent
		}
		switch {
		case !endsFunction(statement):
			return decline(falsePositive, "the return skips code or drops an exception")
		case statement.Parent.Is("switch_block_statement_group"):
			// Another fix may put a case after this one.
			return safe("End the case with `break` instead of a needless `return`.", java.Replace(statement, "break;"))
		case branch.Parent.Is("if_statement"):
			return withoutBranch(branch, "Remove the branch that only has a needless `return`")
		case branch.Parent.Is("catch_clause") && !java.HasComments(branch):
			return decline(noMechanicalFix, "the catch block would be empty")
		}
		return safe(summary, java.DeleteStatement(statement))
	},
}

// endsFunction reports whether the function ends, in the same way, when a statement completes normally.
func endsFunction(n *syntax.Node) bool {
	for ; !n.Parent.Is(java.FunctionKinds...); n = n.Parent {
		switch parent := n.Parent; {
		case java.IsStatementList(parent):
			if java.NextStatement(n) != nil || parent.Is("switch_block_statement_group") && !parent.Next().Is("}") {
				return false
			}
		case !parent.Is("if_statement", "labeled_statement", "synchronized_statement", "try_statement", "try_with_resources_statement",
			"catch_clause", "switch_rule", "switch_block", "switch_expression", "expression_statement"):
			return false
		}
	}
	return true
}
