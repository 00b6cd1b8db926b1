package layout

import (
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Texts holds whole files by their path.
type Texts map[string][]byte

// Fixed returns the files that suggestions change, as they are before and after all of them.
func Fixed(w *workspace.Workspace, suggestions []repair.Suggestion) (before, after Texts) {
	before, after = Texts{}, Texts{}
	for _, f := range fixedFiles(w, suggestions) {
		before[f.Path], after[f.Path] = f.Source, []byte(f.text)
	}
	return before, after
}

// Formatted shares a formatter's work out among the suggestions that caused it. before and after are those of Fixed, formatted.
// Suggestions whose layout may depend on each other form one group, so that any choice of groups is formatted too.
func Formatted(w *workspace.Workspace, suggestions []repair.Suggestion, before, after Texts) []Group {
	p := newPlan(w, suggestions)
	for _, f := range p.files {
		tree, _ := f.Tree() // Without one, only lines tell what belongs together.
		s := sharing{plan: p, fixedFile: f, tree: tree, imports: endOfImports(tree), units: map[*syntax.Node]int{}}
		s.share(s.caused(string(before[f.Path]), string(after[f.Path])))
	}
	return p.groups()
}

// sharing finds the owners of the formatter's changes in one file.
type sharing struct {
	*plan
	*fixedFile
	tree *syntax.Tree
	// imports is the offset at which they end.
	imports int
	// units holds a suggestion or a change for each unit that has any.
	units map[*syntax.Node]int
}

// caused lists the formatter's changes to the fixed text that it would not have made anyway.
func (s sharing) caused(before, after string) (caused []change) {
	anyway := map[repair.Edit]bool{} // True for a rewording.
	for _, c := range compare(string(s.Source), before) {
		anyway[c.Edit] = c.isRewording
	}
	indentedOtherwise := map[int]bool{}
	for _, c := range compare(s.text, after) {
		moved, isExact := s.original(c.Edit)
		if _, found := anyway[moved]; !found || !isExact {
			caused = append(caused, c)
			continue
		}
		delete(anyway, moved)
		if s.reindents(moved) {
			indentedOtherwise[s.Lines.At(moved.End)] = true
		}
	}
	// A rewording may be half of a move. If those of the unchanged file did not all recur, the halves cannot be told apart.
	entangled := map[bool]bool{}
	for edit, isRewording := range anyway {
		entangled[edit.Start < s.imports] = entangled[edit.Start < s.imports] || isRewording
	}
	return slices.DeleteFunc(caused, func(c change) bool {
		moved, _ := s.original(c.Edit)
		isInImports := moved.Start < s.imports
		if entangled[isInImports] && (c.isRewording || isInImports) {
			return true
		}
		// Among lines that the formatter indents otherwise, new ones in its way would stand out.
		return !c.isRewording && s.indents(c) && s.isBeside(moved, indentedOtherwise)
	})
}

// reindents reports whether an edit of the file gives a line another indentation.
func (s sharing) reindents(edit repair.Edit) bool {
	start := s.Lines.Start(s.Lines.At(edit.End))
	if start < edit.Start {
		return false
	}
	indent := string(s.Source[start:edit.End])
	return isBlank(indent) && indent != lastLine(edit.Text)
}

func (s sharing) indents(c change) bool {
	return c.Start == 0 || s.text[c.Start-1] == '\n' || strings.Contains(c.Text+s.text[c.Start:c.End], "\n")
}

// isBeside reports whether an edit's line is one of some lines, or lies between two of them.
func (s sharing) isBeside(edit repair.Edit, lines map[int]bool) bool {
	first, last := s.Lines.At(edit.Start), s.Lines.At(max(edit.Start, edit.End-1))
	if unit := unitOf(nodeAt(s.tree, edit)); unit != nil && lines[unit.StartLine()] {
		return true
	}
	return lines[first] || lines[first-1] && lines[last+1]
}

func (s sharing) share(changes []change) {
	s.joinNeighbouringRemovals()
	for _, one := range s.spans {
		s.enter(one.suggestion, one.Edit)
	}
	first := len(s.leaders)
	for _, c := range changes {
		moved, isExact := s.original(c.Edit)
		if index := s.add(s.fixedFile, c.Edit); isExact {
			s.enter(index, moved)
		}
	}
	for _, one := range s.spans {
		for _, unit := range outerUnits(nodeAt(s.tree, one.Edit)) {
			if other, found := s.units[unit]; found {
				s.join(one.suggestion, other)
			}
		}
	}
	s.shareImports(changes, first)
	s.shareRuns(changes, first)
	for i, c := range changes {
		switch {
		case s.isOwned(first + i):
		case c.isRewording: // It may have moved from anywhere.
			for _, one := range s.spans {
				s.join(first+i, one.suggestion)
			}
		default:
			s.join(first+i, s.nearest(c.Start).suggestion)
		}
	}
}

// enter joins a suggestion or a change with the others in its unit.
func (s sharing) enter(index int, edit repair.Edit) {
	unit := unitOf(nodeAt(s.tree, edit))
	if other, found := s.units[unit]; found {
		s.join(index, other)
	} else if unit != nil {
		s.units[unit] = index
	}
}

// joinNeighbouringRemovals is there because the blank lines around a removal depend on what stays beside it.
func (s sharing) joinNeighbouringRemovals() {
	for i := 1; i < len(s.spans); i++ {
		a, b := s.spans[i-1], s.spans[i]
		if s.removesLines(a) && s.removesLines(b) && isBlank(s.text[a.to:b.from]) {
			s.join(a.suggestion, b.suggestion)
		}
	}
}

func (s sharing) removesLines(one span) bool {
	return isBlank(one.Text) && s.Lines.At(one.Start) < s.Lines.At(one.End)
}

// shareImports gives the imports that the formatter sorted, added or removed to the suggestions that change imports,
// and to those that add or remove a use of one of them.
func (s sharing) shareImports(changes []change, first int) {
	balance, owner := map[string]int{}, -1
	for i, c := range changes {
		if moved, _ := s.original(c.Edit); c.isRewording && moved.Start < s.imports {
			countWords(balance, c.Text, s.text[c.Start:c.End])
			if owner < 0 {
				owner = first + i
			}
			s.join(owner, first+i)
		}
	}
	for _, one := range s.spans {
		if owner < 0 {
			return
		}
		own := map[string]int{}
		countWords(own, one.Text, string(s.Source[one.Start:one.End]))
		isCause := one.Start < s.imports
		for word, count := range own {
			isCause = isCause || count*balance[word] > 0 && syntax.IsWordCharacter([]rune(word)[0])
		}
		if isCause {
			s.join(owner, one.suggestion)
		}
	}
}

func countWords(balance map[string]int, added, removed string) {
	for _, word := range token.FindAllString(added, -1) {
		balance[word]++
	}
	for _, word := range token.FindAllString(removed, -1) {
		balance[word]--
	}
}

// shareRuns joins each change that has no owner yet with what stands on the lines next to it, as when a block
// is indented or a column of comments is aligned.
func (s sharing) shareRuns(changes []change, first int) {
	type item struct {
		from, to, index int
		isStray         bool
	}
	var items []item
	for _, one := range s.spans {
		items = append(items, item{one.from, one.to, one.suggestion, false})
	}
	for i, c := range changes {
		items = append(items, item{c.Start, c.End, first + i, !s.isOwned(first + i)})
	}
	slices.SortStableFunc(items, func(a, b item) int { return a.from - b.from })
	for i := 1; i < len(items); i++ {
		a, b := items[i-1], items[i]
		if (a.isStray || b.isStray) && !holdsWholeLine(s.text[min(a.to, b.from):b.from]) {
			s.join(a.index, b.index)
		}
	}
}

// holdsWholeLine reports whether a text has a line of code between its first and last.
func holdsWholeLine(text string) bool {
	_, rest, _ := strings.Cut(text, "\n")
	return !isBlank(rest[:len(rest)-len(lastLine(rest))])
}

func (s sharing) nearest(offset int) span {
	next := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].from >= offset })
	if next == len(s.spans) || next > 0 && offset-s.spans[next-1].to < s.spans[next].from-offset {
		return s.spans[next-1]
	}
	return s.spans[next]
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
