package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// withoutBranch removes a branch of an if statement that does nothing.
func withoutBranch(branch *syntax.Node, action string) repair.Answer {
	statement := branch.Parent
	otherwise := statement.Child("alternative")
	switch {
	case java.ElseFollows(statement):
		return decline(noMechanicalFix, "a later else would change its if")
	case branch == otherwise:
		// The edit takes in the end of the first branch, in case another fix removes that one.
		end := branch.Previous().Previous().End
		return offer(action, "", repair.Edit{Start: end - 1, End: branch.End,
			Text: java.Between(branch.Tree, end-1, end) + commentsAfter(statement, end)})
	case otherwise == nil, isEmptyBody(otherwise):
		return keepEffect(statement, statement.Child("condition"), action)
	}
	condition := java.First(statement.Child("condition"))
	opposite, closing := java.Negation(condition), closingOf(statement.Child("condition"))
	edit := repair.Edit{Start: condition.Start, End: statement.ChildOfKind("else").End, Text: opposite.Text + closing}
	switch style, indent := java.StyleOf(branch.Tree), java.Indent(statement); {
	case !otherwise.Is("if_statement"):
	case otherwise.Child("alternative") == nil && !java.DeclaresPattern(otherwise.Child("condition")):
		second := otherwise.Child("condition")
		edit.End, edit.Text = second.End, java.Join(statement, java.Column(condition), "&&", opposite,
			java.CodeOf(java.Unwrap(second))).Text+closing
	case otherwise.Child("alternative").Is("if_statement"):
		return decline(noMechanicalFix, "the branch is one case of a chain, whose other cases would have to be nested")
	default:
		edit.End = otherwise.End
		edit.Text += style.Block(indent, java.Moved(otherwise, indent+style.Unit))
	}
	return offer(action+" and negate the condition", "", edit)
}

// commentsAfter puts the comments of an else below its statement, where they cannot be taken to be about the first branch.
func commentsAfter(statement *syntax.Node, from int) (comments string) {
	tree, indent := statement.Tree, java.Indent(statement)
	if rest := java.Between(tree, statement.End, tree.Lines.End(statement.EndLine())); strings.TrimSpace(rest) != "" {
		return ""
	}
	for _, comment := range tree.CommentsIn(from, statement.End) {
		comments += "\n" + indent + java.Moved(comment, indent)
	}
	return comments
}

// keepEffect replaces a statement that only evaluates a condition by what the condition does.
func keepEffect(statement, condition *syntax.Node, action string) repair.Answer {
	residue, ok := java.ResidueOf(condition, true)
	if !ok {
		return decline(sideEffects, "the condition has an effect that no single statement keeps, or may be there for its exception")
	}
	change := ""
	if !residue.Exact {
		change = "the condition can then no longer throw"
	}
	switch style := java.StyleOf(statement.Tree); {
	case statement.Field == "alternative" && residue.Effect == nil:
		answer := withoutBranch(statement, action)
		if len(answer.Candidates) == 0 {
			return answer
		}
		return offer(action, change, answer.Candidates[0].Edits...)
	case statement.Field == "alternative":
		return offer(action, change, repair.Edit{Start: statement.Previous().End, End: statement.End,
			Text: style.Block(java.Indent(statement), residue.Statement())})
	case residue.Effect != nil:
		return offer(action, change, java.Replace(statement, residue.Statement()))
	}
	return offer(action, change, java.DeleteStatement(statement))
}
