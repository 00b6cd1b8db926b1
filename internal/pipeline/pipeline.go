// Package pipeline takes defects through scope, engines and gate. It owns the only loop.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"reviewfix/internal/compose"
	"reviewfix/internal/gate"
	"reviewfix/internal/git"
	"reviewfix/internal/layout"
	"reviewfix/internal/ownfix"
	"reviewfix/internal/result"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Options says which defects to repair, and with what.
type Options struct {
	Workspace *workspace.Workspace
	// Change confines the findings to those that it brought. Nil keeps them all.
	Change git.Change
	// Exclude gives the reason for which a defect is to be left alone, or nothing. It is called concurrently.
	Exclude func(repair.Defect) repair.Reason
	// Engines are asked in order, after the analyzer's own fix, a file at a time on each core.
	Engines []repair.Engine
	// SlowEngines are asked next, the most valuable defects first, about Concurrency defects at once.
	SlowEngines []repair.Engine
	Concurrency int
	// Compile, if set, checks the chosen candidates before the gate gets them.
	Compile *gate.CompileCheck
	// Gate builds and analyzes, if it has anything to do.
	Gate *gate.Gate
	// Alternatives asks for those of each repair.Suggestion.
	Alternatives bool
	// Progress is told of each finished step of a stage. It is called concurrently.
	Progress func(stage string, steps int)
}

type run struct {
	Options
	// hasWholeFiles tells that a workspace in memory holds no fragments.
	hasWholeFiles bool
	engines       []repair.Engine
	quick         int // How many of engines are not slow.

	mutex    sync.Mutex
	failures map[string]error // The first of each engine.
}

// Run gives each defect a suggestion or a reason. If an engine or the gate fails, it returns
// all that the rest could do, and the error.
func Run(ctx context.Context, options Options, defects []repair.Defect) (result.Result, error) {
	r := &run{Options: options, quick: 1 + len(options.Engines), failures: map[string]error{}}
	r.engines = slices.Concat([]repair.Engine{&ownfix.Engine{}}, options.Engines, options.SlowEngines)
	files := byFile(defects)

	var gateErr error
	for r.propose(ctx, files); ctx.Err() == nil; r.propose(ctx, files) {
		refused, err := r.compile(ctx, files)
		if gateErr = errors.Join(gateErr, err); refused {
			continue
		}
		var trials []*gate.Trial
		for _, file := range files {
			trials = append(trials, file.unproved()...)
		}
		if len(trials) == 0 {
			r.propose(ctx, files) // The suggestions take up what their fixes may claim.
			break
		}
		gateErr = errors.Join(gateErr, r.Gate.Prove(ctx, trials))
		for _, file := range files {
			file.takeVerdicts(r.Gate.Ended())
		}
	}
	if ctx.Err() != nil {
		return result.Result{}, ctx.Err()
	}

	outcome := result.Result{Root: r.Workspace.Root, Sources: map[string][]byte{}}
	for _, file := range files {
		file.report(&outcome)
	}
	if r.Alternatives {
		compose.AddAlternatives(r.Workspace, outcome.Suggestions)
	}
	outcome.Suggestions = layout.Wrapped(r.Workspace, outcome.Suggestions)
	if r.Gate != nil {
		outcome.Suggestions = r.Gate.Format(ctx, r.Workspace, outcome.Suggestions)
	}
	slices.SortStableFunc(outcome.Suggestions, func(a, b repair.Suggestion) int {
		return cmp.Or(cmp.Compare(a.Hunks[0].Path, b.Hunks[0].Path), a.Hunks[0].StartLine-b.Hunks[0].StartLine)
	})
	errs := []error{gateErr}
	for _, engine := range slices.Sorted(maps.Keys(r.failures)) {
		errs = append(errs, r.failure(engine))
	}
	return outcome, errors.Join(errs...)
}

// propose finds a screened candidate for each defect that lacks one, and chooses those that go together.
func (r *run) propose(ctx context.Context, all []*file) {
	files := slices.DeleteFunc(slices.Clone(all), func(f *file) bool { return f.settled })
	isFirstRound := !slices.ContainsFunc(all, func(f *file) bool { return f.opened })
	each(ctx, r, "files", files, runtime.GOMAXPROCS(0), func(f *file) {
		r.open(f)
		for _, a := range f.attempts {
			r.advance(ctx, a, r.quick)
		}
		// Choosing now saves parsing the file again.
		if isFirstRound && len(f.reaches) == 0 && !slices.ContainsFunc(f.attempts, r.waits) {
			cluster{f}.choose(r.Workspace)
		}
		f.tree = nil
	})

	var waiting []*attempt
	for _, f := range files {
		waiting = append(waiting, slices.DeleteFunc(slices.Clone(f.attempts), func(a *attempt) bool { return !r.waits(a) })...)
	}
	slices.SortStableFunc(waiting, byValue)
	each(ctx, r, "asking the model", waiting, max(r.Concurrency, 1), func(a *attempt) { r.advance(ctx, a, len(r.engines)) })

	each(ctx, r, "files", clusters(all), runtime.GOMAXPROCS(0), func(c cluster) {
		if isFirstRound {
			c.forgetChoices() // They were made before the fixes that reach in from other files were known.
		}
		c.choose(r.Workspace)
	})
}

// byValue puts reviewers' comments, which have priority 0, before findings.
func byValue(a, b *attempt) int { return cmp.Compare(a.defect.Priority, b.defect.Priority) }

func each[T any](ctx context.Context, r *run, stage string, items []T, limit int, work func(T)) {
	var group errgroup.Group
	group.SetLimit(limit)
	for _, item := range items {
		group.Go(func() error {
			if ctx.Err() == nil {
				work(item)
				r.Progress(stage, len(items))
			}
			return nil
		})
	}
	_ = group.Wait()
}

func (r *run) noteFailure(engine string, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.failures[engine] == nil {
		r.failures[engine] = err
	}
}

func (r *run) failure(engine string) error {
	return fmt.Errorf("the %s engine failed: %w", engine, r.failures[engine])
}
