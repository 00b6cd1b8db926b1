package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var collapsibleIfStatements = rule{
	Doc: Doc{
		PMD:     []string{"CollapsibleIfStatements"},
		Summary: "Joins nested `if` statements that have no `else`.",
		Before: `
void greet(boolean known, boolean awake) {
    if (known) {
        if (awake) {
            System.out.println("hello");
        }
    }
}`,
		After: `
void greet(boolean known, boolean awake) {
    if (known && awake) {
        System.out.println("hello");
    }
}`,
		Safety:   Safe,
		Declines: "The outer `if` is one case of an `else if` chain about one value, or pattern variables of the conditions could clash.",
	},
	shape:   func(n *syntax.Node) bool { return ifAround(n) != nil },
	certain: always,
	span:    func(n *syntax.Node) (first, last *syntax.Node) { return ifAround(n), ifAround(n) },
	fix: func(inner *syntax.Node, _ repair.Defect) repair.Answer {
		// Every finding in a nest gets the same edit, which joins all of it.
		for ifAround(java.OnlyStatement(inner.Child("consequence"))) == inner {
			inner = java.OnlyStatement(inner.Child("consequence"))
		}
		nest := []*syntax.Node{inner}
		for outer := ifAround(inner); outer != nil; outer = ifAround(outer) {
			nest = append(nest, outer)
		}
		slices.Reverse(nest)
		outer, negatedPatterns := nest[0], 0
		var conditions []java.Code
		for _, statement := range nest {
			condition := java.Unwrap(statement.Child("condition"))
			if java.DeclaresPattern(condition) && strings.Contains(strings.ReplaceAll(condition.Text(), "!=", ""), "!") {
				negatedPatterns++
			}
			conditions = append(conditions, java.Code{Text: java.Moved(condition, java.Indent(outer)),
				Precedence: java.PrecedenceOf(condition)})
		}
		if outer.Field == "alternative" && subjectOf(outer) != nil && java.Same(subjectOf(outer), subjectOf(outer.Parent)) {
			return decline(noMechanicalFix, "the branch is one case of a chain, and would no longer read like the others")
		}
		if negatedPatterns > 1 {
			return decline(noMechanicalFix, "the pattern variables of the conditions could clash")
		}
		parentheses := outer.Child("condition")
		first := java.First(parentheses)
		code := java.Join(outer, java.Column(first), "&&", conditions...).Text + closingOf(parentheses) + collapsedBody(outer, inner)
		return safe("Join the nested `if` statements.", repair.Edit{Start: first.Start, End: outer.End, Text: code})
	},
}

// ifAround returns the if statement whose only content is another, where neither has an else.
func ifAround(inner *syntax.Node) *syntax.Node {
	if !inner.Is("if_statement") || inner.Child("alternative") != nil {
		return nil
	}
	branch := inner
	if inner.Parent.Is("block") && java.OnlyStatement(inner.Parent) == inner {
		branch = inner.Parent
	}
	if branch.Field == "consequence" && branch.Parent.Child("alternative") == nil {
		return branch.Parent
	}
	return nil
}

// subjectOf is the value whose case an if statement tests, by ==, instanceof or equals. It is nil for any other condition.
func subjectOf(statement *syntax.Node) *syntax.Node {
	switch test := java.Unwrap(statement.Child("condition")); {
	case java.IsBinary(test, "=="), test.Is("instanceof_expression"):
		return test.Child("left")
	case java.IsCall(test, 1, "equals") && java.IsLiteral(java.Receiver(test)):
		return java.Argument(test)
	case java.IsCall(test, 1, "equals"):
		return java.Receiver(test)
	}
	return nil
}

// closingOf is the parenthesis that closes a condition, with the space that some styles put before it.
func closingOf(parentheses *syntax.Node) string {
	if strings.HasPrefix(parentheses.Text(), "( ") {
		return " )"
	}
	return ")"
}

// collapsedBody is the inner statement's body at the place of the outer's. Braces stay if either had them.
func collapsedBody(outer, inner *syntax.Node) string {
	body, indent := inner.Child("consequence"), java.Indent(outer)
	if body.Is("block") || !outer.Child("consequence").Is("block") {
		return java.Shifted(inner.Tree, inner.Child("condition").End, inner.End, java.Indent(inner), indent)
	}
	if outer.StartLine() == outer.EndLine() {
		return " { " + body.Text() + " }"
	}
	style := java.StyleOf(outer.Tree)
	return style.Block(indent, java.Moved(body, indent+style.Unit))
}
