package answer

import (
	"slices"
	"strings"

	"reviewfix/internal/outline"
	"reviewfix/repair"
)

// pieces returns what each declaration replaces or where it goes, and the imports that are no part of those.
func (d *declarations) pieces() (pieces []piece, imports [][]line, refusal *repair.Refusal) {
	var members []*item
	hasHeader := false
	for _, given := range d.given {
		switch old := d.old[given]; given.Kind {
		case outline.Import:
			imports, hasHeader = append(imports, given.Lines()), true
		case outline.Package:
			hasHeader = true
			d.isWrapped = d.isWrapped || old != nil && !d.isMarked(old) && !isQuote(given, old)
		default:
			members = append(members, given)
		}
	}
	spansAScript := len(members) > 1 && d.isPaired[d.items[0]] && d.isPaired[d.items[len(d.items)-1]]
	if (hasHeader || spansAScript) && !d.isWrapped && d.hasTheHeader() && d.isWhole(d.given, d.items, 0, len(d.answer)) {
		from := 0
		if d.answer[0].HasCode() { // The licence stays.
			from = d.items[0].Annotated
		}
		to := len(d.lines)
		if d.answer[len(d.answer)-1].HasCode() {
			to = d.items[len(d.items)-1].End
		}
		return []piece{{span: between(from, to), lines: outline.TextsOf(d.answer), isDeclaration: true}}, nil, nil
	}
	if pieces, refusal = d.partial(members, nil); refusal == nil && d.hasLooseComment(pieces) {
		refusal = misplaced
	}
	return pieces, imports, refusal
}

func isQuote(given, old *item) bool { return slices.Equal(given.Words(), old.Words()) }

// hasTheHeader reports whether the answer has the file's package, and each import that it still needs.
func (d *declarations) hasTheHeader() bool {
	var imported []string
	quotesImports := false
	for _, given := range d.given {
		if given.Kind == outline.Import {
			imported, quotesImports = append(imported, given.Words()...), quotesImports || d.old[given] != nil
		}
	}
	return !slices.ContainsFunc(d.items, func(old *item) bool {
		if old.Kind != outline.Import {
			return old.Kind == outline.Package && !d.isPaired[old]
		}
		isWildcard := strings.Contains(old.Name, "*") && !quotesImports && !d.isMarked(old)
		return isWildcard || slices.ContainsFunc(outline.WithWords(old.Lines()), func(l line) bool {
			name := l.Words[len(l.Words)-1]
			return slices.Contains(d.words, name) && !slices.Contains(imported, name)
		})
	})
}

// isWhole reports whether the items of the answer's lines from one index to another stand for all of olds.
// Then those that it lacks are deleted. Otherwise the model has only left them out.
func (d *declarations) isWhole(given, olds []*item, from, to int) bool {
	quotes := 0
	for _, each := range given {
		if slices.ContainsFunc(d.answer[from:each.Annotated], isElision) || isElision(each.Lines()[0]) {
			return false
		}
		switch old := d.old[each]; {
		case old == nil || old.Kind <= outline.Import && old.Kind != outline.Statement:
		case !slices.Contains(olds, old) || old.Kind == outline.Class && !d.isWholeClass(each):
			return false
		case isQuote(each, old):
			quotes++
		}
		from = each.End
	}
	missing := slices.DeleteFunc(slices.Clone(olds), func(old *item) bool { return d.isPaired[old] || old.Kind == outline.Import })
	return !slices.ContainsFunc(d.answer[min(from, to):to], isElision) && !slices.ContainsFunc(missing, func(old *item) bool {
		isMeant := d.isMarked(old) || d.wasUsed(old) || quotes > len(missing)
		return !isMeant || d.stillNames(old) && (old.Parent == nil || old.Name != old.Parent.Name)
	})
}

func (d *declarations) isWholeClass(class *item) bool {
	return d.isWhole(class.Children, d.old[class].Children, class.Body, class.End)
}

// partial places each of some members by itself. Those that they lack stay, unless the defect is on one that is no longer used.
func (d *declarations) partial(given []*item, class *item) (pieces []piece, refusal *repair.Refusal) {
	given = slices.DeleteFunc(slices.Clone(given), func(each *item) bool { return isElision(each.Lines()[0]) })
	for i, each := range given {
		old := d.old[each]
		var more []piece
		switch {
		case old == nil:
			more, refusal = d.added(each, given[:i], given[i+1:], class)
		case old.Kind == outline.Class && !d.isWholeClass(each):
			more, refusal = d.partial(each.Children, old)
			more = append(more, d.replacing(each, old, each.Body, old.Body))
		case d.isStub(each, old):
			refusal = misplaced
		default:
			more = []piece{d.replacing(each, old, each.End, old.End)}
		}
		if refusal != nil {
			return nil, refusal
		}
		pieces = append(pieces, more...)
	}
	if len(d.around) > 0 {
		old := d.around[0]
		isSibling := slices.ContainsFunc(given, func(each *item) bool { return d.old[each] != nil && d.old[each].Parent == old.Parent })
		if old.Kind == outline.Value && isSibling && !d.isPaired[old] && !d.stillNames(old) && d.wasUsed(old) {
			pieces = append(pieces, piece{span: spanOf(old)})
		}
	}
	return pieces, nil
}

// hasLooseComment reports whether a new comment stands apart from every declaration, so that it has no place.
func (d *declarations) hasLooseComment(pieces []piece) bool {
	return slices.ContainsFunc(d.answer, func(l line) bool {
		isPlaced := func(p piece) bool {
			return slices.ContainsFunc(p.lines, func(text string) bool { return strings.TrimSpace(text) == strings.TrimSpace(l.Text) })
		}
		isOld := func(own line) bool { return own.Comment == l.Comment }
		return l.IsRemark() && !isElision(l) && !slices.ContainsFunc(pieces, isPlaced) && !slices.ContainsFunc(d.lines, isOld)
	})
}

// isStub reports whether the model has made up a function that it knows only by its name.
func (d *declarations) isStub(given, old *item) bool {
	return old.Kind == outline.Function && !d.isMarked(old) && !slices.ContainsFunc(given.Lines(), isElision) &&
		(d.isWrapped && !isQuote(given, old) || !outline.Resembles(given.Words(), old.Words()))
}

// replacing puts an item, up to an index, in the place of the file's.
func (d *declarations) replacing(given, old *item, end, oldEnd int) piece {
	start, oldStart := d.commentedStart(given), old.Start
	if start == given.Annotated {
		oldStart = d.keptAbove(given, old)
	}
	return piece{span: between(oldStart, oldEnd), lines: outline.TextsOf(d.answer[start:end]), isDeclaration: true}
}

// commentedStart is where an item of the answer starts, with its comment but without a sign that code was left out above it.
func (d *declarations) commentedStart(given *item) int {
	start := given.Start
	for start < given.Annotated && isElision(d.answer[start]) {
		start++
	}
	return start
}

// keptAbove returns where the file's item starts for an answer that has no comment above it. Models often begin at the header,
// so the comment and the annotations stay unless the defect is on them or names them.
func (d *declarations) keptAbove(given, old *item) int {
	isNamed := func(annotation line) bool {
		return len(annotation.Words) > 0 &&
			strings.Contains(strings.ToLower(d.Said), strings.ToLower(strings.TrimSuffix(annotation.Words[0], "e")))
	}
	annotations := d.lines[old.Annotated:old.Head]
	switch {
	case old.Start < old.Annotated && between(old.Start, old.Annotated).Holds(d.Marked):
		return old.Start
	case given.Annotated < given.Head || strings.HasPrefix(given.Lines()[0].Code, "@"):
		return old.Annotated
	case between(old.Annotated, old.Head).Holds(d.Marked) || slices.ContainsFunc(annotations, isNamed):
		return old.Annotated
	}
	return old.Head
}

// added puts a new member beside its neighbour in the answer. before and after are the other members.
func (d *declarations) added(given *item, before, after []*item, class *item) ([]piece, *repair.Refusal) {
	if d.isWrapped && given.Name == "main" { // A demonstration.
		return nil, nil
	}
	isHelper := outline.Shared([]string{given.Name, given.Name}, d.words) == 2 && !slices.Contains(outline.Words(d.code), given.Name)
	if given.Kind == outline.Statement || d.isWrapped && !isHelper {
		return nil, repair.Ambiguous.Because("the model's answer holds code that is no part of the file")
	}
	isPaired := func(each *item) bool { return d.old[each] != nil }
	previous := slices.IndexFunc(reversed(before), isPaired)
	var neighbour *item
	switch next := slices.IndexFunc(after, isPaired); {
	case previous >= 0:
		neighbour = d.old[before[len(before)-1-previous]]
	case next >= 0:
		neighbour = d.old[after[next]]
	case class != nil && len(class.Children) > 0:
		neighbour, previous = class.Children[len(class.Children)-1], 0
	default:
		return nil, misplaced
	}
	neighbour, isBelow := d.home(given, neighbour, previous >= 0, class != nil)
	code := d.dialect.Lines(outline.TextsOf(d.answer[d.commentedStart(given):given.End]))
	d.reindent(d.lines, d.dialect.Lines(outline.TextsOf(neighbour.Lines())), code, true)
	lines := outline.TextsOf(code)
	var gap []string
	if given.Kind != outline.Value || neighbour.Kind != outline.Value {
		gap = []string{""}
	}
	if isBelow {
		return []piece{{span: between(neighbour.End, neighbour.End), lines: append(gap, lines...)}}, nil
	}
	return []piece{{span: between(neighbour.Start, neighbour.Start), lines: append(lines, gap...)}}, nil
}

// home moves a new member from its neighbour in the answer to where the file keeps its kind.
func (d *declarations) home(given, neighbour *item, isBelow, isInClass bool) (*item, bool) {
	header := outline.WordsOf(given.Header())
	isMethod := slices.Contains(header, "self") || slices.Contains(header, "cls") || given.Annotated < given.Head
	for d.isPython() && !isInClass && !isMethod && neighbour.Parent != nil {
		neighbour = neighbour.Parent
	}
	if given.Kind != outline.Value || neighbour.Kind == outline.Value || neighbour.Parent == nil || neighbour.Parent.Kind != outline.Class {
		return neighbour, isBelow
	}
	// A field goes below the others, whose values it may read.
	siblings := neighbour.Parent.Children
	if last := slices.IndexFunc(reversed(siblings), func(old *item) bool { return old.Kind == outline.Value }); last >= 0 {
		return siblings[len(siblings)-1-last], true
	}
	return siblings[0], false
}
