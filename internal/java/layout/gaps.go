package layout

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Gap is the white space on one side of a token, up to the next token or comment. It may be empty, or span lines.
type Gap struct {
	tree       *syntax.Tree
	Start, End int
}

func isSpace(char byte) bool { return strings.IndexByte(" \t\f\r\n", char) >= 0 }

// Before returns the gap that ends where a node starts.
func Before(n *syntax.Node) Gap { return gapAt(n.Tree, n.Start) }

// After returns the gap that starts where a node ends.
func After(n *syntax.Node) Gap { return gapAt(n.Tree, n.End) }

func gapAt(tree *syntax.Tree, offset int) Gap {
	gap := Gap{tree, offset, offset}
	for gap.Start > 0 && isSpace(tree.Source[gap.Start-1]) {
		gap.Start--
	}
	for gap.End < len(tree.Source) && isSpace(tree.Source[gap.End]) {
		gap.End++
	}
	return gap
}

// Text is the gap's white space.
func (g Gap) Text() string { return java.Between(g.tree, g.Start, g.End) }

// Breaks reports whether the gap holds a line ending.
func (g Gap) Breaks() bool { return strings.Contains(g.Text(), "\n") }

// Set gives the gap other white space. Two rules that want the same gap thus make the same edit.
func (g Gap) Set(space string) repair.Edit {
	return repair.Edit{Start: g.Start, End: g.End, Text: space}
}

// CanClose reports whether the tokens on both sides would stay two without the gap.
func (g Gap) CanClose() bool {
	if g.Start == 0 || g.End == len(g.tree.Source) {
		return true
	}
	left, right := rune(g.tree.Source[g.Start-1]), rune(g.tree.Source[g.End])
	isWord := func(char rune) bool { return char >= 0x80 || syntax.IsWordCharacter(char) }
	joinsWords := isWord(left) && isWord(right)
	joinsOperators := left == right && strings.ContainsRune("+-&|", left) || left == '/' && strings.ContainsRune("/*", right)
	return !joinsWords && !joinsOperators
}

// Previous returns the last token or construct before a node, or nil.
func Previous(n *syntax.Node) *syntax.Node {
	for n != nil && n.Previous() == nil {
		n = n.Parent
	}
	return n.Previous()
}

// Next returns the first token or construct after a node, or nil.
func Next(n *syntax.Node) *syntax.Node {
	for n != nil && n.Next() == nil {
		n = n.Parent
	}
	return n.Next()
}

// HasCommentBefore reports whether a comment stands between a node and the token before it.
func HasCommentBefore(n *syntax.Node) bool {
	previous := Previous(n)
	return previous != nil && len(n.Tree.CommentsIn(previous.End, n.Start)) > 0
}

// MoveUp takes a token to the end of the code before it, after some space. What followed it keeps its line.
func MoveUp(token *syntax.Node, space string) []repair.Edit {
	return []repair.Edit{java.Insert(Previous(token).End, space+token.Text()), java.Delete(token)}
}

// MoveDown takes a token to the start of the code after it, before some space.
func MoveDown(token *syntax.Node, space string) []repair.Edit {
	return []repair.Edit{java.Delete(token), java.Insert(Next(token).Start, token.Text()+space)}
}

// JoinUp takes a token and the rest of its line to the line before. Past a comment, it takes only the token.
func JoinUp(token *syntax.Node, space string) []repair.Edit {
	if HasCommentBefore(token) {
		return MoveUp(token, space)
	}
	return []repair.Edit{Before(token).Set(space)}
}

// Break starts a line with a node.
func Break(n *syntax.Node, indent string) repair.Edit { return Before(n).Set("\n" + indent) }
