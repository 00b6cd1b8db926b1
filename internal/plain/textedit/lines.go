package textedit

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Blank lines, the ends of lines, and indentation.

func removeBlankLines(c *marked.Code, intent english.RemoveBlankLines) (repair.Candidate, error) {
	first, last := c.First, c.Last
	if first == last && among(strings.TrimSpace(c.Lines.Text(first)), "// # *") && len(c.MarkedCode()) == 0 {
		return offer("Remove the empty line of the comment.", c.WholeLines(first, last))
	}
	for intent.KeepsOne && c.IsBlank(first) && c.IsBlank(first-1) {
		first--
	}
	for intent.KeepsOne && c.IsBlank(last) && c.IsBlank(last+1) {
		last++
	}
	var edits []repair.Edit
	for line := first; line <= last; line++ {
		if c.IsBlank(line) && !inString(c.File, c.Lines.Start(line)) && (!intent.KeepsOne || c.IsBlank(line-1)) {
			edits = append(edits, c.WholeLines(line, line))
		}
	}
	if len(edits) == 0 || !intent.Several && len(c.CodeIn(between(edits[0].Start, edits[len(edits)-1].End))) > 0 {
		return refuse(marked.ErrAmbiguous)
	}
	return offer("Remove the blank line.", edits...)
}

func addBlankLine(c *marked.Code, intent english.AddBlankLine) (repair.Candidate, error) {
	line, neighbour := c.Last+1, c.Last+1
	if intent.Above {
		line = c.First
		for line > 1 && leadsIn(c.File, line-1) {
			line--
		}
		neighbour = line - 1
	}
	open, _ := marked.Imbalance(c.MarkedCode())
	place := between(c.Lines.Start(line), c.Lines.Start(line))
	mayMeanItsEnd := !intent.Above && open > 0 && intent.Noun != "" && intent.Noun != "line"
	switch {
	case c.IsBlank(neighbour):
		return refuse(marked.ErrAlreadySo)
	case line <= 1 || line > c.Lines.Count() || inString(c.File, place.Start) || len(c.CommentsIn(place)) > 0,
		intent.Named != "" && !c.Holds(intent.Named.Bare()), mayMeanItsEnd:
		return refuse(marked.ErrAmbiguous)
	}
	return offer("Add a blank line.", place.With("\n"))
}

// leadsIn reports whether a line is a comment or an annotation, which belongs to the code below it.
func leadsIn(f *marked.File, line int) bool {
	code := f.CodeIn(f.Line(line))
	return !f.Dialect.IsProse() && !f.IsBlank(line) && (len(code) == 0 || code[0].Text == "@" && !among(code[len(code)-1].Text, "; { }"))
}

// inString reports whether white space at an offset is part of a value.
func inString(f *marked.File, offset int) bool {
	token := f.After(offset)
	return !f.Dialect.IsProse() && token.Kind == syntax.Quoted && token.Start < offset
}

func endWithNewline(c *marked.Code) (repair.Candidate, error) {
	if c.Last < c.Lines.Count() || strings.HasSuffix(c.Whole, "\n") || c.IsBlank(c.Last) {
		return refuse(marked.ErrNoFit)
	}
	return offer("End the file with a newline.", between(len(c.Whole), len(c.Whole)).With("\n"))
}

func trailingBlanks(c *marked.Code) (edits []repair.Edit) {
	for line := c.First; line <= c.Last; line++ {
		start, end := c.Lines.Start(line)+len(strings.TrimRight(c.Lines.Text(line), " \t")), c.Lines.End(line)
		if start < end && !inString(c.File, start) {
			edits = append(edits, between(start, end).With(""))
		}
	}
	return edits
}

func tabsToSpaces(c *marked.Code) (repair.Candidate, error) {
	isMakefile := c.HasExtension("mk") || strings.HasSuffix(strings.ToLower(c.Path), "makefile")
	hasOtherTabs := strings.Contains(c.Whole[:max(c.Marked.Start-1, 0)]+c.Whole[c.Marked.End:], "\n\t")
	if c.Language() == syntax.Go || isMakefile || c.Language() == syntax.Python && hasOtherTabs {
		return refuse(repair.WouldBreak.Because("the file's tabs have a meaning, or must change together"))
	}
	var edits []repair.Edit
	for line, width := c.First, 0; line <= c.Last; line++ {
		start, indent := c.Lines.Start(line), text.Indent(c.Lines.Text(line))
		if !strings.Contains(indent, "\t") || inString(c.File, start) {
			continue
		}
		if width == 0 {
			if width = tabWidth(c.File, line); width == 0 {
				return refuse(marked.ErrAmbiguous)
			}
		}
		edits = append(edits, between(start, start+len(indent)).With(strings.Repeat(" ", columns(indent, width))))
	}
	return offerAny("Indent with spaces.", edits)
}

// columns is how far an indentation reaches with a tab stop at each multiple of a width.
func columns(indent string, width int) (reached int) {
	for _, char := range indent {
		if reached++; char == '\t' {
			reached += (width - reached%width) % width
		}
	}
	return reached
}

// tabWidth is how wide the author saw a tab: the file's step of indentation, or else 8, whichever puts a line in its place.
// It is 0 if neither does.
func tabWidth(f *marked.File, line int) int {
	step, start := indentStep(f), f.Lines.Start(line)
	if step == 0 {
		return 0
	}
	previous, indent := f.Before(start), f.IndentAt(start)
	opener, isNested := f.Opener(start)
	for _, width := range []int{step, 8} {
		here, above := columns(indent, width), columns(f.IndentAt(previous.Start), width)
		base := columns(f.IndentAt(opener.Start), width)
		fits := here > 0 && (here >= above || f.Language() == syntax.Python && here%step == 0) || f.Dialect.IsProse()
		switch {
		case isNested && opener.Text != "{": // The line continues another.
			fits = here > base
		case isNested && f.After(start).Text == "}":
			fits = here == base
		case isNested:
			fits = here > base || here == above && previous != opener
		}
		if fits {
			return width
		}
	}
	return 0
}

// indentStep is the least indentation by spaces in a file, or 0.
func indentStep(f *marked.File) int {
	var steps []int
	for line := 1; line <= f.Lines.Count(); line++ {
		if indent := text.Indent(f.Lines.Text(line)); len(indent) > 1 && !f.IsBlank(line) && !strings.Contains(indent, "\t") {
			steps = append(steps, len(indent))
		}
	}
	if len(steps) == 0 {
		return 0
	}
	return slices.Min(steps)
}
