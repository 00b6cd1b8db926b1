package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var leftCurly = rule{
	Doc: Doc{
		Checkstyle: []string{"LeftCurly"},
		Summary:    "Puts an opening brace where the project asks for it, and the block's statements on lines of their own.",
		Before: `
int size()
{ return 0; }`,
		After: `
int size() {
    return 0;
}`,
		Safety:   Safe,
		Declines: "A statement of several lines starts beside the brace.",
	},
	shape: func(n *syntax.Node) bool { return n.Is("{") && layout.IsBlock(n.Parent) },
	fits: func(brace *syntax.Node, defect repair.Defect) bool {
		if wantsNewLine(defect) || wantsPreviousLine(defect) {
			return java.OpensLine(brace) == wantsPreviousLine(defect)
		}
		return !endsLine(brace)
	},
	fix: func(brace *syntax.Node, defect repair.Defect) repair.Answer {
		switch {
		case wantsPreviousLine(defect):
			return safe("Move the brace to the line before.", layout.JoinUp(brace, " ")...)
		case wantsNewLine(defect):
			return safe("Put the brace on a line of its own.", layout.Break(brace, layout.IndentOf(brace.Parent)))
		}
		return expanded(brace.Parent)
	},
	span: blockOfBrace,
}

func blockOfBrace(brace *syntax.Node) (first, last *syntax.Node) { return brace.Parent, brace.Parent }

func expanded(block *syntax.Node) repair.Answer {
	edits, ok := layout.Expand(block)
	if !ok {
		return decline(noMechanicalFix, "a statement of several lines would have to be laid out anew")
	}
	return safe("Put the block's statements and its closing brace on lines of their own.", edits...)
}

var rightCurly = rule{
	Doc: Doc{
		Checkstyle: []string{"RightCurly"},
		Summary:    "Puts a closing brace beside the `else`, `catch` or `finally` after it, or on a line of its own, as the project asks.",
		Before: `
int sign(int value) {
    if (value < 0) {
        return -1;
    }
    else {
        return 1;
    }
}`,
		After: `
int sign(int value) {
    if (value < 0) {
        return -1;
    } else {
        return 1;
    }
}`,
		Safety:   Safe,
		Declines: "A comment stands between the brace and the keyword.",
	},
	shape: func(n *syntax.Node) bool { return n.Is("}") && layout.IsBlock(n.Parent) },
	fits: func(brace *syntax.Node, defect repair.Defect) bool {
		if wantsSameLine(defect) {
			return endsLine(brace) && continuesStatement(layout.Next(brace))
		}
		return !java.OpensLine(brace) || !endsLine(brace)
	},
	fix: func(brace *syntax.Node, defect repair.Defect) repair.Answer {
		next := layout.Next(brace)
		switch {
		case wantsSameLine(defect) && layout.HasCommentBefore(next):
			return decline(noMechanicalFix, "the comment after the brace may be about either block")
		case wantsSameLine(defect):
			return safe("Put the next part of the statement beside the brace.", layout.Before(next).Set(" "))
		}
		answer := safe("Put the brace on a line of its own.")
		if !java.OpensLine(brace) {
			answer = expanded(brace.Parent)
		}
		isFollowed := next != nil && !endsLine(brace) && (next.Named || continuesStatement(next))
		if len(answer.Candidates) > 0 && isFollowed && strings.Contains(defect.Message, "alone") {
			return withBreakBefore(answer, next, layout.IndentOf(brace.Parent))
		}
		if len(answer.Candidates) > 0 && len(answer.Candidates[0].Edits) == 0 {
			return decline(noMechanicalFix, "what follows the brace belongs beside it")
		}
		return answer
	},
	span: blockOfBrace,
}

func wantsSameLine(defect repair.Defect) bool {
	return strings.Contains(defect.Message, "on the same line")
}

func continuesStatement(n *syntax.Node) bool {
	return n.Is("else", "catch_clause", "finally_clause") || n.Is("while") && n.Parent.Is("do_statement")
}

// withBreakBefore adds a line break to a fix, unless it makes one there already.
func withBreakBefore(answer repair.Answer, n *syntax.Node, indent string) repair.Answer {
	for _, edit := range answer.Candidates[0].Edits {
		if edit.End == n.Start {
			return answer
		}
	}
	answer.Candidates[0].Edits = append(answer.Candidates[0].Edits, layout.Break(n, indent))
	return answer
}

var oneStatementPerLine = rule{
	Doc: Doc{
		Checkstyle: []string{"OneStatementPerLine"},
		Summary:    "Gives each statement a line of its own.",
		Before: `
void greet() {
    System.out.print("Hello"); System.out.println();
}`,
		After: `
void greet() {
    System.out.print("Hello");
    System.out.println();
}`,
		Safety:   Safe,
		Declines: "The statement is empty, or has several lines.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Named && java.IsBody(n.Parent) && !n.Is("switch_label", "enum_body_declarations") && !java.OpensLine(n)
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(statement *syntax.Node, _ repair.Defect) repair.Answer {
		for outer := statement.Parent; outer != nil && outer.StartLine() == statement.StartLine(); outer = outer.Parent {
			if layout.IsCrowded(outer) {
				return expanded(outer)
			}
		}
		first := statement
		for previous := first.Previous(); previous != nil && !previous.Is(":") && !java.OpensLine(first); previous = first.Previous() {
			first = previous
		}
		indent := java.Indent(first)
		if !java.OpensLine(first) {
			indent += java.StyleOf(first.Tree).Unit
		}
		var edits []repair.Edit
		for n := first; n != nil && !n.Is("}") && n.StartLine() <= statement.StartLine(); n = n.Next() {
			if n.Named && !java.OpensLine(n) {
				if n.StartLine() != n.EndLine() && indent != java.Indent(n) {
					return decline(noMechanicalFix, "a statement of several lines would have to be laid out anew")
				}
				edits = append(edits, layout.Break(n, indent))
			}
		}
		return safe("Give each statement a line of its own.", edits...)
	},
}
