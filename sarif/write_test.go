package sarif_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/checkers"
	"reviewfix/internal/text"
	"reviewfix/repair"
	"reviewfix/sarif"
)

func must(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

// roundTrip writes a report about the files in root, and reads it again.
func roundTrip(t interface{ Fatal(...any) }, root string, suggestions []repair.Suggestion, unfixed ...repair.Defect) checkers.Report {
	var written bytes.Buffer
	must(t, sarif.Write(&written, root, suggestions, unfixed))
	if bytes.Contains(written.Bytes(), []byte(": null")) {
		t.Fatal("the schema allows no null here:", written.String())
	}
	must(t, os.WriteFile(filepath.Join(root, "out.sarif"), written.Bytes(), 0o644))
	reports, err := checkers.Read(root, filepath.Join(root, "out.sarif"))
	must(t, err)
	return reports[0]
}

func TestWrittenFixesReadBack(t *testing.T) {
	const name = "a: 50%25 #.txt"
	root := t.TempDir()
	character := rapid.SampledFrom([]string{"a", "\t", "é", "😀", "\n"})
	piece := rapid.Map(rapid.SliceOfN(character, 0, 6), func(s []string) string { return strings.Join(s, "") })
	rapid.Check(t, func(r *rapid.T) {
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(r, "newline")
		draw := func(label string) string { return strings.ReplaceAll(piece.Draw(r, label), "\n", newline) }
		before, old := rapid.SampledFrom([]string{"", text.ByteOrderMark + "x"}).Draw(r, "mark")+draw("before"), "x"+draw("old")
		source := []byte(before + old + draw("after") + "z" + newline)
		must(r, os.WriteFile(filepath.Join(root, name), source, 0o644))
		lines, start, end := text.NewLines(source), len(before), len(before+old)
		defect := repair.Defect{
			Origin: repair.Checker, Tool: "pmd", Rule: "R", RuleURL: "https://example.com/r", Priority: 1, Symbol: "a.B", Message: "{0}",
			Path: name, StartLine: lines.At(start), EndLine: lines.At(end - 1), Start: start, End: end, Code: lines.Text(lines.At(start)),
		}
		edits := []repair.Edit{{Start: start, End: end, Text: piece.Draw(r, "new")}}
		suggestions, _ := repair.Suggest(source, []repair.Fix{{Defect: defect, Candidate: repair.Candidate{Edits: edits}}})

		got := roundTrip(r, root, suggestions).Defects[0]
		want, err := repair.Apply(source, edits)
		must(r, err)
		result, err := repair.Apply(source, got.Fixes[0].Edits)
		must(r, err)
		if !bytes.Equal(result, want) {
			r.Fatalf("got %q, want %q", result, want)
		}
		got.Fixes = nil
		equal(t, got, defect)
	})
}

func TestWriteWithoutFixes(t *testing.T) {
	root := t.TempDir()
	equal(t, roundTrip(t, root, nil).Tools, []string{"reviewfix"})
	report := roundTrip(t, root, nil, repair.Defect{Origin: repair.Reviewer, Path: "gone.txt", StartLine: 3}, repair.Defect{Rule: "R"})
	equal(t, []string{report.Unplaced[0].Defect.Rule, report.Unplaced[0].Reason, report.Unplaced[1].Reason},
		[]string{"review-comment", "no-file", "no-location"})
}

func TestWriteRefusesAChangedFile(t *testing.T) {
	root := t.TempDir()
	must(t, os.WriteFile(filepath.Join(root, "a.txt"), []byte("new\n"), 0o644))
	hunk := repair.Hunk{Path: "a.txt", StartLine: 1, EndLine: 1, Old: []string{"old"}, Lines: []string{"new"}}
	if err := sarif.Write(io.Discard, root, []repair.Suggestion{{Hunks: []repair.Hunk{hunk}}}, nil); err == nil {
		t.Error("no error")
	}
}

func TestAFixInSeveralFilesReadsBack(t *testing.T) {
	root, sources := t.TempDir(), map[string][]byte{"a.txt": []byte("old\n"), "b.txt": []byte("use\r\nold\r\n")}
	for name, source := range sources {
		must(t, os.WriteFile(filepath.Join(root, name), source, 0o644))
	}
	edits := map[string][]repair.Edit{"a.txt": {{Start: 0, End: 3, Text: "new"}}, "b.txt": {{Start: 5, End: 8, Text: "new"}}}
	fix := repair.Fix{Defect: repair.Defect{Rule: "R", Path: "b.txt", StartLine: 2}}.WithFiles(edits)
	suggestions, _ := repair.SuggestFiles(sources, []repair.Fix{fix})
	got := roundTrip(t, root, suggestions).Defects[0]
	equal(t, repair.Fix{Defect: got, Candidate: got.Fixes[0]}.Files(), edits)
}
