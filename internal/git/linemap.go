package git

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"

	"reviewfix/internal/text"
)

// LineMap tells where each line of one text stands in another. It holds 0 for a line that is not there.
type LineMap []int

// MapLines matches the equal lines of two texts, whatever their line endings.
func MapLines(from, to []byte) LineMap {
	fromLines, toLines := text.NewLines(from), text.NewLines(to)
	a, b := fromLines.Slice(1, fromLines.Count()), toLines.Slice(1, toLines.Count())
	lines := make(LineMap, len(a))
	// The library's search gives up after a hundred differences, so it only fills the gaps between sure matches.
	i, j := 0, 0
	for _, anchor := range append(uniqueMatches(a, b), match{len(a), len(b)}) {
		gapA, gapB := i, j
		for _, diff := range append(lcs.DiffLines(a[i:anchor.a], b[j:anchor.b]), lcs.Diff{Start: anchor.a - i}) {
			for ; i < gapA+diff.Start; i, j = i+1, j+1 {
				lines[i] = j + 1
			}
			i, j = gapA+diff.End, gapB+diff.ReplEnd
		}
		i, j = anchor.a, anchor.b
	}
	return lines
}

type match struct{ a, b int }

// uniqueMatches returns the longest ascending run of the lines that occur once in each text.
func uniqueMatches(a, b []string) []match {
	inA, inB := OnlyIndexes(a), OnlyIndexes(b)
	var matches []match
	var tails, previous []int // The match that ends the best run of each length, and each match's predecessor.
	for i, line := range a {
		j, found := inB[line]
		if !found || j < 0 || inA[line] < 0 {
			continue
		}
		length := sort.Search(len(tails), func(n int) bool { return matches[tails[n]].b > j })
		if previous = append(previous, -1); length > 0 {
			previous[len(matches)] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, 0)
		}
		tails[length], matches = len(matches), append(matches, match{i, j})
	}
	var run []match
	if len(tails) > 0 {
		for at := tails[len(tails)-1]; at >= 0; at = previous[at] {
			run = append(run, matches[at])
		}
	}
	slices.Reverse(run)
	return run
}

// OnlyIndexes gives the index of each line, or -1 for one that repeats.
func OnlyIndexes(lines []string) map[string]int {
	indexes := make(map[string]int, len(lines))
	for i, line := range lines {
		if _, repeats := indexes[line]; repeats {
			i = -1
		}
		indexes[line] = i
	}
	return indexes
}

// Line returns where a line went, or false if it changed.
func (m LineMap) Line(line int) (int, bool) {
	if line < 1 || line > len(m) {
		return 0, false
	}
	return m[line-1], m[line-1] > 0
}

// Range returns where the lines first to last went, or false if one changed or another came between them.
func (m LineMap) Range(first, last int) (newFirst, newLast int, kept bool) {
	newFirst, kept = m.Line(first)
	for line := first + 1; kept && line <= last; line++ {
		to, _ := m.Line(line)
		kept = to == newFirst+line-first
	}
	return newFirst, newFirst + last - first, kept
}

// AtOrBefore returns where a line went or, if it changed, the nearest kept line before it. It is 0 if there is none.
func (m LineMap) AtOrBefore(line int) int {
	for line = min(line, len(m)); line > 0; line-- {
		if m[line-1] > 0 {
			return m[line-1]
		}
	}
	return 0
}
