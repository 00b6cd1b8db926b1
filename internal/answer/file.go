package answer

import (
	"bytes"
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// file is one that an answer changes.
type file struct {
	source   []byte
	offsets  *text.Lines
	texts    []string
	language syntax.Language
	dialect  outline.Dialect
	lines    []line
	items    []*outline.Item
}

func newFile(path string, source []byte) *file {
	f := &file{source: source, offsets: text.NewLines(source), texts: outline.FileLines(source)}
	f.language, f.dialect = syntax.LanguageOf(path), outline.DialectOf(path)
	f.lines = f.dialect.Lines(f.texts)
	f.items = f.dialect.Items(f.lines)
	return f
}

func (f *file) isPython() bool { return f.language == syntax.Python }

// Text returns lines of the file.
func (f *file) Text(lines fixrange.Range) []string {
	return slices.Clip(f.texts[lines.First-1 : lines.Last])
}

// between is the range of the lines from one index up to another.
func between(from, to int) fixrange.Range { return fixrange.Of(from+1, to) }

func spanOf(item *outline.Item) fixrange.Range { return between(item.Start, item.End) }

// appendEdit replaces whole lines, less those at either end that stay as they are.
func (f *file) appendEdit(edits []repair.Edit, where fixrange.Range, lines []string) []repair.Edit {
	old := f.Text(where)
	for len(old) > 0 && len(lines) > 0 && old[0] == lines[0] {
		old, lines, where.First = old[1:], lines[1:], where.First+1
	}
	for len(old) > 0 && len(lines) > 0 && old[len(old)-1] == lines[len(lines)-1] {
		old, lines, where.Last = old[:len(old)-1], lines[:len(lines)-1], where.Last-1
	}
	edit := repair.Edit{Start: f.startOf(where.First), End: f.startOf(where.Last + 1), Text: strings.Join(lines, "\n")}
	switch atOpenEnd := edit.End == len(f.source) && !bytes.HasSuffix(f.source, []byte("\n")); {
	case len(old)+len(lines) == 0:
		return edits
	case len(lines) > 0 && !atOpenEnd:
		edit.Text += "\n"
	case len(lines) > 0 && len(old) == 0:
		edit.Text = "\n" + edit.Text
	}
	return append(edits, edit)
}

// startOf is the offset of a line's text, which a byte order mark is not part of.
func (f *file) startOf(number int) int {
	if number == 1 && bytes.HasPrefix(f.source, []byte(text.ByteOrderMark)) {
		return len(text.ByteOrderMark)
	}
	return f.offsets.Start(number)
}
