package rules

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var emptyControlStatement = rule{
	Doc: Doc{
		PMD: []string{"EmptyControlStatement"},
		PMD6: []string{"EmptyIfStmt", "EmptyWhileStmt", "EmptyTryBlock", "EmptyFinallyBlock", "EmptySwitchStatements",
			"EmptySynchronizedBlock", "EmptyInitializer", "EmptyStatementBlock"},
		Summary: "Removes an empty branch, block, initializer, `try`, `finally` or `switch`, and keeps what its condition does.",
		Before: `
void greet(boolean asleep) {
    if (asleep) {
    } else {
        System.out.println("hello");
    }
}`,
		After: `
void greet(boolean asleep) {
    if (!asleep) {
        System.out.println("hello");
    }
}`,
		Safety: Sometimes,
		Changes: "A condition that is dropped can no longer throw. A static initializer is part of the default `serialVersionUID`, " +
			"if a supertype is serializable.",
		Declines: "The statement is a loop, takes a lock or closes a resource, its condition has several effects, " +
			"the branch is one case of a long `else if` chain, or its body is a semicolon that may be a slip.",
	},
	shape:   isEmptyControl,
	certain: always,
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		if n.Field == "alternative" || n.Is("finally_clause") {
			n = n.Parent
		}
		return n, n
	},
	fix: func(n *syntax.Node, _ repair.Defect) repair.Answer {
		switch {
		case n.Is("if_statement") && n.Child("consequence").Is(";") && n.Child("alternative") == nil, n.Is(";"):
			return decline(noMechanicalFix, "the semicolon may be a slip that cuts off the real body")
		case n.Is("if_statement"):
			return withoutBranch(n.Child("consequence"), "Remove the empty branch")
		case n.Is("block") && n.Field == "alternative":
			return withoutBranch(n, "Remove the empty branch")
		case n.Is("finally_clause"):
			return withoutFinally(n)
		case n.Is("switch_expression"):
			return keepEffect(n, n.Child("condition"), "Remove the empty `switch`")
		case n.Is("static_initializer") && java.HasDefaultSerialVersion(java.Owner(n)):
			return decline(framework, "the initializer is part of the class's default serialVersionUID")
		case n.Is("static_initializer") && java.MayHaveDefaultSerialVersion(java.Owner(n)):
			return offer("Remove the empty block", changesSerialVersion, java.Delete(n))
		case n.Is("block", "static_initializer"):
			return safe("Remove the empty block.", java.Delete(n))
		case n.Is("try_statement") && isEmptyBody(cmp.Or(java.First(n.ChildOfKind("finally_clause")), n.Child("body"))):
			return safe("Remove the `try` statement that tries nothing.", java.DeleteStatement(n))
		}
		return decline(sideEffects, "the statement waits, locks, iterates or cleans up")
	},
}

func isEmptyBody(n *syntax.Node) bool {
	return n.Is(";") || n.Is("block", "switch_block") && len(n.Children) == 2
}

func isEmptyControl(n *syntax.Node) bool {
	switch {
	case n.Is("if_statement"):
		return isEmptyBody(n.Child("consequence"))
	case n.Is("block", ";"):
		return isEmptyBody(n) && (n.Field == "alternative" || n.Is("block") && java.IsBody(n.Parent))
	case n.Is("finally_clause", "static_initializer"):
		return isEmptyBody(java.First(n))
	}
	return java.IsStatement(n) && isEmptyBody(n.Child("body"))
}

func withoutFinally(clause *syntax.Node) repair.Answer {
	const summary = "Remove the empty `finally` block."
	statement, body := clause.Parent, clause.Parent.Child("body")
	if statement.Is("try_with_resources_statement") || clause.Previous() != body {
		// The edit takes in the brace before it, in case another fix removes the last catch.
		return safe(summary, repair.Edit{Start: clause.Previous().End - 1, End: clause.End, Text: "}"})
	}
	statements := java.Statements(body)
	declares := func(n *syntax.Node) bool {
		return n.Is("local_variable_declaration") || n.Is(java.TypeKinds...) || java.DeclaresPattern(n.Child("condition"))
	}
	switch {
	case len(statements) == 0:
		return safe(summary, java.DeleteStatement(statement))
	case !java.IsStatementList(statement.Parent), slices.ContainsFunc(statements, declares) && !statement.Next().Is("}"),
		statement.Parent.Is("switch_block_statement_group"):
		return safe(summary, java.Replace(statement, body.Text()))
	}
	inside := java.Shifted(body.Tree, body.Start+1, body.End-1, java.Indent(statements[0]), java.Indent(statement))
	if tail := body.Tree.CommentsIn(statements[len(statements)-1].End, body.End); len(tail) > 0 &&
		statement.Next().StartLine() == statement.EndLine() {
		return safe(summary, java.Replace(statement, body.Text())) // A line comment would swallow what follows.
	}
	return safe(summary, java.Replace(statement, strings.TrimSpace(inside)))
}
