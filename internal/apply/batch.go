// Package apply makes the changes that our comments show: as one commit when a person asks for that, or in a clone.
// It takes them from the comments alone, and runs none of the project's code.
package apply

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"reviewfix/internal/review"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Omission says why a fix is left out.
type Omission string

func (o Omission) Error() string { return string(o) }

const (
	edited      Omission = "its comment was edited, or an older release posted it"
	tooLate     Omission = "it was posted or edited after the command"
	protected   Omission = "it changes a file that steers CI or reviews, which only a person may"
	overlapping Omission = "another fix changes the same lines"
	executable  Omission = "it changes a script, whose executable bit a commit through the API can lose; apply it in a clone"
)

// batch gathers fixes that go together, each whole or not at all.
type batch struct {
	pull *review.Pull
	// read gives the files that the fixes are made in. It may return an Omission.
	read  func(path string) ([]byte, error)
	hunks map[string][]repair.Hunk
	taken []review.Posted
}

func newBatch(pull *review.Pull, read func(path string) ([]byte, error)) *batch {
	return &batch{pull: pull, read: read, hunks: map[string][]repair.Hunk{}}
}

// add takes a fix, or returns an Omission. Any other error is a failure to read.
func (b *batch) add(ctx context.Context, fix review.Posted) error {
	switch {
	case slices.ContainsFunc(b.taken, fix.Is):
		return nil
	case !fix.Intact:
		return edited
	case review.TouchesProtected(fix.Hunks):
		return protected
	}
	hunks, err := b.pull.Locate(ctx, fix.Proposal, b.read)
	if errors.Is(err, review.ErrMoved) {
		return Omission(err.Error())
	} else if err != nil {
		return err
	}
	if slices.ContainsFunc(hunks, b.overlaps) {
		return overlapping
	}
	for _, hunk := range hunks {
		b.hunks[hunk.Path] = append(b.hunks[hunk.Path], hunk)
	}
	b.taken = append(b.taken, fix)
	return nil
}

func (b *batch) overlaps(hunk repair.Hunk) bool {
	return slices.ContainsFunc(b.hunks[hunk.Path], func(other repair.Hunk) bool {
		return other.StartLine <= hunk.EndLine && hunk.StartLine <= other.EndLine
	})
}

// files returns the new content of each file that changes.
func (b *batch) files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for path, hunks := range b.hunks {
		source, err := b.read(path)
		if err != nil {
			return nil, err
		}
		lines, edits := text.NewLines(source), []repair.Edit{}
		for _, hunk := range hunks {
			edits = append(edits, review.EditOf(lines, hunk))
		}
		if files[path], err = repair.Apply(source, edits); err != nil {
			return nil, &fs.PathError{Op: "fix", Path: path, Err: err}
		}
	}
	return files, nil
}

// standing returns the fixes that are on offer.
func standing(posted []review.Posted) []review.Posted {
	return slices.DeleteFunc(slices.Clone(posted), func(fix review.Posted) bool { return fix.Closed || fix.Replaced })
}

// inScope reports whether a fix is meant by someone who points at a thread or, if that is nil, at the whole change.
func inScope(fix review.Posted, thread *review.Thread) bool {
	if thread != nil && fix.Thread == thread {
		return true
	}
	return (thread == nil || fix.BelongsTo(thread)) && (fix.Thread == nil || !fix.Thread.Resolved)
}
