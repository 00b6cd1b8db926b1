package checkers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/patch"
	"reviewfix/internal/text"
	"reviewfix/repair"
	"reviewfix/sarif"
)

// diffReport is a unified diff. Each of its changes is a finding with a fix, in each file that it touches.
type diffReport struct {
	// name is that of the diff's file. It is all that tells which tool wrote it.
	name  string
	files []*patch.File
}

// diffPlacer knows where a diff's files are in the checkout, and why some of its hunks have no place.
type diffPlacer struct {
	*checkout
	paths  map[*patch.File]string
	absent map[*patch.Hunk]*Unplaced
}

func (d diffReport) placeIn(c *checkout, from origin) Report {
	report := Report{Tools: []string{analyzer.Diff}, Dir: from.module}
	placer, fixes := d.locate(c, from), newOffers()
	for _, change := range patch.Split(d.files) {
		at := slices.IndexFunc(change.Runs, func(run *patch.Run) bool { return placer.absent[run.Hunk] != nil })
		for _, run := range anchors(change) {
			defect := placer.defect(run, d.name)
			if at >= 0 {
				cause := placer.absent[change.Runs[at].Hunk]
				report.Unplaced = append(report.Unplaced, Unplaced{defect, cause.Reason, cause.Detail})
				continue
			}
			candidate := repair.Candidate{Summary: "Apply the change from " + d.name + ".", Imports: change.Imports}
			fixes.addConfirmed(len(report.Defects), repair.Fix{Defect: defect, Candidate: candidate}.WithFiles(placer.edits(change)))
			report.Defects = append(report.Defects, defect)
		}
	}
	fixes.settle(c, &report)
	return report
}

func (d diffReport) locate(c *checkout, from origin) diffPlacer {
	findings := make([]sarif.Finding, len(d.files))
	for i, file := range d.files {
		findings[i] = sarif.Finding{Tool: analyzer.Diff, Paths: file.Paths}
	}
	placer, matcher := diffPlacer{c, map[*patch.File]string{}, map[*patch.Hunk]*Unplaced{}}, newMatcher(c, from, findings)
	for i, file := range d.files {
		defect, unplaced := matcher.placeFinding(findings[i])
		if !file.IsEdit {
			unplaced = &Unplaced{Reason: "no-file", Detail: "a suggestion cannot make, delete or rename " + defect.Path}
		}
		placer.paths[file] = defect.Path
		for at, run := range file.Runs {
			if unplaced != nil {
				placer.absent[run.Hunk] = unplaced
				continue
			}
			isLastOfHunk := at+1 == len(file.Runs) || file.Runs[at+1].Hunk != run.Hunk
			if source := c.source(defect.Path); isLastOfHunk && (!source.has(run.Hunk) || source.hasAppended(run)) {
				detail := fmt.Sprintf("the lines at %s:%d are not those that the diff expects; write it again", defect.Path, run.Hunk.Line)
				placer.absent[run.Hunk] = &Unplaced{Reason: "stale", Detail: detail}
			}
		}
	}
	return placer
}

func (s *source) has(hunk *patch.Hunk) bool {
	expected := hunk.Old
	last := hunk.Line + len(expected) - 1
	// Error Prone sees one more, empty line after the last line feed.
	if last == s.lines.Count()+1 && len(expected) > 1 && expected[len(expected)-1] == "" {
		expected, last = expected[:len(expected)-1], last-1
	}
	return last <= s.lines.Count() && slices.EqualFunc(s.lines.Slice(hunk.Line, last), expected, func(a, b string) bool {
		return strings.TrimPrefix(a, text.ByteOrderMark) == strings.TrimPrefix(b, text.ByteOrderMark)
	})
}

// hasAppended reports whether the lines that a hunk adds at its end are there already. Its old lines cannot show that.
func (s *source) hasAppended(run *patch.Run) bool {
	return run.Line == run.Hunk.Line+len(run.Hunk.Old) && s.has(&patch.Hunk{Line: run.Line, Old: run.New})
}

// anchors picks the run at which each file shows a change: its first that is more than imports.
func anchors(change patch.Change) (runs []*patch.Run) {
	for _, run := range change.Runs {
		if len(runs) == 0 || runs[len(runs)-1].File != run.File {
			runs = append(runs, run)
		} else if last := &runs[len(runs)-1]; (*last).IsImports() && !run.IsImports() {
			*last = run
		}
	}
	return runs
}

// defect places new lines at the line below, which an annotation is about, and new blank lines at the one above too.
func (p diffPlacer) defect(run *patch.Run, name string) repair.Defect {
	defect := repair.Defect{
		Origin: repair.Checker, Tool: analyzer.Diff, Rule: strings.TrimSuffix(name, path.Ext(name)), Priority: analyzer.Priority("warning"),
		Message: name + " changes this code", Path: p.paths[run.File], StartLine: run.Line, EndLine: run.Line + max(len(run.Old)-1, 0),
	}
	if p.absent[run.Hunk] != nil {
		return defect
	}
	if len(run.Old) == 0 && strings.TrimSpace(strings.Join(run.New, "")) == "" {
		defect.StartLine--
	}
	source := p.source(defect.Path)
	last := max(source.lines.Count(), 1)
	defect.StartLine, defect.EndLine = min(max(defect.StartLine, 1), last), min(defect.EndLine, last)
	defect.Start, defect.End = source.lines.Start(defect.StartLine), source.lines.End(defect.EndLine)
	defect.Code = source.line(defect.StartLine)
	return defect
}

func (p diffPlacer) edits(change patch.Change) map[string][]repair.Edit {
	edits := map[string][]repair.Edit{}
	for _, run := range change.Runs {
		source := p.source(p.paths[run.File])
		edit := repair.Edit{Start: source.lines.Start(run.Line), End: source.lines.Start(run.Line + len(run.Old))}
		if len(run.New) > 0 {
			edit.Text = strings.Join(run.New, "\n") + "\n"
		}
		edit.Start, edit.Text = max(edit.Start, source.firstCharacter(sarif.UTF16)), strings.TrimPrefix(edit.Text, text.ByteOrderMark)
		edit.End = max(edit.Start, edit.End)
		edits[p.paths[run.File]] = append(edits[p.paths[run.File]], edit)
	}
	return edits
}
