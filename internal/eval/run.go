package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"reviewfix/internal/dataset"
	"reviewfix/internal/fixrange"
	"reviewfix/internal/pipeline"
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
	Ask(context.Context, repair.Request, *fixrange.Range) (prompt.Reply, error)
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
	started, problem := time.Now(), record.Problem()
	engines := slices.Clone(r.Engines)
	for i, engine := range engines {
		if prompted, isPrompted := engine.(promptedEngine); isPrompted {
			engines[i] = metered{engine, &outcome, func(ctx context.Context, request repair.Request) (prompt.Reply, error) {
				return prompted.Ask(ctx, request, problem.Range(r.FixRange))
			}}
		}
	}
	fixes, refusal, err := pipeline.Candidates(ctx, engines, workspace.FileOf(problem.Request), problem.Request.Defect, record.WholeFile)
	if err != nil {
		return Outcome{}, fmt.Errorf("record %s: %w", record.ID, err)
	}
	var answers [][]string
	for _, fix := range fixes {
		if texts, err := problem.Answers(fix.Candidate); err != nil {
			refusal = *repair.InvalidEdit.Because(err.Error())
		} else {
			outcome.Engine, answers = fix.Engine, append(answers, texts)
		}
	}
	if outcome.Record = outcome.WithAnswers(answers); len(answers) == 0 {
		outcome.Reason = refusal.Error()
	}
	outcome.Seconds = rounded(time.Since(started).Seconds())
	return outcome, nil
}

// metered is a prompted engine that notes in an outcome what it answered, and at what cost.
type metered struct {
	repair.Engine
	outcome *Outcome
	ask     func(context.Context, repair.Request) (prompt.Reply, error)
}

func (m metered) Propose(ctx context.Context, request repair.Request) (repair.Answer, error) {
	reply, err := m.ask(ctx, request)
	// A record that was never put to the model says nothing about it.
	if refusal := reply.Refusal(); refusal.Reason == repair.CallLimit {
		err = errors.New(refusal.Detail)
	}
	m.outcome.Tokens = Tokens{m.outcome.Tokens.Prompt + reply.PromptTokens, m.outcome.Tokens.Answer + reply.AnswerTokens}
	if len(reply.Texts) > 0 {
		m.outcome.Raw, m.outcome.Confidence = reply.Texts[0], reply.Confidence
	}
	return reply.Answer, err
}
