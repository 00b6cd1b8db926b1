package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/checkers"
)

// hurryJava turns off the optimizing compiler, for which these runs are too short.
func hurryJava(t *testing.T) {
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
}

// sampleProject copies a project of the package checkers.
func sampleProject(t *testing.T, name string) string {
	t.Helper()
	hurryJava(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("../../checkers/testdata", name))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// fixesIn lists what `reviewfix fix` offers, as "PATH RULES CHECKS".
func fixesIn(t *testing.T, dir string, args ...string) []string {
	t.Helper()
	type entry struct {
		Path          string
		Hunks         []struct{ Path string }
		Rules, Checks []string
	}
	var result struct{ Suggestions, Patches []entry }
	if err := json.Unmarshal([]byte(run(t, dir, append([]string{"reviewfix", "fix", "--format=json"}, args...)...)), &result); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, one := range slices.Concat(result.Suggestions, result.Patches) {
		if len(one.Hunks) > 0 {
			one.Path = one.Hunks[0].Path
		}
		lines = append(lines, fmt.Sprint(filepath.Base(one.Path), one.Rules, one.Checks))
	}
	return lines
}

func wantFixes(t *testing.T, got []string, want ...string) {
	t.Helper()
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("no %q among\n%s", line, strings.Join(got, "\n"))
		}
	}
}

func TestMavenPluginsGiveTheSameSuggestionsInXMLAndSARIF(t *testing.T) {
	dir := sampleProject(t, "shop")
	for _, tool := range []string{"pmd", "spotbugs"} {
		reports, err := checkers.Run(t.Context(), checkers.Job{Root: dir, Tool: tool})
		if err != nil || len(reports) != 2 || reports[0].Dir != "app" || reports[1].Dir != "core" {
			t.Fatalf("%s: %+v, %v", tool, reports, err)
		}
	}
	fromXML := run(t, dir, "reviewfix", "fix", "--format=json", "--report=*/target/pmd.xml", "--report=*/target/spotbugsXml.xml")
	fromSARIF := run(t, dir, "reviewfix", "fix", "--format=json",
		"--report=*/target/pmd.sarif.json", "--report=*/target/spotbugsSarif.json")
	fromAll := run(t, dir, "reviewfix", "fix", "--format=json")
	if fromXML != fromSARIF || fromXML != fromAll {
		t.Errorf("XML:\n%s\nSARIF:\n%s\nall that were found:\n%s", fromXML, fromSARIF, fromAll)
	}
	// PMD sees the first only if it has the classes of the other module.
	wantFixes(t, fixesIn(t, dir),
		"Till.java[UseCollectionIsEmpty] [parse compile]", "Cart.java[UnnecessaryImport] [parse compile]",
		"Names.java[DM_NUMBER_CTOR] [parse compile]")
}

func TestCheckPMDThroughGradle(t *testing.T) {
	dir := sampleProject(t, "shop")
	pmdJars := filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "conda/pmd/libexec/pmd/lib")
	for _, module := range []string{".", "core", "app"} {
		if err := os.Remove(filepath.Join(dir, module, "pom.xml")); err != nil {
			t.Fatal(err)
		}
	}
	writeFiles(t, dir, map[string]string{
		"settings.gradle": "include 'core', 'app'",
		"build.gradle": `subprojects {
			apply plugin: 'java'
			apply plugin: 'pmd'
			compileJava.options.encoding = 'UTF-8'
			dependencies { pmd fileTree('` + pmdJars + `') }
			pmd { ruleSets = []; ruleSetFiles = files("$rootDir/pmd-rules.xml") }
		}
		project(':app') { dependencies { implementation project(':core') } }`,
	})
	wantFixes(t, fixesIn(t, dir, "--check=pmd"),
		"Till.java[UseCollectionIsEmpty] [parse compile analyze]", "Till.java[UseIndexOfChar] [parse compile analyze]")
	if _, err := os.Stat(filepath.Join(dir, "app/build")); err == nil {
		t.Error("the build ran in the user's tree")
	}
}

func TestCheckGolangciLint(t *testing.T) {
	dir := sampleProject(t, "gomod")
	wantFixes(t, fixesIn(t, dir, "--check=golangci-lint", "--write", "--unsafe"),
		"orders.go[S1002] [parse compile analyze]", "orders.go[S1028] [parse compile analyze]", "orders.go[S1003] [parse compile analyze]")
	run(t, dir, "go", "build", "./...")
}
