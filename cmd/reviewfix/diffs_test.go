package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestErrorPronesPatchGivesSuggestionsOnTheChangedLines(t *testing.T) {
	const main, test = "src/main/java/shop/Label.java", "src/test/java/shop/Job.java"
	const old = "package shop;\n\npublic class Label {\n  byte[] old(String s) {\n    return s.getBytes();\n  }\n"
	const added = "\n  byte[] added(String s) {\n    return s.trim().getBytes();\n  }\n}\n"
	hurryJava(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../examples/error-prone")); err != nil {
		t.Fatal(err)
	}
	writeFiles(t, dir, map[string]string{main: old + "}\n", ".gitignore": "target/\n"})
	run(t, dir, "git", "init", "--quiet")
	commit := func() {
		run(t, dir, "git", "add", ".")
		run(t, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=change")
	}
	commit()
	writeFiles(t, dir, map[string]string{
		main: old + added, test: "package shop;\n\nclass Job implements Runnable {\n  public void run() {}\n}\n",
	})
	commit()

	run(t, dir, "mvn", "--batch-mode", "--quiet", "-P", "patch", "test-compile")
	got := fixesIn(t, dir, "--report=**/error-prone.patch", "--base=HEAD~", "--write", "--unsafe", "--no-compile=false")
	wantFixes(t, got, "Label.java[error-prone] [parse compile]", "Job.java[error-prone] [parse compile]")
	want := strings.NewReplacer("shop;\n", "shop;\n\nimport static java.nio.charset.StandardCharsets.UTF_8;\n",
		"trim().getBytes()", "trim().getBytes(UTF_8)")
	if fixed, _ := os.ReadFile(filepath.Join(dir, main)); string(fixed) != want.Replace(old+added) {
		t.Errorf("got\n%s", fixed)
	}
}
