package checkers_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPaths(t *testing.T) {
	const one, two = "one/src/main/java/p/A.java", "two/src/main/java/p/A.java"
	outside := write(t, t.TempDir(), files{"Secret.java": "x"})
	root := t.TempDir()
	for _, name := range []string{
		one, two, "one/src/main/java/p/B.java", "one/pom.xml", "one/target/classes/p/B.java", "two/src/main/java/p/build/C.java",
		"a b/50%.js", "a b/100%25.js", "a#b?.js", "util.py", "setup.py", "lib/x.py", "demo/util.py",
		"svc/go.mod", "svc/main.go", "docs/main.go", ".git/config",
	} {
		write(t, root, files{name: "x\n"})
	}
	check(t, os.Symlink(outside, filepath.Join(root, "out")))
	check(t, os.Symlink(filepath.Join(outside, "Secret.java"), filepath.Join(root, "Link.java")))

	for _, test := range []struct{ name, tool, report, uris, want string }{
		{"here", "PMD", "", "file://" + root + "/" + one, one},
		{"relative", "other", "", "./" + one + "|" + strings.ReplaceAll(two, "/", `\`), one + "|" + two},
		{"another machine", "PMD", "", "file:///ci/job/" + two, two},
		{"Windows", "PMD", "", `D:\a\job\` + strings.ReplaceAll(one, "/", `\`), one},
		{"Windows address", "Checkstyle", "", "file:/C:/job/" + one + "|file://server/share/" + two, one + "|" + two},
		{"escaped", "ESLint", "", "file:///ci/a%20b/50%25.js|file:///ci/a%20b/100%2525.js|a%23b%3F.js", "a b/50%.js|a b/100%25.js|a#b?.js"},
		{"not escaped", "PMD", "", "/ci/a b/50%.js|/ci/a b/100%25.js|a#b?.js", "a b/50%.js|a b/100%25.js|a#b?.js"},
		{"half escaped", "Checkstyle", "", "file:a%20b/50%.js|file:a%20b/100%25.js", "a b/50%.js|a b/100%25.js"},
		{"a checkout at the top of a container", "ruff", "", "file:///setup.py|file:///lib/x.py", "setup.py|lib/x.py"},
		{"a file at the top", "ruff", "", "file:///ci/job/util.py", "util.py"},
		{"a folder named as the repository", "ruff", "", "file:///work/demo/demo/setup.py|file:///work/demo/demo/util.py",
			"setup.py|util.py"},
		{"namesake of a file that is gone", "ruff", "", "file:///ci/job/lib/util.py", "no-file"},
		{"namesake below the checkout", "ruff", "", "file:///ci/job/setup.py|file:///ci/job/gone/util.py", "setup.py|no-file"},
		{"namesake elsewhere", "ruff", "", "file:///ci/job/setup.py|file:///ci/job/lib/x.py|file:///usr/python/util.py",
			"setup.py|lib/x.py|no-file"},
		{"namesake in another package", "PMD", "", "file:///ci/one/src/main/java/q/B.java", "no-file"},
		{"namesake in another module", "PMD", "", "file:///ci/two/src/main/java/p/B.java", "no-file"},
		{"namesake of a relative path", "other", "", "x.py|gone/util.py", "no-file|no-file"},
		{"one module in a container", "PMD", "", "file:///app/src/main/java/p/B.java|file:///app/src/main/java/p/A.java",
			"one/src/main/java/p/B.java|ambiguous-path"},
		{"the container's report", "PMD", "two/target/r", "file:///app/src/main/java/p/A.java", two},
		{"source root", "SpotBugs", "", "p/B.java|p/build/C.java|p/A.java|B.java",
			"one/src/main/java/p/B.java|two/src/main/java/p/build/C.java|ambiguous-path|no-file"},
		{"the module's source root", "SpotBugs", "two/build/reports/r", "p/A.java|p/B.java", two + "|no-file"},
		{"Go module", "golangci-lint", "", "main.go", "svc/main.go"},
		{"beside the report", "other", "lib/r", "x.py|../setup.py", "lib/x.py|setup.py"},
		{"beside the report or at the top", "other", "demo/r", "util.py", "ambiguous-path"},
		{"parent", "other", "", "../" + filepath.Base(outside) + "/Secret.java|%2E%2E/util.py|" + root + "/../util.py",
			"outside-repository|outside-repository|outside-repository"},
		{"links", "other", "", "out/Secret.java|Link.java|file://" + root + "/out/Secret.java",
			"outside-repository|outside-repository|outside-repository"},
		{"git", "other", "", ".git/config|lib/../.git/config|/ci/.git/config", "outside-repository|outside-repository|no-file"},
		{"outside", "other", "", outside + "/Secret.java", "no-file"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var results []string
			for uri := range strings.SplitSeq(test.uris, "|") {
				results = append(results, resultAt(uri, `"startLine":1`, ""))
			}
			report := readAt(t, root, cmp.Or(test.report, "r"), sarifOf(test.tool, "", results...))
			equal(t, strings.ReplaceAll(strings.Join(outline(report), "|"), ":1 R", ""), test.want)
		})
	}
}

func TestAmbiguousPathNamesTheCandidates(t *testing.T) {
	report := read(t, copyOf(t, "shop"), fixture(t, "app/spotbugsSarif.json"))
	equal(t, report.Unplaced[0].Defect.Path, "shop/Names.java")
	equal(t, report.Unplaced[0].Detail, "it may be app/src/main/java/shop/Names.java or core/src/main/java/shop/Names.java")
}

func TestQuotedCodeSettlesAnAmbiguousPath(t *testing.T) {
	root := write(t, t.TempDir(), files{"a/go.mod": "", "a/main.go": "package a", "b/go.mod": "", "b/main.go": "package b"})
	report := read(t, root, `{"Issues":[{"FromLinter":"revive","SourceLines":["package b"],"Pos":{"Filename":"main.go","Line":1}}]}`)
	equal(t, outline(report), []string{"b/main.go:1 revive"})
}
