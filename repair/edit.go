package repair

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// Apply returns source with the edits made. It fails if they overlap or lie outside source.
func Apply(source []byte, edits []Edit) ([]byte, error) {
	edits, err := normalize(source, text.NewLines(source), edits)
	if err != nil {
		return nil, err
	}
	return splice(source, 0, len(source), edits), nil
}

// normalize sorts edits and gives them the file's line endings, a final one included: hosts cannot remove that.
func normalize(source []byte, lines *text.Lines, edits []Edit) ([]Edit, error) {
	var normal []Edit
	end := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), compareEdits) {
		if edit.Start < end || edit.End < edit.Start || edit.End > len(source) {
			return nil, errors.New("the edits overlap or lie outside the file")
		}
		if len(normal) > 0 && edit.Start == end {
			last := &normal[len(normal)-1]
			last.End, last.Text = edit.End, last.Text+edit.Text
		} else {
			normal = append(normal, edit)
		}
		end = edit.End
	}
	for i := range normal {
		edit := &normal[i]
		if splitsLineEnding(source, edit.Start) || splitsLineEnding(source, edit.End) {
			return nil, errors.New("an edit splits a line ending")
		}
		if edit.End == len(source) && bytes.HasSuffix(source, []byte{'\n'}) && !endsLine(source, *edit) {
			edit.Text += "\n"
		}
		edit.Text = strings.ReplaceAll(strings.ReplaceAll(edit.Text, "\r\n", "\n"), "\n", lines.Newline(lines.At(edit.Start)))
	}
	return normal, nil
}

// compareEdits puts an insertion before a replacement that starts at the same place.
func compareEdits(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

// splice returns source[start:end] with the sorted edits made.
func splice(source []byte, start, end int, edits []Edit) []byte {
	result := make([]byte, 0, end-start)
	for _, edit := range edits {
		result = append(append(result, source[start:edit.Start]...), edit.Text...)
		start = edit.End
	}
	return append(result, source[start:end]...)
}

func splitsLineEnding(source []byte, offset int) bool {
	return offset > 0 && bytes.HasPrefix(source[offset-1:], []byte("\r\n"))
}

func startsLine(source []byte, offset int) bool { return offset == 0 || source[offset-1] == '\n' }

// endsLine reports whether what follows an edit starts a line, both before and after the edit is made.
func endsLine(source []byte, edit Edit) bool {
	return startsLine(source, edit.End) &&
		(strings.HasSuffix(edit.Text, "\n") || edit.Text == "" && startsLine(source, edit.Start))
}
