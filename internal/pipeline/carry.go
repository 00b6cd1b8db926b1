package pipeline

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/compose"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Carry moves defects to their places after a result's suggestions have been applied.
// It also returns those that it cannot place, as the code that they are about was rewritten.
func Carry(defects []repair.Defect, applied result.Result) (carried, lost []repair.Defect) {
	moves := map[string]*move{}
	for path, edits := range compose.Overlay(applied.Suggestions) {
		moves[path] = newMove(applied.Sources[path], edits)
	}
	for _, defect := range defects {
		// An analyzer's fix holds for the code that the analyzer saw.
		fixes := defect.Fixes
		defect.Fixes = nil
		for _, candidate := range fixes {
			if moved, intact := carryFix(repair.Fix{Defect: defect, Candidate: candidate}, moves); intact {
				defect.Fixes = append(defect.Fixes, moved.Candidate)
			}
		}
		if move := moves[defect.Path]; move == nil || move.place(&defect) {
			carried = append(carried, defect)
		} else {
			lost = append(lost, defect)
		}
	}
	return carried, lost
}

func carryFix(fix repair.Fix, moves map[string]*move) (moved repair.Fix, intact bool) {
	files := fix.Files()
	for path, edits := range files {
		move := moves[path]
		if move == nil {
			continue
		}
		if slices.ContainsFunc(edits, func(edit repair.Edit) bool { return move.touches(edit.Start-1, edit.End+1) }) {
			return fix, false
		}
		files[path] = slices.Clone(edits)
		for i, edit := range edits {
			start := move.offset(edit.Start)
			files[path][i].Start, files[path][i].End = start, start+edit.End-edit.Start
		}
	}
	return fix.WithFiles(files), true
}

// move maps the bytes of a file to those after some edits.
type move struct {
	before, after *text.Lines
	// changes are the edits without what they only write again, and growth is how much the file has grown after each.
	changes []repair.Edit
	growth  []int
}

func newMove(source []byte, edits []repair.Edit) *move {
	edited, _ := repair.Apply(source, edits) // They have just been applied.
	m, growth := &move{before: text.NewLines(source), after: text.NewLines(edited)}, 0
	for _, edit := range edits {
		for _, diff := range udiff.Strings(string(source[edit.Start:edit.End]), edit.Text) {
			growth += len(diff.New) - (diff.End - diff.Start)
			m.changes = append(m.changes, repair.Edit{Start: edit.Start + diff.Start, End: edit.Start + diff.End, Text: diff.New})
			m.growth = append(m.growth, growth)
		}
	}
	return m
}

// offset gives a byte that was replaced the start of its replacement.
func (m *move) offset(old int) int {
	next := sort.Search(len(m.changes), func(i int) bool { return m.changes[i].End > old })
	if next < len(m.changes) {
		old = min(old, m.changes[next].Start)
	}
	if next > 0 {
		return old + m.growth[next-1]
	}
	return old
}

func (m *move) touches(start, end int) bool {
	next := sort.Search(len(m.changes), func(i int) bool { return m.changes[i].End > start })
	return next < len(m.changes) && m.changes[next].Start < end
}

// place reports whether the defect's code is still there. A rule confirms a finding by its shape, so some of it will do.
// Nothing confirms a comment, so all of it must be.
func (m *move) place(defect *repair.Defect) bool {
	if defect.StartLine == 0 {
		return true
	}
	start, end := m.offset(defect.Start), m.offset(defect.Start)
	if defect.End > defect.Start {
		end = min(m.offset(defect.End-1)+1, m.offset(defect.End))
	}
	isGone := defect.End > defect.Start && end == start
	if isGone || defect.Origin == repair.Reviewer && m.touches(defect.Start, defect.End) {
		return false
	}
	wholeLines := defect.Start == m.before.Start(defect.StartLine) && defect.End >= m.before.End(defect.EndLine)
	defect.StartLine, defect.EndLine = m.after.At(start), m.after.At(max(start, end-1))
	if wholeLines {
		start, end = m.after.Start(defect.StartLine), m.after.End(defect.EndLine)
	}
	defect.Start, defect.End = start, end
	return true
}
