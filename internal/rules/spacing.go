package rules

import (
	"regexp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// These checks word their findings alike, and the wording says what the project's options ask for.
var (
	whitespaceAround = spacingRule("WhitespaceAround", "Puts a space on each side of an operator, a keyword or a brace.",
		"int area=6*7;", "int area = 6 * 7;")
	whitespaceAfter = spacingRule("WhitespaceAfter", "Puts a space after a comma, a semicolon, a cast or a keyword.",
		"int low = Math.min(1,(int)2.5);", "int low = Math.min(1, (int) 2.5);")
	noWhitespaceAfter = spacingRule("NoWhitespaceAfter", "Removes the space after a unary operator, a dot or the brace of an array.",
		"int[] steps = { 1, - 1 };", "int[] steps = {1, -1};")
	noWhitespaceBefore = spacingRule("NoWhitespaceBefore", "Removes the space before a comma, a semicolon or a postfix operator.",
		"int low = Math.min(1 , 2) ;", "int low = Math.min(1, 2);")
	parenPad = spacingRule("ParenPad", "Removes or adds the spaces inside parentheses, as the project asks.",
		"int low = Math.min( 1, 2 );", "int low = Math.min(1, 2);")
	typecastParenPad = spacingRule("TypecastParenPad", "Removes or adds the spaces inside a cast, as the project asks.",
		"int whole = ( int ) 2.5;", "int whole = (int) 2.5;")
	methodParamPad = spacingRule("MethodParamPad",
		"Removes or adds the space before a list of parameters or arguments, as the project asks.",
		"int low = Math.min (1, 2);", "int low = Math.min(1, 2);")
	genericWhitespace = spacingRule("GenericWhitespace", "Corrects the spaces around angle brackets.",
		"List < String >names;", "List<String> names;")
	emptyForIteratorPad = spacingRule("EmptyForIteratorPad", "Removes or adds the space in place of a loop's update, as the project asks.",
		"void drain(Iterator<?> items) {\n    for (; items.hasNext(); ) {\n        items.next();\n    }\n}",
		"void drain(Iterator<?> items) {\n    for (; items.hasNext();) {\n        items.next();\n    }\n}")
)

func spacingRule(name, summary, before, after string) rule {
	return rule{
		Doc:   Doc{Checkstyle: []string{name}, Summary: summary, Before: before, After: after, Safety: Safe},
		shape: isToken,
		fits: func(token *syntax.Node, defect repair.Defect) bool {
			wish, known := spacingAskedBy(defect)
			return known && wish.isAbout(token) && wish.isUnmet(token) || !known && token.Start == defect.Start && defect.Message != ""
		},
		fix: fixSpacing,
	}
}

func isToken(n *syntax.Node) bool { return len(n.Children) == 0 && n.Parent != nil }

// spacing is what a finding wants on one side of a token.
type spacing struct {
	token         string
	after, spaced bool
}

// spacingMessage also matches Google's wording, which starts with the check's name.
var spacingMessage = regexp.MustCompile(
	`'(\S+)' ((?:(is not|should)|is) (followed|preceded) (?:by|with) (whitespace|an illegal)|should be on the previous)`)

func spacingAskedBy(defect repair.Defect) (wish spacing, known bool) {
	match := spacingMessage.FindStringSubmatch(defect.Message)
	if match == nil {
		return wish, false
	}
	return spacing{token: match[1], after: match[4] == "followed", spaced: match[3] != "" || match[5] == "an illegal"}, true
}

// pointsPast is for "int []" and "for (;; )", where Checkstyle names one token and points at the next.
func (s spacing) pointsPast(token *syntax.Node) bool {
	endsLoopHead := token.Is(")") && token.Parent.Is("for_statement") && token.Previous().Is(";") && s.token == ";"
	return s.after && (endsLoopHead || token.Is("[") && s.token != "[" && !s.spaced)
}

func (s spacing) isAbout(token *syntax.Node) bool {
	isCast := token.Is(")") && token.Parent.Is("cast_expression")
	return token.Text() == s.token || s.token == "typecast" && isCast || s.pointsPast(token)
}

func (s spacing) gap(token *syntax.Node) layout.Gap {
	if s.after && !s.pointsPast(token) {
		return layout.After(token)
	}
	return layout.Before(token)
}

func (s spacing) isUnmet(token *syntax.Node) bool { return (s.gap(token).Text() == "") == s.spaced }

func fixSpacing(token *syntax.Node, defect repair.Defect) repair.Answer {
	wish, known := spacingAskedBy(defect)
	gap, side := wish.gap(token), "before"
	if wish.after && !wish.pointsPast(token) {
		side = "after"
	}
	place := side + " `" + token.Text() + "`."
	switch {
	case !known:
		return decline(noMechanicalFix, "the message does not say which side is meant")
	case wish.spaced && side == "before" && endsLine(token) && wantsOperatorFirst(token):
		// The space would be left at the end of the line, once OperatorWrap's fix has moved the operator.
		return safe("Move `"+token.Text()+"` to the start of the next line.", layout.MoveDown(token, " ")...)
	case wish.spaced:
		return safe("Put a space "+place, withClosingBrace(token, gap.Set(" "))...)
	case !gap.CanClose():
		return decline(noMechanicalFix, "without the space, two tokens would become one")
	case gap.Breaks() && token.Is(".", "::") && wish.after:
		return safe("Move `"+token.Text()+"` to the next line.", layout.MoveDown(token, "")...)
	case gap.Breaks() && side == "before" && (token.Is(",") || layout.HasCommentBefore(token)):
		return safe("Move `"+token.Text()+"` to the line before.", layout.MoveUp(token, "")...)
	case gap.Breaks() && side == "after" && (token.Is("{") || layout.HasCommentBefore(layout.Next(token))):
		return decline(noMechanicalFix, "the lines after it would have to be laid out anew")
	case side == "after" && strings.HasPrefix(java.Between(token.Tree, gap.End, min(gap.End+2, len(token.Tree.Source))), "//"):
		return decline(noMechanicalFix, "the space sets a comment apart")
	}
	return safe("Remove the space "+place, withClosingBrace(token, gap.Set(""))...)
}

func wantsOperatorFirst(token *syntax.Node) bool {
	module := layout.ConfigOf(token.Tree).For("OperatorWrap", "PLUS")
	return token.Parent.Is("binary_expression", "ternary_expression") && module != nil && module.Is("option", "nl", "nl")
}

// withClosingBrace keeps an array's braces alike, as Checkstyle looks only at the opening one.
func withClosingBrace(token *syntax.Node, edit repair.Edit) []repair.Edit {
	list := token.Parent
	if token.Is("{") && list.Is("array_initializer", "element_value_array_initializer") && edit.Start == token.End {
		if closing := layout.Before(list.ChildOfKind("}")); !closing.Breaks() && closing.Start > edit.End && closing.Text() != edit.Text {
			return []repair.Edit{edit, closing.Set(edit.Text)}
		}
	}
	return []repair.Edit{edit}
}

var singleSpaceSeparator = rule{
	Doc: Doc{
		Checkstyle: []string{"SingleSpaceSeparator"},
		Summary:    "Leaves one space between two tokens.",
		Before:     "int  width = 80;",
		After:      "int width = 80;",
		Safety:     Safe,
	},
	shape: func(n *syntax.Node) bool {
		return isToken(n) && !java.OpensLine(n) && !java.InTextBlock(n.Tree, n.Start) && layout.Before(n).Text() != "" &&
			layout.Before(n).Text() != " "
	},
	certain: always,
	fix: func(token *syntax.Node, _ repair.Defect) repair.Answer {
		return safe("Leave one space before `"+token.Text()+"`.", layout.Before(token).Set(" "))
	},
}
