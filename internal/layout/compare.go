package layout

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"reviewfix/repair"
)

// change is one thing that a formatter did to a text.
type change struct {
	repair.Edit
	// isRewording means that more than white space changes.
	isRewording bool
}

// token splits comments and strings too, as formatters break those.
var token = regexp.MustCompile(`[\pL\pN_$]+|\S`)

// words is a text as its tokens.
type words struct {
	text   string
	tokens []string
	places [][]int
}

func wordsOf(text string) words {
	w := words{text: text, places: token.FindAllStringIndex(text, -1)}
	for _, place := range w.places {
		w.tokens = append(w.tokens, text[place[0]:place[1]])
	}
	return w
}

// between is the range from the end of one token to the start of a later one. Either may lie just outside the text.
func (w words) between(first, last int) (start, end int) {
	if end = len(w.text); last < len(w.places) {
		end = w.places[last][0]
	}
	if first >= 0 {
		start = w.places[first][1]
	}
	return start, end
}

// compare lists what a formatter changed, gap by gap. A diff of lines could not part one statement's changes from the next one's.
func compare(before, after string) (changes []change) {
	if before == after {
		return nil
	}
	old, formatted := wordsOf(before), wordsOf(after)
	kept := append(align(old.tokens, formatted.tokens, pair{}), pair{len(old.tokens), len(formatted.tokens)})
	previous := pair{-1, -1}
	for _, next := range kept {
		start, end := old.between(previous.a, next.a)
		from, to := formatted.between(previous.b, next.b)
		if edit := withoutCommonLines(before, repair.Edit{Start: start, End: end, Text: withLineFeeds(after[from:to])}); edit != nil {
			changes = append(changes, change{*edit, next != pair{previous.a + 1, previous.b + 1}})
		}
		previous = next
	}
	return changes
}

func withLineFeeds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// withoutCommonLines is nil for an edit that changes nothing but line endings, which a suggestion cannot.
func withoutCommonLines(source string, edit repair.Edit) *repair.Edit {
	if withLineFeeds(source[edit.Start:edit.End]) == edit.Text {
		return nil
	}
	for line := range strings.Lines(source[edit.Start:edit.End]) {
		rest, isCommon := strings.CutPrefix(edit.Text, withLineFeeds(line))
		if !isCommon || !strings.HasSuffix(line, "\n") {
			break
		}
		edit.Start, edit.Text = edit.Start+len(line), rest
	}
	return &edit
}

// pair is a token's index in two texts.
type pair struct{ a, b int }

func (p pair) plus(a, b int) pair { return pair{p.a + a, p.b + b} }

// align pairs the tokens that two texts share. It anchors on those that occur once, because the library's diff
// gives up after a hundred differences, and sorting the imports alone can make more.
func align(a, b []string, offset pair) (pairs []pair) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		pairs, a, b, offset = append(pairs, offset), a[1:], b[1:], offset.plus(1, 1)
	}
	if len(a) == 0 || len(b) == 0 {
		return pairs
	}
	done := pair{}
	anchors := longestRising(uniquePairs(a, b))
	for _, anchor := range anchors {
		pairs = append(pairs, align(a[done.a:anchor.a], b[done.b:anchor.b], offset.plus(done.a, done.b))...)
		pairs, done = append(pairs, offset.plus(anchor.a, anchor.b)), anchor.plus(1, 1)
	}
	if len(anchors) > 0 {
		return append(pairs, align(a[done.a:], b[done.b:], offset.plus(done.a, done.b))...)
	}
	for _, diff := range append(lcs.DiffLines(a, b), lcs.Diff{Start: len(a)}) {
		for ; done.a < diff.Start; done = done.plus(1, 1) {
			pairs = append(pairs, offset.plus(done.a, done.b))
		}
		done = pair{diff.End, diff.ReplEnd}
	}
	return pairs
}

func uniquePairs(a, b []string) (pairs []pair) {
	counts, inB := map[string]pair{}, map[string]int{}
	for _, token := range a {
		counts[token] = counts[token].plus(1, 0)
	}
	for i, token := range b {
		counts[token], inB[token] = counts[token].plus(0, 1), i
	}
	for i, token := range a {
		if counts[token] == (pair{1, 1}) {
			pairs = append(pairs, pair{i, inB[token]})
		}
	}
	return pairs
}

// longestRising keeps as many of the pairs, which rise in a, as also rise in b.
func longestRising(pairs []pair) (rising []pair) {
	ends, previous := []int{-1}, make([]int, len(pairs)) // ends[n] is the last pair of the best run of n.
	for i, p := range pairs {
		length := sort.Search(len(ends)-1, func(n int) bool { return pairs[ends[n+1]].b > p.b })
		if previous[i] = ends[length]; length+1 == len(ends) {
			ends = append(ends, i)
		}
		ends[length+1] = i
	}
	for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
		rising = append(rising, pairs[i])
	}
	slices.Reverse(rising)
	return rising
}
