package javac

import (
	"maps"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

// onDemand stands for the names that an import with a star brings.
const onDemand = "*"

// change is a declaration or an import that an overlay adds or removes. One that it alters is both.
type change struct {
	name string
	in   *revision
	// symbol is nil for an import.
	symbol *symbol
	// at is its place in the old text.
	at      span
	writers []workspace.Place
	// isAltered is set for a member or class that is there before and after, with other modifiers or types.
	isAltered bool
	// isRemoved marks the old side of a declaration.
	isRemoved bool
}

// isOfAnotherMember reports whether a name certainly means something else than the member or class that changes.
func (c *change) isOfAnotherMember(n *name) bool {
	return c.symbol != nil && c.symbol.key != "" && n.certainSymbol() != nil && n.symbol.key != c.symbol.key
}

func (t *trial) changesIn(r *revision) (changes []*change) {
	if !r.before.parses || len(r.after.names) == 0 && !r.after.parses {
		return nil
	}
	removed, added := r.declarationsChanged()
	wasThere, isThere := keysOf(removed), keysOf(added)
	add := func(name string, s *symbol, at span) {
		edits := r.editsTouching(at)
		if len(edits) == 0 { // It is generated from something on its line.
			edits = r.editsTouching(r.lines(at))
		}
		changes = append(changes, &change{
			name: name, in: r, symbol: s, at: at, writers: r.placesOf(edits), isAltered: s != nil && wasThere[s.key] && isThere[s.key],
		})
	}
	oldImports, newImports := importsOf(r.before), importsOf(r.after)
	for _, line := range r.before.imports {
		// Of two equal imports either may go, but not both.
		if newImports[line.path] < oldImports[line.path] && len(r.editsTouching(span{line.start + 1, line.end - 1})) > 0 {
			add(line.name, nil, span{line.start + 1, line.end - 1})
		}
	}
	for _, line := range r.after.imports {
		if oldImports[line.path] == 0 {
			add(line.name, nil, r.back(line.span))
		}
	}
	for _, d := range removed {
		add(d.symbol.Name, d.symbol, d.span)
		changes[len(changes)-1].isRemoved = true
		if d.symbol.isClass() && !isThere[d.symbol.key] {
			t.removedClasses[d.symbol.key] = true
		}
	}
	for _, d := range added {
		add(d.symbol.Name, d.symbol, r.back(d.span))
	}
	return slices.DeleteFunc(changes, func(c *change) bool { return c.name == "" })
}

func keysOf(declarations []declaration) map[string]bool {
	keys := map[string]bool{}
	for _, d := range declarations {
		keys[d.symbol.key] = d.symbol.key != ""
	}
	return keys
}

func importsOf(u *unit) map[string]int {
	counts := map[string]int{}
	for _, line := range u.imports {
		counts[line.path]++
	}
	return counts
}

// declarationsChanged returns those that have no equal on the other side. A local one can only have changed where an edit is.
func (r *revision) declarationsChanged() (removed, added []declaration) {
	type identity struct {
		key, signature string
		at             span
	}
	identify := func(d declaration, name span) identity {
		if d.symbol.key != "" {
			return identity{key: d.symbol.key, signature: d.signature}
		}
		if edits := r.editsTouching(span{name.start + 1, name.end - 1}); len(edits) > 0 && edits[0].old.overlaps(name) {
			name = edits[0].old
		}
		return identity{signature: d.signature, at: name}
	}
	old, kept := map[identity]bool{}, map[identity]bool{}
	for _, d := range r.before.declarations {
		old[identify(d, spanOf(d.symbol.Declared))] = true
	}
	for _, d := range r.after.declarations {
		id := identify(d, r.back(spanOf(d.symbol.Declared)))
		if kept[id] = true; !old[id] && (d.symbol.key != "" || len(r.editsTouching(r.back(d.span))) > 0) {
			added = append(added, d)
		}
	}
	for _, d := range r.before.declarations {
		if !kept[identify(d, spanOf(d.symbol.Declared))] && (d.symbol.key != "" || len(r.editsTouching(d.span)) > 0) {
			removed = append(removed, d)
		}
	}
	return removed, added
}

// isSeenAt reports whether a change may matter at an old offset of a file. A negative offset is anywhere in it.
func (c *change) isSeenAt(r *revision, offset int32) bool {
	switch {
	case c.symbol == nil || c.symbol.has("private") && c.symbol.key != "":
		return r == c.in
	case c.symbol.key == "":
		return r == c.in && (offset < 0 || r.member(c.at.start).touches(span{offset, offset}))
	}
	return true
}

// writersOf returns the edits that change what a word may mean at an old offset of a file.
func (t *trial) writersOf(word string, r *revision, offset int32) (writers []workspace.Place) {
	for _, changed := range t.changes[word] {
		if changed.isSeenAt(r, offset) {
			writers = append(writers, changed.writers...)
		}
	}
	return slices.Compact(writers)
}

// reach is the code that may use what changed: in each file, the methods that have certain words, or all of it.
type reach struct {
	words map[string]map[string]bool
	whole map[string]bool
	// from is the change in hand. writers holds the edits whose changes reach each other file.
	from    *change
	writers map[string][]workspace.Place
}

func newReach() *reach {
	return &reach{words: map[string]map[string]bool{}, whole: map[string]bool{}, writers: map[string][]workspace.Place{}}
}

func (r *reach) add(paths []string, word string) {
	for _, path := range paths {
		if path != r.from.in.Path {
			r.writers[path] = append(r.writers[path], r.from.writers...)
		}
		if r.words[path] == nil {
			r.words[path] = map[string]bool{}
		}
		r.words[path][word] = true
	}
}

func (r *reach) addWhole(paths ...string) {
	r.add(paths, "")
	for _, path := range paths {
		r.whole[path] = true
	}
}

func (r *reach) paths() []string { return slices.Sorted(maps.Keys(r.words)) }

func (r *reach) spansIn(path string, source []byte) (spans []span) {
	if r.whole[path] {
		return []span{{0, int32(len(source))}}
	}
	for word := range r.words[path] {
		for _, at := range java.Occurrences(source, word) {
			spans = append(spans, span{int32(at), int32(at + len(word))})
		}
	}
	return spans
}

func (t *trial) extend(reach *reach, c *change) error {
	home, s := c.in.Path, c.symbol
	reach.from = c
	switch {
	case c.name == onDemand:
		reach.addWhole(home)
	case s == nil:
		reach.add([]string{home}, c.name)
	case s.key == "":
		// Its scope is the method that was edited.
	case s.isClass():
		return t.extendByClass(reach, home, s)
	default:
		reach.add(t.usersOf(&s.Symbol, home, inCode(c.name)), c.name)
		// Lambdas, subclasses and switches must fit these without naming them.
		if owner := c.in.before.classNamed(s.Owner); owner != nil && (s.has("abstract") || s.Kind == "ENUM_CONSTANT") {
			return t.extendByClass(reach, home, owner)
		}
	}
	return nil
}

// extendByClass adds the files that name a class, and those that get one of its objects from a member of such a file.
func (t *trial) extendByClass(reach *reach, home string, class *symbol) error {
	users := t.usersOf(&class.Symbol, home, inCode(class.Name))
	reach.addWhole(users...)
	if err := t.load(users); err != nil {
		return err
	}
	for _, path := range users {
		for _, d := range t.known(path).declarations {
			s := d.symbol
			if s.key == "" || s.isClass() || !strings.Contains(s.Type+" "+strings.Join(s.Parameters, " "), class.key) {
				continue
			}
			namesOwner := t.usersOf(&s.Symbol, path, inCode(simpleName(s.Owner)))
			lacksOwner := func(user string) bool { return !slices.Contains(namesOwner, user) }
			namesBoth := slices.DeleteFunc(t.usersOf(&s.Symbol, path, inCode(s.Name)), lacksOwner)
			reach.add(namesBoth, s.Name)
		}
	}
	return nil
}

func (u *unit) classNamed(qualified string) *symbol {
	for _, d := range u.declarations {
		if d.symbol.isClass() && d.symbol.key == qualified {
			return d.symbol
		}
	}
	return nil
}
