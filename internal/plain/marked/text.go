package marked

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
)

// Prose is the words that one line has in a comment, a string or a document, without the marks around them.
type Prose struct {
	Range
	// Token is the comment or string. It is empty in a document.
	Token syntax.Token
}

var (
	commentOpening = regexp.MustCompile(`^\x{FEFF}?\s*(?:(?:/\*+|//+|#+|\*+/?|<!--|--)\s*)?`)
	commentClosing = regexp.MustCompile(`\s*(?:\*+/|-->)?\s*$`)
)

// WithoutMarks is a line of a comment without what opens and closes it.
func WithoutMarks(line string) string {
	return commentClosing.ReplaceAllString(commentOpening.ReplaceAllString(line, ""), "")
}

// ProseOn returns the prose of a line, in order.
func (f *File) ProseOn(number int) (found []Prose) {
	if number < 1 || number > f.Lines.Count() {
		return nil
	}
	line := f.Line(number)
	add := func(token syntax.Token, r Range, inner string) {
		if inner != "" {
			start := r.Start + strings.Index(f.Text(r), inner)
			found = append(found, Prose{Range{start, start + len(inner)}, token})
		}
	}
	if f.Dialect.IsProse() {
		add(syntax.Token{}, line, WithoutMarks(f.Text(line)))
		return found
	}
	for _, token := range slices.Concat(f.CodeIn(line), f.CommentsIn(line)) {
		switch part := line.within(OfToken(token)); token.Kind {
		case syntax.Comment:
			add(token, part, WithoutMarks(f.Text(part)))
		case syntax.Quoted:
			part = part.within(insideQuotes(token))
			add(token, part, strings.TrimSpace(f.Text(part)))
		}
	}
	slices.SortFunc(found, func(a, b Prose) int { return a.Start - b.Start })
	return found
}

func (r Range) within(bounds Range) Range {
	start := max(r.Start, bounds.Start)
	return Range{start, max(start, min(r.End, bounds.End))}
}

func insideQuotes(literal syntax.Token) Range {
	quote := 1
	if len(literal.Text) >= 6 && literal.Text[1] == literal.Text[0] && literal.Text[2] == literal.Text[0] {
		quote = 3
	}
	return Range{literal.Start + quote, literal.End - quote}
}

// RunsOn reports whether the lower of two pieces of prose is the next line of the upper.
func (f *File) RunsOn(upper, lower Prose) bool {
	areLineComments := upper.Token.Kind == syntax.Comment && lower.Token.Kind == syntax.Comment &&
		len(f.LineOf(upper.Token))+len(f.LineOf(lower.Token)) == 0
	return f.Lines.At(lower.Start) == f.Lines.At(upper.Start)+1 && (upper.Token == lower.Token || areLineComments)
}

// MarkedProse returns the prose of all the marked lines.
func (c *Code) MarkedProse() (found []Prose) {
	for line := c.First; line <= c.Last; line++ {
		found = append(found, c.ProseOn(line)...)
	}
	return found
}

// Selected is what the reviewer selected, without the white space around it, even if that is all that the lines hold.
func (c *Code) Selected() (selected Range, found bool) {
	if c.selected.Start >= c.selected.End || !c.Marked.Holds(c.selected) || c.selected == c.Marked {
		return c.Marked, false
	}
	inner := strings.TrimSpace(c.Text(c.selected))
	if inner == "" {
		return c.Marked, false
	}
	start := c.selected.Start + strings.Index(c.Text(c.selected), inner)
	return Range{start, start + len(inner)}, true
}

// SelectsProse reports whether there is a selection, and it holds no code.
func (c *Code) SelectsProse() bool {
	selected, found := c.Selected()
	return found && (c.IsText(selected) || len(c.CodeIn(selected)) == 0)
}
