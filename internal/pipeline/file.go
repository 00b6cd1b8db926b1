package pipeline

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"reviewfix/internal/gate"
	"reviewfix/internal/result"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// file is the work on one file.
type file struct {
	path     string
	attempts []*attempt

	opened bool
	source []byte
	lines  *text.Lines

	// settled is true while suggestions reflects the attempts.
	settled     bool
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
			a.close(outsideChange, "")
		}
	}
	if !slices.ContainsFunc(f.attempts, func(a *attempt) bool { return !a.closed }) {
		return
	}
	refusal := f.read(r.Root)
	generated := generatedRegions(f)
	scope := newScope(change, f)
	for _, a := range f.attempts {
		isFinding := a.defect.Origin == repair.Checker
		if a.closed {
			continue
		}
		if refusal != nil {
			a.close(refusal.Reason, refusal.Detail)
			continue
		}
		f.complete(&a.defect)
		switch excluded := r.Exclude(a.defect); {
		case excluded != "":
			a.close(excluded, "")
		case a.defect.EndLine > f.lines.Count() || a.defect.End > len(f.source):
			a.close("stale", "the file has no such line")
		case isFinding && generated.holds(a.defect):
			a.close("generated", "the code is generated; repair its generator instead")
		default:
			a.onlyIfFixTouches = isFinding && r.Change != nil && !scope.holds(a.defect)
		}
	}
	slices.SortStableFunc(f.attempts, func(a, b *attempt) int {
		return cmp.Or(a.defect.Start-b.defect.Start, cmp.Compare(a.defect.Rule, b.defect.Rule))
	})
}

func (f *file) read(root text.Root) *gate.Refusal {
	source, err := root.Read(f.path)
	f.source, f.lines = source, text.NewLines(source)
	if err == nil && bytes.IndexByte(source, 0) >= 0 {
		return &gate.Refusal{Reason: "not-utf8", Detail: "the file is binary or UTF-16"}
	}
	if err == nil {
		if _, err = f.parse(); errors.Is(err, syntax.ErrNoParser) {
			err = nil
		}
	}
	for reason, cause := range map[string]error{
		"no-file": fs.ErrNotExist, "outside-repository": text.ErrOutside, "too-large": text.ErrTooLarge, "too-deep": syntax.ErrTooDeep,
	} {
		if errors.Is(err, cause) {
			return &gate.Refusal{Reason: reason, Detail: err.Error()}
		}
	}
	if err != nil {
		return &gate.Refusal{Reason: "unreadable", Detail: err.Error()}
	}
	return nil
}

func (f *file) parse() (*syntax.Tree, error) {
	return syntax.Cached(syntax.LanguageOf(f.path), f.source)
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
	defect.Code = f.lines.Text(defect.StartLine)
	if defect.Origin == repair.Reviewer && defect.End == 0 {
		defect.Start, defect.End = f.lines.Start(defect.StartLine), f.lines.End(defect.EndLine)
	}
}

// choose makes suggestions of the candidates in hand. Where they overlap, the proved and then the more valuable win.
func (f *file) choose() {
	var rivals []*attempt
	for _, proved := range []bool{true, false} {
		group := slices.DeleteFunc(slices.Clone(f.attempts), func(a *attempt) bool { return a.trial == nil || (a.proved && a.chosen) != proved })
		slices.SortStableFunc(group, byValue)
		rivals = append(rivals, group...)
	}
	fixes := make([]repair.Fix, len(rivals))
	for i, a := range rivals {
		fixes[i], a.chosen = a.trial.Fix, true
	}
	suggestions, leftOut := repair.Suggest(f.source, fixes)
	for _, index := range leftOut {
		rivals[index].chosen = false
	}
	f.suggestions, f.settled = suggestions, true

	// Fixes that parse apart may not when merged.
	for _, suggestion := range suggestions {
		if last := suggestion.Fixes[len(suggestion.Fixes)-1]; len(suggestion.Fixes) > 1 && gate.Parse(f.path, f.source, suggestion.Edits) != nil {
			index := slices.IndexFunc(fixes, func(fix repair.Fix) bool { return &fix.Candidate.Edits[0] == &last.Candidate.Edits[0] })
			rivals[index].close(overlap.Reason, overlap.Detail)
			f.settled = false
		}
	}
	if !f.settled {
		f.choose()
	}
}

var overlap = gate.Refusal{Reason: "overlap", Detail: "another fix changes the same code; apply that one and run again"}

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
			a.refuse(a.trial.Candidate, *a.trial.Refusal)
			a.closed = final
		}
		f.settled = false
	}
}

func (f *file) report(outcome *result.Result) {
	if len(f.suggestions) > 0 {
		outcome.Suggestions, outcome.Sources[f.path] = append(outcome.Suggestions, f.suggestions...), f.source
	}
	for _, a := range f.attempts {
		switch {
		case a.trial != nil && a.chosen:
			continue
		case a.trial != nil:
			a.skip = overlap
		case a.skip.Reason == "":
			a.skip = gate.Refusal{Reason: "no-engine", Detail: "nothing built in repairs this; a model may, with --model-url"}
		}
		outcome.Skipped = append(outcome.Skipped, result.Skip{Defect: a.defect, Reason: a.skip.Reason, Detail: a.skip.Detail})
	}
}
