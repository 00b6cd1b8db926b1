package prompt

import (
	"slices"
	"strings"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
)

const gap = "..."

// view is a file, and which of its lines a prompt shows.
type view struct {
	path    string
	lines   []outline.Line
	items   []*outline.Item
	isShown []bool
}

func newView(file string, source []byte) *view {
	dialect := outline.DialectOf(file)
	lines := dialect.Lines(outline.FileLines(source))
	return &view{file, lines, dialect.Items(lines), make([]bool, len(lines))}
}

// show adds the lines from one index up to another if there is room for all of them, and takes that room.
func (v *view) show(from, to int, room *int) bool {
	cost := 0
	for i := from; i < to; i++ {
		if !v.isShown[i] {
			cost += len(v.lines[i].Text) + 1
		}
	}
	if cost > 0 && !slices.Contains(v.isShown, true) {
		cost += len(v.path) + len("# , in part\n\n```language\n```\n\n")
	}
	if cost > 0 {
		cost += len(gap) + 1
	}
	if cost > max(*room, 0) {
		return false
	}
	for i := from; i < to; i++ {
		v.isShown[i] = true
	}
	*room -= cost
	return true
}

func (v *view) showRange(lines fixrange.Range, room *int) bool {
	return v.show(lines.First-1, lines.Last, room)
}

// showHeader adds the line that names an item, and those of the classes around it.
func (v *view) showHeader(item *outline.Item, room *int) bool {
	return item == nil || v.showHeader(item.Parent, room) && v.show(item.Head, item.Body, room)
}

// showMember adds a member with its comment or, without room for that, its header.
func (v *view) showMember(item *outline.Item, room *int) {
	if v.showHeader(item, room) && item.Kind != outline.Class {
		v.show(item.Start, item.End, room)
	}
}

// showAround adds the member that has a line or, if that is long, the lines next to it.
func (v *view) showAround(index int, room *int) {
	const longest = 30
	var member *outline.Item
	for item := range outline.Members(v.items) {
		if item.Start <= index && index < item.End {
			member = item
		}
	}
	if member != nil && member.Kind != outline.Class && member.End-member.Start <= longest {
		v.showMember(member, room)
	}
	if v.showHeader(member, room) && !v.isShown[index] {
		v.show(max(index-errorLines, 0), min(index+errorLines+1, len(v.lines)), room)
	}
}

// showUses adds the code around each line that has a name.
func (v *view) showUses(name string, room *int) {
	for i, line := range v.lines {
		if !v.isShown[i] && *room > len(line.Text) && slices.Contains(line.Words, name) {
			v.showAround(i, room)
		}
	}
}

func (v *view) showImports(room *int) {
	for _, item := range v.items {
		if item.Kind == outline.Package || item.Kind == outline.Import {
			v.show(item.Head, item.End, room)
		}
	}
}

func (v *view) shows(spans []fixrange.Range) bool {
	return !slices.ContainsFunc(spans, func(span fixrange.Range) bool { return slices.Contains(v.isShown[span.First-1:span.Last], false) })
}

func (v *view) String() string {
	title := v.path
	var shown []string
	for i := 0; i < len(v.lines); {
		end := i + slices.Index(append(v.isShown[i:len(v.lines):len(v.lines)], !v.isShown[i]), !v.isShown[i])
		stretch := outline.TextsOf(v.lines[i:end])
		if !v.isShown[i] && len(text.Squeeze(strings.Join(stretch, ""))) > len(gap) {
			title, stretch = v.path+", in part", []string{gap}
		}
		shown, i = append(shown, stretch...), end
	}
	return section(title, fenced(languageOf(v.path), strings.Join(shown, "\n")))
}
