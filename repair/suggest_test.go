package repair_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/repair"
)

func fix(edits ...repair.Edit) repair.Fix {
	return repair.Fix{Defect: repair.Defect{Path: "f"}, Candidate: repair.Candidate{Edits: edits}}
}

// click applies hunks as a host does: to a list of lines, knowing nothing of the edits.
func click(t *rapid.T, source, newline string, hunks []repair.Hunk) string {
	lines := strings.Split(source, newline)
	limit := len(lines)
	if strings.HasSuffix(source, newline) {
		limit--
	}
	slices.SortFunc(hunks, func(a, b repair.Hunk) int { return b.StartLine - a.StartLine })
	for _, hunk := range hunks {
		if hunk.StartLine > hunk.EndLine || hunk.EndLine > limit || !slices.Equal(lines[hunk.StartLine-1:hunk.EndLine], hunk.Old) {
			t.Fatalf("hunk %+v overlaps another or does not match %q", hunk, source)
		}
		lines, limit = slices.Replace(lines, hunk.StartLine-1, hunk.EndLine, hunk.Lines...), hunk.StartLine-1
	}
	return strings.Join(lines, newline)
}

// drawFixes returns a file, and fixes for it that may collide.
func drawFixes(t *rapid.T, newline string) (source string, fixes []repair.Fix) {
	piece := rapid.SampledFrom([]string{"a", "b", "\t", " ", "é", "😀", newline, newline, newline})
	pieces := append([]string{"x", newline}, rapid.SliceOfN(piece, 0, 60).Draw(t, "pieces")...)
	source = strings.Join(pieces, "")
	offset := func(i int) int { return len(strings.Join(pieces[:min(i, len(pieces))], "")) }
	// The final line ending stays out of reach, since no host can remove it.
	reach := len(pieces)
	if strings.HasSuffix(source, newline) {
		reach--
	}
	for range rapid.IntRange(1, 6).Draw(t, "fixes") {
		var edits []repair.Edit
		for at := rapid.IntRange(0, reach).Draw(t, "at"); at <= reach && len(edits) < 3; at += rapid.IntRange(1, 40).Draw(t, "gap") {
			end := min(at+rapid.IntRange(0, 4).Draw(t, "length"), reach)
			written := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "text"), "")
			edits = append(edits, repair.Edit{Start: offset(at), End: offset(end), Text: written})
			at = end
		}
		fixes = append(fixes, fix(edits...))
	}
	return source, fixes
}

func TestAnySubsetOfSuggestionsGivesExactlyItsEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		source, fixes := drawFixes(t, newline)
		suggestions, leftOut := repair.Suggest([]byte(source), fixes)
		var hunks []repair.Hunk
		var edits []repair.Edit
		placed := len(leftOut)
		for _, suggestion := range suggestions {
			placed += len(suggestion.Fixes)
			if rapid.Bool().Draw(t, "clicked") {
				hunks = append(hunks, suggestion.Hunks...)
				for _, fix := range suggestion.Fixes {
					edits = append(edits, fix.Candidate.Edits...)
				}
			}
		}
		if placed != len(fixes) {
			t.Fatalf("%d of %d fixes are accounted for", placed, len(fixes))
		}
		slices.SortFunc(edits, func(a, b repair.Edit) int { return (b.Start-a.Start)*1000 + b.End - a.End })
		want := source
		for _, edit := range slices.Compact(edits) {
			want = want[:edit.Start] + edit.Text + want[edit.End:]
		}
		if got := click(t, source, newline, hunks); got != want {
			t.Fatalf("clicking gave %q, want %q", got, want)
		}
	})
}

// replace is an edit of the first occurrence of old.
func replace(source, old, text string) repair.Edit {
	at := strings.Index(source, old)
	return repair.Edit{Start: at, End: at + len(old), Text: text}
}

func TestSuggest(t *testing.T) {
	const source = "a b\nc\nd\ne\nf\ng\nh\n"
	edit := func(old, text string) repair.Edit { return replace(source, old, text) }
	for name, test := range map[string]struct {
		fixes   []repair.Fix
		want    string
		leftOut []int
	}{
		"fixes on one line merge":            {[]repair.Fix{fix(edit("a", "A")), fix(edit("b", "B"))}, `(1-1 ["A B"])`, nil},
		"equal fixes are one":                {[]repair.Fix{fix(edit("a", "A")), fix(edit("a", "A"))}, `(1-1 ["A b"])`, nil},
		"the earlier of two rivals wins":     {[]repair.Fix{fix(edit("a b", "x")), fix(edit("b", "B"))}, `(1-1 ["x"])`, []int{1}},
		"neighbouring deletions stay apart":  {[]repair.Fix{fix(edit("c\n", "")), fix(edit("d\n", ""))}, `(2-2 [])(3-3 [])`, nil},
		"unchanged lines are trimmed":        {[]repair.Fix{fix(edit("c\nd\ne", "c\nD\ne"))}, `(3-3 ["D"])`, nil},
		"an insertion keeps an anchor":       {[]repair.Fix{fix(repair.Edit{Start: 4, End: 4, Text: "x\n"})}, `(2-2 ["x" "c"])`, nil},
		"edits three lines apart are joined": {[]repair.Fix{fix(edit("c", "C"), edit("g", "G"))}, `(2-6 ["C" "d" "e" "f" "G"])`, nil},
		"more distant edits make a patch": {[]repair.Fix{fix(edit("c", "C"), edit("h", "H")), fix(edit("e", "E"))},
			`(2-2 ["C"]7-7 ["H"])(4-4 ["E"])`, nil},
		"the final line ending stays": {[]repair.Fix{fix(edit("h\n", "H"))}, `(7-7 ["H"])`, nil},
		"no change is left out":       {[]repair.Fix{fix(edit("c", "c"))}, ``, []int{0}},
		"an invalid edit is left out": {[]repair.Fix{fix(repair.Edit{Start: 3, End: 99})}, ``, []int{0}},
	} {
		suggestions, leftOut := repair.Suggest([]byte(source), test.fixes)
		got := ""
		for _, suggestion := range suggestions {
			got += "("
			for _, hunk := range suggestion.Hunks {
				got += fmt.Sprintf("%d-%d %q", hunk.StartLine, hunk.EndLine, hunk.Lines)
			}
			got += ")"
		}
		if got != test.want || !slices.Equal(leftOut, test.leftOut) {
			t.Errorf("%s: got %s and left out %v, want %s and %v", name, got, leftOut, test.want, test.leftOut)
		}
	}
}

func TestAMergedSuggestionClaimsOnlyWhatEachPartDoes(t *testing.T) {
	merged := repair.Suggestion{Fixes: []repair.Fix{
		{Candidate: repair.Candidate{Safe: true}, Checks: []string{"parse", "build", "analyze"}},
		{Checks: []string{"parse", "build"}},
	}}
	if merged.Safe() || !slices.Equal(merged.Checks(), []string{"parse", "build"}) {
		t.Errorf("safe is %v, checks are %v", merged.Safe(), merged.Checks())
	}
}
