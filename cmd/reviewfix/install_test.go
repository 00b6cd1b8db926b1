//go:build linux

package main

import (
	"debug/elf"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// cloneOfCheckout commits the checkout's files as they are now, and clones them by a URL.
func cloneOfCheckout(t *testing.T) string {
	origin, clone := t.TempDir(), filepath.Join(t.TempDir(), "reviewfix")
	run(t, origin, "git", "init", "--quiet")
	git := []string{"git", "--git-dir", filepath.Join(origin, ".git"), "--work-tree", ".",
		"-c", "user.name=test", "-c", "user.email=test@example.com"}
	run(t, "../..", append(git, "add", "--all")...)
	run(t, "../..", append(git, "commit", "--quiet", "--message", "All")...)
	run(t, origin, "git", "clone", "--quiet", "file://"+origin, clone)
	return clone
}

const (
	inbox = `import java.util.List;

class Inbox {
    boolean isQuiet(List<String> messages) {
        return messages.size() == 0;
    }

    int limit = 10; // old
}
`
	comment = `{"path": "Inbox.java", "start_line": 8, "end_line": 8, "body": "s/old/per day/"}`
)

// checkMainJob lets an installed program repair another project, from real PMD's report and a comment.
func checkMainJob(t *testing.T, program, report string) {
	project := t.TempDir()
	must(t, os.WriteFile(filepath.Join(project, "Inbox.java"), []byte(inbox), 0o644))
	must(t, os.WriteFile(filepath.Join(project, "comments.jsonl"), []byte(comment), 0o644))
	run(t, project, "env", "-i", "HOME="+t.TempDir(),
		program, "fix", "--report", report, "--comments", "comments.jsonl", "--write", "--unsafe")
	got, err := os.ReadFile(filepath.Join(project, "Inbox.java"))
	must(t, err)
	if want := strings.NewReplacer("size() == 0", "isEmpty()", "old", "per day").Replace(inbox); string(got) != want {
		t.Errorf("the file is now\n%s", got)
	}
}

func TestInstall(t *testing.T) {
	t.Parallel()
	clone, analyzed := cloneOfCheckout(t), t.TempDir()
	report := filepath.Join(analyzed, "pmd.xml")
	must(t, os.WriteFile(filepath.Join(analyzed, "Inbox.java"), []byte(inbox), 0o644))
	run(t, analyzed, "pmd", "check", "--dir", ".", "--rulesets", "category/java/bestpractices.xml/UseCollectionIsEmpty",
		"--format", "xml", "--report-file", report, "--no-fail-on-violation")

	t.Run("from a clone", func(t *testing.T) {
		bin := t.TempDir()
		run(t, clone, "env", "GOBIN="+bin, "go", "install", "./cmd/reviewfix")
		checkMainJob(t, filepath.Join(bin, "reviewfix"), report)
	})

	t.Run("from the release archive", func(t *testing.T) {
		archive, home := strings.TrimSpace(run(t, clone, "scripts/release", "v9.8.7")), t.TempDir()
		run(t, filepath.Dir(archive), "sha256sum", "--check", "checksums.txt")
		run(t, home, "tar", "-xzf", archive)
		program := filepath.Join(home, "reviewfix")
		if version := run(t, home, program, "--version"); version != "reviewfix version v9.8.7\n" {
			t.Errorf("--version prints %q", version)
		}
		binary, err := elf.Open(program)
		must(t, err)
		defer binary.Close()
		if binary.Section(".interp") != nil {
			t.Error("the program is not static")
		}
		run(t, home, "bash", "-n", "completions/reviewfix.bash")
		checkMainJob(t, program, report)
	})

	t.Run("as a module with an engine of its own", func(t *testing.T) {
		module := filepath.Join(clone, "examples/engine")
		run(t, module, "go", "build", "-mod=mod", "-o", "custom")
		checkMainJob(t, filepath.Join(module, "custom"), report)

		project := t.TempDir()
		must(t, os.WriteFile(filepath.Join(project, "A.java"), []byte("class A { long one = 1l; }\n"), 0o644))
		must(t, os.WriteFile(filepath.Join(project, "checkstyle.sarif"), []byte(upperEllReport), 0o644))
		diff := run(t, project, filepath.Join(module, "custom"), "fix", "--report", "checkstyle.sarif", "--format", "diff")
		if !strings.Contains(diff, "+class A { long one = 1L; }") {
			t.Errorf("the added engine gave\n%s", diff)
		}
	})
}

const upperEllReport = `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "Checkstyle"}}, "results": [{
  "ruleId": "com.puppycrawl.tools.checkstyle.checks.UpperEllCheck", "message": {"text": "Should use uppercase 'L'."},
  "locations": [{"physicalLocation": {"artifactLocation": {"uri": "file:A.java"}, "region": {"startLine": 1, "startColumn": 22}}}]}]}]}`
