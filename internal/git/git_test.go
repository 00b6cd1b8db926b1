package git_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/git"
)

func numbered(prefix string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%s%d\n", prefix, i+1)
	}
	return text.String()
}

func TestDiffIgnoresTheUsersSettingsAndSeesRenamesAndNewFiles(t *testing.T) {
	repo := git.Repo(t.TempDir())
	run := func(args ...string) {
		identity := []string{"-c", "user.name=t", "-c", "user.email=t@example.com"}
		if _, err := repo.Output(t.Context(), append(identity, args...)...); err != nil {
			t.Fatal(err)
		}
	}
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(string(repo), name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run("init")
	run("config", "diff.noprefix", "true")
	run("config", "diff.context", "0")
	write("old name.txt", numbered("l", 20))
	write("gone.txt", "x\n")
	run("add", ".")
	run("commit", "-m", "first")
	run("mv", "old name.txt", "größe.txt")
	run("rm", "gone.txt")
	write("größe.txt", strings.Replace(numbered("l", 20), "l10\n", "a\nb\n", 1))
	write("new.txt", "y\n")

	change, err := repo.Diff(t.Context(), "HEAD", "")
	want := git.Change{
		"größe.txt": {
			Path: "größe.txt", OldPath: "old name.txt", Hunks: []git.Hunk{{First: 7, Last: 14}},
			Added: []int{10, 11}, Removed: []git.Removal{{After: 9, Text: "l10"}},
		},
		"new.txt": {Path: "new.txt", OldPath: "new.txt", Untracked: true},
	}
	if err != nil || !reflect.DeepEqual(change, want) {
		t.Fatalf("got %+v, %v", change, err)
	}
	if old, err := repo.Show(t.Context(), "HEAD", "gone.txt"); err != nil || string(old) != "x\n" {
		t.Errorf("Show gave %q, %v", old, err)
	}
}

func TestParsePatchGivesOldLineNumbers(t *testing.T) {
	file, err := git.ParsePatch("f", "", "@@ -2,4 +2,5 @@ class A {\n b\n-c\n+x\n+y\n d\n e\n\\ No newline at end of file")
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[int]int{1: 1, 2: 2, 3: 0, 4: 0, 5: 4, 6: 5} {
		if old, unchanged := file.OldLine(line); unchanged != (want > 0) || unchanged && old != want {
			t.Errorf("line %d: got %d, %v; want %d", line, old, unchanged, want)
		}
	}
	if !file.InOneHunk(2, 6) || file.InOneHunk(1, 3) {
		t.Errorf("hunks are %v", file.Hunks)
	}
}

func TestMapLinesSurvivesLargeInsertions(t *testing.T) {
	lines := git.MapLines([]byte("a\n}\nb\n}\n"), []byte(numbered("top", 500)+"a\r\n}\r\nb\r\n}\r\n"+numbered("end", 500)))
	if first, last, kept := lines.Range(1, 4); first != 501 || last != 504 || !kept {
		t.Errorf("got %d-%d, %v", first, last, kept)
	}
}

func TestMappedLinesAreEqualAndInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOfN(rapid.StringMatching("[a-k]\n"), 0, 30)
		a, b := text.Draw(t, "a"), text.Draw(t, "b")
		previous := 0
		for i, to := range git.MapLines([]byte(strings.Join(a, "")), []byte(strings.Join(b, ""))) {
			if to != 0 && (to <= previous || a[i] != b[to-1]) {
				t.Fatalf("line %d maps to %d", i+1, to)
			}
			previous = max(previous, to)
		}
		same := []byte(strings.Join(a, ""))
		if _, _, kept := git.MapLines(same, same).Range(1, len(a)); len(a) > 0 && !kept {
			t.Fatal("a text does not map to itself")
		}
	})
}
