package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"reviewfix/repair"
)

// Options says what the gate proves, and where.
type Options struct {
	Root string
	// Build is a shell command that must still pass, or empty.
	Build string
	// PassEnv names variables that builds and checkers get although they look like secrets.
	PassEnv []string
	// Files are the changed files, to which a checker may confine itself. Nil means all.
	Files []string
	// Budget is the time for all calls of Prove together.
	Budget time.Duration
	// Status is told what the gate is doing.
	Status func(string)
}

// Gate builds and analyzes fixes in a scratch copy, which it makes when first needed and removes in Close.
type Gate struct {
	Options
	scratch *scratch
	// hasBuilt is set once the unchanged code, or a variant of it, is known to build.
	hasBuilt bool
	// proved have passed every check together.
	proved []*Trial
	// ended is why nothing more can be proved.
	ended *repair.Refusal

	// What Check found in the unchanged code.
	tools, unanalyzed []string
	covered           []area
	findings          map[kind][]repair.Defect
}

var errBaseline = errors.New("the unchanged code does not build")

// New returns a gate that has done nothing yet.
func New(options Options) *Gate { return &Gate{Options: options, findings: map[kind][]repair.Defect{}} }

// Close removes the scratch copy.
func (g *Gate) Close() {
	if g.scratch != nil {
		g.scratch.remove()
	}
}

// Ended reports whether the gate can prove no more, so that asking for other candidates is of no use.
func (g *Gate) Ended() bool { return g.ended != nil }

// Prove tries trials together with those that it has proved before, and gives each its checks or a refusal.
// The trials must be compatible. Running out of time is no error.
func (g *Gate) Prove(ctx context.Context, trials []*Trial) error {
	var checks []check
	if g.Build != "" {
		checks = append(checks, g.build)
	}
	if len(g.tools) > 0 {
		checks = append(checks, g.analyze)
	}
	started := time.Now()
	timed, cancel := context.WithTimeout(ctx, g.Budget)
	defer cancel()
	passed, err := g.siftAll(timed, checks, trials)
	g.Budget -= time.Since(started)

	switch {
	case errors.Is(err, errBaseline):
		g.ended = repair.BaselineBroken.Because(errBaseline.Error())
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		g.ended, err = repair.TimeBudget.Because("the gate's time ran out before this fix was proved; raise --gate-timeout"), nil
	case err != nil:
		g.ended = repair.GateFailed.Because(err.Error())
	}
	g.proved = append(g.proved, passed...)
	isProved := map[*Trial]bool{}
	for _, trial := range passed {
		isProved[trial] = true
		if g.Build != "" {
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
	if files, err = edit(trials); err != nil {
		return nil, err
	}
	return files, g.scratch.show(files)
}
