package javac

import (
	"fmt"
	"slices"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/workspace"
)

// methodID is the same before and after the edits, even if they rename the method.
type methodID struct {
	// name is its place in the old text. A method outside the project's sources has a key instead.
	name workspace.Place
	key  string
}

func idBefore(s *symbol) methodID {
	if s.Declared.Path == "" {
		return methodID{key: s.key}
	}
	return methodID{name: s.Declared}
}

func (t *trial) idAfter(s *symbol) methodID {
	if home := t.revisions[s.Declared.Path]; home != nil {
		return methodID{name: home.back(spanOf(s.Declared)).in(home.Path)}
	}
	return idBefore(s)
}

// findChangedOverrides reports the methods that start or cease to override another. No name changes its meaning by that,
// and no error shows it without @Override, but calls reach other code.
func (t *trial) findChangedOverrides(r *revision) {
	before, after := pairsOf(r.before, idBefore), pairsOf(r.after, t.idAfter)
	compare := func(pairs []override, id func(*symbol) methodID, others map[[2]methodID]bool, how string) {
		for _, pair := range pairs {
			method, overridden, word := id(pair.method), id(pair.overridden), pair.method.Name
			// A fix that changes only a class's supertypes is about just this.
			isAffected := len(t.changes[word]) > 0 && method.name.Path == r.Path && !others[[2]methodID{method, overridden}]
			if isAffected && t.isKept(method) && t.isKept(overridden) {
				message := fmt.Sprintf("%s:%d: `%s` %s %s", r.Path, r.Lines.At(method.name.Start), word, how, pair.overridden.describe())
				problem := compile.Problem{Place: method.name, Name: word, Message: message, Causes: t.writersOf(word, r, -1)}
				t.verdict.Rebound = append(t.verdict.Rebound, problem)
			}
		}
	}
	compare(r.before.overrides, idBefore, after, "would no longer override")
	compare(r.after.overrides, t.idAfter, before, "would override")
}

func pairsOf(u *unit, id func(*symbol) methodID) map[[2]methodID]bool {
	pairs := map[[2]methodID]bool{}
	for _, pair := range u.overrides {
		pairs[[2]methodID{id(pair.method), id(pair.overridden)}] = true
	}
	return pairs
}

// isKept reports whether a method is there both before and after the edits.
func (t *trial) isKept(method methodID) bool {
	home := t.revisions[method.name.Path]
	if home == nil {
		return true
	}
	has := func(u *unit, id func(*symbol) methodID) bool {
		return slices.ContainsFunc(u.declarations, func(d declaration) bool { return d.symbol.Kind == "METHOD" && id(d.symbol) == method })
	}
	return has(home.before, idBefore) && has(home.after, t.idAfter)
}
