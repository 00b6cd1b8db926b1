package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"reviewfix/internal/git"
	"reviewfix/internal/pipeline"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// mostRounds ends a run in which two fixes keep undoing each other.
const mostRounds = 10

// writing applies suggestions round after round, until nothing changes.
type writing struct {
	*App
	flags *fixFlags
	job   Job

	applied, leftUnsafe int
	files               map[string]bool
	// settled holds the findings that have had their answer. A checker reports them again in every round.
	settled map[findingKey]bool
}

type findingKey struct{ path, rule, message, code string }

func keyOfFinding(defect repair.Defect) findingKey {
	return findingKey{defect.Path, defect.Rule, defect.Message, text.Squeeze(defect.Code)}
}

func isOverlap(skip result.Skip) bool { return skip.Reason == repair.Overlap }

// write applies the first round's outcome, and then the fixes that it was in the way of or that a checker now finds.
func (a *App) write(ctx context.Context, flags *fixFlags, job Job, outcome result.Result) error {
	w := &writing{App: a, flags: flags, job: job, files: map[string]bool{}, settled: map[findingKey]bool{}}
	var failures error
	for round := 1; ; round++ {
		before := w.applied
		waiting, err := w.apply(outcome)
		if err != nil {
			return errors.Join(failures, err)
		}
		if len(waiting) == 0 && (len(flags.run.checks) == 0 || w.applied == before) {
			break
		}
		if round == mostRounds {
			a.Warnf("stopped after %d rounds; analyze and run again for the rest", mostRounds)
			break
		}
		outcome, err = w.again(ctx, waiting)
		if failures = errors.Join(failures, err); err != nil && !IsFailure(err) {
			return failures
		}
		w.tell(round+1, outcome)
	}
	a.Logf("applied %s to %s", text.Count(w.applied, "suggestion"), text.Count(len(w.files), "file"))
	if w.leftUnsafe > 0 {
		a.Logf("left %d that may change behaviour; add --unsafe to apply them too", w.leftUnsafe)
	}
	return failures
}

// apply writes what may be written, and returns the defects that wait for another round, in their new places.
func (w *writing) apply(outcome result.Result) ([]repair.Defect, error) {
	var waiting []repair.Defect
	for _, skip := range outcome.Skipped {
		if isOverlap(skip) && len(outcome.Suggestions) > 0 {
			waiting = append(waiting, skip.Defect)
		} else {
			w.settled[keyOfFinding(skip.Defect)] = true
		}
	}
	taken := outcome
	taken.Suggestions = nil
	for _, suggestion := range outcome.Suggestions {
		if w.flags.unsafe || suggestion.Safe() {
			taken.Suggestions = append(taken.Suggestions, suggestion)
			continue
		}
		w.leftUnsafe++
		for _, fix := range suggestion.Fixes {
			if fix.Candidate.Safe { // It was only merged with an unsafe one.
				waiting = append(waiting, fix.Defect)
			} else {
				w.settled[keyOfFinding(fix.Defect)] = true
			}
		}
	}
	written, err := taken.WriteFiles()
	for _, path := range written {
		w.files[path] = true
	}
	if err != nil {
		return nil, fmt.Errorf("stopped after writing %s: %w", text.Count(len(w.files), "file"), err)
	}
	w.applied += len(taken.Suggestions)
	waiting, lost := pipeline.Carry(waiting, taken)
	for _, comment := range slices.DeleteFunc(lost, func(defect repair.Defect) bool { return defect.Origin != repair.Reviewer }) {
		w.Warnf("%s:%d: another fix rewrote the code of this comment, so it was not carried out", comment.Path, comment.StartLine)
	}
	return waiting, nil
}

// again repairs the waiting defects, and what the checkers find. The reports are not read again: they are of older code.
func (w *writing) again(ctx context.Context, waiting []repair.Defect) (result.Result, error) {
	flags, job := w.flags.run, w.job
	flags.reports, flags.sarif, flags.comments = nil, nil, nil
	job.Comments = slices.DeleteFunc(waiting, func(defect repair.Defect) bool { return slices.Contains(flags.checks, defect.Tool) })
	job.Change, job.Reports = nil, IgnoreFindings
	if len(flags.checks) > 0 {
		job.Reports = FindOrWarn
		job.Exclude = func(defect repair.Defect) repair.Reason {
			if w.settled[keyOfFinding(defect)] && slices.Contains(flags.checks, defect.Tool) {
				return repair.Excluded
			}
			return ""
		}
	}
	if len(flags.checks) > 0 && w.flags.base != "" {
		var err error
		if job.Change, err = changeSince(ctx, git.Repo(job.Root), w.flags.base); err != nil {
			return result.Result{}, err
		}
	}
	return w.Run(ctx, &flags, job)
}

// tell logs a later round. Standard output has only the first, whose lines are those of the files as they were.
func (w *writing) tell(round int, outcome result.Result) {
	for _, suggestion := range outcome.Suggestions {
		fate := ""
		if !w.flags.unsafe && !suggestion.Safe() {
			fate = " (not applied)"
		}
		for _, fix := range suggestion.Fixes {
			rule := cmp.Or(fix.Defect.Rule, "comment")
			w.Logf("round %d: %s:%d  %s%s  %s", round, fix.Defect.Path, fix.Defect.StartLine, rule, fate, fix.Candidate.Summary)
		}
	}
}
