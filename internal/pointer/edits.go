package pointer

import (
	"slices"
	"strings"

	"reviewfix/repair"
)

// edits turns changes to the window's words into changes to the file.
func (w *window) edits(changes []Change) []repair.Edit {
	edit := w.hardEdit
	if w.tokenization == Soft {
		edit = w.softEdit
	}
	positions := w.positions()
	edits := make([]repair.Edit, len(changes))
	for i, change := range changes {
		edits[i] = edit(slices.Index(positions, change.From), slices.Index(positions, change.To), change.Words)
	}
	return edits
}

// at is a code token or, just outside the window, an empty one at its edge.
func (w *window) at(i int) token {
	switch {
	case i < 0:
		return token{"", w.code[0].start, w.code[0].start}
	case i >= len(w.code):
		return token{"", w.code[i-1].end, w.code[i-1].end}
	}
	return w.code[i]
}

func (w *window) hardEdit(from, to int, words []string) repair.Edit {
	var text strings.Builder
	for _, word := range words {
		text.WriteString(w.layout.text(word))
	}
	return repair.Edit{Start: w.at(from).start, End: w.at(to).start, Text: text.String()}
}

// softEdit has to make up the white space. It keeps the line breaks at the edges of the change.
func (w *window) softEdit(from, to int, words []string) repair.Edit {
	gapBefore := func(i int) string { return string(w.source[w.at(i-1).end:w.at(i).start]) }
	words = slices.Concat([]string{w.at(from - 1).word}, words, []string{w.at(to).word})
	var text strings.Builder
	for i := 1; i < len(words); i++ {
		isLast := i == len(words)-1
		switch {
		case isLast && breaksLine(gapBefore(to)):
			text.WriteString(gapBefore(to))
		case i == 1 && breaksLine(gapBefore(from)):
			text.WriteString(gapBefore(from))
		default:
			text.WriteString(softGap(words[i-1], words[i]))
		}
		if !isLast {
			text.WriteString(words[i])
		}
	}
	return repair.Edit{Start: w.at(from - 1).end, End: w.at(to).start, Text: text.String()}
}
