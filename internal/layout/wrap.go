package layout

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Wrapped breaks each line of Java that a suggestion makes too long for its file.
func Wrapped(w *workspace.Workspace, suggestions []repair.Suggestion) []repair.Suggestion {
	return margins{}.wrap(w, suggestions)
}

// margins holds those of the files, by path.
type margins map[string]margin

func (m margins) wrap(w *workspace.Workspace, suggestions []repair.Suggestion) []repair.Suggestion {
	var long []repair.Suggestion
	for _, suggestion := range suggestions {
		if slices.ContainsFunc(suggestion.Hunks, func(hunk repair.Hunk) bool { return m.isPassedBy(w, hunk) }) {
			long = append(long, suggestion)
		}
	}
	p := newPlan(w, long)
	for _, f := range p.files {
		if margin, found := m[f.Path]; found {
			p.wrapFile(f, margin)
		}
	}
	wrapped := map[int]repair.Suggestion{}
	for _, suggestion := range Assemble(w, long, p.groups()) {
		wrapped[suggestion.Fixes[0].ID] = suggestion
	}
	suggestions = slices.Clone(suggestions)
	for i, suggestion := range suggestions {
		if other, found := wrapped[suggestion.Fixes[0].ID]; found && len(other.Fixes) == len(suggestion.Fixes) {
			suggestions[i] = other
		}
		if hasAlternatives(suggestion) {
			suggestions[i].Alternatives = m.wrap(w, suggestion.Alternatives)
		}
	}
	return suggestions
}

func (m margins) isPassedBy(w *workspace.Workspace, hunk repair.Hunk) bool {
	file, err := w.File(hunk.Path)
	if err != nil || file.Language() != syntax.Java {
		return false
	}
	if _, isKnown := m[hunk.Path]; !isKnown {
		m[hunk.Path] = marginOf(file)
	}
	return slices.ContainsFunc(hunk.Lines, func(line string) bool { return !m[hunk.Path].fits(line) })
}

func (p *plan) wrapFile(f *fixedFile, margin margin) {
	source := []byte(f.text)
	overlong := f.overlong(text.NewLines(source), margin)
	if len(overlong) == 0 {
		return
	}
	before, err := f.Tree()
	after, errAfter := syntax.Parse(syntax.Java, source)
	if err != nil || errAfter != nil {
		return
	}
	w := wrapper{margin, habitsOf(before, margin), after}
	for _, line := range overlong {
		for _, edit := range w.wrap(line.number) {
			p.join(p.add(f, edit), line.suggestion)
		}
	}
}

type fixedLine struct{ number, suggestion int }

// overlong lists the lines that pass the margin, and stand for lines that did not.
func (f *fixedFile) overlong(lines *text.Lines, margin margin) (overlong []fixedLine) {
	seen := 0
	for _, s := range f.spans {
		first, last := max(lines.At(s.from), seen+1), lines.At(max(s.from, s.to-1))
		seen = max(seen, last)
		for number := first; number <= last; number++ {
			if margin.fits(lines.Text(number)) {
				continue
			}
			old := f.Lines.Slice(f.Lines.At(s.Start), f.Lines.At(max(s.Start, s.End-1)))
			if !slices.ContainsFunc(old, func(line string) bool { return !margin.fits(line) }) {
				overlong = append(overlong, fixedLine{number, s.suggestion})
			}
		}
	}
	return overlong
}

type wrapper struct {
	margin
	habits
	tree *syntax.Tree
}

// gap is white space, perhaps none, at which a line may be broken.
type gap struct {
	start, end int
	// owner is the list, chain or assignment that it parts. depth is how deep that lies in the tree.
	owner *syntax.Node
	depth int
}

// mostParts bounds the lines that one may become. Each break costs a look at all gaps.
const mostParts = 10

// wrap breaks a line until it fits. It leaves one that no break makes fit, as when a string or a comment is too long.
func (w wrapper) wrap(line int) (edits []repair.Edit) {
	lines := w.tree.Lines
	indent := text.Indent(lines.Text(line))
	start, end := lines.Start(line)+len(indent), lines.End(line)
	if (end-start)/mostParts > w.limit() {
		return nil
	}
	gaps := w.gaps(w.tree.Root, start, end, 0)
	for !w.fits(indent + string(w.tree.Source[start:end])) {
		best, found := w.bestGap(gaps, indent, start, end)
		if !found {
			return nil
		}
		indent, start = w.indentAfter(best, indent, start), best.end
		edits = append(edits, repair.Edit{Start: best.start, End: best.end, Text: "\n" + indent})
	}
	return edits
}

// bestGap prefers one break that is enough, then the outermost, then the last.
func (w wrapper) bestGap(gaps []gap, indent string, start, end int) (best gap, found bool) {
	const notEnough, onlyIfEnough = 1 << 20, 1 << 10
	bestCost := 0
	for _, g := range gaps {
		next := w.indentAfter(g, indent, start)
		gainsRoom := g.start > start && w.width(next) < w.width(indent+string(w.tree.Source[start:g.end]))
		if !gainsRoom || !w.fits(indent+string(w.tree.Source[start:g.start])) {
			continue
		}
		cost := g.depth
		if !w.fits(next + string(w.tree.Source[g.end:end])) {
			cost += notEnough
			if g.owner.Is("variable_declarator", "assignment_expression", "resource", "lambda_expression") {
				cost += onlyIfEnough
			}
		}
		if !found || cost < bestCost || cost == bestCost && g.start > best.start {
			best, bestCost, found = g, cost, true
		}
	}
	return best, found
}

// indentAfter lines up the parts of a list or a chain that is broken already, before start.
func (w wrapper) indentAfter(g gap, indent string, start int) string {
	if g.owner.Start < start && !strings.ContainsRune(")}", rune(w.tree.Source[start])) && !g.owner.Parent.Is(bodies...) {
		return indent
	}
	return indent + w.continuation
}

// gaps lists those in a range, at and below a node.
func (w wrapper) gaps(n *syntax.Node, start, end, depth int) (gaps []gap) {
	if n.Is("string_literal", "ERROR") {
		return nil
	}
	owner := chainOf(n)
	for _, child := range n.Overlapping(start, end) {
		previous := child.Previous()
		mayBreak := previous != nil && previous.End >= start && w.breaksBetween(previous, child)
		if mayBreak && isBlank(java.Between(w.tree, previous.End, child.Start)) {
			gaps = append(gaps, gap{previous.End, child.Start, owner, depth})
		}
		if continuesChain(child) {
			gaps = append(gaps, w.gaps(child, start, end, depth)...)
		} else {
			gaps = append(gaps, w.gaps(child, start, end, depth+1)...)
		}
	}
	return gaps
}

func (w wrapper) breaksBetween(previous, next *syntax.Node) bool {
	isOperator := func(n *syntax.Node) bool {
		return !n.Named && n.Parent.Is("binary_expression", "ternary_expression", "catch_type")
	}
	switch {
	case isOperator(previous) || isOperator(next):
		return isOperator(previous) == w.operatorEndsLine
	case next.Is("."):
		return next.Parent.Is("method_invocation") && previous.Is("method_invocation", "object_creation_expression")
	case next.Is(")", "}", "block", "array_initializer"):
		return false
	case previous.Is("("):
		return previous.Parent.Is("argument_list", "formal_parameters")
	case previous.Is(",", ";"):
		return previous.Parent.Is("argument_list", "formal_parameters", "array_initializer", "annotation_argument_list",
			"resource_specification", "throws", "for_statement") && next.Named
	}
	isLoopsColon := previous.Is(":") && previous.Parent.Is("enhanced_for_statement")
	return previous.Is("=", "+=", "->") || next.Is("throws", "super_interfaces", "superclass") || isLoopsColon
}

// continuesChain reports whether a node is the a.b() of a.b().c(), or the a && b of a && b && c.
func continuesChain(n *syntax.Node) bool {
	isSameOperator := n.Field == "left" && n.Child("operator").Text() == n.Parent.Child("operator").Text()
	return n.Is("method_invocation") && n.Field == "object" && n.Parent.Is("method_invocation") ||
		n.Is("binary_expression") && n.Parent.Is("binary_expression") && isSameOperator
}

func chainOf(n *syntax.Node) *syntax.Node {
	for n.Parent != nil && continuesChain(n) {
		n = n.Parent
	}
	return n
}
