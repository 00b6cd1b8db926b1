package cli

import (
	"context"
	"os"
	"slices"
	"time"

	"reviewfix/checkers"
	"reviewfix/internal/git"
	"reviewfix/internal/rules"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// copyingTime is how much younger than a report an untracked file may be. Copied together, they are written in any order.
const copyingTime = 250 * time.Millisecond

// staleness knows the defects whose file has changed since their report or comments file was written.
// Their lines may hold other code by now, so only a built-in rule, which finds its defect anew, may repair them.
type staleness struct {
	root    text.Root
	reader  *text.Reader
	changes *git.Changes
	// inputs names the report or comments file of each stale defect.
	inputs map[defectKey]string
	// newest is when the latest input was written.
	newest time.Time
}

// defectKey is what the pipeline leaves as it is.
type defectKey struct {
	path, tool, rule, message, thread string
	line                              int
}

func keyOf(defect repair.Defect) defectKey {
	if defect.Symbol != "" {
		defect.StartLine = 0
	}
	return defectKey{defect.Path, defect.Tool, defect.Rule, defect.Message, defect.Thread, defect.StartLine}
}

func newStaleness(root text.Root) *staleness {
	return &staleness{root: root, reader: root.Reader(), changes: git.Repo(root).Changes(), inputs: map[defectKey]string{}}
}

// judge notes which defects of an input file are stale, and takes the analyzer's own fixes from them.
// It returns the others, among them those at the indexes that the input confirms.
func (s *staleness) judge(ctx context.Context, input string, defects []repair.Defect, confirmed map[int]bool) (fresh []repair.Defect) {
	info, err := os.Stat(input)
	if err != nil || !info.Mode().IsRegular() { // A checker of this run, or a pipe.
		return defects
	}
	written, arrived, verdicts := info.ModTime(), arrivalOf(input), map[string]bool{}
	if written.After(s.newest) && written.Before(time.Now()) {
		s.newest = written
	}
	hasChanged := func(path string) bool {
		if _, isKnown := verdicts[path]; !isKnown {
			verdicts[path] = s.hasChanged(ctx, path, written, arrived)
		}
		return verdicts[path]
	}
	name, isFresh := shortPath(s.root, input), true
	for i, defect := range defects {
		if !confirmed[i] && slices.ContainsFunc(pathsOf(defect), hasChanged) {
			defects[i].Fixes, s.inputs[keyOf(defect)], isFresh = nil, name, false
		}
	}
	if isFresh {
		return defects
	}
	return slices.DeleteFunc(slices.Clone(defects), func(defect repair.Defect) bool { return s.inputs[keyOf(defect)] == name })
}

func pathsOf(defect repair.Defect) []string {
	paths := []string{defect.Path}
	for _, fix := range defect.Fixes {
		for path := range fix.Elsewhere {
			paths = append(paths, path)
		}
	}
	return paths
}

// judgeReports lets a fresh report confirm what a stale one says.
func (s *staleness) judgeReports(ctx context.Context, reports []checkers.Report) {
	var fresh [][]repair.Defect
	for _, report := range reports {
		fresh = append(fresh, s.judge(ctx, report.File, report.Defects, report.Confirmed))
	}
	for _, defects := range fresh {
		for _, defect := range defects {
			delete(s.inputs, keyOf(defect))
		}
	}
}

// hasChanged reports whether a file got its content after an input was written. That input came to this machine at arrived.
func (s *staleness) hasChanged(ctx context.Context, path string, written, arrived time.Time) bool {
	info, err := s.reader.Stat(path)
	switch {
	case err != nil || !info.ModTime().After(written):
		return false
	case !s.changes.IsTracked(ctx, path):
		return info.ModTime().After(written.Add(copyingTime))
	case s.changes.IsModified(ctx, path) || s.changes.IsCommittedAfter(ctx, path, written):
		return true
	}
	return info.ModTime().After(arrived) && s.changes.IsReplacedAfter(ctx, path, arrived)
}

// outlastCopying waits until what this run writes will count as a change in the next.
func (s *staleness) outlastCopying() {
	const clockTick = 20 * time.Millisecond // File systems stamp files with a coarse clock.
	time.Sleep(time.Until(s.newest.Add(copyingTime + clockTick)))
}

func (s *staleness) refusal(request *repair.Request) *repair.Refusal {
	if input := s.inputs[keyOf(request.Defect)]; input != "" {
		return repair.Stale.Because("the file has changed since " + input + " was written; write that again, or touch it if it still holds")
	}
	return nil
}

// guard keeps stale defects from all engines but the built-in rules.
func (s *staleness) guard(quick, slow []repair.Engine) (_, _ []repair.Engine) {
	if len(s.inputs) == 0 {
		return quick, slow
	}
	// The last only gives the reason, where there is no other.
	quick = append(slices.Clip(quick), noEngine{})
	for i, engine := range quick {
		if _, isRules := engine.(rules.Engine); !isRules {
			quick[i] = guardedEngine{engine, s.refusal}
		}
	}
	return quick, guarded(slow, s.refusal)
}

type noEngine struct{}

func (noEngine) Name() string { return "none" }

func (noEngine) Propose(context.Context, repair.Request) (repair.Answer, error) {
	return repair.Answer{}, nil
}
