package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// The braces are inserted and the body is not rewritten, so that fixes inside it remain possible.
var controlStatementBraces = rule{
	Doc: Doc{
		PMD:        []string{"ControlStatementBraces"},
		PMD6:       []string{"IfStmtsMustUseBraces", "IfElseStmtsMustUseBraces", "ForLoopsMustUseBraces", "WhileLoopsMustUseBraces"},
		Checkstyle: []string{"NeedBraces"},
		Summary:    "Puts braces around the body of an `if`, an `else` or a loop.",
		Before: `
void print(String line) {
    if (line != null)
        System.out.println(line);
}`,
		After: `
void print(String line) {
    if (line != null) {
        System.out.println(line);
    }
}`,
		Safety:   Safe,
		Declines: "The body is a lone semicolon that looks like a slip.",
	},
	shape:   func(n *syntax.Node) bool { return lacksBraces(n) || bodyWithoutBraces(n) != nil },
	certain: always,
	fix: func(n *syntax.Node, defect repair.Defect) repair.Answer {
		// PMD 7 points at the body, and the others at the statement or keyword that has it.
		if own := bodyWithoutBraces(n); own != nil &&
			(!lacksBraces(n) || !named(defect, "ControlStatementBraces", "IfElseStmtsMustUseBraces")) {
			n = own
		}
		bodies := bodiesEndingWith(n)
		if last := bodies[len(bodies)-1]; last.Is(";") && (!java.IsLoop(last.Parent) || looksLikeBody(last.Parent.Next(), last.Parent)) {
			return decline(noMechanicalFix, "the semicolon may be a slip")
		}
		return safe("Put braces around the body.", addBraces(bodies)...)
	},
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		if lacksBraces(n) || n.Is("else") {
			return n.Parent, n.Parent
		}
		return n, n
	},
}

func lacksBraces(n *syntax.Node) bool {
	return n != nil && !n.Is("block") && (n.Field == "body" && java.IsLoop(n.Parent) ||
		n.Parent.Is("if_statement") && (n.Field == "consequence" || n.Field == "alternative" && !n.Is("if_statement")))
}

// bodyWithoutBraces returns the first such body of a statement, or that of the keyword else.
func bodyWithoutBraces(n *syntax.Node) *syntax.Node {
	bodies := []*syntax.Node{n.Child("body"), n.Child("consequence"), n.Child("alternative")}
	if n.Is("else") {
		bodies = []*syntax.Node{n.Next()}
	}
	if index := slices.IndexFunc(bodies, lacksBraces); index >= 0 {
		return bodies[index]
	}
	return nil
}

// bodiesEndingWith returns, outermost first, the bodies whose closing braces belong at one place. They make one fix.
func bodiesEndingWith(n *syntax.Node) (bodies []*syntax.Node) {
	for n.Parent.End == n.End && java.IsStatement(n.Parent) {
		n = n.Parent
	}
	for ; len(n.Children) > 0; n = n.Children[len(n.Children)-1] {
		if lacksBraces(n) {
			bodies = append(bodies, n)
		}
	}
	if lacksBraces(n) { // A lone semicolon.
		bodies = append(bodies, n)
	}
	return bodies
}

func looksLikeBody(next, loop *syntax.Node) bool {
	return next.Is("block") || java.IsStatement(next) && (!java.OpensLine(next) || len(java.Indent(next)) > len(java.Indent(loop)))
}

func addBraces(bodies []*syntax.Node) (edits []repair.Edit) {
	outer, style := bodies[0], layout.StyleOf(bodies[0].Tree)
	roomy, closings := hasRoomForBraces(outer), ""
	// The line on which the last body started, and the indentation that it has after the fix.
	line, indent, shifted := 0, "", false
	for _, body := range bodies {
		head := body.Previous()
		if clause := clauseOf(body); clause.StartLine() != line {
			indent = java.Indent(clause)
		}
		switch {
		case body.Is(";"):
			edits = append(edits, java.Replace(body, spaceBefore(body)+"{ }"))
		case !roomy || shifted:
			edits, closings = append(edits, java.Insert(body.Start, spaceBefore(body)+"{ ")), " }"+closings
		case java.OpensLine(body) || len(body.Tree.CommentsIn(head.End, body.Start)) > 0:
			edits, closings = append(edits, openAfter(head, indent, style)), "\n"+indent+"}"+closings
		default:
			edits = append(edits, repair.Edit{Start: head.End, End: body.Start, Text: style.Open(indent) + "\n" + indent + style.Unit})
			edits, closings = append(edits, indentLaterLines(body, style.Unit)...), "\n"+indent+"}"+closings
			line, indent, shifted = body.StartLine(), indent+style.Unit, body.StartLine() < body.EndLine()
		}
	}
	return append(edits, closeBraces(outer, closings, style)...)
}

// clauseOf returns the start of a body's head: its else, or its statement.
func clauseOf(body *syntax.Node) *syntax.Node {
	if body.Field == "alternative" {
		return body.Previous()
	}
	return body.Parent
}

// hasRoomForBraces reports whether a body's statement has its lines to itself, so that the braces can have their own.
func hasRoomForBraces(body *syntax.Node) bool {
	statement := body.Parent
	for statement.Field == "alternative" {
		statement = java.Climb(statement)
	}
	next := tokenAfter(body)
	return (java.OpensLine(statement) || java.OpensLine(body)) &&
		(next == nil || next.StartLine() > body.EndLine() || next.Parent == body.Parent)
}

func tokenAfter(n *syntax.Node) *syntax.Node {
	for n != nil && n.Next() == nil {
		n = java.Climb(n)
	}
	return n.Next()
}

func spaceBefore(n *syntax.Node) string {
	if n.Previous().End == n.Start {
		return " "
	}
	return ""
}

// openAfter leaves a comment on the line of the head.
func openAfter(head *syntax.Node, indent string, style java.Style) repair.Edit {
	if style.BraceOnOwnLine {
		return java.Insert(afterComments(head), style.Open(indent))
	}
	return java.Insert(head.End, style.Open(indent))
}

// afterComments is the end of a node and of the comments that follow it on its line.
func afterComments(n *syntax.Node) int {
	end := n.Tree.Lines.End(n.EndLine())
	if next := tokenAfter(n); next != nil && next.Start < end {
		return n.End
	}
	if comments := n.Tree.CommentsIn(n.End, end); len(comments) > 0 {
		last := comments[len(comments)-1]
		return min(last.End, n.Tree.Lines.End(last.EndLine()))
	}
	return n.End
}

func indentLaterLines(body *syntax.Node, unit string) (edits []repair.Edit) {
	lines := body.Tree.Lines
	for line := body.StartLine() + 1; line <= body.EndLine(); line++ {
		start := lines.Start(line) + len(text.Indent(lines.Text(line)))
		if start < lines.End(line) && !java.InTextBlock(body.Tree, start) {
			edits = append(edits, java.Insert(start, unit))
		}
	}
	return edits
}

// closeBraces puts the last brace beside a following else or while, where that is the style.
func closeBraces(body *syntax.Node, closings string, style java.Style) []repair.Edit {
	next, lastLine := body.Next(), strings.LastIndexByte(closings, '\n')
	switch {
	case closings == "":
		return nil
	case lastLine < 0:
		return []repair.Edit{java.Insert(body.End, closings)}
	case next == nil, style.ElseOnOwnLine && java.OpensLine(next), len(body.Tree.CommentsIn(afterComments(body), next.Start)) > 0:
		return []repair.Edit{java.Insert(afterComments(body), closings)}
	}
	return []repair.Edit{{Start: afterComments(body), End: next.Start, Text: closings + style.Clause(closings[lastLine+1:len(closings)-1])}}
}
