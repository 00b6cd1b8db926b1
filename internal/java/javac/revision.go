package javac

import (
	"slices"
	"sort"

	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// revision is a file before and after an overlay. One that only uses what changed has no edits.
type revision struct {
	*workspace.File
	text          []byte
	edits         []edit
	before, after *unit
	// members holds where the declarations outside methods start, before the edits and in order.
	members []int32
}

// edit is a span of the old text, and the span of the new text that replaces it.
type edit struct{ old, new span }

func newRevision(file *workspace.File, edits []repair.Edit) *revision {
	r, copied := &revision{File: file}, 0
	for _, e := range edits {
		r.text = append(r.text, file.Source[copied:e.Start]...)
		written := span{int32(len(r.text)), int32(len(r.text) + len(e.Text))}
		r.text, copied = append(r.text, e.Text...), e.End
		r.edits = append(r.edits, edit{span{int32(e.Start), int32(e.End)}, written})
	}
	r.text = append(r.text, file.Source[copied:]...)
	return r
}

// writing returns the edit that wrote a part of a span of the new text, if any.
func (r *revision) writing(s span) *edit {
	index := sort.Search(len(r.edits), func(i int) bool { return r.edits[i].new.end > s.start })
	if index < len(r.edits) && r.edits[index].new.overlaps(s) {
		return &r.edits[index]
	}
	return nil
}

// back returns the span of the old text that one of the new text comes from.
func (r *revision) back(s span) span {
	old := span{s.start, s.end}
	if index := sort.Search(len(r.edits), func(i int) bool { return r.edits[i].new.start > s.start }); index > 0 {
		if e := r.edits[index-1]; s.start < e.new.end {
			old.start = e.old.start
		} else {
			old.start += e.old.end - e.new.end
		}
	}
	if index := sort.Search(len(r.edits), func(i int) bool { return r.edits[i].new.start >= s.end }); index > 0 {
		e := r.edits[index-1]
		old.end = e.old.end + max(s.end-e.new.end, 0)
	}
	return span{old.start, max(old.start, old.end)}
}

// editsTouching returns the edits in or at a span of the old text.
func (r *revision) editsTouching(s span) []edit {
	rest := r.edits[sort.Search(len(r.edits), func(i int) bool { return r.edits[i].old.end >= s.start }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].old.start > s.end })]
}

// isEdited reports whether an edit lies in a span of the old text, or inserts at its start.
func (r *revision) isEdited(s span) bool {
	return slices.ContainsFunc(r.editsTouching(s), func(e edit) bool { return e.old.overlaps(s) || e.old == span{s.start, s.start} })
}

// respells reports whether an edit replaces just a name of the old text by another of the same type, as a rename does.
func (r *revision) respells(old *name) bool {
	return slices.ContainsFunc(r.editsTouching(old.span), func(e edit) bool {
		written := r.after.nameAt(e.new)
		return e.old == old.span && written != nil && *written.typ == *old.typ
	})
}

func (r *revision) written() (spans []span) {
	for _, e := range r.edits {
		spans = append(spans, e.new)
	}
	return spans
}

func (r *revision) placesOf(edits []edit) (places []workspace.Place) {
	for _, e := range edits {
		places = append(places, e.old.in(r.Path))
	}
	return places
}

// lines widens a span of the old text to whole lines, without the last one's ending.
func (r *revision) lines(s span) span {
	first, last := r.Lines.At(int(s.start)), r.Lines.At(int(max(s.start, s.end-1)))
	return span{int32(r.Lines.Start(first)), int32(r.Lines.End(last))}
}

// namesAround returns the names on an edit's lines, and those that it wrote.
func (r *revision) namesAround(e edit) (before, written []name) {
	written = slices.DeleteFunc(slices.Clone(r.after.namesTouching(e.new)), func(n name) bool { return !n.overlaps(e.new) })
	return r.before.namesTouching(r.lines(e.old)), written
}

// member returns the span from the start of the method, field or class around an old offset up to that of the next.
func (r *revision) member(offset int32) span {
	if r.members == nil {
		r.members = []int32{0, int32(len(r.Source)) + 1}
		for _, d := range r.before.declarations {
			if d.symbol.key != "" && d.end > d.start {
				r.members = append(r.members, d.start)
			}
		}
		slices.Sort(r.members)
	}
	next := sort.Search(len(r.members), func(i int) bool { return r.members[i] > offset })
	return span{r.members[next-1], r.members[next] - 1}
}
