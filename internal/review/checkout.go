package review

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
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
	source             []byte
	head               *text.Lines
	same               bool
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
	head, err := c.pull.knownOfHead(ctx, path)
	if err != nil {
		return nil, err
	}
	local, _ := c.root.Read(path) // The pipeline says why a file cannot be read.
	pair := &textPair{source: head, head: text.NewLines(head), same: bytes.Equal(head, local)}
	if pair.same {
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

// Paths names the files of the change.
func (c *Checkout) Paths() git.Change {
	change := git.Change{}
	for path, file := range c.pull.files {
		change[path] = git.File{Path: path, OldPath: file.OldPath}
	}
	return change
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

// Reasons for which a suggestion of the checkout is none for the head.
const (
	headDiffers       repair.Reason = "head-differs"
	notPostable       repair.Reason = "not-postable"
	headDiffersDetail               = "the target branch changed these lines too; merge it into the pull request"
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

// ToHead moves a result to the head's lines and bytes. It skips a suggestion if the head's text there is not what was repaired.
func (c *Checkout) ToHead(ctx context.Context, outcome result.Result) (result.Result, error) {
	outcome = without(outcome.OnlyUTF8(), func(suggestion repair.Suggestion) bool {
		suggestion.Alternatives = nil
		return savedSuggestion(suggestion).Check() != nil
	}, notPostable, "a comment cannot carry this change; `reviewfix fix --write` can make it")
	sources := map[string][]byte{}
	for _, suggestion := range outcome.Suggestions {
		for _, path := range pathsOf(suggestion) {
			pair, err := c.pair(ctx, path)
			if err != nil {
				return result.Result{}, err
			}
			sources[path] = pair.source
		}
	}
	outcome = without(outcome, c.differsInHead, headDiffers, headDiffersDetail)

	outcome.Sources, outcome.Skipped = sources, slices.Clone(outcome.Skipped)
	for i, skip := range outcome.Skipped {
		if pair := c.pairs[skip.Defect.Path]; pair != nil {
			outcome.Skipped[i].Defect = pair.defectInHead(skip.Defect)
		}
	}
	for i, suggestion := range outcome.Suggestions {
		outcome.Suggestions[i] = c.suggestionInHead(suggestion)
	}
	return outcome, nil
}

// without skips the suggestions that have a fault. A patch that has one gives way to its alternatives, and
// one whose alternatives have one stands alone.
func without(outcome result.Result, hasFault func(repair.Suggestion) bool, reason repair.Reason, detail string) result.Result {
	all := outcome.Suggestions
	outcome.Suggestions = nil
	for _, suggestion := range all {
		if len(suggestion.Alternatives) > 0 && hasFault(suggestion) {
			outcome.Suggestions = append(outcome.Suggestions, suggestion.Alternatives...)
			continue
		}
		if slices.ContainsFunc(suggestion.Alternatives, hasFault) {
			suggestion.Alternatives = nil
		}
		outcome.Suggestions = append(outcome.Suggestions, suggestion)
	}
	return outcome.Without(hasFault, reason, detail)
}

func pathsOf(suggestion repair.Suggestion) (paths []string) {
	for _, hunk := range suggestion.Hunks {
		paths = append(paths, hunk.Path)
	}
	for _, alternative := range suggestion.Alternatives {
		paths = append(paths, pathsOf(alternative)...)
	}
	return paths
}

func (c *Checkout) differsInHead(suggestion repair.Suggestion) bool {
	return slices.ContainsFunc(suggestion.Hunks, func(hunk repair.Hunk) bool {
		pair := c.pairs[hunk.Path]
		first, last, kept := pair.toHead.Range(hunk.StartLine, hunk.EndLine)
		return !kept || !slices.Equal(pair.head.Slice(first, last), hunk.Old)
	})
}

func (p *textPair) defectInHead(defect repair.Defect) repair.Defect {
	if !p.same && defect.StartLine > 0 {
		defect.StartLine, defect.EndLine = max(p.toHead.AtOrBefore(defect.StartLine), 1), max(p.toHead.AtOrBefore(defect.EndLine), 1)
		defect.Start, defect.End = p.head.Start(defect.StartLine), p.head.End(defect.EndLine)
	}
	return defect
}

func (c *Checkout) suggestionInHead(suggestion repair.Suggestion) repair.Suggestion {
	moved, files := repair.Suggestion{}, suggestion.Files()
	for _, fix := range suggestion.Fixes {
		if pair := c.pairs[fix.Defect.Path]; pair != nil {
			fix.Defect = pair.defectInHead(fix.Defect)
		}
		moved.Fixes = append(moved.Fixes, fix)
	}
	maps.DeleteFunc(files, func(path string, _ []repair.Edit) bool { return c.pairs[path] == nil || !c.pairs[path].same })
	for _, hunk := range suggestion.Hunks {
		if pair := c.pairs[hunk.Path]; !pair.same {
			hunk.StartLine, hunk.EndLine, _ = pair.toHead.Range(hunk.StartLine, hunk.EndLine)
			files[hunk.Path] = append(files[hunk.Path], EditOf(pair.head, hunk))
		}
		moved.Hunks = append(moved.Hunks, hunk)
	}
	moved.Edits, moved.Elsewhere = files[moved.Hunks[0].Path], files
	delete(files, moved.Hunks[0].Path)
	for _, alternative := range suggestion.Alternatives {
		moved.Alternatives = append(moved.Alternatives, c.suggestionInHead(alternative))
	}
	return moved
}
