package javaedit

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The intents about the braces and branches of statements.

func emptyStatements(c *marked.Code) []marked.Range {
	return slices.DeleteFunc(c.Find(";"), func(semicolon marked.Range) bool {
		node := c.Covering(semicolon)
		return !java.IsBody(node.Parent) || node.Parent.Is("enum_body_declarations") && node.Previous() == nil
	})
}

// bodiesOf returns that of a loop, or those of an if statement and of each that is chained to it.
func bodiesOf(statement *syntax.Node) (bodies []*syntax.Node) {
	for ; statement.Child("alternative").Is("if_statement"); statement = statement.Child("alternative") {
		bodies = append(bodies, statement.Child("consequence"))
	}
	bodies = append(bodies, statement.Child("consequence"), statement.Child("alternative"), statement.Child("body"))
	return slices.DeleteFunc(bodies, func(body *syntax.Node) bool { return body == nil })
}

// controlBodies returns the bodies of the one if statement or loop whose head or short body is marked.
func controlBodies(c *marked.Code, passes func(body *syntax.Node) bool) ([]*syntax.Node, error) {
	isMeant := func(body *syntax.Node) bool {
		hasMarkedHead := body.Field != "alternative" && c.Marked.Overlaps(between(body.Parent.Start, body.Start+1))
		return passes(body) && (hasMarkedHead || c.Marked.Overlaps(marked.Of(body)))
	}
	statements := c.Touched(func(n *syntax.Node) bool {
		return (n.Is("if_statement") && n.Field != "alternative" || java.IsLoop(n)) &&
			!n.HasError() && slices.ContainsFunc(bodiesOf(n), isMeant)
	})
	if last := len(statements) - 1; last > 0 && c.First == c.Last &&
		statements[last].StartLine() == c.First && statements[last-1].StartLine() < c.First {
		statements = statements[last:]
	}
	statement, err := c.OnlyNode(statements)
	return bodiesOf(statement), err
}

func addBraces(c *marked.Code) (repair.Candidate, error) {
	bodies, err := controlBodies(c, func(body *syntax.Node) bool { return !body.Is("block") })
	if err != nil {
		return refuse(err)
	}
	first, last := bodies[0].Parent.StartLine(), bodies[len(bodies)-1].EndLine()
	return byRule(c, between(c.Lines.Start(first), c.Lines.End(last)), "ControlStatementBraces")
}

func canStandBare(body *syntax.Node) bool {
	inner := java.OnlyStatement(body)
	if !body.Is("block") || inner == nil || inner.Is("local_variable_declaration", "class_declaration") || java.HasComments(body) {
		return false
	}
	takesTheElse := java.EndsInOpenIf(inner) && java.ElseFollows(body)
	return !takesTheElse && (body.Field != "consequence" || !inner.Is("if_statement") || body.Next() == nil)
}

func removeBraces(c *marked.Code) (repair.Candidate, error) {
	lambdas := slices.DeleteFunc(c.Starting("block"), func(n *syntax.Node) bool {
		return !n.Parent.Is("lambda_expression") || !java.OnlyStatement(n).Is("return_statement", "expression_statement")
	})
	if len(lambdas) == 1 && java.First(java.OnlyStatement(lambdas[0])) != nil && !java.HasComments(lambdas[0]) {
		return offer("Remove the braces.", java.Replace(lambdas[0], java.First(java.OnlyStatement(lambdas[0])).Text()))
	}
	bodies, err := controlBodies(c, canStandBare)
	if err != nil {
		return refuse(err)
	}
	var edits []repair.Edit
	for _, body := range slices.DeleteFunc(bodies, func(body *syntax.Node) bool { return !canStandBare(body) }) {
		inner := java.OnlyStatement(body)
		closing := between(inner.End, body.End)
		if next := body.Next(); next != nil && next.StartLine() == body.EndLine() && inner.EndLine() < body.EndLine() {
			closing = between(body.End-1, next.Start)
		}
		edits = append(edits, between(c.Before(body.Start).End, body.Start+1).With(""), closing.With(""))
	}
	return offer("Remove the braces.", edits...)
}

func removeElse(c *marked.Code, intent english.RemoveElse) (repair.Candidate, error) {
	statement, err := c.OnlyNode(c.Touched(func(n *syntax.Node) bool {
		return n.Is("if_statement") && !n.HasError() && n.Child("alternative") != nil && c.Marked.Overlaps(marked.Of(n.ChildOfKind("else")))
	}))
	if err != nil {
		return refuse(err)
	}
	taken, other, outer := statement.Child("consequence"), statement.Child("alternative"), statement
	leaves := java.Completes(taken) == java.No
	for ; outer.Field == "alternative"; outer = outer.Parent {
		leaves = leaves && java.Completes(outer.Parent.Child("consequence")) == java.No
	}
	switch {
	case other.Is("block") && len(java.Statements(other)) == 0 && !java.HasComments(other):
		return offer("Remove the empty else.", between(taken.End, other.End).With(""))
	case !leaves || !java.IsBody(outer.Parent) || len(c.CommentsIn(between(taken.End, other.Start))) > 0 || intent.MayMeanBranch:
		return refuse(marked.ErrAmbiguous) // The reviewer may mean that the whole branch should go.
	case clashesLater(other, outer):
		return refuse(repair.WouldBreak.Because("a variable of the else block is declared again after it"))
	}
	indent, inner := java.Indent(outer), marked.Of(other)
	if other.Is("block") {
		content := c.Text(between(other.Start+1, other.End-1))
		inner.Start = other.End - 1 - len(strings.TrimLeft(content, " \t\r\n"))
		inner.End = inner.Start + len(strings.TrimSpace(content))
	}
	moved := java.Shifted(other.Tree, inner.Start, inner.End, c.IndentAt(inner.Start), indent)
	return offer("Remove the else.", between(taken.End, other.End).With("\n"+indent+moved))
}

// clashesLater reports whether a block declares a name that the code after a statement has too.
func clashesLater(block, statement *syntax.Node) bool {
	for _, inner := range java.Statements(block) {
		for _, declarator := range java.Declarators(inner) {
			if len(java.Within(java.Mentions(block.Tree, java.Name(declarator)), statement.End, statement.Parent.End)) > 0 {
				return true
			}
		}
	}
	return false
}
