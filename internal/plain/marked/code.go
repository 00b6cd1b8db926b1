package marked

import (
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

var (
	// ErrNoFit means that an intent makes no sense of the marked code, so that the comment may mean something else.
	ErrNoFit = errors.New("the intent does not fit the marked code")
	// ErrAmbiguous means that it fits in several ways.
	ErrAmbiguous error = repair.Ambiguous.Because("the comment does not single out one place in the marked code")
	// ErrAlreadySo means that there is nothing to do.
	ErrAlreadySo error = repair.Unchanged.Because("the code is already as the comment asks")
)

// Code is the lines that a comment marks.
type Code struct {
	*File
	First, Last int
	Marked      Range
	selected    Range
}

// For reads the file of a request. It is nil if the file does not have the comment's lines.
func For(request repair.Request) *Code {
	defect, file := request.Defect, workspace.FileOf(request)
	first, last := defect.StartLine, max(defect.StartLine, defect.EndLine)
	if first < 1 || last > file.Lines.Count() {
		return nil
	}
	return &Code{Lex(file), first, last, Range{file.Lines.Start(first), file.Lines.End(last)}, Range{defect.Start, defect.End}}
}

// OnLine is the same file with another line marked.
func (c *Code) OnLine(number int) *Code {
	return &Code{c.File, number, number, c.Line(number), c.Line(number)}
}

// MarkedCode returns the tokens on the marked lines, without comments.
func (c *Code) MarkedCode() []syntax.Token { return c.CodeIn(c.Marked) }

// Selection is the part of the marked lines that the reviewer selected, on a host that tells.
func (c *Code) Selection() (selected Range, isPart bool) {
	code := c.MarkedCode()
	if c.selected.Start >= c.selected.End || !c.Marked.Holds(c.selected) {
		return c.Marked, false
	}
	if prose := c.MarkedProse(); len(code) == 0 {
		return c.selected, len(prose) > 0 && !c.selected.Holds(Range{prose[0].Start, prose[len(prose)-1].End - 1})
	}
	if len(code) > 1 && code[len(code)-1].Text == ";" {
		code = code[:len(code)-1]
	}
	return c.selected, !c.selected.Holds(Across(code))
}

// Find returns the places where a piece of code touches the marked lines, whatever its layout.
func (c *Code) Find(code string) (found []Range) {
	wanted := c.Dialect.Lex(code)
	inside, from := tokensIn(c.Tokens, c.Marked)
	if len(wanted) == 0 || len(inside) == 0 {
		return nil
	}
	for i := max(from-len(wanted)+1, 0); i < from+len(inside) && i+len(wanted) <= len(c.Tokens); i++ {
		if here := c.Tokens[i : i+len(wanted)]; slices.EqualFunc(here, wanted, func(a, b syntax.Token) bool { return a.Text == b.Text }) {
			found = append(found, Across(here))
		}
	}
	return found
}

// Holds reports whether Find finds anything.
func (c *Code) Holds(code string) bool { return len(c.Find(code)) > 0 }

// FindInText returns the places where a phrase stands, as whole words, in the marked comments and strings.
func (c *Code) FindInText(phrase string) []Range {
	return slices.DeleteFunc(c.FindBytes(phrase), func(r Range) bool { return !c.IsText(r) || c.CutsWord(r) })
}

// FindBytes returns the places where the marked lines have a phrase, byte for byte.
func (c *Code) FindBytes(phrase string) (found []Range) {
	for from := c.Marked.Start; phrase != ""; {
		index := strings.Index(c.Whole[from:c.Marked.End], phrase)
		if index < 0 {
			break
		}
		from += index + len(phrase)
		found = append(found, Range{from - len(phrase), from})
	}
	return found
}

// Touched returns the nodes that overlap the marked lines and pass a test, outer ones first.
func (c *Code) Touched(passes func(*syntax.Node) bool) (nodes []*syntax.Node) {
	var visit func(*syntax.Node)
	visit = func(parent *syntax.Node) {
		for _, node := range parent.Overlapping(c.Marked.Start, c.Marked.End) {
			if passes(node) {
				nodes = append(nodes, node)
			}
			visit(node)
		}
	}
	visit(c.Root)
	return nodes
}

// Starting returns the well-formed nodes of some kinds that start on the marked lines.
func (c *Code) Starting(kinds ...string) []*syntax.Node {
	return c.Touched(func(n *syntax.Node) bool { return n.Is(kinds...) && n.Start >= c.Marked.Start && !n.HasError() })
}

// Only returns the one item, or else the one that the reviewer's selection touches.
func Only[T any](c *Code, items []T, where func(T) Range) (item T, err error) {
	if selected, isPart := c.Selection(); isPart && len(items) > 1 {
		items = slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !selected.Overlaps(where(item)) })
		if len(items) == 0 {
			return item, ErrAmbiguous
		}
	}
	switch len(items) {
	case 0:
		return item, ErrNoFit
	case 1:
		return items[0], nil
	}
	return item, ErrAmbiguous
}

// OnlyRange is Only for ranges.
func (c *Code) OnlyRange(found []Range) (Range, error) {
	return Only(c, found, func(r Range) Range { return r })
}

// OnlyNode is Only for nodes.
func (c *Code) OnlyNode(nodes []*syntax.Node) (*syntax.Node, error) { return Only(c, nodes, Of) }
