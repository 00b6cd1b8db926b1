package gate_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/gate"
	"reviewfix/internal/gate/compile"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// program stands in for a compiler. Fix number n edits the nth statement of one file.
type program struct {
	file   *workspace.File
	trials []*gate.Trial
	// flaws are the ways in which sets of fixes are wrong.
	flaws   []flaw
	verdict func(*compile.Verdict)
	failure error
	rounds  int
}

// flaw is an error that appears with all of some fixes, unless another is there too.
type flaw struct {
	with   []int
	unless int
}

const nothing = -1

func newProgram(fixes int) *program {
	p := &program{file: workspace.Alone("a.py", []byte(strings.Repeat("a = 1\n\n\n\n\n\n", fixes)))}
	for n := range fixes {
		at := p.place(n)
		p.trials = append(p.trials, &gate.Trial{File: p.file, Fix: repair.Fix{
			ID: n + 1, Engine: "rule", Checks: []string{"parse"},
			Defect:    repair.Defect{Origin: repair.Checker, Path: at.Path, Start: at.Start, Priority: 3},
			Candidate: repair.Candidate{Safe: true, Edits: []repair.Edit{{Start: at.Start, End: at.End, Text: "b"}}},
		}})
	}
	return p
}

func (p *program) place(n int) workspace.Place {
	start := p.file.Lines.Start(6*n + 1)
	return workspace.Place{Path: p.file.Path, Start: start, End: start + 1}
}

func (f flaw) strikes(applied []int) bool {
	return !slices.Contains(applied, f.unless) && !slices.ContainsFunc(f.with, func(n int) bool { return !slices.Contains(applied, n) })
}

func (p *program) Try(_ context.Context, overlay workspace.Overlay) (verdict compile.Verdict, err error) {
	p.rounds++
	var applied []int
	for _, edit := range overlay[p.file.Path] {
		applied = append(applied, p.file.Lines.At(edit.Start)/6)
	}
	for _, f := range p.flaws {
		if f.strikes(applied) {
			verdict.Errors = append(verdict.Errors, compile.Problem{Place: p.place(f.with[0]), Message: "broken"})
		}
		for _, other := range append(slices.Clone(f.with[1:]), f.unless) {
			if slices.Contains(applied, other) && slices.Contains(applied, f.with[0]) {
				verdict.Depends = append(verdict.Depends, compile.Dependency{Reader: p.place(f.with[0]), Writer: p.place(other)})
			}
		}
	}
	if p.verdict != nil {
		p.verdict(&verdict)
	}
	return verdict, p.failure
}

func (*program) Close() {}

func (p *program) check() *gate.CompileCheck {
	return gate.NewCompileCheck(map[syntax.Language]gate.Toolchain{syntax.Python: {Compiler: p, Advice: "advice"}})
}

func outcome(trial *gate.Trial) string {
	if trial.Refusal != nil {
		return string(trial.Refusal.Reason)
	}
	return fmt.Sprint(trial.Checks, " safe=", trial.Candidate.Safe)
}

func TestWhatPassesIsRightAloneAndTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newProgram(12)
		numbers := rapid.SliceOfNDistinct(rapid.IntRange(0, len(p.trials)-1), 2, 2, rapid.ID)
		involved := map[int]bool{}
		for range rapid.IntRange(0, 4).Draw(t, "flaws") {
			n := numbers.Draw(t, "fixes")
			f := rapid.SampledFrom([]flaw{{n[:1], nothing}, {n[:1], n[1]}, {n, nothing}}).Draw(t, "flaw")
			p.flaws, involved[n[0]], involved[n[len(f.with)-1]] = append(p.flaws, f), true, true
		}
		if _, err := p.check().Check(t.Context(), p.trials); err != nil {
			t.Fatal(err)
		}
		var passed []int
		for n, trial := range p.trials {
			if trial.Refusal == nil {
				passed = append(passed, n)
			} else if !involved[n] {
				t.Errorf("fix %d has no flaw, and was refused", n)
			}
		}
		for _, f := range p.flaws {
			if (flaw{f.with, nothing}).strikes(passed) {
				t.Errorf("%v passed, and some of them have the flaw %v", passed, f)
			}
		}
	})
}

func TestPairThatOnlyAThirdMends(t *testing.T) {
	p := newProgram(3)
	p.flaws = []flaw{{[]int{0, 1}, 2}, {[]int{1, 0}, 2}}
	p.trials[1].Defect.Origin, p.trials[1].Defect.Priority = repair.Reviewer, 0
	_, err := p.check().Check(t.Context(), p.trials)
	if err != nil || outcome(p.trials[0]) != "conflict" || p.trials[1].Refusal != nil || p.trials[2].Refusal != nil {
		t.Errorf("the outcomes are %s, %s and %s (%v)", outcome(p.trials[0]), outcome(p.trials[1]), outcome(p.trials[2]), err)
	}
}

func TestTheWinnerOfAConflictKeepsItsClaim(t *testing.T) {
	p := newProgram(2)
	p.flaws = []flaw{{[]int{1, 0}, nothing}}
	p.verdict = func(verdict *compile.Verdict) {
		if len(verdict.Errors) > 0 { // The first has removed what the second names.
			verdict.Errors[0].Name, verdict.Errors[0].Causes = "b", []workspace.Place{p.place(0)}
			verdict.Unresolved = []compile.Problem{{Place: p.place(0), Name: "b"}}
		}
	}
	_, err := p.check().Check(t.Context(), p.trials)
	if err != nil || outcome(p.trials[0]) != "[parse compile] safe=true" || outcome(p.trials[1]) != "conflict" {
		t.Errorf("the outcomes are %s and %s (%v)", outcome(p.trials[0]), outcome(p.trials[1]), err)
	}
}

func TestLaterRequestOustsAFinding(t *testing.T) {
	p := newProgram(2)
	p.flaws = []flaw{{[]int{1, 0}, nothing}}
	p.trials[1].Defect.Origin, p.trials[1].Defect.Priority = repair.Reviewer, 0
	check := p.check()
	_, first := check.Check(t.Context(), p.trials[:1])
	changed, second := check.Check(t.Context(), p.trials)
	if first != nil || second != nil || len(changed) != 2 || outcome(p.trials[0]) != "conflict" || p.trials[1].Refusal != nil {
		t.Errorf("the outcomes are %s and %s", outcome(p.trials[0]), outcome(p.trials[1]))
	}
}

func TestRoundsDoNotGrowWithTheFixes(t *testing.T) {
	rounds := func(fixes int) int {
		p := newProgram(fixes)
		for n := 0; n < fixes; n += 10 {
			p.flaws = append(p.flaws, flaw{[]int{n}, nothing}, flaw{[]int{n + 1}, n + 2}, flaw{[]int{n + 3, n + 4}, nothing})
		}
		if _, err := p.check().Check(t.Context(), p.trials); err != nil {
			t.Fatal(err)
		}
		return p.rounds
	}
	if few, many := rounds(20), rounds(200); many > few {
		t.Errorf("%d rounds for 200 fixes, and %d for 20", many, few)
	}
}

func TestClaims(t *testing.T) {
	at := newProgram(1).place(0)
	problem := []compile.Problem{{Place: at, Name: "f", Message: "why"}}
	const compiled, parsed, doubted = "[parse compile] safe=true", "[parse] safe=true", "[parse] safe=false"
	for _, c := range []struct {
		about, engine, unseen, rebinds string
		verdict                        compile.Verdict
		off, absent, crashes, excerpt  bool
		want                           string
	}{
		{about: "all is seen", want: compiled},
		{about: "a name is unresolved", verdict: compile.Verdict{Unresolved: problem}, want: parsed},
		{about: "no compiler", absent: true, want: parsed},
		{about: "only some files", excerpt: true, want: parsed},
		{about: "a crash", crashes: true, want: parsed},
		{about: "the compiler sees what the rule did not", unseen: "x", want: compiled},
		{about: "neither sees it", unseen: "x", verdict: compile.Verdict{Partial: []string{at.Path}}, want: "unchecked"},
		{about: "nor without a compiler", unseen: "x", absent: true, want: "unchecked"},
		{about: "nor after a crash", unseen: "x", crashes: true, want: "unchecked"},
		{about: "--no-compile offers it", unseen: "x", absent: true, off: true, want: doubted},
		{about: "a request goes out", engine: "plain", unseen: "x", absent: true, want: doubted},
		{about: "a rule's error may be a library's", verdict: compile.Verdict{Unseen: problem}, want: "unchecked"},
		{about: "a model's too", engine: "model", verdict: compile.Verdict{Unseen: problem}, want: parsed},
		{about: "what is seen refutes a request", engine: "plain", want: "compile-failed",
			verdict: compile.Verdict{Errors: problem, Unresolved: problem}},
		{about: "a rule rebinds", verdict: compile.Verdict{Rebound: problem}, want: "changes-meaning"},
		{about: "and says so", rebinds: "f", verdict: compile.Verdict{Rebound: problem}, want: compiled},
		{about: "but of another name", rebinds: "g", verdict: compile.Verdict{Rebound: problem}, want: "changes-meaning"},
		{about: "a model may on its lines", engine: "model", verdict: compile.Verdict{Rebound: problem},
			want: "[parse compile] safe=false"},
		{about: "and nowhere else", engine: "model", want: "changes-meaning",
			verdict: compile.Verdict{Rebound: []compile.Problem{{Place: workspace.Place{Path: at.Path, Start: 8, End: 8}}}}},
	} {
		p := newProgram(1)
		trial, check := p.trials[0], p.check()
		trial.Engine, trial.Candidate.Unseen, trial.Candidate.Rebinds = cmp.Or(c.engine, "rule"), c.unseen, strings.Fields(c.rebinds)
		p.verdict = func(verdict *compile.Verdict) { *verdict = c.verdict }
		if c.absent {
			check = gate.NewCompileCheck(nil)
		}
		if check.Off, check.IsExcerpt = c.off, c.excerpt; c.crashes {
			p.failure = errors.New("crashed")
		}
		if _, err := check.Check(t.Context(), p.trials); outcome(trial) != c.want || (err != nil) != c.crashes {
			t.Errorf("%s: %s (%v), want %s", c.about, outcome(trial), err, c.want)
		}
	}
}
