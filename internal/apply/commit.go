package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"reviewfix/internal/review"
)

const (
	// mostAttempts is how often a commit is prepared anew because a push came first.
	mostAttempts = 3
	// settleTime lets a host's pull request catch up with its branch.
	settleTime = time.Second
)

// Options say how the commands are carried out.
type Options struct {
	review.Settings
	// HasOwnJob tells that another job is set up for the commands. They are left to it if this one's token may not commit.
	HasOwnJob bool
	// DryRun writes nothing.
	DryRun     bool
	Log, Warnf func(format string, args ...any)
}

// Committed is what Commands did. Its ID is empty if it made no commit.
type Committed struct {
	ID    string
	Fixes int
}

// Commands carries out every `/reviewfix apply` that waits, in one commit, and answers each.
// If it fails before it commits, the commands go on waiting.
func Commands(ctx context.Context, pull *review.Pull, options Options) (Committed, error) {
	if _, commits := pull.Host.(review.Committer); !commits || pull.Closed {
		return Committed{}, nil
	}
	for attempt := 1; ; attempt++ {
		w, err := prepare(ctx, pull, options.Settings)
		if err != nil || len(w.orders) == 0 {
			return Committed{}, notCommitted(err)
		}
		if options.DryRun {
			for _, order := range w.orders {
				options.Log("would answer the `/reviewfix apply` of %s:\n%s", order.Author.Name, w.words(order, "a new commit", ""))
			}
			return Committed{}, nil
		}
		id, err := w.commit(ctx)
		switch refusal, isRefused := errors.AsType[*review.RefusedError](err); {
		case errors.Is(err, review.ErrHeadMoved) && attempt < mostAttempts:
			time.Sleep(settleTime)
			if pull, err = pull.Reopen(ctx); err != nil || pull.Closed {
				return Committed{}, notCommitted(err)
			}
			continue
		case errors.Is(err, review.ErrHeadMoved):
			w.refuse("the branch keeps moving")
		case errors.Is(err, review.ErrDenied) && options.HasOwnJob:
			options.Log("`/reviewfix apply` is left to its own job")
			return Committed{}, nil
		case errors.Is(err, review.ErrDenied):
			options.Warnf("`/reviewfix apply` cannot commit: %v", err)
			w.refuse("this job's token may not push")
		case isRefused:
			w.refuse(pull.Host.Traits().Name + " refused the commit (" + review.Prose(refusal.Error()) + ")")
		case err != nil:
			return Committed{}, fmt.Errorf("`/reviewfix apply` may not have committed; "+
				"run this again, which commits nothing twice: %w", err)
		}
		return w.report(ctx, id, options)
	}
}

func notCommitted(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("nothing is committed for `/reviewfix apply`: %w", err)
}

// commit returns no id if there is nothing to commit.
func (w *work) commit(ctx context.Context) (string, error) {
	files, err := w.fixes.files()
	if err != nil || len(files) == 0 {
		return "", err
	}
	id, err := w.committer.Commit(ctx, w.pull.Change, w.message(), files)
	if err == nil || errors.Is(err, review.ErrDenied) {
		return id, err
	}
	// The commit may have been saved after all, or another run may have made it a moment earlier.
	orders := slices.DeleteFunc(slices.Clone(w.orders), func(o *order) bool { return o.taken == 0 })
	isMissing := func(o *order) bool { return o.doneIn == "" || o.doneIn != orders[0].doneIn }
	if w.findEarlierCommits(ctx) != nil || slices.ContainsFunc(orders, isMissing) {
		return "", err
	}
	return orders[0].doneIn, nil
}

func (w *work) refuse(why string) {
	for _, order := range w.orders {
		if order.taken > 0 {
			order.refusal = why
		}
	}
}

// report answers the commands, and then closes what was committed: on GitLab a reply reopens its thread.
func (w *work) report(ctx context.Context, id string, options Options) (Committed, error) {
	var done Committed
	var plans []review.Plan
	whyNoCI := ""
	if id != "" || slices.ContainsFunc(w.orders, func(o *order) bool { return o.doneIn != "" }) {
		whyNoCI = w.committer.WhyNoCI(ctx)
	}
	for _, order := range w.orders {
		words := w.words(order, id, whyNoCI)
		options.Log("for the `/reviewfix apply` of %s: %s", order.Author.Name, words)
		plans = append(plans, order.Answer(words))
	}
	if id != "" {
		done = Committed{id, len(w.fixes.taken)}
		options.OfferApply = true // What is left in a summary can be committed in the same way.
		plans = append(plans, w.pull.Withdraw(w.fixes.taken, "**Applied** in "+id+".", options.Settings)...)
	}
	var failure error
	for _, plan := range plans {
		failure = errors.Join(failure, w.pull.Host.Write(ctx, w.pull.Change, plan))
	}
	if errors.Is(failure, review.ErrDenied) && id == "" { // As in every run that a thread on a fork starts.
		options.Warnf("`/reviewfix apply` cannot be answered: %v", failure)
		return done, nil
	}
	return done, errors.Join(failure, w.deleteRepeatedAnswers(ctx))
}

// deleteRepeatedAnswers is for when two jobs have met one command. If only one of them could commit, its answer stays.
func (w *work) deleteRepeatedAnswers(ctx context.Context) error {
	conversation, err := w.pull.Host.Conversation(ctx, w.pull.Change)
	namesCommit := func(answer review.Comment) bool { return !strings.HasPrefix(answer.Body, nothingCommitted) }
	var plan review.Plan
	for _, command := range conversation.Commands() {
		answers := w.answersTo(ctx, command)
		kept := max(slices.IndexFunc(answers, namesCommit), 0)
		for i, repeated := range answers {
			if i != kept && w.settings.IsOurs(repeated.Author.Name, conversation) {
				plan.Duplicates = append(plan.Duplicates, review.Duplicate{Thread: command.Thread, Comment: repeated})
			}
		}
	}
	if len(plan.Duplicates) == 0 {
		return err
	}
	return w.pull.Host.Write(ctx, w.pull.Change, plan)
}
