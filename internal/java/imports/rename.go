package imports

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Renamed returns the edits that make an import follow a member's new name, at its place in the order.
// The old import stays if it serves an overload too. It fails if that needs a new line, and the import has none to itself.
func Renamed(declaration *syntax.Node, to string, oldStays bool) (edits []repair.Edit, possible bool) {
	tree, old := declaration.Tree, nameOf(java.ImportOf(declaration))
	inPlace := []repair.Edit{java.Replace(java.First(declaration).Child("name"), to)}
	if !hasPlainHeader(tree) || !standsAlone(declaration) {
		return inPlace, !oldStays
	}
	s, renamed := sectionOf(tree), name{old.owner() + "." + to, old.static}
	own := declaration.StartLine() - 1
	place := s.placeInGroup(own, renamed)
	isSorted := s.placeInGroup(own, old) == own
	if !oldStays && (!isSorted || slices.Contains([]int{own, own + 1}, place)) {
		return inPlace, true
	}
	edits = []repair.Edit{java.Insert(tree.Lines.Start(s.aboveComments(place)+1), "import "+renamed.String()+";\n")}
	if !oldStays {
		edits = append(edits, repair.Edit{Start: tree.Lines.Start(own + 1), End: tree.Lines.Start(own + 2)})
	}
	return edits, true
}
