package java

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Replace puts text in the place of a node.
func Replace(n *syntax.Node, text string) repair.Edit {
	return repair.Edit{Start: n.Start, End: n.End, Text: text}
}

// Insert puts text at an offset.
func Insert(offset int, text string) repair.Edit {
	return repair.Edit{Start: offset, End: offset, Text: text}
}

// ReplaceExpression puts code in the place of an expression, with parentheses only where the place needs them.
// It takes in the parentheses around the old one, so that it overlaps any other fix that would remove them.
func ReplaceExpression(n *syntax.Node, code Code) repair.Edit {
	outer := Wrapped(n)
	replacement := code.At(Required(outer))
	if outer != n && code.Precedence < Unary && outer.Parent.Is("binary_expression", "ternary_expression") {
		replacement = code.At(Primary) // The author wanted them, to make the order plain.
	}
	if code.Precedence == Primary && strings.HasSuffix(replacement, ")") && !IsCallLike(outer) && choosesOverload(outer.Parent) {
		replacement = "(" + replacement + ")" // Bare, a call also fits a functional interface that returns nothing.
	}
	if outer.Start > 0 {
		// Keep apart what would become one token, as in return(x) or a-(-b).
		before, first := outer.Tree.Source[outer.Start-1], replacement[0]
		if isWordByte(before) && isWordByte(first) || before == first && (first == '-' || first == '+') {
			replacement = " " + replacement
		}
	}
	if outer.End < len(outer.Tree.Source) && isWordByte(outer.Tree.Source[outer.End]) {
		replacement += " "
	}
	return Replace(outer, replacement)
}

// choosesOverload reports whether a node is a lambda that is passed to a method of which the file has several.
func choosesOverload(lambda *syntax.Node) bool {
	return lambda.Is("lambda_expression") && lambda.Parent.Is("argument_list") && len(Methods(lambda.Tree, Name(lambda.Parent.Parent))) > 1
}

// ReplaceCondition is ReplaceExpression for a test or, if negate is set, its opposite. A negation around the node is folded in.
func ReplaceCondition(n *syntax.Node, test Code, negate bool) repair.Edit {
	if not := Wrapped(n).Parent; IsNot(not) {
		n, negate = not, !negate
	}
	if negate {
		test = test.Not()
	}
	return ReplaceExpression(n, test)
}

// ReplaceByNullTest is ReplaceCondition for value == null.
func ReplaceByNullTest(n, value *syntax.Node, negate bool) repair.Edit {
	if not := Wrapped(n).Parent; IsNot(not) {
		n, negate = not, !negate
	}
	return ReplaceExpression(n, Binary(CodeOf(value), map[bool]string{false: "==", true: "!="}[negate], Atom("null")))
}

func isWordByte(b byte) bool {
	return b == '_' || b == '$' || b >= 0x80 || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}

// Between is the source from one offset to another.
func Between(tree *syntax.Tree, start, end int) string { return string(tree.Source[start:end]) }

// Delete removes a node: with its lines if it has them to itself, and otherwise with the blanks on one side.
func Delete(n *syntax.Node) repair.Edit {
	tree, start, end := n.Tree, n.Start, n.End
	before, after := skipBlanks(tree, start, -1), skipBlanks(tree, end, 1)
	last := tree.Lines.At(after)
	opens, closes := before == tree.Lines.Start(tree.Lines.At(start)), after == tree.Lines.End(last)
	switch {
	case opens && closes:
		return deleteLines(tree, tree.Lines.At(start), last)
	case closes:
		return repair.Edit{Start: before, End: after}
	case before == start && !opens:
		return repair.Edit{Start: start, End: end}
	}
	return repair.Edit{Start: start, End: after}
}

// deleteLines also takes a blank line that would be left next to another, or at the edge of a block.
func deleteLines(tree *syntax.Tree, first, last int) repair.Edit {
	above, below := "", strings.TrimSpace(tree.Lines.Text(last+1))
	if first > 1 {
		above = strings.TrimSpace(tree.Lines.Text(first - 1))
	}
	switch {
	case below == "" && (above == "" || strings.HasSuffix(above, "{")):
		last++
	case above == "" && strings.HasPrefix(below, "}"):
		first--
	}
	return repair.Edit{Start: tree.Lines.Start(first), End: tree.Lines.Start(last + 1)}
}

func skipBlanks(tree *syntax.Tree, offset, step int) int {
	for {
		next := offset + min(step, 0)
		if next < 0 || next >= len(tree.Source) || tree.Source[next] != ' ' && tree.Source[next] != '\t' {
			return offset
		}
		offset += step
	}
}

// DeleteStatement removes a statement, and leaves an empty block where the grammar requires one.
func DeleteStatement(n *syntax.Node) repair.Edit {
	if IsBody(n.Parent) {
		return Delete(n)
	}
	return Replace(n, "{ }")
}

// KeepComments adds to edits what puts each comment that they would drop on a line above them.
func KeepComments(tree *syntax.Tree, edits []repair.Edit) []repair.Edit {
	var moves []repair.Edit
	var written string
	for _, edit := range edits {
		written += edit.Text
	}
	written = text.Squeeze(written)
	for _, edit := range edits {
		kept := map[string]bool{} // An edit that joins two copies of some code keeps their comment once.
		for _, comment := range tree.CommentsIn(edit.Start, edit.End) {
			words := text.Squeeze(comment.Text())
			if before, after, found := strings.Cut(written, words); found || kept[words] {
				written, kept[words] = before+"\n"+after, true
				continue
			}
			line := openLine(tree, edits, tree.Lines.At(edit.Start))
			indent := text.Indent(tree.Lines.Text(line))
			moves = append(moves, Insert(tree.Lines.Start(line), indent+Moved(comment, indent)+"\n"))
		}
	}
	return slices.Concat(moves, edits)
}

// openLine goes up from a line to one that starts outside every comment, text block and edit.
func openLine(tree *syntax.Tree, edits []repair.Edit, line int) int {
	for ; line > 1; line-- {
		start := tree.Lines.Start(line)
		if !startsInComment(tree, start) && !InTextBlock(tree, start) &&
			!slices.ContainsFunc(edits, func(edit repair.Edit) bool { return edit.Start < start && start < edit.End }) {
			break
		}
	}
	return line
}

func startsInComment(tree *syntax.Tree, offset int) bool {
	earlier := tree.CommentsIn(0, offset)
	return len(earlier) > 0 && earlier[len(earlier)-1].End > offset
}

// InTextBlock reports whether an offset lies inside a string, where white space is part of the value.
func InTextBlock(tree *syntax.Tree, offset int) bool {
	literal := tree.Root.Covering(offset, offset).Enclosing("string_literal")
	return literal != nil && literal.Start < offset
}

// HasComments reports whether a node holds a comment.
func HasComments(n *syntax.Node) bool { return len(n.Tree.CommentsIn(n.Start, n.End)) > 0 }

// Javadoc returns the documentation comment before a declaration, or nil.
func Javadoc(declaration *syntax.Node) *syntax.Node {
	from := 0
	if previous := declaration.Previous(); previous != nil {
		from = previous.End
	} else if IsBody(declaration.Parent) && declaration.Parent.Parent != nil {
		from = declaration.Parent.Start
	}
	for _, comment := range slices.Backward(declaration.Tree.CommentsIn(from, declaration.Start)) {
		if strings.HasPrefix(comment.Text(), "/**") {
			return comment
		}
	}
	return nil
}

// RewritesUnparsed reports whether edits reach code that the grammar failed in, whose parts a fix would lose.
func RewritesUnparsed(tree *syntax.Tree, edits []repair.Edit) bool {
	return slices.ContainsFunc(tree.Errors, func(failed *syntax.Node) bool {
		return failed != tree.Root && slices.ContainsFunc(edits,
			func(edit repair.Edit) bool { return edit.Start <= failed.End && failed.Start <= edit.End })
	})
}
