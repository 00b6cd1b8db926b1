package workspace_test

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

func checkout(t *testing.T) string {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		".gitignore": {Data: []byte("out/\n")}, "out/B.java": {},
		"src/A.java": {Data: []byte("class A {}\n")}, "logo.png": {Data: []byte{0}},
	})
	if err := errors.Join(err, exec.Command("git", "init", "-q", root).Run()); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestPathsLeaveOutWhatGitIgnores(t *testing.T) {
	got := workspace.Open(t.Context(), text.Root(checkout(t))).Paths()
	if want := []string{".gitignore", "logo.png", "src/A.java"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFileThatCannotBeUsedSaysWhy(t *testing.T) {
	w := workspace.Open(t.Context(), text.Root(checkout(t)))
	for path, want := range map[string]repair.Reason{
		"B.java": repair.NoFile, ".git/HEAD": repair.OutsideRepository, "logo.png": repair.NotUTF8,
	} {
		var refusal *repair.Refusal
		if _, err := w.File(path); !errors.As(err, &refusal) || refusal.Reason != want {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}

func TestAFileHasOneTreeWhileANodeOfItIsHeld(t *testing.T) {
	file, _ := workspace.Open(t.Context(), text.Root(checkout(t))).File("src/A.java")
	first, _ := file.Tree()
	class := first.Root.Children[0]
	runtime.GC()
	again, _ := workspace.FileOf(file.Request(repair.Defect{Path: file.Path})).Tree()
	if again.Root.Children[0] != class || workspace.Of(again) != file {
		t.Error("the file was parsed twice")
	}
}
