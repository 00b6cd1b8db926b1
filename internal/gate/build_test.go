//go:build unix

package gate

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

func TestABuildThatFailsAlreadyLetsCompiledFixesThrough(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{"A.java": {Data: []byte("a\nb\n")}}); err != nil {
		t.Fatal(err)
	}
	var warnings string
	// The lint gate names a line that a fix wrote, and is still not that fix's fault.
	gate := New(Options{
		Root: root, Build: "echo A.java:1: too short; false", Timeout: time.Hour,
		Status: func(string) {}, Warn: func(warning string) { warnings += warning },
	})
	defer gate.Close()
	w := workspace.Open(t.Context(), text.Root(root))
	file, _ := w.File("A.java")
	trial := func(start int, checks ...string) *Trial {
		candidate := repair.Candidate{Edits: []repair.Edit{{Start: start, End: start + 1, Text: "x"}}}
		fix := repair.Fix{ID: w.NewID(), Defect: repair.Defect{Path: "A.java"}, Candidate: candidate, Checks: checks}
		return &Trial{Fix: fix, File: file}
	}
	compiled, parsed := trial(0, "parse", "compile"), trial(2, "parse")
	if err := gate.Prove(t.Context(), []*Trial{compiled, parsed}); err != nil {
		t.Fatal(err)
	}
	if compiled.Refusal != nil || fmt.Sprint(compiled.Checks) != "[parse compile]" || parsed.Refusal.Reason != repair.BaselineBroken {
		t.Errorf("the compiled fix: %v, %v; the other: %v", compiled.Checks, compiled.Refusal, parsed.Refusal)
	}
	if err := gate.Verdict(); err != nil || !strings.Contains(warnings, "none claims `build`") || !strings.Contains(warnings, "too short") {
		t.Errorf("got %v and the warnings %q", err, warnings)
	}
}
