package prompt

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/answer"
	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
)

// Blocks writes the difference of two versions as search and replace blocks, and returns the lines that they search for.
func Blocks(file string, before, after []byte) (blocks string, spans []fixrange.Range) {
	lines := outline.FileLines(before)
	old := terminated(lines)
	changes := udiff.Lines(old, terminated(outline.FileLines(after)))
	index := func(offset int) int { return strings.Count(old[:offset], "\n") }
	for _, change := range changes {
		span := unique(lines, fixrange.Of(index(change.Start)+1, index(change.End)))
		for len(spans) > 0 && spans[len(spans)-1].Last >= span.First {
			span, spans = span.Union(spans[len(spans)-1]), spans[:len(spans)-1]
		}
		spans = append(spans, span)
	}
	var parts []string
	for _, span := range spans {
		start, search := len(terminated(lines[:span.First-1])), terminated(lines[span.First-1:span.Last])
		var inside []udiff.Edit
		for len(changes) > 0 && changes[0].End <= start+len(search) {
			inside = append(inside, udiff.Edit{Start: changes[0].Start - start, End: changes[0].End - start, New: changes[0].New})
			changes = changes[1:]
		}
		replace, _ := udiff.Apply(search, inside)
		parts = append(parts, file+"\n"+answer.SearchMarker+"\n"+search+answer.DividerMarker+"\n"+replace+answer.ReplaceMarker)
	}
	return strings.Join(parts, "\n\n"), spans
}

func terminated(lines []string) string { return strings.Join(append(slices.Clip(lines), ""), "\n") }

// unique widens a span until its lines stand in the file once.
func unique(lines []string, span fixrange.Range) fixrange.Range {
	whole := fixrange.Of(1, len(lines))
	for span != whole {
		search, count := lines[span.First-1:span.Last], 0
		for at := 0; at+len(search) <= len(lines) && count < 2; at++ {
			if slices.Equal(lines[at:at+len(search)], search) {
				count++
			}
		}
		if count == 1 && len(outline.TrimBlank(search)) > 0 {
			break
		}
		span = fixrange.Of(span.First-1, span.Last+1).Within(whole)
	}
	return span
}
