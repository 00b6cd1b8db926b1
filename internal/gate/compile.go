package gate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/syntax"
)

// The engines whose fixes the check holds to more than others'.
const (
	ruleEngine  = "rule"
	plainEngine = "plain"
)

// Toolchain is how one language is compiled.
type Toolchain struct {
	// Compiler is nil if there is none.
	Compiler compile.Compiler
	// Advice tells a user how to let the check see more.
	Advice string
}

// CompileCheck withholds the fixes that add an error or change what a name means, alone or beside any others.
type CompileCheck struct {
	// Off offers the fixes that depend on something unseen too, though never as safe.
	Off bool
	// IsExcerpt says that only some of the project's files are there. They can refute a fix, but prove none.
	IsExcerpt bool

	languages map[syntax.Language]*language
	// passed holds the trials that the last call left standing.
	passed map[*Trial]bool
}

// NewCompileCheck returns a check for some languages. The fixes in any other pass without its claim.
func NewCompileCheck(toolchains map[syntax.Language]Toolchain) *CompileCheck {
	c := &CompileCheck{languages: map[syntax.Language]*language{}}
	for name, toolchain := range toolchains {
		c.languages[name] = newLanguage(toolchain)
	}
	return c
}

// Check takes all the trials that are to be offered together, and gives the new ones its claim or a refusal.
// An earlier one may have to give way too. It returns the trials that it has changed.
// If a compiler fails, no fix in its language claims anything.
func (c *CompileCheck) Check(ctx context.Context, trials []*Trial) (changed []*Trial, err error) {
	byLanguage := map[syntax.Language][]*Trial{}
	for _, trial := range trials {
		name := syntax.LanguageOf(trial.Defect.Path)
		byLanguage[name] = append(byLanguage[name], trial)
	}
	for _, name := range slices.Sorted(maps.Keys(byLanguage)) {
		l, all := c.languages[name], byLanguage[name]
		if l == nil {
			l = newLanguage(Toolchain{})
		}
		_, fresh := split(all, func(trial *Trial) bool { return c.passed[trial] })
		if len(fresh) > 0 && l.Compiler != nil {
			if failure := l.check(ctx, all, fresh); failure != nil {
				l.Compiler, l.Advice = nil, "the compiler failed"
				err = errors.Join(err, fmt.Errorf("no %s fix claims to compile: %w", name, failure))
			}
		}
		for _, trial := range all {
			if c.conclude(l, trial) {
				changed = append(changed, trial)
			}
		}
	}
	c.passed = setOf(standing(trials))
	return changed, err
}

// conclude gives a trial what it has earned, and reports whether that is news.
func (c *CompileCheck) conclude(l *language, trial *Trial) (changed bool) {
	wasSafe, claimed := trial.Candidate.Safe, slices.Contains(trial.Checks, "compile")
	claims := l.Compiler != nil && !c.IsExcerpt && !l.unresolved[trial]
	if trial.Candidate.Unseen != "" && (!claims || l.isPartial(trial)) {
		if trial.Engine == ruleEngine && !c.Off && trial.Refusal == nil {
			trial.Refusal = l.unchecked(trial.Candidate.Unseen)
		}
		claims, trial.Candidate.Safe = false, false
	}
	trial.Candidate.Safe = trial.Candidate.Safe && !l.rebinding[trial]
	trial.Checks = slices.DeleteFunc(slices.Clone(trial.Checks), func(check string) bool { return check == "compile" })
	if claims {
		trial.Checks = slices.Insert(trial.Checks, slices.Index(trial.Checks, "parse")+1, "compile")
	}
	return trial.Refusal != nil || claims != claimed || trial.Candidate.Safe != wasSafe
}

func standing(trials []*Trial) []*Trial {
	_, kept := split(trials, isRefused)
	return kept
}

func setOf(trials []*Trial) map[*Trial]bool {
	set := make(map[*Trial]bool, len(trials))
	for _, trial := range trials {
		set[trial] = true
	}
	return set
}
