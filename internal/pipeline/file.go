package pipeline

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"reviewfix/internal/gate"
	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/internal/rules"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// file is the work on one file.
type file struct {
	path     string
	attempts []*attempt

	opened bool
	// File is nil until the file is opened, and if it cannot be read.
	*workspace.File
	// tree keeps the file parsed while the quick engines work on it.
	tree *syntax.Tree

	// reaches holds the other files that its fixes have tried to change.
	reaches []string
	mutex   sync.Mutex

	// settled is true while the suggestions reflect the attempts.
	settled bool
	// suggestions are those whose first fix is for a defect of this file.
	suggestions []repair.Suggestion
}

func byFile(defects []repair.Defect) []*file {
	var files []*file
	index := map[string]*file{}
	for _, defect := range defects {
		f := index[defect.Path]
		if f == nil {
			f = &file{path: defect.Path}
			index[defect.Path], files = f, append(files, f)
		}
		f.attempts = append(f.attempts, &attempt{file: f, defect: defect})
	}
	slices.SortFunc(files, func(a, b *file) int { return cmp.Compare(a.path, b.path) })
	return files
}

// open reads the file, and closes the attempts that are not to be made.
func (r *run) open(f *file) {
	if f.opened {
		return
	}
	f.opened = true
	change, changed := r.Change[f.path]
	for _, a := range f.attempts {
		if r.Change != nil && !changed && a.defect.Origin == repair.Checker {
			a.close(repair.OutsideChange, "")
		}
	}
	if !slices.ContainsFunc(f.attempts, func(a *attempt) bool { return !a.closed }) {
		return
	}
	if refusal := f.read(r.Workspace); refusal != nil {
		for _, a := range f.attempts {
			if !a.closed {
				a.close(refusal.Reason, refusal.Detail)
			}
		}
		return
	}
	r.screenDefects(f, change)
	slices.SortStableFunc(f.attempts, func(a, b *attempt) int {
		return cmp.Or(a.defect.Start-b.defect.Start, cmp.Compare(a.defect.Rule, b.defect.Rule))
	})
}

// screenDefects closes the attempts whose defects are excluded, stale or in generated code, and notes which lie outside the change.
func (r *run) screenDefects(f *file, change git.File) {
	generated := generatedRegions(f.File)
	scope := newScope(change, f)
	for _, a := range f.attempts {
		isFinding := a.defect.Origin == repair.Checker
		if a.closed {
			continue
		}
		f.complete(&a.defect)
		switch excluded := r.Exclude(a.defect); {
		case excluded == repair.Secret && isFinding && r.Change != nil && !scope.holds(a.defect):
			a.close(repair.OutsideChange, "") // Or it would be shown as the change's finding.
		case excluded != "":
			a.close(excluded, "")
		case a.defect.EndLine > f.Lines.Count() || a.defect.End > len(f.Source):
			a.close(repair.Stale, "the file has no such line")
		case isFinding && generated.holds(a.defect.Start, a.defect.End):
			a.close(repair.Generated, "the code is generated; repair its generator instead")
		case isFinding && r.Change != nil && rules.IsAboutName(a.defect) && !scope.holds(a.defect):
			a.close(repair.OutsideChange, "")
		default:
			a.onlyIfFixTouches = isFinding && r.Change != nil && !scope.holds(a.defect)
		}
	}
}

func (f *file) read(w *workspace.Workspace) (refusal *repair.Refusal) {
	opened, err := w.File(f.path)
	if errors.As(err, &refusal) {
		return refusal
	}
	f.File = opened
	if f.tree, err = opened.Tree(); errors.Is(err, syntax.ErrTooDeep) {
		return repair.TooDeep.Because(err.Error())
	}
	return nil
}

// complete gives a defect that has only lines or a symbol its bytes and its code.
func (f *file) complete(defect *repair.Defect) {
	if defect.StartLine == 0 {
		f.placeSymbol(defect)
	}
	if defect.StartLine == 0 {
		return
	}
	defect.EndLine = max(defect.EndLine, defect.StartLine)
	defect.Code = f.Lines.Text(defect.StartLine)
	if defect.Origin == repair.Reviewer && defect.End == 0 {
		defect.Start, defect.End = f.Lines.Start(defect.StartLine), f.Lines.End(defect.EndLine)
		if columns := defect.Selection; columns != nil {
			defect.Start = f.Lines.Offset(defect.StartLine, columns.Start, text.UTF16)
			defect.End = max(defect.Start, f.Lines.Offset(defect.EndLine, columns.End, text.UTF16))
		}
	}
}

func (f *file) unproved() (trials []*gate.Trial) {
	for _, a := range f.attempts {
		if a.trial != nil && a.chosen && !a.proved {
			trials = append(trials, a.trial)
		}
	}
	return trials
}

// takeVerdicts follows the gate's work on the trials that unproved gave it.
func (f *file) takeVerdicts(final bool) {
	for _, a := range f.attempts {
		switch {
		case a.trial == nil || a.proved:
			continue
		case a.trial.Refusal == nil && a.chosen:
			a.proved = true
		case a.trial.Refusal != nil:
			a.refuse(*a.trial.Refusal)
			a.closed = final || a.skip.Reason == repair.BaselineBroken // No other candidate mends the build.
		}
		f.settled = false
	}
}

func (f *file) report(outcome *result.Result) {
	outcome.Suggestions = append(outcome.Suggestions, f.suggestions...)
	for _, suggestion := range f.suggestions {
		for _, hunk := range suggestion.Hunks {
			outcome.Sources[hunk.Path], _ = f.Workspace.Read(hunk.Path) // It was read to make the hunk.
		}
	}
	for _, a := range f.attempts {
		switch {
		case a.trial != nil && a.chosen:
			continue
		case a.trial != nil:
			a.skip = overlap
		case a.skip.Reason == "":
			a.skip = repair.Refusal{Reason: repair.NoEngine, Detail: "nothing built in repairs this; a model may, with --model-url"}
		}
		outcome.Skipped = append(outcome.Skipped, result.Skip{Defect: a.defect, Reason: a.skip.Reason, Detail: a.skip.Detail})
	}
	f.attempts, f.suggestions = nil, nil // A run's memory is at its peak here.
}
