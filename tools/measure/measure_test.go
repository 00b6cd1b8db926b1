package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var braces, parentheses = ruleID{"pmd", "Braces"}, ruleID{"pmd", "Parentheses"}

func parseAnswer(t *testing.T, output string) (parsed answer) {
	t.Helper()
	if err := json.Unmarshal([]byte(output), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestCountsByRule(t *testing.T) {
	first := []finding{{braces, "A", 1}, {braces, "A", 5}, {braces, "A", 9}, {braces, "B", 1}, {parentheses, "A", 5}}
	last := []finding{{braces, "A", 11}, {braces, "B", 1}, {parentheses, "B", 1}}
	counted := tally{}
	counted.countFixes(first, parseAnswer(t, `{
		"suggestions": [{"path": "A", "start_line": 1, "end_line": 1, "safe": true, "rules": ["Braces"]}],
		"patches": [{"hunks": [{"path": "A", "start_line": 5, "end_line": 5}], "rules": ["Braces", "Parentheses"]}],
		"skipped": [{"path": "A", "rule": "Braces", "reason": "generated"}]}`))
	counted.countGone(first, last)
	for rule, want := range map[ruleID]counts{
		braces:      {findings: 4, fixed: 2, safe: 1, gone: 2, declined: map[string]int{"generated": 1, "unanswered": 1}},
		parentheses: {findings: 1, fixed: 1, gone: 1, brought: 1, declined: map[string]int{}},
	} {
		if got := *counted[rule]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", rule.name, got, want)
		}
	}

	var printed strings.Builder
	members := membership{"core": {rules: map[string]bool{"Braces": true}}}
	old := library{coordinates: "commons-cli:commons-cli:1.4", group: older}
	writeTables(&printed, []outcome{{library: old, tally: counted, compileErrors: []string{"A:1: error: x"}}},
		options{rulesets: rulesets[:1]}, members)
	for _, want := range []string{
		"| core | 4 | 1 | 2 (66.7%) | 1 (50.0%) | 2 (66.7%) | 0 |",
		"| Braces | core | 4 | 2 | 1 | 2 | 0 | generated 1, unanswered 1 |",
		"- commons-cli: A:1: error: x",
	} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("no %q in:\n%s", want, &printed)
		}
	}
}

func TestUndoneFixIsFoundAfterItMoved(t *testing.T) {
	added := parseAnswer(t, `{"suggestions": [{"path": "A", "start_line": 1, "end_line": 1, "lines": ["x = (a);"], "rules": ["Add"]}]}`).
		changes(map[string]string{"A": "x = a;\n"})
	removed := parseAnswer(t,
		`{"suggestions": [{"path": "A", "start_line": 2, "end_line": 2, "lines": ["  x = a;"], "rules": ["Remove"]}]}`).
		changes(map[string]string{"A": "{\n  x = (a);\n"})
	if got := undone(added, removed); !slices.Equal(got, []string{"A: Remove undoes Add"}) {
		t.Errorf("got %q", got)
	}
	if got := undone(added, added); got != nil {
		t.Errorf("a repeated change: got %q", got)
	}
}

func TestAddedSuppressionsAreFound(t *testing.T) {
	before := map[string]string{"A": "int a; // NOPMD", "B": "catch (E e) {}", "C": "int c;"}
	after := map[string]string{"A": "final int a; // NOPMD", "B": "catch (E ignored) {}", "C": `@SuppressWarnings("PMD") int c;`}
	if got := silenced(before, after); !slices.Equal(got, []string{"B: a suppression was added", "C: a suppression was added"}) {
		t.Errorf("got %q", got)
	}
}

func TestHeldOutLibrariesShowNoRule(t *testing.T) {
	var printed strings.Builder
	counted := tally{braces: {findings: 1, fixed: 1, gone: 1}}
	writeTables(&printed, []outcome{{library: libraries[0], tally: counted}}, options{rulesets: rulesets},
		membership{"typical-pmd": {rules: map[string]bool{"Braces": true}}})
	if !strings.Contains(printed.String(), "| typical-pmd | 1 | 0 | 1 (100.0%)") || strings.Contains(printed.String(), "Braces") {
		t.Errorf("got:\n%s", &printed)
	}
}

func TestQualifiedNameIsAFaultUnlessTheSimpleOneIsTaken(t *testing.T) {
	before := map[string]string{"p/A.java": "java.util.Set s;", "p/Locale.java": ""}
	after := map[string]string{"p/Locale.java": "",
		"p/A.java": "import java.awt.List;\nimport java.io.File;\njava.util.Set s; java.util.List l; java.util.Locale o; java.io.File f;"}
	want := []string{"p/A.java: java.io.File is written out where an import would do"}
	if got := needlesslyQualified(before, after); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTestsThatRanWellHavePassed(t *testing.T) {
	got, err := passedTests([]byte(`<testsuite><testcase classname="T" name="a"/><testcase classname="T" name="b"><failure/></testcase>
		<testcase classname="T" name="c"><error/></testcase><testcase classname="T" name="d"><skipped/></testcase></testsuite>`))
	if err != nil || !slices.Equal(got, []string{"T.a"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFilteredReportHoldsTheChosenFindings(t *testing.T) {
	report := filepath.Join(t.TempDir(), "report.sarif")
	if err := os.WriteFile(report, []byte(`{"version": "2.1.0", "runs": [{"results": [{"ruleId": "B"}, {"ruleId": "A", "locations":
		[{"physicalLocation": {"artifactLocation": {"uri": "a/A.java"}, "region": {"startLine": 3}}}]}]}]}`), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, keep := range []func(finding) bool{func(f finding) bool { return f.rule.name == "A" }, func(finding) bool { return true }} {
		got, err := filterReport(spotBugs, report, report, keep)
		if want := []finding{{ruleID{spotBugs, "A"}, "src/main/java/a/A.java", 3}}; err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}
