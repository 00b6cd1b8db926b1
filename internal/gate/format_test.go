//go:build unix

package gate

import (
	"os"
	"testing"
	"testing/fstest"
	"time"

	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

func TestAFixThatTheFormatterUndoesDoesNotRideOnAnother(t *testing.T) {
	const source = "\tone\n\n\n\n\n\ttwo\n"
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{"a.txt": {Data: []byte(source)}}); err != nil {
		t.Fatal(err)
	}
	gate := New(Options{Root: root, Formatter: `tr ' ' '\t' <{files} >out; mv out {files}`, Timeout: time.Hour, Status: func(string) {}})
	defer gate.Close()
	w := workspace.Open(t.Context(), text.Root(root))
	file, _ := w.File("a.txt")
	trial := func(edits ...repair.Edit) *Trial {
		fix := repair.Fix{ID: w.NewID(), Defect: repair.Defect{Path: "a.txt"}, Candidate: repair.Candidate{Edits: edits}}
		return &Trial{Fix: fix, File: file}
	}
	noTabs := trial(repair.Edit{Start: 0, End: 1, Text: " "}, repair.Edit{Start: 9, End: 10, Text: " "})
	renaming := trial(repair.Edit{Start: 2, End: 4, Text: "nly"})
	if err := gate.Prove(t.Context(), []*Trial{noTabs, renaming}); err != nil {
		t.Fatal(err)
	}
	if noTabs.Refusal == nil || noTabs.Refusal.Reason != repair.FormatFailed || renaming.Refusal != nil {
		t.Errorf("the fix of tabs: %v; the other: %v", noTabs.Refusal, renaming.Refusal)
	}
}
