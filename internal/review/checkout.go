package review

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Checkout translates between the head's lines and those of a folder, which is often a merge of the head.
type Checkout struct {
	pull  *Pull
	root  text.Root
	pairs map[string]*textPair
}

// textPair is a file as the head and the checkout have it.
type textPair struct {
	head               *text.Lines
	toCheckout, toHead git.LineMap
}

// In returns the translation for a folder.
func (p *Pull) In(ctx context.Context, root text.Root) (*Checkout, error) {
	return &Checkout{p, root, map[string]*textPair{}}, p.loadFiles(ctx)
}

// Download writes the head's version of each defect's file below dir, as data that nothing runs.
func (p *Pull) Download(ctx context.Context, defects []repair.Defect, dir string) error {
	for _, defect := range defects {
		content, err := p.Text(ctx, p.Head, defect.Path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		file := filepath.Join(dir, defect.Path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, content, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// pair maps no line of a file that either side lacks.
func (c *Checkout) pair(ctx context.Context, path string) (*textPair, error) {
	if pair := c.pairs[path]; pair != nil {
		return pair, nil
	}
	head, err := c.pull.Text(ctx, c.pull.Head, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	local, _ := c.root.Read(path) // The pipeline says why a file cannot be read.
	pair := &textPair{head: text.NewLines(head)}
	if bytes.Equal(head, local) {
		for line := range pair.head.Count() {
			pair.toHead = append(pair.toHead, line+1)
		}
		pair.toCheckout = pair.toHead
	} else {
		// One map is the other turned round, so that a thread's lines come back where they were.
		pair.toCheckout, pair.toHead = git.MapLines(head, local), make(git.LineMap, text.NewLines(local).Count())
		for index, line := range pair.toCheckout {
			if line > 0 {
				pair.toHead[line-1] = index + 1
			}
		}
	}
	c.pairs[path] = pair
	return pair, nil
}

// Scope returns what the change did to the files that have defects, in the checkout's lines.
func (c *Checkout) Scope(ctx context.Context, defects []repair.Defect) (git.Change, error) {
	change := git.Change{}
	for _, defect := range defects {
		if _, done := change[defect.Path]; done {
			continue
		}
		file, changed, err := c.pull.file(ctx, defect.Path)
		if err != nil {
			return nil, err
		}
		if changed {
			pair, err := c.pair(ctx, defect.Path)
			if err != nil {
				return nil, err
			}
			change[defect.Path] = file.diff().Moved(pair.toCheckout)
		}
	}
	return change, nil
}

// Reasons for which a place is not the same in the head and in the checkout.
const (
	headDiffers       = "head-differs"
	headDiffersDetail = "the target branch changed these lines too; merge it into the pull request"
)

// FromHead moves threads to the checkout's lines, and skips those whose lines it does not have.
func (c *Checkout) FromHead(ctx context.Context, threads []repair.Defect) (moved []repair.Defect, skipped []result.Skip, err error) {
	for _, thread := range threads {
		pair, err := c.pair(ctx, thread.Path)
		if err != nil {
			return nil, nil, err
		}
		if first, last, kept := pair.toCheckout.Range(thread.StartLine, thread.EndLine); kept {
			thread.StartLine, thread.EndLine = first, last
			moved = append(moved, thread)
		} else {
			skipped = append(skipped, result.Skip{Defect: thread, Reason: headDiffers, Detail: headDiffersDetail})
		}
	}
	return moved, skipped, nil
}

// ToHead moves a result to the head's lines. It skips a suggestion if the head's text there is not what was repaired.
// The byte offsets of the result that it returns are still the checkout's.
func (c *Checkout) ToHead(ctx context.Context, outcome result.Result) (result.Result, error) {
	var failure error
	pairOf := func(path string) *textPair {
		if failure != nil {
			return &textPair{}
		}
		pair, err := c.pair(ctx, path)
		if failure = err; err != nil {
			return &textPair{}
		}
		return pair
	}
	outcome = outcome.OnlyUTF8().Without(func(suggestion repair.Suggestion) bool {
		return slices.ContainsFunc(suggestion.Hunks, func(hunk repair.Hunk) bool {
			pair := pairOf(hunk.Path)
			first, last, kept := pair.toHead.Range(hunk.StartLine, hunk.EndLine)
			return !kept || !slices.Equal(pair.head.Slice(first, last), hunk.Old)
		})
	}, headDiffers, headDiffersDetail).Without(func(suggestion repair.Suggestion) bool {
		return savedSuggestion(suggestion).Check() != nil
	}, "not-postable", "a comment cannot carry these lines; `reviewfix fix --write` can repair them")

	moveDefect := func(defect *repair.Defect) {
		if _, changed := c.pull.files[defect.Path]; changed && defect.StartLine > 0 {
			lines := pairOf(defect.Path).toHead
			defect.StartLine, defect.EndLine = max(lines.AtOrBefore(defect.StartLine), 1), max(lines.AtOrBefore(defect.EndLine), 1)
		}
	}
	outcome.Skipped = slices.Clone(outcome.Skipped)
	for i := range outcome.Skipped {
		if skip := &outcome.Skipped[i]; skip.Reason != headDiffers || skip.Defect.Origin == repair.Checker {
			moveDefect(&skip.Defect)
		}
	}
	for i := range outcome.Suggestions {
		suggestion := &outcome.Suggestions[i]
		suggestion.Hunks, suggestion.Fixes = slices.Clone(suggestion.Hunks), slices.Clone(suggestion.Fixes)
		for j, hunk := range suggestion.Hunks {
			suggestion.Hunks[j].StartLine, suggestion.Hunks[j].EndLine, _ = pairOf(hunk.Path).toHead.Range(hunk.StartLine, hunk.EndLine)
		}
		for j := range suggestion.Fixes {
			moveDefect(&suggestion.Fixes[j].Defect)
		}
	}
	return outcome, failure
}
