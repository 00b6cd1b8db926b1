package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"reviewfix/internal/gate"
	"reviewfix/repair"
)

// modelRetries is how often a model hears why its fix was refused, as long as each is a new one. Other engines hear it once.
const modelRetries = 3

// attempt is one defect's way through the engines.
type attempt struct {
	file   *file
	defect repair.Defect
	// onlyIfFixTouches marks a finding outside the change. It is kept if its fix rewrites a changed line.
	onlyIfFixTouches bool

	asked   int // How many engines have had their turn.
	retries int // How many the engine in turn has left.
	heard   int // How many of the refused candidates it has been told of, or are not its own.
	queue   []repair.Candidate
	// offered is the latest candidate, as its engine gave it.
	offered *repair.Candidate
	refused []repair.Candidate

	// trial holds the candidate in hand.
	trial          *gate.Trial
	chosen, proved bool
	// skip is why there is none. Once closed, no engine is asked again.
	skip   repair.Refusal
	closed bool
}

func (a *attempt) close(reason repair.Reason, detail string) {
	a.trial, a.skip, a.closed = nil, repair.Refusal{Reason: reason, Detail: detail}, true
}

func (a *attempt) refuse(refusal repair.Refusal) {
	a.trial, a.skip, a.refused = nil, refusal, append(a.refused, *a.offered)
}

// waits reports whether a slow engine may yet have something for the defect.
func (r *run) waits(a *attempt) bool { return a.trial == nil && !a.closed && len(r.SlowEngines) > 0 }

// advance goes on until a candidate passes the screen: the next one, then a retry, then the next of the first engines.
func (r *run) advance(ctx context.Context, a *attempt, engines int) {
	for a.trial == nil && !a.closed && a.asked <= engines {
		request := a.file.Request(a.defect)
		switch {
		case len(a.queue) > 0:
			r.screen(a)
		case len(a.refused) > a.heard && a.retries > 0:
			request.Previous, request.Failure = &a.refused[len(a.refused)-1], cmp.Or(a.skip.Detail, string(a.skip.Reason))
			a.heard, a.retries = len(a.refused), a.retries-1
			r.ask(ctx, a, request)
		case a.asked < engines:
			a.asked, a.heard, a.retries = a.asked+1, len(a.refused), 1
			if a.asked > len(r.engines)-len(r.SlowEngines) {
				a.retries = modelRetries
			}
			r.ask(ctx, a, request)
		case a.onlyIfFixTouches:
			a.close(repair.OutsideChange, "")
		default:
			a.closed = engines == len(r.engines)
			return
		}
	}
}

func (r *run) ask(ctx context.Context, a *attempt, request repair.Request) {
	engine := r.engines[a.asked-1]
	answer, err := propose(ctx, engine, request)
	if err != nil {
		r.noteFailure(engine.Name(), err)
		answer = repair.Decline(repair.EngineFailed, err.Error())
	}
	a.queue = answer.Candidates
	switch refusal := answer.Refusal(); {
	case len(a.queue) > 0 || refusal.Reason == "" || len(a.refused) > 0 || a.onlyIfFixTouches:
		// What the gate said of a real candidate tells the user more than a later engine's no.
	case refusal.Reason == repair.Stale:
		a.close(refusal.Reason, refusal.Detail) // The code is not what was reported, so a model would only guess.
	default:
		a.skip = refusal
	}
}

// propose keeps one engine's fault on one defect from costing the run's other suggestions.
func propose(ctx context.Context, engine repair.Engine, request repair.Request) (answer repair.Answer, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a bug at %s:%d (%s): %v", request.Defect.Path, request.Defect.StartLine, request.Defect.Rule, fault)
		}
	}()
	return engine.Propose(ctx, request)
}

func (r *run) screen(a *attempt) {
	candidate := a.queue[0]
	a.queue, a.offered = a.queue[1:], &a.queue[0]
	if slices.ContainsFunc(a.refused, func(old repair.Candidate) bool { return sameEdits(old, candidate) }) {
		return
	}
	// Only a built-in rule or a user's own engine can vouch for a fix, and none for what a comment asks.
	candidate.Safe = candidate.Safe && a.defect.Origin == repair.Checker
	fix := repair.Fix{ID: r.Workspace.NewID(), Defect: a.defect, Candidate: candidate, Engine: r.engines[a.asked-1].Name()}
	fix, refusal := r.admit(fix)
	switch {
	case refusal != nil:
		a.refuse(*refusal)
	case a.onlyIfFixTouches && !rewritesAddedLine(r.Change[a.defect.Path], a.file, candidate):
		a.close(repair.OutsideChange, "")
	default:
		a.onlyIfFixTouches, a.proved = false, r.Gate == nil
		a.trial = &gate.Trial{Fix: fix, File: a.file.File}
		a.file.mutex.Lock() // A model works on several defects of a file at once.
		defer a.file.mutex.Unlock()
		a.file.reaches = slices.AppendSeq(a.file.reaches, maps.Keys(candidate.Elsewhere))
	}
}

func sameEdits(a, b repair.Candidate) bool {
	return slices.Equal(a.Edits, b.Edits) && maps.EqualFunc(a.Elsewhere, b.Elsewhere, slices.Equal)
}
