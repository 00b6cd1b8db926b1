package checkers_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"reviewfix/checkers"
	"reviewfix/repair"
)

func TestDiffsAsToolsWriteThem(t *testing.T) {
	const source, hunk = "a\nb\nc\n", "@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n"
	const byGit = "diff --git a/m/src/A.txt b/m/src/A.txt\nindex 1234567..89abcde 100644\n--- a/m/src/A.txt\n+++ b/m/src/A.txt\n" + hunk
	for name, diff := range map[string]string{
		"git":               byGit,
		"saved on Windows":  "\uFEFF" + crlf(byGit),
		"a commit":          "From 1234 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Mend\n\n---\n" + byGit + "-- \n2.39\n",
		"no last line feed": strings.TrimSuffix(byGit, "\n"),
		"diff -u":           "--- m/src/A.txt.orig\t2024-01-01 10:00:00 +0000\n+++ m/src/A.txt\t2024-01-01 10:00:01 +0000\n" + hunk,
		"two folders":       "--- a/m/src/A.txt\n+++ b/m/src/A.txt\n" + hunk,
		"Error Prone":       "--- ../src/A.txt\n+++ ../src/A.txt\n" + strings.ReplaceAll(hunk, ",3", ",4") + " \n",
		"backslashes":       "--- m\\src\\A.txt\n+++ m\\src\\A.txt\n" + hunk,
		"another machine":   "--- /ci/x/m/src/A.txt\n+++ /ci/x/m/src/A.txt\n" + hunk,
		"no context":        "--- m/src/A.txt\n+++ m/src/A.txt\n@@ -2 +2 @@\n-b\n+B\n",
	} {
		for _, present := range []string{source, "\uFEFF" + crlf(source)} {
			t.Run(name, func(t *testing.T) {
				report := readAt(t, write(t, t.TempDir(), files{"m/src/A.txt": present}), "m/target/tool.patch", diff)
				equal(t, outline(report), []string{"m/src/A.txt:2 tool"})
				equal(t, fixed(t, present, report.Defects[0]), strings.Replace(present, "b", "B", 1))
			})
		}
	}
}

func TestWhatADiffCannotGive(t *testing.T) {
	root := write(t, t.TempDir(), files{"A.java": "int old;\n", "B.java": "f(A.other);\n"})
	const renames = "--- A.java\n+++ A.java\n@@ -1 +1 @@\n-int old;\n+int fresh;\n"
	for diff, want := range map[string][]string{
		"": nil,
		renames + "--- B.java\n+++ B.java\n@@ -1 +1 @@\n-f(A.old);\n+f(A.fresh);\n": {"stale", "stale"},
		"--- A.java\n+++ A.java\n@@ -7,0 +8 @@\n+x\n":                               {"stale"},
		"--- B.java\n+++ B.java\n@@ -0,0 +1 @@\n+f(A.other);\n":                     {"stale"},
		"--- /dev/null\n+++ b/C.java\n@@ -0,0 +1 @@\n+x\n":                          {"no-file"},
		"--- ../x\n+++ ../x\n@@ -1 +1 @@\n-a\n+b\n":                                 {"outside-repository"},
	} {
		equal(t, outline(readAt(t, root, "a.diff", diff)), want)
	}
	cut := filepath.Join(write(t, root, files{"a.diff": strings.Replace(renames, "-1 +1", "-1,4 +1,4", 1)}), "a.diff")
	if _, err := checkers.Read(root, cut); err == nil || !strings.Contains(err.Error(), "a.diff: it is not a whole diff: line") {
		t.Errorf("got %v", err)
	}
}

func TestAllChangesOfADiffGiveItsResult(t *testing.T) {
	root := t.TempDir()
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "", "{", "}", "int n;", "f(n);", "  a"}), 1, 30)
	rapid.Check(t, func(r *rapid.T) {
		before, after := strings.Join(lines.Draw(r, "before"), "\n")+"\n", strings.Join(lines.Draw(r, "after"), "\n")+"\n"
		report := readAt(t, write(t, root, files{"a.txt": before}), "a.diff", udiff.Unified("a.txt", "a.txt", before, after))
		var edits []repair.Edit
		for _, defect := range report.Defects {
			edits = append(edits, defect.Fixes[0].Edits...)
		}
		if got, err := repair.Apply([]byte(before), edits); err != nil || string(got) != after {
			r.Fatal(err, string(got))
		}
	})
}
