package layout

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// fixedFile is a file with all suggestions applied.
type fixedFile struct {
	*workspace.File
	text  string
	spans []span
}

// span is an edit of a suggestion, and the range from to to that its text has in the fixed file.
type span struct {
	repair.Edit
	from, to   int
	suggestion int
}

// fixedFiles applies suggestions that were made together.
func fixedFiles(w *workspace.Workspace, suggestions []repair.Suggestion) []*fixedFile {
	spans := map[string][]span{}
	for i, suggestion := range suggestions {
		for path, edits := range suggestion.Files() {
			for _, edit := range edits {
				spans[path] = append(spans[path], span{Edit: edit, suggestion: i})
			}
		}
	}
	var files []*fixedFile
	for _, path := range slices.Sorted(maps.Keys(spans)) {
		file, _ := w.File(path) // The suggestions were made from it.
		files = append(files, newFixedFile(file, spans[path]))
	}
	return files
}

func newFixedFile(file *workspace.File, spans []span) *fixedFile {
	slices.SortStableFunc(spans, func(a, b span) int { return a.Start - b.Start })
	var text strings.Builder
	copied := 0
	for i := range spans {
		s := &spans[i]
		text.Write(file.Source[copied:s.Start])
		s.from = text.Len()
		text.WriteString(s.Text)
		s.to, copied = text.Len(), s.End
	}
	text.Write(file.Source[copied:])
	return &fixedFile{file, text.String(), spans}
}

// touching returns the spans that overlap a range of the fixed text, or border on it.
func (f *fixedFile) touching(from, to int) []span {
	rest := f.spans[sort.Search(len(f.spans), func(i int) bool { return f.spans[i].to >= from }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].from > to })]
}

// original gives an edit of the fixed text its range in the file. isExact is false if it overlaps a span, all of which it then covers.
func (f *fixedFile) original(edit repair.Edit) (moved repair.Edit, isExact bool) {
	shift := 0
	if before := sort.Search(len(f.spans), func(i int) bool { return f.spans[i].to > edit.Start }); before > 0 {
		shift = f.spans[before-1].End - f.spans[before-1].to
	}
	moved, isExact = repair.Edit{Start: edit.Start + shift, End: edit.End + shift, Text: edit.Text}, true
	for _, s := range f.touching(edit.Start, edit.End) {
		if s.from < edit.End && s.to > edit.Start {
			moved.Start, moved.End, isExact = min(moved.Start, s.Start), s.End+max(edit.End-s.to, 0), false
		}
	}
	return moved, isExact
}

// merge makes edits of the file out of some spans, and of the changes to the fixed text that go with them.
// Each span that a change touches must be among them.
func (f *fixedFile) merge(spans []span, changes []repair.Edit) (edits []repair.Edit) {
	pieces := slices.Clone(spans)
	for _, change := range changes {
		moved, _ := f.original(change)
		pieces = append(pieces, span{Edit: moved, from: change.Start, to: change.End, suggestion: -1})
	}
	slices.SortStableFunc(pieces, func(a, b span) int { return a.from - b.from })
	for len(pieces) > 0 {
		whole, copied := pieces[0], pieces[0].from
		var text strings.Builder
		for ; len(pieces) > 0 && pieces[0].from <= whole.to; pieces = pieces[1:] {
			piece := pieces[0]
			whole.Start, whole.End, whole.to = min(whole.Start, piece.Start), max(whole.End, piece.End), max(whole.to, piece.to)
			if piece.suggestion < 0 {
				text.WriteString(f.text[copied:piece.from] + piece.Text)
				copied = piece.to
			}
		}
		edits = append(edits, repair.Edit{Start: whole.Start, End: whole.End, Text: text.String() + f.text[copied:whole.to]})
	}
	return edits
}

// plan collects changes to fixed files, and which suggestions and changes belong together.
type plan struct {
	files       []*fixedFile
	suggestions int
	changes     []plannedChange
	// leaders is a union-find over the suggestions and, after them, the changes. The least index leads.
	leaders []int
}

type plannedChange struct {
	repair.Edit
	file *fixedFile
}

func newPlan(w *workspace.Workspace, suggestions []repair.Suggestion) *plan {
	p := &plan{files: fixedFiles(w, suggestions), suggestions: len(suggestions)}
	for i := range suggestions {
		p.leaders = append(p.leaders, i)
	}
	return p
}

// add returns the change's index. It belongs to the suggestions whose text it touches.
func (p *plan) add(f *fixedFile, change repair.Edit) int {
	index := len(p.leaders)
	p.changes, p.leaders = append(p.changes, plannedChange{change, f}), append(p.leaders, index)
	for _, s := range f.touching(change.Start, change.End) {
		p.join(index, s.suggestion)
	}
	return index
}

func (p *plan) leader(i int) int {
	for p.leaders[i] != i {
		p.leaders[i], i = p.leaders[p.leaders[i]], p.leaders[p.leaders[i]]
	}
	return i
}

func (p *plan) join(a, b int) {
	a, b = p.leader(a), p.leader(b)
	p.leaders[max(a, b)] = min(a, b)
}

func (p *plan) isOwned(i int) bool { return p.leader(i) < p.suggestions }

// groups carries the plan out. Changes that belong to no suggestion are dropped.
func (p *plan) groups() []Group {
	type part struct {
		leader int
		file   *fixedFile
	}
	spans, changes := map[part][]span{}, map[part][]repair.Edit{}
	for _, f := range p.files {
		for _, s := range f.spans {
			at := part{p.leader(s.suggestion), f}
			spans[at] = append(spans[at], s)
		}
	}
	for i, change := range p.changes {
		at := part{p.leader(p.suggestions + i), change.file}
		changes[at] = append(changes[at], change.Edit)
	}
	groups := make([]Group, p.suggestions)
	for i := range groups {
		group := &groups[p.leader(i)]
		group.Members, groups[i].Files = append(group.Members, i), map[string][]repair.Edit{}
	}
	for at := range spans {
		groups[at.leader].Files[at.file.Path] = at.file.merge(spans[at], changes[at])
	}
	return slices.DeleteFunc(groups, func(group Group) bool { return len(group.Members) == 0 })
}
