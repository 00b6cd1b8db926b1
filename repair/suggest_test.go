package repair_test

import (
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

func TestAnySubsetOfSuggestionsGivesExactlyItsEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		piece := rapid.SampledFrom([]string{"a", "b", "\t", " ", "é", "😀", newline, newline, newline})
		pieces := append([]string{"x", newline}, rapid.SliceOfN(piece, 0, 60).Draw(t, "pieces")...)
		source := strings.Join(pieces, "")
		offset := func(i int) int { return len(strings.Join(pieces[:min(i, len(pieces))], "")) }
		// The final line ending stays out of reach, since no host can remove it.
		reach := len(pieces)
		if strings.HasSuffix(source, newline) {
			reach--
		}

		var fixes []repair.Fix
		for range rapid.IntRange(1, 6).Draw(t, "fixes") {
			var edits []repair.Edit
			for at := rapid.IntRange(0, reach).Draw(t, "at"); at <= reach && len(edits) < 3; at += rapid.IntRange(1, 40).Draw(t, "gap") {
				end := min(at+rapid.IntRange(0, 4).Draw(t, "length"), reach)
				edits = append(edits, repair.Edit{Start: offset(at), End: offset(end), Text: strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "text"), "")})
				at = end
			}
			fixes = append(fixes, fix(edits...))
		}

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
