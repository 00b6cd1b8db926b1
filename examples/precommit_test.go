//go:build linux

package examples_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestPreCommitHookFixesOnlyWhatTheCommitBrings(t *testing.T) {
	t.Parallel()
	const (
		method    = "    boolean %s(List<String> xs) { return xs.size() == 0; }\n"
		violation = `<violation rule="UseCollectionIsEmpty" beginline="%d" begincolumn="43" endline="%[1]d" endcolumn="52"/>`
	)
	class := func(methods string) string { return "import java.util.List;\nclass A {\n" + methods + "}\n" }
	hooks := newProject(t, nil, values{".pre-commit-hooks.yaml": read(t, "../.pre-commit-hooks.yaml")})
	p := newProject(t, nil, values{
		"A.java": class(fmt.Sprintf(method, "old")),
		".pre-commit-config.yaml": fmt.Sprintf("repos: [{repo: %q, rev: %q, hooks: [{id: reviewfix, language: system, args: %s}]}]\n",
			hooks.dir, hooks.git("rev-parse", "HEAD"), "[--report, pmd.xml, --no-compile]"),
	})
	writeFiles(t, p.dir, values{"A.java": class(fmt.Sprintf(method, "old") + fmt.Sprintf(method, "now"))})
	writeFiles(t, p.dir, values{
		"pmd.xml": `<pmd version="7.19.0"><file name="A.java">` + fmt.Sprintf(violation, 3) + fmt.Sprintf(violation, 4) + "</file></pmd>",
	})
	p.git("add", "A.java")
	p.variables = append(p.variables, "PRE_COMMIT_HOME="+t.TempDir())
	log, succeeded := p.run("pre-commit", "run")
	if succeeded || !strings.Contains(log, "files were modified by this hook") {
		t.Error(log)
	}
	contains(t, read(t, filepath.Join(p.dir, "A.java")), "old(List<String> xs) { return xs.size()",
		"now(List<String> xs) { return xs.isEmpty()")
}
