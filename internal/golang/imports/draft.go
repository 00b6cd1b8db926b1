package imports

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/format"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// draft is a text that is edited in steps. Its edits, in order, lead there from the first text.
type draft struct {
	text  []byte
	edits []repair.Edit
}

// then makes further edits, which must be valid and count in the draft's text. Those that touch earlier ones merge with them.
func (d draft) then(next ...repair.Edit) draft {
	// A span lies in the draft's text. It is an earlier edit, which made that much growth, or a next one.
	type span struct {
		repair.Edit
		growth int
		isNext bool
	}
	var spans []span
	growth, lines := 0, text.NewLines(d.text)
	for _, edit := range d.edits {
		start, grown := edit.Start+growth, len(edit.Text)-(edit.End-edit.Start)
		spans, growth = append(spans, span{Edit: repair.Edit{Start: start, End: start + len(edit.Text)}, growth: grown}), growth+grown
	}
	for _, edit := range next {
		edit.Text = strings.ReplaceAll(strings.ReplaceAll(edit.Text, "\r\n", "\n"), "\n", lines.Newline(lines.At(edit.Start)))
		spans = append(spans, span{Edit: edit, isNext: true})
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })

	var result draft
	copied := 0
	for growth = 0; len(spans) > 0; {
		start, end := spans[0].Start, spans[0].End
		result.text, copied = append(result.text, d.text[copied:start]...), start
		merged, written := repair.Edit{Start: start - growth}, len(result.text)
		for ; len(spans) > 0 && spans[0].Start <= end; spans = spans[1:] {
			one := spans[0]
			end, growth = max(end, one.End), growth+one.growth
			if one.isNext {
				result.text, copied = append(append(result.text, d.text[copied:one.Start]...), one.Text...), one.End
			}
		}
		result.text, copied = append(result.text, d.text[copied:end]...), end
		merged.End, merged.Text = end-growth, string(result.text[written:])
		result.edits = append(result.edits, merged)
	}
	result.text = append(result.text, d.text[copied:]...)
	return result
}

// withGofmt lays a draft out as gofmt would, if its source was so. Staticcheck, for one, leaves "f(a, )".
func (d draft) withGofmt(source []byte) draft {
	if edits := gofmtEdits(d.text); len(edits) > 0 && len(gofmtEdits(source)) == 0 {
		return d.then(edits...)
	}
	return d
}

// isFormattedAt looks only at the declarations that hold some edits, of which the outline is the result.
// Formatting a whole file costs many times more than parsing it, and most fixes need none.
func (o *outline) isFormattedAt(edits []repair.Edit) bool {
	if len(edits) == 0 {
		return true
	}
	first, last := edits[0].Start, edits[len(edits)-1].End
	for _, edit := range edits {
		last += len(edit.Text) - (edit.End - edit.Start)
	}
	start, end, opening, closing := 0, len(o.source), "", ""
	for _, declaration := range o.tree.Decls {
		line := o.line(declaration.Pos())
		if function, is := declaration.(*ast.FuncDecl); is && function.Doc != nil {
			line = o.line(function.Doc.Pos())
		}
		// gofmt aligns nothing across a blank line.
		switch at := o.lines.Start(line); {
		case !o.isBlank(line - 1):
		case at < first:
			start, opening = at, "package p\n\n"
		case at > last && closing == "":
			end, closing = at, "func _()\n"
		}
	}
	part := bytes.ReplaceAll([]byte(opening+string(o.source[start:end])+closing), []byte("\r\n"), []byte("\n"))
	formatted, _ := format.Source(part)
	return bytes.Equal(formatted, part)
}

// gofmtEdits leaves line endings and a byte order mark alone.
func gofmtEdits(source []byte) (edits []repair.Edit) {
	plain := bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
	formatted, err := format.Source(plain)
	if bytes.HasPrefix(plain, []byte(text.ByteOrderMark)) {
		formatted = append([]byte(text.ByteOrderMark), formatted...)
	}
	if err != nil || bytes.Equal(formatted, plain) {
		return nil
	}
	from, to := text.NewLines(plain), text.NewLines(source)
	moved := func(offset int) int {
		if offset == len(plain) {
			return len(source)
		}
		return to.Start(from.At(offset)) + offset - from.Start(from.At(offset))
	}
	for _, edit := range udiff.Bytes(plain, formatted) {
		edits = append(edits, repair.Edit{Start: moved(edit.Start), End: moved(edit.End), Text: edit.New})
	}
	return edits
}
