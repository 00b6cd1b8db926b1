package javac

import (
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/text"
)

// findRebound compares what each name means after the edits with what it meant before.
func (t *trial) findRebound(r *revision) {
	for i := range r.after.names {
		n := &r.after.names[i]
		if n.is(mentions) {
			continue
		}
		e := r.writing(n.span)
		if e != nil && n.certainSymbol() != nil && !n.is(declares) {
			binding := compile.Binding{Place: e.old.in(r.Path), Name: n.symbol.Name, Meaning: t.meaning(n.symbol)}
			t.verdict.Written = append(t.verdict.Written, binding)
		}
		t.compare(r, n, t.formerSelves(r, n, e))
	}
}

// formerSelves returns the old names of which a new one may be the kept form. A name that a fix brings has none.
func (t *trial) formerSelves(r *revision, n *name, e *edit) (former []*name) {
	if e == nil {
		if old := r.before.nameAt(r.back(n.span)); old != nil && !isOtherCall(old, n) {
			return []*name{old}
		}
		return nil
	}
	if n.is(declares) && n.symbol != nil && n.symbol.key == "" && n.symbol.Declared.Path == r.Path {
		if moved := r.before.nameAt(r.origin(n.symbol)); moved != nil && !moved.overlaps(e.old) {
			return []*name{moved}
		}
	}
	replaced := r.before.namesTouching(e.old)
	for i := range replaced {
		old := &replaced[i]
		isKept := old.overlaps(e.old) && old.of(r.Source) == n.of(r.text) && isSameSort(old, n)
		if isKept || t.isRenamedTo(old, n.of(r.text)) && isSameSort(old, n) {
			former = append(former, old)
		}
	}
	if len(former) > 0 {
		return former
	}
	return r.movedFrom(n, e)
}

// isSameSort tells apart what one word may be in one place: a declaration or a use, a call or not, a static method or not.
func isSameSort(old, n *name) bool {
	if old.flags&(declares|calls) != n.flags&(declares|calls) || old.is(mentions) {
		return false
	}
	if old.symbol == nil || n.symbol == nil || !n.is(calls) {
		return true
	}
	return old.symbol.Name == n.symbol.Name && old.symbol.has("static") == n.symbol.has("static") && !isOtherCall(old, n) ||
		old.symbol.Name != n.symbol.Name && n.symbol.Kind == "METHOD"
}

// isOtherCall reports whether a fix has plainly chosen another overload, by the number of arguments or by the class that it creates.
func isOtherCall(old, n *name) bool {
	if !old.is(calls) || !n.is(calls) || old.symbol == nil || n.symbol == nil {
		return false
	}
	isOtherClass := n.symbol.Kind == "CONSTRUCTOR" && old.symbol.Name != n.symbol.Name
	return isOtherClass || old.arguments != n.arguments && !old.symbol.Varargs && !n.symbol.Varargs
}

// movedFrom finds the names in code that another edit of the method removed, word for word: a call, or all that an edit wrote.
func (r *revision) movedFrom(n *name, e *edit) (former []*name) {
	code := text.Squeeze(n.extent().of(r.text))
	if n.is(declares) || !n.is(calls) && code != strings.Trim(e.new.of(r.text), "() ") {
		return nil
	}
	for _, other := range r.editsTouching(r.member(e.old.start)) {
		removed := r.before.namesTouching(other.old)
		for i := range removed {
			old := &removed[i]
			isGone := other != *e && old.overlaps(other.old) && !old.is(declares) && old.of(r.Source) == n.of(r.text)
			if isGone && text.Squeeze(old.extent().of(r.Source)) == code && !hasWord(r.text[other.new.start:other.new.end], n.of(r.text)) {
				former = append(former, old)
			}
		}
	}
	return former
}

// isRenamedTo reports whether the overlay gives an old name's declaration another name.
func (t *trial) isRenamedTo(old *name, word string) bool {
	if old.symbol == nil || old.symbol.Name == word || t.revisions[old.symbol.Declared.Path] == nil {
		return false
	}
	home := t.revisions[old.symbol.Declared.Path]
	return slices.ContainsFunc(home.editsTouching(spanOf(old.symbol.Declared)), func(e edit) bool {
		return slices.ContainsFunc(home.after.namesTouching(e.new), func(n name) bool {
			return n.is(declares) && n.overlaps(e.new) && n.symbol.Name == word && n.symbol.role() == old.symbol.role()
		})
	})
}

// compare reports a name that means none of the things that its former selves meant.
func (t *trial) compare(r *revision, n *name, former []*name) {
	var how string
	var isCertain bool
	for _, old := range former {
		if how, isCertain = t.difference(old, n); how == "" {
			return
		}
	}
	if how == "" {
		return
	}
	at, spelling := r.back(n.extent()), n.spelling(r.text)
	problem := compile.Problem{Place: at.in(r.Path), Name: spelling, Causes: t.causes(r, r.lines(at), spelling)}
	problem.Message = fmt.Sprintf("%s:%d: `%s` %s", r.Path, r.Lines.At(int(r.back(n.span).start)), spelling, how)
	if isCertain {
		t.verdict.Rebound = append(t.verdict.Rebound, problem)
	} else {
		t.verdict.Unseen = append(t.verdict.Unseen, problem)
	}
}

// difference says how a name's meaning has changed, if it has.
func (t *trial) difference(old, n *name) (how string, isCertain bool) {
	switch {
	case old.symbol == nil && n.symbol == nil:
		return lostOrigin(*old.origins, *n.origins)
	case old.symbol == nil && len(*old.origins) == 1 && !n.symbol.isNamed((*old.origins)[0]):
		return fmt.Sprintf("would mean %s instead of %s", n.symbol.describe(), (*old.origins)[0]), true
	case old.symbol == nil || n.symbol == nil:
		return "", false // If that is the fix's doing, there is an error.
	case !n.is(declares) && !t.isSame(old.symbol, n.symbol):
		isGuess := old.is(isGuessed) || n.is(isGuessed)
		return fmt.Sprintf("would mean %s instead of %s", n.symbol.describe(), old.symbol.describe()), !isGuess
	case old.is(onThis) && n.is(onThis) && *old.receiver != *n.receiver:
		return "would be used on another object", true
	}
	was, is := old.inferredType(), n.inferredType()
	if (old.is(isInferred) || n.is(isInferred)) && was != is && was != "" && is != "" && !t.removedClasses[was] {
		return fmt.Sprintf("would have the type %s instead of %s", is, was), !old.is(unresolved) && !n.is(unresolved)
	}
	return "", false
}

// inferredType is also the erasure of a variable's written type, to compare it with var.
func (n *name) inferredType() string {
	if n.is(isInferred) {
		return *n.inferred
	}
	isTypeVariable := !strings.Contains(*n.typ, ".") && *n.typ != strings.ToLower(*n.typ) // Its erasure is not known here.
	if !n.is(declares) || isTypeVariable {
		return ""
	}
	name, _, isGeneric := strings.Cut(*n.typ, "<")
	if isGeneric {
		name += (*n.typ)[strings.LastIndex(*n.typ, ">")+1:]
	}
	return name
}

// lostOrigin compares the imports that may supply a name which cannot be resolved.
func lostOrigin(was, is []string) (how string, isCertain bool) {
	lost := slices.DeleteFunc(slices.Clone(was), func(origin string) bool { return slices.Contains(is, origin) })
	if len(lost) == 0 {
		return "", false
	}
	return "could no longer mean " + strings.Join(lost, " or "), len(lost) == len(was)
}

// isSame reports whether two symbols are one declaration before and after the edits, or methods that a call cannot tell apart.
func (t *trial) isSame(old, s *symbol) bool {
	switch {
	case old.role() != s.role():
		return false
	case old.key != "" && old.key == s.key:
		return true
	case old.isVirtual() && s.isVirtual() && old.Name == s.Name && old.erasedParameters == s.erasedParameters:
		return true
	case old.Declared.Path == "" && s.Declared.Path == "":
		return t.removedClasses[old.Owner] && len(old.Parameters) == len(s.Parameters) || t.isRegenerated(old, s)
	case old.Declared.Path != s.Declared.Path:
		return false
	}
	home, was := t.revisions[s.Declared.Path], spanOf(old.Declared)
	if home == nil {
		return old.Declared == s.Declared
	}
	if home.writing(spanOf(s.Declared)) == nil {
		return home.back(spanOf(s.Declared)) == was
	}
	// Both were written by edits: the declaration was rewritten in place, or moved. It is another if that one was there before.
	isInPlace, isMoved := home.back(spanOf(s.Declared)).touches(was), old.Name == s.Name && home.isEdited(was)
	wasThere := s.key != "" && slices.ContainsFunc(home.before.declarations, func(d declaration) bool { return d.symbol.key == s.key })
	return (isInPlace || isMoved) && !wasThere
}

// isRegenerated is true of Lombok's member for a field whose type a fix changed.
func (t *trial) isRegenerated(old, s *symbol) bool {
	hasKey := func(key string) func(*change) bool {
		return func(c *change) bool { return c.symbol != nil && c.symbol.key == key }
	}
	return slices.ContainsFunc(t.changes[old.Name], hasKey(old.key)) && slices.ContainsFunc(t.changes[s.Name], hasKey(s.key))
}

// meaning names a symbol in a way that other edits do not change.
func (t *trial) meaning(s *symbol) string {
	home := t.revisions[s.Declared.Path]
	switch {
	case s.isVirtual():
		return "the method " + s.Name + "(" + s.erasedParameters + ")"
	case s.key == "" && home != nil:
		return fmt.Sprintf("the %s of line %d", s.role(), home.Lines.At(int(home.origin(s).start)))
	}
	return s.describe()
}

// origin returns where a local was declared before the edits. One that they have moved, as into the head of a loop, comes from
// the nearest declaration of its name and type that they removed. For a new one it is the place of its edit.
func (r *revision) origin(local *symbol) span {
	at := r.back(spanOf(local.Declared))
	if old := r.before.nameAt(at); r.writing(spanOf(local.Declared)) == nil || old != nil && old.is(declares) {
		return at
	}
	removed := slices.DeleteFunc(slices.Clone(r.before.namesTouching(r.member(at.start))), func(old name) bool {
		isNamesake := old.is(declares) && old.symbol != nil && old.symbol.Name == local.Name && old.symbol.Type == local.Type
		return !isNamesake || old.symbol.role() != local.role() || !r.isEdited(old.span)
	})
	if len(removed) == 0 {
		return at
	}
	gap := func(old name) int { return int(max(old.start-at.end, at.start-old.end, 0)) }
	return slices.MinFunc(removed, func(a, b name) int { return gap(a) - gap(b) }).span
}

func (s *symbol) isNamed(qualified string) bool {
	return qualified == s.key || qualified == s.Owner+"."+s.Name
}

func (s *symbol) describe() string {
	switch {
	case s.key == "":
		return "the local " + s.role() + " " + s.Name
	case s.isClass():
		return s.key
	case s.Kind == "CONSTRUCTOR":
		return s.Owner + "(" + s.erasedParameters + ")"
	case s.Kind == "METHOD":
		return s.Owner + "." + s.Name + "(" + s.erasedParameters + ")"
	}
	return s.Owner + "." + s.Name
}
