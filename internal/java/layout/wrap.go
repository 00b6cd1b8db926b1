package layout

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// longestWrapped is the length of a line that is data rather than code.
const longestWrapped = 2000

// Wrap breaks a line of code or of a comment, so that no part of it is wider than the limit.
// It fails if there is no such layout that a person would write.
func Wrap(tree *syntax.Tree, line int, o Options) (edits []repair.Edit, ok bool) {
	if !o.NoTabs || !strings.Contains(tree.Lines.Text(line), "\t") {
		return wrapLine(tree, line, o)
	}
	o.TabWidth = TabStop(tree)
	edits, ok = wrapLine(tree, line, o)
	for i, edit := range edits {
		edits[i] = spaced(edit, o.TabWidth)
	}
	return edits, ok
}

func wrapLine(tree *syntax.Tree, line int, o Options) (edits []repair.Edit, ok bool) {
	whole := tree.Lines.Text(line)
	start := tree.Lines.Start(line) + len(text.Indent(whole))
	end := tree.Lines.Start(line) + len(strings.TrimRight(whole, " \t"))
	switch {
	case o.fits(whole), len(whole) > longestWrapped, java.InTextBlock(tree, start):
		return nil, false
	case o.fits(strings.TrimRight(whole, " \t")):
		return []repair.Edit{{Start: end, End: tree.Lines.End(line)}}, true
	}
	if comment := commentAt(tree, start); comment != nil && comment.End >= end {
		return reflow(comment, line, o)
	}
	if comment := commentAt(tree, end-1); comment != nil {
		return moveAbove(comment, start, o)
	}
	w := wrapper{Options: o, tree: tree, from: start, end: end, indent: text.Indent(whole), indents: map[*syntax.Node]string{}}
	if crowded := w.collect(tree.Root); crowded != nil {
		edits, ok = Expand(crowded)
		return edits, ok && allFit(tree, line, edits, o)
	}
	slices.SortStableFunc(w.points, func(a, b point) int { return a.before.Start - b.before.Start })
	return w.wrap()
}

func commentAt(tree *syntax.Tree, offset int) *syntax.Node {
	if earlier := tree.CommentsIn(0, offset+1); len(earlier) > 0 && earlier[len(earlier)-1].End > offset {
		return earlier[len(earlier)-1]
	}
	return nil
}

// allFit reports whether a line fits once the edits, which are in order, have broken it.
func allFit(tree *syntax.Tree, line int, edits []repair.Edit, o Options) bool {
	from, result := tree.Lines.Start(line), ""
	for _, edit := range edits {
		if edit.Start >= from && edit.End <= tree.Lines.End(line) {
			from, result = edit.End, result+java.Between(tree, from, edit.Start)+edit.Text
		}
	}
	result += java.Between(tree, from, tree.Lines.End(line))
	return !slices.ContainsFunc(strings.Split(result, "\n"), func(line string) bool { return !o.fits(line) })
}

// directive matches the comments that tools read, and that hold for their own line.
var directive = regexp.MustCompile(`(?i)NOPMD|NOSONAR|NON-NLS|checkstyle|suppress|noinspection|@formatter|spotless|lgtm|codeql|language=`)

// moveAbove gives a comment that follows a statement the line before it.
func moveAbove(comment *syntax.Node, start int, o Options) ([]repair.Edit, bool) {
	tree := comment.Tree
	statement := java.Statement(tree.Root.Covering(start, start))
	code, indent := java.Between(tree, tree.Lines.Start(comment.StartLine()), Before(comment).Start), java.Indent(comment)
	words := strings.TrimRight(comment.Text(), "\r")
	isPlain := strings.HasPrefix(words, "//") && !directive.MatchString(words)
	lines, fit := o.fillAll(indent+"// ", word.FindAllString(strings.TrimLeft(words, "/"), -1))
	if !isPlain || statement.Start != start || HasCommentBefore(statement) || !o.fits(code) || !fit {
		return nil, false
	}
	removal := repair.Edit{Start: Before(comment).Start, End: comment.Start + len(words)}
	return []repair.Edit{java.Insert(start, strings.TrimSpace(lines)+"\n"+indent), removal}, true
}

// wrapper takes pieces that fit off the front of a line, each at the outermost construct that allows it.
type wrapper struct {
	Options
	tree    *syntax.Tree
	points  []point
	strings []*syntax.Node
	// The rest of the line is the source from one offset to another, after an indentation and, in a split string, its quote.
	from, end      int
	indent, prefix string
	// pieces holds where each new line starts, and indents the indentation of each construct's later lines.
	pieces  []piece
	indents map[*syntax.Node]string
	edits   []repair.Edit
}

type piece struct {
	start  int
	indent string
}

// collect finds the line's points and strings. It returns a crowded block instead, if the line has one.
func (w *wrapper) collect(n *syntax.Node) (crowded *syntax.Node) {
	onLine := func(n *syntax.Node) bool { return n.Start > w.from && n.Start < w.end }
	switch {
	case n.Start >= w.from && IsCrowded(n):
		return n
	case n.Is("string_literal") && n.Start >= w.from && canSplit(n):
		w.strings = append(w.strings, n)
	case !java.IsBody(n):
		for _, point := range pointsOf(n, w.Options) {
			// A value that goes on in later lines would be out of line with them.
			goesOn := point.opening && !point.before.Previous().Is("(") && point.before.End > w.end
			if onLine(point.before) && !goesOn && !w.opensBodyAfter(point.before) {
				w.points = append(w.points, point)
			}
		}
	}
	for _, child := range n.Overlapping(w.from, w.end) {
		crowded = cmp.Or(crowded, w.collect(child))
	}
	return crowded
}

// opensBodyAfter reports whether the line ends by opening a lambda, a class, an array or a text block that starts
// after a place. Its lines are indented from this one, and would be out of line with the new one.
func (w *wrapper) opensBodyAfter(place *syntax.Node) bool {
	last := w.tree.Root.Covering(w.end-1, w.end)
	isOpen := last.Is("{") && last.Parent.Parent.Is("lambda_expression", "object_creation_expression", "array_creation_expression")
	return isOpen && last.Parent.Parent.Start >= place.Start || java.InTextBlock(w.tree, w.end)
}

func (w *wrapper) rest(to int) string { return w.indent + w.prefix + java.Between(w.tree, w.from, to) }

func (w *wrapper) wrap() ([]repair.Edit, bool) {
	for !w.fits(w.rest(w.end)) {
		if point, found := w.best(false); found {
			w.take(point)
		} else if w.splitString() {
			continue
		} else if point, found := w.best(true); found {
			w.take(point)
		} else {
			return nil, false
		}
	}
	return append(w.edits, w.refill()...), true
}

// refill takes up the next line of a list, where that fits after the items that were moved.
func (w *wrapper) refill() []repair.Edit {
	comma := w.tree.Root.Covering(w.end-1, w.end)
	if !comma.Is(",") || w.indents[comma.Parent] != w.indent || HasCommentBefore(comma.Next()) {
		return nil
	}
	next, line := comma.Next(), comma.StartLine()+1
	words := strings.TrimSpace(w.tree.Lines.Text(line))
	isPacked := next.Next().Is(",") && next.Next().Next().StartLine() == line || next.Next().Is(")")
	if next.EndLine() != line || !isPacked || !w.fits(w.rest(w.end)+" "+words) {
		return nil
	}
	return []repair.Edit{After(comma).Set(" ")}
}

// best is the last point that leaves a line that fits, in the outermost construct that has one.
func (w *wrapper) best(anyOpening bool) (best point, found bool) {
	for _, point := range w.points {
		if point.before.Start <= w.from {
			continue
		}
		head, indent := w.rest(Before(point.before).Start), w.indentOf(point.construct)
		gains := Width(head, w.TabWidth) > Width(indent, w.TabWidth)
		if !w.fits(head) || !gains || point.opening && !anyOpening && !w.fits(indent+java.Between(w.tree, point.before.Start, w.end)) {
			continue
		}
		if !found || depth(point.construct) <= depth(best.construct) {
			best, found = point, true
		}
	}
	return best, found
}

func (w *wrapper) indentOf(construct *syntax.Node) string {
	if indent, found := w.indents[construct]; found {
		return indent
	}
	if taken := takenPoint(construct, w.Options); taken != nil {
		return java.Indent(taken)
	}
	base := java.Indent(construct)
	for _, piece := range w.pieces {
		if piece.start <= construct.Start {
			base = piece.indent
		}
	}
	return base + w.Continuation
}

// take breaks the line at a point. A conditional reads best with both of its branches on lines of their own.
func (w *wrapper) take(chosen point) {
	indent := w.indentOf(chosen.construct)
	for _, point := range w.points {
		isPartner := chosen.construct.Is("ternary_expression") && point.construct == chosen.construct && point.before.Start > w.from
		if point == chosen || isPartner && w.fits(w.rest(Before(point.before).Start)) {
			w.startLine(chosen.construct, Break(point.before, indent), indent, "")
		}
	}
}

func (w *wrapper) startLine(construct *syntax.Node, edit repair.Edit, indent, prefix string) {
	w.edits, w.pieces = append(w.edits, edit), append(w.pieces, piece{edit.End, indent})
	w.from, w.indent, w.prefix, w.indents[construct] = edit.End, indent, prefix, indent
}

// canSplit reports whether a sum of two strings means the same in the place of a literal, without parentheses.
func canSplit(literal *syntax.Node) bool {
	return !java.IsTextBlock(literal) && (java.IsBinary(literal.Parent, "+") ||
		literal.Parent.Is("argument_list", "variable_declarator", "return_statement", "element_value_pair", "annotation_argument_list"))
}

// shortestPiece is the least of a string that is worth a line of its own.
const shortestPiece = 12

// splitString breaks a string that is too long for any line, after a space.
func (w *wrapper) splitString() bool {
	closing, opening := `"`, `+ "`
	if w.OperatorLast {
		closing, opening = `" +`, `"`
	}
	for _, literal := range w.strings {
		construct, start := literal, max(literal.Start, w.from)
		if java.IsBinary(literal.Parent, "+") {
			construct = operatorChain(literal.Parent)
		}
		indent := w.indentOf(construct)
		if start >= literal.End || w.fits(w.rest(literal.End+1)) {
			continue
		}
		for at := literal.End - 1 - shortestPiece; at > start+shortestPiece; at-- {
			if w.tree.Source[at-1] == ' ' && w.fits(w.rest(at)+closing) {
				w.startLine(construct, java.Insert(at, closing+"\n"+indent+opening), indent, opening)
				return true
			}
		}
	}
	return false
}
