//go:build unix

package checkers_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reviewfix/checkers"
)

const pmdViolation = `<pmd><file name="src/main/java/A.java"><violation beginline="1" rule="R"/></file></pmd>`

// mavenProject has two modules, an example with a build of its own, and a wrapper that stands in for Maven.
// The real Maven and Gradle run in the tests of the command.
func mavenProject(t *testing.T, wrapper string) string {
	return write(t, t.TempDir(), files{
		"mvnw": wrapper,
		"server/pom.xml": `<project><modules><module>a</module><module>b/</module></modules><build><plugins><plugin>
			<artifactId>maven-pmd-plugin</artifactId><executions><execution><id>lint</id><goals><goal>pmd</goal></goals>
			<configuration/></execution></executions></plugin></plugins></build></project>`,
		"server/a/pom.xml": "<project/>", "server/a/src/main/java/A.java": "class A {}", "server/a/target/pmd.xml": pmdViolation,
		"server/b/pom.xml": "<project/>", "server/b/src/main/java/A.java": "class A {}",
		"server/b/src/it/pom.xml": "<project/>", "server/b/src/it/T.java": "class T {}",
		"server/example/pom.xml": "<project/>", "server/example/src/main/java/E.java": "class E {}",
	})
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
		t.Errorf("got %v, want %q", err, parts)
	}
}

func TestMavenRunsOnceForTheReactorAndNeverReturnsAnOldReport(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "a-secret-token")
	for _, changed := range [][]string{nil, {"server/a/src/main/java/A.java", "server/b/src/it/T.java", "README.md", "Gone.java"}} {
		root := mavenProject(t, `echo "$GITHUB_TOKEN$*" >>calls; mkdir b/target; echo '`+pmdViolation+`' >b/target/pmd.xml`)
		reports, err := checkers.Run(t.Context(), checkers.Job{Root: root, Tool: "pmd", Files: changed})
		check(t, err)
		equal(t, outline(reports...), []string{"server/b/src/main/java/A.java:1 R"})
		equal(t, reports[0].Dir, "server/b")
		equal(t, content(t, root, "server/calls"), "--batch-mode --fail-never -Dpmd.failOnViolation=false -Dspotbugs.skip=true "+
			"-Dcheckstyle.skip=true -Dcpd.skip=true -Dspotless.check.skip=true -Dspotless.apply.skip=true -Dspring-javaformat.skip=true "+
			"-Dfmt.skip=true test-compile org.apache.maven.plugins:maven-pmd-plugin:pmd@lint\n")
	}
}

func TestAnalyzersShareAStartOfMaven(t *testing.T) {
	const reports = `echo x >>calls; echo '` + pmdViolation + `' >a/target/pmd.xml; echo '<BugCollection/>' >a/target/spotbugsXml.xml; `
	const pmdFails = `case "$*" in *pmd.skip*) ;; *) echo "[ERROR] Failed to execute goal o:maven-pmd-plugin:3:pmd: no ruleset";; esac`
	for wrapper, want := range map[string][2]int{reports: {1, 2}, reports + pmdFails: {3, 1}} {
		root := mavenProject(t, wrapper)
		found, err := checkers.Run(t.Context(), checkers.Job{Root: root, Tool: "pmd", Also: []string{"spotbugs"}})
		equal(t, [2]int{strings.Count(content(t, root, "server/calls"), "x"), len(found)}, want)
		equal(t, err == nil, len(found) == 2)
	}
}

func TestMavenFailures(t *testing.T) {
	const (
		failed     = `echo '` + pmdViolation + `' >a/target/pmd.xml; echo "[ERROR] Failed to execute goal `
		violations = failed + `o:maven-pmd-plugin:3.28.0:check (default) on project a: PMD 7.17.0 has found 1 violation."`
		noCompile  = failed + `o:maven-compiler-plugin:3:compile"; echo "[ERROR] $PWD/b/A.java:[1,2] no symbol"`
	)
	for wrapper, want := range map[string]string{
		violations:               "",
		noCompile:                "\n[ERROR] server/b/A.java:[1,2] no symbol",
		`echo "no java"; exit 1`: "mvnw failed in server (exit status 1)\nno java",
		`true`:                   "wrote no target/pmd.xml",
		`touch a/target/pmd.xml`: "it is empty",
	} {
		_, err := checkers.Run(t.Context(), checkers.Job{Root: mavenProject(t, wrapper), Tool: "pmd"})
		if want == "" {
			check(t, err)
		} else {
			wantError(t, err, want)
		}
	}
}

func TestInterruptLeavesNothing(t *testing.T) {
	root, temporary := mavenProject(t, "touch started; sleep 60"), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		started := filepath.Join(root, "server/started")
		for _, err := os.Stat(started); err != nil && ctx.Err() == nil; _, err = os.Stat(started) {
			time.Sleep(5 * time.Millisecond)
		}
	}()
	_, err := checkers.Run(ctx, checkers.Job{Root: root, Tool: "pmd"})
	equal(t, errors.Is(err, context.Canceled), true)
	left, err := os.ReadDir(temporary)
	check(t, err)
	equal(t, len(left), 0)
}

func TestDescribe(t *testing.T) {
	for _, test := range []struct {
		tool string
		root files
		want string
	}{
		{"spotbugs", files{"pom.xml": ""}, "spotbugs-maven-plugin, through mvn in the root"},
		{"pmd", files{"gradlew": "", "settings.gradle": "", "a/build.gradle": "plugins { id 'pmd' }"},
			"the pmd plugin, through gradlew in the root"},
		{"pmd", files{"a/build.gradle.kts": "plugins {\n  java\n  pmd\n}"}, "the pmd plugin, through gradle in a"},
		{"pmd", files{"settings.gradle": "", "buildSrc/src/main/groovy/lint.gradle": `apply plugin: "pmd"`},
			"the pmd plugin, through gradle in the root"},
		{"spotbugs", files{"build.gradle.kts": "plugins { alias(libs.plugins.spotbugs) }"},
			"the spotbugs plugin, through gradle in the root"},
		{"pmd", files{"build.gradle": "// id 'pmd'"}, "the program pmd with rulesets/java/quickstart.xml, types unresolved"},
		{"pmd", files{"pmd.xml": "<pmd/>", "config/pmd/rules.xml": "<ruleset/>"},
			"the program pmd with ./config/pmd/rules.xml, types unresolved"},
		{"checkstyle", files{"pom.xml": ""}, "maven-checkstyle-plugin, through mvn in the root"},
		{"checkstyle", files{"pom.xml": "", "checkstyle.xml": `<module name="Checker"/>`}, "the program checkstyle with checkstyle.xml"},
		{"checkstyle", files{"build.gradle": "plugins { id 'checkstyle' }"}, "the checkstyle plugin, through gradle in the root"},
		{"spotbugs", files{"build.gradle": ""}, "the program spotbugs, on classes compiled, through gradle in the root"},
		{"golangci-lint", files{"go.mod": "", "a.go": "", "b/go.mod": "", "b/c/b.go": "", "testdata/go.mod": "", "testdata/t.go": ""},
			"the program golangci-lint in the root; the program golangci-lint in b"},
	} {
		test.root["a/src/main/java/A.java"] = ""
		how, err := checkers.Describe(write(t, t.TempDir(), test.root), test.tool)
		check(t, err)
		equal(t, how, test.want)
	}
}

func TestWhatIsMissing(t *testing.T) {
	root := write(t, t.TempDir(), files{"A.java": ""})
	t.Setenv("PATH", root)
	for tool, want := range map[string]string{
		"pmd": "pmd is not on PATH: install PMD 7", "golangci-lint": "holds no Go module", "lint": "choose from pmd",
		"checkstyle": "no configuration was found",
	} {
		_, err := checkers.Describe(root, tool)
		wantError(t, err, want)
		_, err = checkers.Run(t.Context(), checkers.Job{Root: root, Tool: tool})
		wantError(t, err, want)
	}
}

func TestProgramsOnPath(t *testing.T) {
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
	root := write(t, t.TempDir(), files{
		"my src/p/A.java": "package p;\nimport java.util.Map;\npublic class A {\n  public boolean f(String s) { return s == \"a\"; }\n}\n",
		"my src/B.java":   "class B {", "my src/C,D.java": "",
		"ruleset.xml": content(t, "testdata/shop/pmd-rules.xml"),
	})
	reports, err := checkers.Run(t.Context(), checkers.Job{Root: root, Tool: "pmd"})
	check(t, err)
	equal(t, outline(reports...), []string{"my src/p/A.java:2 UnnecessaryImport"})
	equal(t, reports[0].Failed, []string{"my src/B.java", "my src/C,D.java"})
	equal(t, strings.HasPrefix(reports[0].Problems[0], "types were not resolved"), true)

	_, err = checkers.Run(t.Context(), checkers.Job{Root: root, Tool: "spotbugs"})
	wantError(t, err, "B.java:1: error")
	reports, err = checkers.Run(t.Context(), checkers.Job{Root: write(t, root, files{"my src/B.java": ""}), Tool: "spotbugs"})
	check(t, err)
	equal(t, outline(reports...), []string{"my src/p/A.java:4 ES_COMPARING_PARAMETER_STRING_WITH_EQ"})
}

func TestGolangciInEachChangedModule(t *testing.T) {
	const module, same = "module m\n\ngo 1.22\n", "\t_ = b == true\n"
	source := "package m\n\nfunc F(b bool) {\n" + strings.Repeat(same, 4) + "}\n"
	project := files{
		".golangci.yml": "version: \"2\"\nissues:\n  fix: true\n",
		"a/go.mod":      module, "a/m.go": source, "b/go.mod": module, "b/m.go": "package m\n\nvar V int = \"\"\n",
		"c/go.mod": module, "c/m.go": source,
	}
	// The second copy must not get the first one's paths from a cache.
	for range 2 {
		root := write(t, t.TempDir(), project)
		reports, err := checkers.Run(t.Context(), checkers.Job{Root: root, Tool: "golangci-lint", Files: []string{"a/m.go", "b/m.go"}})
		wantError(t, err, "the Go module in b does not compile", "m.go")
		equal(t, outline(reports...), []string{"a/m.go:4 S1002", "a/m.go:5 S1002", "a/m.go:6 S1002", "a/m.go:7 S1002"})
		equal(t, reports[0].Problems, nil)
		equal(t, content(t, root, "a/m.go"), source)
		check(t, os.RemoveAll(root))
	}
}
