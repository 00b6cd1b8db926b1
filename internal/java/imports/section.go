package imports

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// line is a line among a file's imports: an import, a blank line or anything else.
type line struct {
	name name // Zero unless it is an import.
	text string
	// number is 0 for a new line.
	number int
	node   *syntax.Node
	// fixes add or remove it.
	fixes   []int
	removed bool
}

func (l *line) isBlank() bool { return strings.TrimSpace(l.text) == "" }

func (l *line) isImport() bool { return l.name.path != "" }

// section is a file's lines from its start to the first one of its first type.
type section struct {
	tree  *syntax.Tree
	lines []*line
}

// hasPlainHeader reports whether the package and each import are on one line, which they share with no other code.
func hasPlainHeader(tree *syntax.Tree) bool {
	return !slices.ContainsFunc(tree.Root.Children, func(top *syntax.Node) bool {
		sharesLine := top.Next() == nil || top.Next().StartLine() == top.EndLine()
		spansLines := top.Is("import_declaration") && top.StartLine() != top.EndLine()
		return top.Is("import_declaration", "package_declaration") && (sharesLine || spansLines || top.HasError())
	})
}

func standsAlone(n *syntax.Node) bool {
	return strings.TrimSpace(strings.TrimPrefix(n.Tree.Lines.Text(n.StartLine()), text.ByteOrderMark)) == n.Text()
}

func sectionOf(tree *syntax.Tree) *section {
	s := &section{tree: tree}
	last := 1
	for _, top := range tree.Root.Children {
		if last = top.StartLine(); !top.Is("import_declaration", "package_declaration", ";") {
			break
		}
	}
	for number := 1; number <= last; number++ {
		s.lines = append(s.lines, &line{text: tree.Lines.Text(number), number: number})
	}
	for _, imported := range declarations(tree) {
		if number := imported.Node.StartLine(); number <= last {
			s.lines[number-1].node, s.lines[number-1].name = imported.Node, nameOf(imported)
		}
	}
	return s
}

func nameOf(imported java.Import) name {
	if imported.Wildcard {
		return name{imported.Path + ".*", imported.Static}
	}
	return name{imported.Path, imported.Static}
}

// insert puts an import beside those that are most like it, or else where the project's custom has its kind.
func (s *section) insert(added *line, custom func() *custom) {
	blank := &line{fixes: added.fixes}
	if kin := s.closestKin(added.name); kin >= 0 {
		s.lines = slices.Insert(s.lines, s.aboveComments(s.placeInGroup(kin, added.name)), added)
		return
	}
	if !slices.ContainsFunc(s.lines, (*line).isImport) {
		s.insertFirst(added, blank)
		return
	}
	previous, next := s.neighbours(added.name, custom())
	switch {
	case previous >= 0 && (next == previous+1 || custom().joins(s.lines[previous].name, added.name)):
		s.lines = slices.Insert(s.lines, previous+1, added)
	case next >= 0 && custom().joins(added.name, s.lines[next].name):
		s.lines = slices.Insert(s.lines, s.aboveComments(next), added)
	case previous >= 0:
		s.lines = slices.Insert(s.lines, previous+1, blank, added)
	default:
		s.lines = slices.Insert(s.lines, s.aboveComments(next), added, blank)
	}
}

// aboveComments moves an index up past the comments that belong to the import there. Those that open the file belong to none.
func (s *section) aboveComments(at int) int {
	above := at
	for above > 0 && s.lines[at].isImport() && strings.HasPrefix(strings.TrimSpace(s.lines[above-1].text), "//") {
		above--
	}
	if above == 0 {
		return at
	}
	return above
}

// closestKin is the index of the import of the same kind that shares the most with a name, or -1.
func (s *section) closestKin(added name) int {
	best, most := -1, 0
	for i, line := range s.lines {
		if shared := sharedParts(line.name.path, added.path); line.isImport() && line.name.kind() == added.kind() && shared > most {
			best, most = i, shared
		}
	}
	return best
}

func sharedParts(a, b string) (count int) {
	left, right := strings.Split(a, "."), strings.Split(b, ".")
	for count < min(len(left), len(right)) && left[count] == right[count] {
		count++
	}
	return count
}

// placeInGroup is the index at which a name keeps the order of the run of imports of its kind around another index.
func (s *section) placeInGroup(at int, added name) int {
	isKin := func(i int) bool {
		return i >= 0 && i < len(s.lines) && s.lines[i].isImport() && s.lines[i].name.kind() == added.kind()
	}
	for isKin(at - 1) {
		at--
	}
	for isKin(at) && s.lines[at].name.path < added.path {
		at++
	}
	return at
}

// neighbours are the indexes of the imports between which a name belongs. At either end, one is -1.
func (s *section) neighbours(added name, custom *custom) (previous, next int) {
	previous = -1
	for i, line := range s.lines {
		if line.isImport() && custom.precedes(added, line.name) {
			return previous, i
		} else if line.isImport() {
			previous = i
		}
	}
	return previous, -1
}

// insertFirst gives a file its first import: below the package or, without one, above the first type and its Javadoc.
func (s *section) insertFirst(added, blank *line) {
	if header := s.tree.Root.ChildOfKind("package_declaration"); header != nil {
		at, lines := header.EndLine(), []*line{blank, added}
		if !s.lines[at].isBlank() {
			lines = append(lines, &line{fixes: added.fixes})
		}
		s.lines = slices.Insert(s.lines, at, lines...)
		return
	}
	first := s.tree.Root.Children[0]
	if comments := s.tree.CommentsIn(0, first.Start); len(comments) > 0 && comments[len(comments)-1].EndLine() >= first.StartLine()-1 {
		first = comments[len(comments)-1]
	}
	s.lines = slices.Insert(s.lines, first.StartLine()-1, added, blank)
}

// keepGroup is for a fix that deletes a group's last import with its blank line. If the group gets a new import, that blank
// line is written again, which takes both fixes. The new lines move above the deleted ones, so that the edits do not overlap.
func (s *section) keepGroup(deleted ownedRange) {
	isDeleted := func(l *line) bool {
		return l.number > 0 && deleted.start <= s.tree.Lines.Start(l.number) && s.tree.Lines.Start(l.number) < deleted.end
	}
	from, to := slices.IndexFunc(s.lines, isDeleted), 0
	var fixes []int
	for i, line := range s.lines {
		if isDeleted(line) {
			to = i + 1
		}
		if line.number == 0 && line.isImport() && slices.ContainsFunc(s.lines[max(i-1, 0):i+2], isDeleted) {
			fixes = append(fixes, line.fixes...)
		}
	}
	if len(fixes) == 0 {
		return
	}
	var written, old []*line
	for _, l := range s.lines[from:to] {
		if l.number == 0 {
			written = append(written, l)
		} else if old = append(old, l); l.isBlank() {
			written = append(written, &line{fixes: append(slices.Clone(fixes), deleted.fix)})
		}
	}
	s.lines = slices.Replace(s.lines, from, to, slices.Concat(written, old)...)
}

// closeGaps removes the blank line below a group whose imports all go, unless a fix has its own plans for those bytes.
func (s *section) closeGaps(isUntouched func(start, end int) bool) {
	afterGap := true // Whether the last line that stays is blank, or there is none.
	for i, line := range s.lines {
		if i > 0 && afterGap && line.isBlank() && s.lines[i-1].removed && s.lines[i-1].isImport() {
			if line.number == 0 || isUntouched(s.tree.Lines.Start(line.number), s.tree.Lines.Start(line.number+1)) {
				line.removed, line.fixes = true, append(slices.Clone(line.fixes), s.lines[i-1].fixes...)
			}
		}
		if !line.removed {
			afterGap = line.isBlank()
		}
	}
}

// edits makes one of each run of lines that come or go.
func (s *section) edits(path string) (shared []repair.Shared) {
	offset, open := s.tree.Lines.Offset(1, 1, text.CodePoints), false
	for _, line := range s.lines {
		changes := line.number == 0 || line.removed
		if changes && !open {
			shared = append(shared, repair.Shared{Path: path, Edit: repair.Edit{Start: offset, End: offset}})
		}
		if open = changes; line.number > 0 {
			offset = s.tree.Lines.Start(line.number + 1)
		}
		if !changes {
			continue
		}
		run := &shared[len(shared)-1]
		run.Edit.End, run.Fixes = offset, append(run.Fixes, line.fixes...)
		if !line.removed {
			run.Edit.Text += line.text + "\n"
		}
	}
	for i := range shared {
		slices.Sort(shared[i].Fixes)
		shared[i].Fixes = slices.Compact(shared[i].Fixes)
	}
	return shared
}
