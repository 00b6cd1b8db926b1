package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var (
	operatorWrap = wrapRule("OperatorWrap", "Moves an operator to the side of a line break that the project asks for.",
		"int total = 20 +\n        22;", "int total = 20\n        + 22;")
	separatorWrap = wrapRule("SeparatorWrap", "Moves a dot, a comma or a bracket to the side of a line break that the project asks for.",
		"int low = Math.min(1\n        , 2);", "int low = Math.min(1,\n        2);")
)

func wrapRule(name, summary, before, after string) rule {
	return rule{
		Doc: Doc{Checkstyle: []string{name}, Summary: summary, Before: before, After: after, Safety: Safe},
		shape: func(n *syntax.Node) bool {
			return isToken(n) && !n.Named && (java.OpensLine(n) && layout.Next(n) != nil || endsLine(n))
		},
		fits: func(token *syntax.Node, defect repair.Defect) bool {
			isMisplaced := wantsNewLine(defect) && endsLine(token) || wantsPreviousLine(defect) && java.OpensLine(token)
			return isMisplaced && strings.Contains(defect.Message, "'"+token.Text()+"'")
		},
		fix: func(token *syntax.Node, defect repair.Defect) repair.Answer {
			before, after := " ", " "
			if token.Is(".", "::", "(", ")", "[", "]", "@", ",", ";", "...") {
				before = ""
			}
			if token.Is(".", "::", "(", ")", "[", "]", "@") {
				after = ""
			}
			if wantsPreviousLine(defect) {
				return safe("Move `"+token.Text()+"` to the end of the line before.", layout.MoveUp(token, before)...)
			}
			return safe("Move `"+token.Text()+"` to the start of the next line.", layout.MoveDown(token, after)...)
		},
	}
}

func wantsNewLine(defect repair.Defect) bool {
	return strings.Contains(defect.Message, "on a new line")
}

func wantsPreviousLine(defect repair.Defect) bool {
	return strings.Contains(defect.Message, "on the previous line")
}

// endsLine reports whether no code follows a node on its line.
func endsLine(n *syntax.Node) bool {
	next := layout.Next(n)
	return next != nil && next.StartLine() > n.EndLine()
}
