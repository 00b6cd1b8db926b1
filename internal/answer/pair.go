package answer

import (
	"slices"

	"reviewfix/internal/outline"
)

type item = outline.Item

// declarations is an answer that is one or more declarations, a class or a file, paired with those of the file.
type declarations struct {
	*reader
	answer []line
	// given are its outermost items, with a class of the model's own invention taken off. isWrapped tells that there was one.
	given     []*item
	isWrapped bool
	// old maps an item of the answer to the file's, and isPaired holds those of the file.
	old      map[*item]*item
	isPaired map[*item]bool
	// around holds the file's items that have the first marked line, the innermost first.
	around []*item
	// words are those of the answer's code, imports apart. ownNames leaves out the members of other objects.
	words, ownNames []string
}

// pair reports false for an answer that is rather the lines of a body.
func (r *reader) pair(answer []line) (*declarations, bool) {
	if outline.Balance(answer) != 0 {
		return nil, false
	}
	d := &declarations{reader: r, answer: answer, old: map[*item]*item{}, isPaired: map[*item]bool{}}
	for items := r.items; ; {
		at := slices.IndexFunc(items, d.isMarked)
		if at < 0 {
			break
		}
		d.around, items = slices.Insert(d.around, 0, items[at]), items[at].Children
	}
	for _, each := range r.dialect.Items(answer) {
		if each.Kind != outline.Import {
			d.words, d.ownNames = append(d.words, each.Words()...), append(d.ownNames, unqualified(each.Lines())...)
		}
		if d.isInvented(each) {
			d.given, d.isWrapped = append(d.given, each.Children...), true
		} else {
			d.given = append(d.given, each)
		}
	}
	for _, each := range slices.Backward(d.around) {
		d.pairAmong(d.given, d.siblingsOf(each))
	}
	d.pairAmong(d.given, slices.Collect(outline.Members(r.items)))
	inFunctions := slices.DeleteFunc(slices.Clone(d.around), func(old *item) bool { return old.Kind < outline.Function })
	d.pairRenamed(d.given, slices.Concat(inFunctions, slices.Collect(outline.Members(r.items))))
	return d, slices.ContainsFunc(d.given, d.isSurelyDeclared) || d.isValuesOutsideFunctions()
}

func unqualified(lines []line) (names []string) {
	for _, line := range lines {
		tokens := line.Tokens()
		for i, token := range tokens {
			if i == 0 || tokens[i-1] != "." || i > 1 && slices.Contains([]string{"this", "self"}, tokens[i-2]) {
				names = append(names, token)
			}
		}
	}
	return names
}

func (d *declarations) isMarked(old *item) bool { return spanOf(old).Overlaps(d.Marked) }

// isHeaderMarked is false for a mark that lies in an item's body.
func (d *declarations) isHeaderMarked(old *item) bool {
	return between(old.Start, old.Body).Overlaps(d.Marked)
}

// siblingsOf leaves out the statements of a function: an answer that has those is read as lines.
func (d *declarations) siblingsOf(old *item) []*item {
	switch {
	case old.Parent == nil:
		return d.items
	case old.Parent.Kind == outline.Class:
		return old.Parent.Children
	case old.Kind >= outline.Function:
		return []*item{old}
	}
	return nil
}

// isInvented reports whether a class is only there to hold the marked function.
func (d *declarations) isInvented(class *item) bool {
	if class.Kind != outline.Class {
		return false
	}
	for old := range outline.Members(d.items) {
		if old.Kind == outline.Class && (old.Name == class.Name || d.isHeaderMarked(old)) {
			return false
		}
	}
	return slices.ContainsFunc(class.Children, func(member *item) bool {
		return slices.ContainsFunc(d.around, func(old *item) bool { return old.Kind == outline.Function && old.Name == member.Name })
	})
}

// isSurelyDeclared reports whether an item is the file's declaration, and no local variable or assignment of the same name.
func (d *declarations) isSurelyDeclared(given *item) bool {
	old := d.old[given]
	if old == nil || old.Kind != outline.Value {
		return old != nil && old.Kind >= outline.Function
	}
	typed := func(i *item) []string {
		words := i.Header()[0].Words
		return words[:slices.Index(words, i.Name)+1]
	}
	isLocalToo := slices.ContainsFunc(d.lines[d.Shown.First-1:d.Shown.Last], func(l line) bool {
		return len(l.Words) >= len(typed(given)) && slices.Equal(l.Words[:len(typed(given))], typed(given))
	})
	isUpperLevel := len(typed(given)) > 1 || !d.dialect.Braces && given.Header()[0].Indent() == old.Header()[0].Indent()
	return !isLocalToo && isUpperLevel && outline.Resembles(typed(given), typed(old)) && !d.isMarked(old)
}

// isValuesOutsideFunctions reports whether the answer has several of the values around the defect,
// and so leaves no doubt about one that it lacks.
func (d *declarations) isValuesOutsideFunctions() bool {
	covered := d.Marked
	if d.AsksRange {
		covered = d.FixRange
	}
	isLacked := func(old *item) bool { return !d.isPaired[old] && spanOf(old).Overlaps(covered) }
	return len(d.given) > 1 && len(d.around) > 0 && d.around[0].Kind == outline.Value &&
		!slices.ContainsFunc(d.around, func(old *item) bool { return old.Kind == outline.Function }) &&
		!slices.ContainsFunc(d.given, func(given *item) bool { return d.old[given] == nil }) &&
		!slices.ContainsFunc(d.siblingsOf(d.around[0]), isLacked)
}

func likeness(a, b *item) float64 {
	return float64(outline.Shared(a.Words(), b.Words())) / float64(1+len(a.Words())+len(b.Words()))
}

// pairBest pairs the most alike first, so that of several overloads each gets its own.
func (d *declarations) pairBest(given, olds []*item, fits func(given, old *item) bool) {
	type match struct {
		given, old *item
		score      float64
	}
	var matches []match
	for _, each := range given {
		for _, old := range olds {
			if d.old[each] == nil && !d.isPaired[old] && each.Kind == old.Kind && fits(each, old) {
				matches = append(matches, match{each, old, likeness(each, old)})
				if d.isMarked(old) {
					matches[len(matches)-1].score += markedBonus
				}
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return int(1e6 * (b.score - a.score)) })
	for _, m := range matches {
		if d.old[m.given] != nil || d.isPaired[m.old] {
			continue
		}
		if d.old[m.given], d.isPaired[m.old] = m.old, true; m.old.Kind == outline.Class {
			d.pairAmong(m.given.Children, m.old.Children)
			d.pairRenamed(m.given.Children, m.old.Children)
		}
	}
}

// markedBonus settles a near tie for the item that the defect is in. Two that are equal have a likeness of a half.
const markedBonus = 0.1

func (d *declarations) pairAmong(given, olds []*item) {
	d.pairBest(given, olds, func(given, old *item) bool {
		hasSameName := given.Name == old.Name && given.Owner == old.Owner
		isOverload := old.Kind == outline.Function && d.dialect.Braces && !d.isMarked(old) &&
			!slices.Equal(outline.WordsOf(given.Header()), outline.WordsOf(old.Header())) && !outline.Resembles(given.Words(), old.Words())
		isGroup := given.Kind == outline.Value && slices.Equal(given.Header()[0].Tokens(), []string{given.Name, "("})
		isOtherGroup := isGroup && !outline.Resembles(given.Words(), old.Words())
		return hasSameName && !isOverload && !isOtherGroup
	})
}

// pairRenamed pairs what is left with an item whose name the answer has dropped.
func (d *declarations) pairRenamed(given, olds []*item) {
	d.pairBest(given, olds, func(given, old *item) bool {
		isAlike := outline.Resembles(given.Words(), old.Words())
		switch {
		case old.Kind == outline.Statement:
			return isAlike && (old.Parent == nil) == (given.Parent == nil)
		case old.Kind < outline.Value || d.stillNames(old):
			return false
		case d.isMarked(old):
			isAlone := len(d.given) == 1
			return isAlike && !isAlone || old.Kind != outline.Value && (isAlike || isAlone && d.isHeaderMarked(old))
		}
		return isAlike && (d.wasUsed(old) || given.Name == old.Name)
	})
}

func (d *declarations) stillNames(old *item) bool {
	return slices.Contains(d.ownNames, old.Name) && (old.Owner == "" || slices.Contains(d.ownNames, old.Owner))
}

// wasUsed reports whether the code that the answer stands for names an item.
func (d *declarations) wasUsed(old *item) bool {
	for paired := range d.isPaired {
		if paired.Kind != outline.Class && slices.Contains(paired.Words(), old.Name) {
			return true
		}
	}
	return false
}
