package answer

import (
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
)

// edgeLines is how many lines an answer repeats at each end of a window, to stand for all of it.
const edgeLines = 3

// asWindow places an answer that repeats both ends of shown lines which cut through a declaration.
// Read as declarations, it would delete what the window left out. Only the lines between the repeated ones are compared,
// since a window may begin inside a comment.
func (r *reader) asWindow(texts []string) (piece, bool) {
	span := r.Shown
	for span.Size() > 0 && strings.TrimSpace(r.texts[span.First-1]) == "" {
		span.First++
	}
	old := outline.TrimBlank(r.Text(span))
	head, tail := sameStart(old, texts), sameStart(reversed(old), reversed(texts))
	if min(head, tail) < edgeLines || !r.cutsADeclaration() {
		return piece{}, false
	}
	tail = min(tail, min(len(old), len(texts))-head)
	return piece{span: fixrange.Of(span.First+head, span.First+len(old)-tail-1), lines: slices.Clone(texts[head : len(texts)-tail])}, true
}

func sameStart(a, b []string) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}

func (r *reader) cutsADeclaration() bool {
	for each := range outline.Members(r.items) {
		if span := spanOf(each); span.Overlaps(r.Shown) && !span.Holds(r.Shown) && !r.Shown.Holds(span) {
			return true
		}
	}
	return false
}
