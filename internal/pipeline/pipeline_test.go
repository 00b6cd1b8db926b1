package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reviewfix/internal/gate"
	"reviewfix/internal/git"
	"reviewfix/internal/pipeline"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// scripted replaces a defect's code with each of the texts listed under its rule or, on a retry, "rule again".
type scripted map[string][]string

func (scripted) Name() string { return "scripted" }

func (s scripted) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	defect, answer := request.Defect, repair.Answer{}
	if request.Previous != nil && request.Failure != "" {
		defect.Rule += " again"
	}
	for _, with := range s[defect.Rule] {
		switch {
		case with == "FAIL":
			return answer, errors.New("down")
		case with == "PANIC":
			panic("bug")
		case strings.HasPrefix(with, "NO "):
			answer.Reason = with[3:]
		default:
			edit := repair.Edit{Start: defect.Start, End: defect.End, Text: with}
			answer.Candidates = append(answer.Candidates, repair.Candidate{Edits: []repair.Edit{edit}})
		}
	}
	return answer, nil
}

// checkout holds one file, A.java.
type checkout struct {
	source string
	pipeline.Options
}

func newCheckout(t *testing.T, source string) *checkout {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "A.java"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return &checkout{source, pipeline.Options{
		Workspace: workspace.Open(t.Context(), text.Root(root)),
		Exclude:   func(repair.Defect) repair.Reason { return "" },
		Progress:  func(string, int) {},
	}}
}

func (c *checkout) finding(rule, code string) repair.Defect {
	start, lines := strings.Index(c.source, code), text.NewLines([]byte(c.source))
	return repair.Defect{
		Origin: repair.Checker, Rule: rule, Path: "A.java", Priority: 3,
		Start: start, End: start + len(code), StartLine: lines.At(start), EndLine: lines.At(start + len(code) - 1),
	}
}

// expect runs the pipeline, and compares each suggestion's lines and each skip's "rule: reason" with want.
func (c *checkout) expect(t *testing.T, defects []repair.Defect, want ...string) (result.Result, error) {
	t.Helper()
	outcome, err := pipeline.Run(t.Context(), c.Options, defects)
	var got []string
	for _, suggestion := range outcome.Suggestions {
		got = append(got, strings.TrimSpace(strings.Join(suggestion.Hunks[0].Lines, "\n")))
	}
	for _, skip := range outcome.Skipped {
		got = append(got, skip.Defect.Rule+": "+string(skip.Reason))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	return outcome, err
}

const calls = "class A {\n  void f() {\n    a();\n    b();\n    c();\n    d();\n    e();\n  }\n}\n"

func (c *checkout) calls(names ...string) (findings []repair.Defect) {
	for _, name := range names {
		findings = append(findings, c.finding(name, name+"();"))
	}
	return findings
}

func TestARefusalLeadsToTheNextCandidateThenARetryThenTheNextEngine(t *testing.T) {
	c := newCheckout(t, calls)
	c.Engines = []repair.Engine{scripted{
		"a": {"(", "next();"}, "b": {"("}, "b again": {"retried();"}, "c": {"("}, "c again": {"(("}, "d": {"NO stale: moved"}, "e": {"("},
	}}
	c.SlowEngines = []repair.Engine{scripted{"a": {"x();"}, "b": {"x();"}, "c": {"slow();"}, "d": {"x();"}, "e": {"NO declined"}}}
	calls := c.calls("a", "b", "c", "d", "e")
	if _, err := c.expect(t, calls, "next();", "retried();", "slow();", "d: stale", "e: syntax-error"); err != nil {
		t.Error(err)
	}
}

func TestAFailingEngineCostsOnlyItsOwnSuggestions(t *testing.T) {
	c := newCheckout(t, calls)
	c.Engines, c.SlowEngines = []repair.Engine{scripted{"a": {"x();"}, "c": {"PANIC"}}}, []repair.Engine{scripted{"b": {"FAIL"}}}
	if _, err := c.expect(t, c.calls("a", "b", "c", "d"), "x();", "b: engine-failed", "c: engine-failed", "d: no-engine"); err == nil {
		t.Error("the failure was not returned")
	}
}

func TestACommentWinsOverAFindingInTheSameCode(t *testing.T) {
	c := newCheckout(t, calls)
	c.Engines = []repair.Engine{scripted{"a": {"x();"}, "": {"asked();"}}}
	comment := repair.Defect{Origin: repair.Reviewer, Path: "A.java", StartLine: 3, EndLine: 3}
	_, _ = c.expect(t, append(c.calls("a"), comment), "asked();", "a: overlap")
}

func TestEnginesGetWhatAReviewerSelected(t *testing.T) {
	c := newCheckout(t, strings.Replace(calls, "a()", `a("😀", b)`, 1))
	c.Engines = []repair.Engine{scripted{"": {"other"}}}
	comment := repair.Defect{Origin: repair.Reviewer, Path: "A.java", StartLine: 3, Selection: &repair.Columns{Start: 13, End: 14}}
	if _, err := c.expect(t, []repair.Defect{comment}, `a("😀", other);`); err != nil {
		t.Error(err)
	}
}

func TestFixesThatParseOnlyApartAreNotMerged(t *testing.T) {
	c := newCheckout(t, "class A { void f() { if (x) a(); b(); } }\n")
	c.Engines = []repair.Engine{scripted{"a": {""}, "b": {""}}}
	_, _ = c.expect(t, c.calls("a", "b"), "class A { void f() { if (x)  b(); } }", "b: overlap")
}

func (c *checkout) build(t *testing.T, command string, budget time.Duration) (builds *int) {
	builds = new(int)
	c.Gate = gate.New(gate.Options{Root: string(c.Workspace.Root), Build: command, Timeout: budget, Status: func(status string) {
		*builds += strings.Count(status, "building")
	}})
	t.Cleanup(c.Gate.Close)
	return builds
}

func TestWhatBreaksTheBuildGoesBackOnceAndItsRivalGetsATurn(t *testing.T) {
	c := newCheckout(t, calls)
	c.build(t, "! grep -q bad A.java", time.Hour)
	c.Engines = []repair.Engine{scripted{"a": {"bad();"}, "rival": {"rival();"}, "c": {"good();"}}}
	c.SlowEngines = []repair.Engine{scripted{"b": {"bad();"}, "b again": {"mended();"}, "d": {"bad();"}, "d again": {"bad(1);"}}}
	outcome, err := c.expect(t, append(c.calls("a", "b", "c", "d"), c.finding("rival", "a();")),
		"rival();", "mended();", "good();", "a: build-failed", "d: build-failed")
	for _, suggestion := range outcome.Suggestions {
		if checks := suggestion.Checks(); !slices.Equal(checks, []string{"parse", "build"}) || err != nil {
			t.Errorf("checks are %v: %v", checks, err)
		}
	}
}

func TestTheCompilersLinesNameAllCulpritsAtOnce(t *testing.T) {
	var source strings.Builder
	engine, names := scripted{}, []string{}
	for i := range 100 {
		names = append(names, fmt.Sprintf("m%d", i))
		fmt.Fprintf(&source, "m%d();\n", i)
		if engine[names[i]] = []string{"good();\ngood();"}; i%10 == 3 {
			engine[names[i]] = []string{"bad();"}
		}
	}
	c := newCheckout(t, "class A {{\n"+source.String()+"}}\n")
	c.Engines = []repair.Engine{engine}
	builds := c.build(t, "echo 'A.java:2: warning: fine'; ! grep -Hn bad A.java", time.Hour)
	outcome, err := pipeline.Run(t.Context(), c.Options, c.calls(names...))
	if err != nil || len(outcome.Suggestions) != 90 || *builds != 2 {
		t.Errorf("%d suggestions after %d builds: %v", len(outcome.Suggestions), *builds, err)
	}
}

func TestWhatIsUnprovedWhenTimeEndsIsSkipped(t *testing.T) {
	c := newCheckout(t, calls)
	c.Engines = []repair.Engine{scripted{"a": {"x();"}}}
	c.build(t, "sleep 600", 50*time.Millisecond)
	if _, err := c.expect(t, c.calls("a"), "a: time-budget"); err != nil {
		t.Error(err)
	}
}

func TestScopeKeepsWhatTheChangeBrought(t *testing.T) {
	c := newCheckout(t, `import java.util.List;
import java.util.Map;
class A {
  void f() {
    int count = 0;
    added();
    old();
    return;
  }
  void g() {
    int count = 1;
    one(); two(
      added);
  }
}
`)
	c.Change = git.Change{
		"A.java": {Added: []int{6, 13}, Removed: []git.Removal{{After: 5, Text: "List<String> l = h(count);"}, {After: 8, Text: "x();"}}},
	}
	c.Engines = []repair.Engine{scripted{"Old": {"x();"}, "Reaches": {"one();"}}}
	elsewhere := c.finding("Elsewhere", "added();")
	elsewhere.Path = "B.java"
	reaching := c.finding("Reaches", "one(); two(\n      added);")
	reaching.EndLine = reaching.StartLine
	_, _ = c.expect(t, []repair.Defect{
		c.finding("UnnecessaryImport", "import java.util.List;"), c.finding("UnusedImports", "import java.util.Map;"),
		c.finding("WholeClass", c.source[45:]), c.finding("UnusedLocalVariable", "count = 0"), c.finding("Added", "added();"),
		c.finding("Old", "old();"), c.finding("UnnecessaryReturn", "return;"), c.finding("UnusedElsewhere", "count = 1"),
		reaching, elsewhere,
	}, "one();", "UnnecessaryImport: no-engine", "UnusedImports: outside-change", "WholeClass: outside-change",
		"UnusedLocalVariable: no-engine", "Added: no-engine", "Old: outside-change", "UnnecessaryReturn: no-engine",
		"UnusedElsewhere: outside-change", "Elsewhere: outside-change")
}

func TestANewUseDoesNotBringAnOldNameIntoTheChange(t *testing.T) {
	c := newCheckout(t, "class A {\n  static final int old = 1;\n  int added = old;\n}\n")
	c.Change = git.Change{"A.java": {Added: []int{3}}}
	c.Engines = []repair.Engine{scripted{"ConstantName": {"OLD = 1;\n  int added = OLD"}}}
	name := c.finding("ConstantName", "old = 1;\n  int added = old")
	name.EndLine = name.StartLine
	_, _ = c.expect(t, []repair.Defect{name}, "ConstantName: outside-change")
}

func TestFindingsInGeneratedCodeAreSkipped(t *testing.T) {
	for opening, want := range map[string]string{
		"// Generated by the protocol buffer compiler.  DO NOT EDIT!\n":        "a: generated",
		"/*\n Licence.\n */\npackage p;\n/* Generated By:JavaCC */\n":          "a: generated",
		"// Code generated by a tool. DO NOT EDIT.\n":                          "a: generated",
		"@javax.annotation.Generated(\"tool\")\n":                              "a: generated",
		"/** Holds a token\n * generated by the lexer. */\n":                   "x();",
		"class B { @GeneratedValue int id; // Auto-generated method stub\n}\n": "x();",
	} {
		c := newCheckout(t, opening+calls)
		c.SlowEngines = []repair.Engine{scripted{"a": {"x();"}}}
		_, _ = c.expect(t, c.calls("a"), want)
	}
}

func TestAFindingWithoutALineIsPlacedAtItsDeclaration(t *testing.T) {
	c := newCheckout(t, "class A {\n  @Deprecated\n  int added;\n  int old;\n  int abandoned;\n"+
		"  void f() {\n    a();\n  }\n  void g() {}\n  void g(int i) {}\n}\n")
	c.Change = git.Change{"A.java": {Added: []int{3, 7}, Removed: []git.Removal{{After: 6, Text: "abandoned++;"}}}}
	var findings []repair.Defect
	for _, member := range []string{"added", "old", "abandoned", "f()", "g()"} {
		findings = append(findings, repair.Defect{Origin: repair.Checker, Rule: "UUF_" + member, Path: "A.java", Symbol: "p.A#" + member})
	}
	outcome, _ := c.expect(t, findings, "UUF_g(): outside-change", "UUF_added: no-engine", "UUF_old: outside-change",
		"UUF_abandoned: no-engine", "UUF_f(): no-engine")
	var places []string
	for _, skip := range outcome.Skipped {
		places = append(places, fmt.Sprint(skip.Defect.StartLine, skip.Defect.Code))
	}
	if want := []string{"0p.A#g()", "3  int added;", "4  int old;", "5  int abandoned;", "6  void f() {"}; !slices.Equal(places, want) {
		t.Errorf("the lines and codes, from which keys are made, are %q", places)
	}
}

// spanning replaces a defect's bytes, and the word "old" in the file that its message names.
type spanning struct{}

func (spanning) Name() string { return "spanning" }

func (spanning) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	defect := request.Defect
	candidate := repair.Candidate{Edits: []repair.Edit{{Start: defect.Start, End: defect.End, Text: defect.Rule + "2();"}}}
	if other, err := request.Files.Read(defect.Message); err == nil {
		at := strings.Index(string(other), "old")
		candidate.Elsewhere = map[string][]repair.Edit{defect.Message: {{Start: at, End: at + len("old"), Text: defect.Rule}}}
	}
	return repair.Answer{Candidates: []repair.Candidate{candidate}}, nil
}

func TestAFixInSeveralFilesIsTakenWholeOrNotAtAll(t *testing.T) {
	c := newCheckout(t, calls)
	others := map[string]string{
		"B.java": "class B { int old; }\n", "C.java": "// @generated\nclass C { int old; }\n", "D.java": "class D { int old; }\n",
	}
	for name, source := range others {
		if err := os.WriteFile(filepath.Join(string(c.Workspace.Root), name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c.Engines = []repair.Engine{spanning{}}
	c.Exclude = func(defect repair.Defect) repair.Reason {
		return map[string]repair.Reason{"D.java": repair.Excluded}[defect.Path]
	}
	findings := c.calls("a", "b", "c", "d")
	for i, name := range []string{"B.java", "B.java", "C.java", "D.java"} {
		findings[i].Message = name
	}
	inB := repair.Defect{Origin: repair.Checker, Rule: "int f", Path: "B.java", Priority: 4, StartLine: 1, Start: 10, End: 18}
	outcome, _ := c.expect(t, append(findings, inB), "a2();", "b: overlap", "c: generated", "d: excluded", "int f: overlap")
	written, err := outcome.WriteFiles()
	if got, _ := outcome.Root.Read("B.java"); err != nil || len(written) != 2 || string(got) != "class B { int a; }\n" {
		t.Errorf("wrote %q, and B.java is %q: %v", written, got, err)
	}
}

func TestCarriedDefectsFollowTheirCode(t *testing.T) {
	c := newCheckout(t, calls)
	c.Engines = []repair.Engine{scripted{"a": {"if (ok) {\n      a();\n    }"}, "b": {""}, "c": {"c(1);"}}}
	outcome, _ := pipeline.Run(t.Context(), c.Options, c.calls("a", "b", "c"))
	if _, err := outcome.WriteFiles(); err != nil {
		t.Fatal(err)
	}
	comment := c.finding("comment", "c();")
	comment.Origin = repair.Reviewer
	carried, lost := pipeline.Carry(append(c.calls("a", "b", "c", "e"), comment), outcome)
	after, _ := outcome.Root.Read("A.java")
	var got []string
	for _, defect := range carried {
		got = append(got, fmt.Sprint(defect.StartLine, " ", string(after[defect.Start:defect.End])))
	}
	if want := []string{"4 a();", "7 c(1);", "9 e();"}; !slices.Equal(got, want) || len(lost) != 2 {
		t.Errorf("carried %q, and lost %v", got, lost)
	}
}
