package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"reviewfix/internal/dataset"
	"reviewfix/internal/gate"
	"reviewfix/internal/prompt"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Run says how the records that have no candidates get them.
type Run struct {
	// Engines are asked in order. The first with a candidate that passes the gate's screen answers.
	Engines  []repair.Engine
	FixRange dataset.FixRange
	// Concurrency is how many records are worked on at once.
	Concurrency int
	// Answers, if set, spares the records that it holds, and takes the others.
	Answers *Answers
	// Progress is told of each finished record, one call at a time.
	Progress func()
}

// promptedEngine is an engine that can be told the fix range, and tells what its answer cost.
type promptedEngine interface {
	Ask(context.Context, repair.Request, *prompt.Range) (prompt.Reply, error)
}

// Outcomes returns those of the records in order. It leaves out each record on which an engine failed, and returns the first failure.
func (r Run) Outcomes(ctx context.Context, records []dataset.Record) ([]Outcome, error) {
	var (
		group    errgroup.Group
		mutex    sync.Mutex
		outcomes = make([]Outcome, len(records))
	)
	group.SetLimit(max(r.Concurrency, 1))
	for i, record := range records {
		group.Go(func() error {
			outcome, saved := r.Answers.find(record)
			err := ctx.Err()
			if err == nil && !saved {
				outcome, err = r.outcome(ctx, record)
			}
			mutex.Lock()
			defer mutex.Unlock()
			if err == nil && !saved {
				err = r.Answers.save(outcome)
			}
			if err == nil {
				outcomes[i] = outcome
				r.Progress()
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(outcomes, func(outcome Outcome) bool { return outcome.Origin == "" }), err
}

func (r Run) outcome(ctx context.Context, record dataset.Record) (Outcome, error) {
	outcome := Outcome{Record: record}
	if record.Candidates != nil {
		return outcome, nil
	}
	outcome.Candidates = []string{}
	started, problem := time.Now(), record.Problem()
	for _, engine := range r.Engines {
		refused, err := r.ask(ctx, engine, problem, &outcome)
		if err == nil && len(outcome.Candidates) == 0 && refused != nil {
			// As in use, an engine hears once why its answer was refused.
			retry := problem
			retry.Request.Previous, retry.Request.Failure = &refused.candidate, cmp.Or(refused.Detail, string(refused.Reason))
			_, err = r.ask(ctx, engine, retry, &outcome)
		}
		if err != nil {
			return Outcome{}, fmt.Errorf("the %s engine failed on record %s: %w", engine.Name(), record.ID, err)
		}
		if len(outcome.Candidates) > 0 {
			outcome.Engine, outcome.Reason = engine.Name(), ""
			break
		}
	}
	outcome.Seconds = rounded(time.Since(started).Seconds())
	return outcome, nil
}

type refusal struct {
	repair.Refusal
	candidate repair.Candidate
}

// ask adds an engine's answer to the outcome, and returns the last candidate that the screen refused.
func (r Run) ask(ctx context.Context, engine repair.Engine, problem dataset.Problem, outcome *Outcome) (refused *refusal, err error) {
	var reply prompt.Reply
	request := problem.Request
	if prompted, isPrompted := engine.(promptedEngine); isPrompted {
		reply, err = prompted.Ask(ctx, request, problem.Range(r.FixRange))
	} else {
		reply.Answer, err = engine.Propose(ctx, request)
	}
	// A record that was never put to the model says nothing about it.
	if detail, unasked := strings.CutPrefix(reply.Reason, "call-limit: "); unasked {
		err = errors.New(detail)
	}
	outcome.Tokens = Tokens{outcome.Tokens.Prompt + reply.PromptTokens, outcome.Tokens.Answer + reply.AnswerTokens}
	outcome.Reason = cmp.Or(reply.Reason, outcome.Reason)
	if len(reply.Texts) > 0 {
		outcome.Raw = reply.Texts[0]
	}
	w := workspace.FileOf(request).Workspace
	for _, candidate := range reply.Candidates {
		if _, why := gate.Screen(w, repair.Fix{Defect: request.Defect, Candidate: candidate}); why != nil {
			refused, outcome.Reason = &refusal{*why, candidate}, why.Error()
		} else if code, err := problem.Answer(candidate); err != nil {
			outcome.Reason = "invalid-edit: " + err.Error()
		} else {
			outcome.Candidates = append(outcome.Candidates, code)
		}
	}
	return refused, err
}
