package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"reviewfix/internal/layout"
	"reviewfix/repair"
)

// Options says what the gate proves, and where.
type Options struct {
	Root string
	// Build is a shell command that must still pass, or empty.
	Build string
	// Formatter is a shell command that formats {files} in place. If it is empty, the build's own formatter is looked for.
	Formatter string
	// Posts tells that a suggestion's alternatives may be needed.
	Posts bool
	// Classpath asks the checkers' first start of Maven to write the class path too, for Outputs.
	Classpath bool
	// PassEnv names variables that builds and checkers get although they look like secrets.
	PassEnv []string
	// Files are the changed files, to which a checker may confine itself. Nil means all.
	Files []string
	// Timeout is the time for each run on the unchanged code, and then for all calls of Prove together.
	Timeout time.Duration
	// Status is told what the gate is doing, and Warn what the user should act on.
	Status, Warn func(string)
}

// Gate builds and analyzes fixes in a scratch copy, which it makes when first needed and removes in Close.
type Gate struct {
	Options
	scratch *scratch
	builds  builds
	formats formats
	spent   time.Duration
	// proved have passed every check together.
	proved []*Trial
	// ended is why nothing more can be proved.
	ended *repair.Refusal

	// What Check found in the unchanged code.
	asked, tools, unanalyzed []string
	covered                  []area
	findings                 map[kind][]repair.Defect
}

// New returns a gate that has done nothing yet.
func New(options Options) *Gate {
	return &Gate{Options: options, formats: formats{unchanged: layout.Texts{}}, findings: map[kind][]repair.Defect{}}
}

// Close removes the scratch copy.
func (g *Gate) Close() {
	if g.scratch != nil {
		g.scratch.home.Remove()
	}
}

// Ended reports whether the gate can prove no more, so that asking for other candidates is of no use.
func (g *Gate) Ended() bool { return g.ended != nil }

// Prove tries trials together with those that it has proved before, and gives each its checks or a refusal.
// The trials must be compatible. Running out of time is no error.
func (g *Gate) Prove(ctx context.Context, trials []*Trial) error {
	g.proved = standing(g.proved) // A reviewer's fix can oust one.
	started := time.Now()
	timed, cancel := context.WithTimeout(ctx, g.Timeout-g.spent)
	defer cancel()
	passed, err := g.pass(timed, trials)
	g.spent += time.Since(started)

	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		g.ended, err = repair.TimeBudget.Because("the gate's time ran out before this fix was proved; raise --gate-timeout"), nil
	case err != nil:
		g.ended = repair.GateFailed.Because(err.Error())
	}
	g.proved = append(g.proved, passed...)
	isProved := map[*Trial]bool{}
	for _, trial := range passed {
		isProved[trial] = true
		if g.hasBuilt(trial) {
			trial.Checks = append(trial.Checks, "build")
		}
		if g.analyzes(trial.Defect) {
			trial.Checks = append(trial.Checks, "analyze")
		}
	}
	for _, trial := range trials {
		if !isProved[trial] && trial.Refusal == nil {
			trial.Refusal = g.ended
		}
	}
	return err
}

// pass returns the trials that pass all checks.
func (g *Gate) pass(ctx context.Context, trials []*Trial) ([]*Trial, error) {
	trials, err := g.siftAll(ctx, []check{g.format}, trials)
	if err != nil {
		return nil, err
	}
	passed, err := g.siftAll(ctx, g.checks(), trials)
	if errors.Is(err, errBaseline) {
		return g.siftAll(ctx, g.checks(), trials)
	}
	return passed, err
}

// Verdict tells the user of a formatter or a build that was of no use, once all is proved.
// It is an error if that cost them what they asked for.
func (g *Gate) Verdict() error { return errors.Join(g.formatVerdict(), g.buildVerdict()) }

func (g *Gate) checks() (checks []check) {
	if g.builds.broken != nil {
		checks = append(checks, compiled)
	} else if g.Build != "" {
		checks = append(checks, g.build)
	}
	if len(g.tools) > 0 {
		checks = append(checks, g.analyze)
	}
	return checks
}

// siftAll goes round the checks until one and the same set of trials has passed them all.
func (g *Gate) siftAll(ctx context.Context, checks []check, trials []*Trial) ([]*Trial, error) {
	for i, passedInARow := 0, 0; passedInARow < len(checks); i, passedInARow = i+1, passedInARow+1 {
		s := sieve{checks[i%len(checks)], slices.Clone(g.proved)}
		err := s.sift(ctx, trials)
		passed := s.passed[len(g.proved):]
		if err != nil && len(checks) > 1 {
			return nil, err
		}
		if err != nil {
			return passed, err
		}
		if len(passed) < len(trials) {
			trials, passedInARow = passed, 0
		}
	}
	return trials, nil
}

// apply puts the trials' edits, and no others, into the scratch copy.
func (g *Gate) apply(ctx context.Context, trials []*Trial) (files map[string]*editedFile, err error) {
	if g.scratch == nil {
		g.Status("copying the checkout")
		if g.scratch, err = newScratch(ctx, g.Root); err != nil {
			return nil, err
		}
	}
	suggestions, err := g.laidOut(ctx, trials)
	if err != nil {
		return nil, err
	}
	if files, err = edit(trials, suggestions); err != nil {
		return nil, err
	}
	return files, g.scratch.show(files)
}
