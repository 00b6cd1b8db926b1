package checkers

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strconv"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/repair"
)

// Why a fix to a Go file is withheld.
var (
	errGoSyntax  = errors.New("the result is not valid Go")
	errGoImports = errors.New("it leaves an import unused or missing")
	errGoUnused  = errors.New("it leaves a variable unused")
	errGoShared  = errors.New("together with another fix it would leave an import unused, missing or doubled")
)

// goChange is what a fix does to the imports of a file.
type goChange struct {
	*offer
	// uses tells by how much each package name is used more, or less.
	uses map[string]int
	// removed and added hold the names of the imports that go and come.
	removed, added []string
}

// completeGoFixes adds to each fix the edits of the imports that it needs in order to compile, or withholds it.
// Linters leave those and the layout to goimports, which nobody runs after clicking a suggestion.
func completeGoFixes(source *source, offers []*offer) {
	before, err := parseGo(source.bytes)
	if err != nil {
		return // It did not compile before.
	}
	formatted, _ := format.Source(source.bytes)
	isFormatted := bytes.Equal(formatted, source.bytes)
	var changes []goChange
	for _, one := range offers {
		if one.refusal == nil {
			var change goChange
			if change, one.refusal = completeGoFix(source, before, one, isFormatted); one.refusal == nil {
				changes = append(changes, change)
			}
		}
	}
	withholdClashes(before, changes)
}

func completeGoFix(source *source, before *goFile, one *offer, isFormatted bool) (goChange, error) {
	after, err := applyToGo(source, one.Edits)
	if err != nil {
		return goChange{}, err
	}
	if isFormatted {
		one.Edits = withGofmt(source, one.Edits)
	}
	if slices.ContainsFunc(after.idle, func(name string) bool { return count(after.idle, name) > count(before.idle, name) }) {
		return goChange{}, errGoUnused
	}
	edits, err := importEdits(source, before, after)
	if err != nil {
		return goChange{}, err
	}
	if len(edits) > 0 {
		one.Edits = append(edits, one.Edits...)
		if after, err = applyToGo(source, one.Edits); err != nil {
			return goChange{}, errGoImports
		}
	}
	change := goChange{offer: one, uses: maps.Clone(after.uses)}
	for name, uses := range before.uses {
		change.uses[name] -= uses
	}
	change.removed, change.added = missingFrom(after.imports, before.imports), missingFrom(before.imports, after.imports)
	return change, nil
}

// withGofmt gives the edits whose result is laid out as gofmt would. Staticcheck, for one, leaves "f(a, )".
func withGofmt(source *source, edits []repair.Edit) []repair.Edit {
	fixed, _ := repair.Apply(source.bytes, edits)
	formatted, err := format.Source(fixed)
	if err != nil || bytes.Equal(formatted, fixed) {
		return edits
	}
	edits = nil
	for _, edit := range udiff.Bytes(source.bytes, formatted) {
		edits = append(edits, repair.Edit{Start: edit.Start, End: edit.End, Text: edit.New})
	}
	return edits
}

// importEdits removes the imports whose last use a fix takes away, and adds those that it brings into use.
func importEdits(source *source, before, after *goFile) ([]repair.Edit, error) {
	unused := slices.DeleteFunc(missingFrom(after.uses, before.uses), func(name string) bool {
		// A name that matches no import is a variable of another file, unless an import lacks its name.
		return after.imports[name] == nil && (before.imports[name] != nil || !after.hasIdleImport())
	})
	missing := slices.DeleteFunc(missingFrom(after.imports, after.uses), func(name string) bool {
		return before.imports[name] == nil && before.names[name]
	})
	if len(before.tree.Imports) == 1 && len(unused) == 1 && len(missing) == 1 && before.imports[unused[0]] != nil && standardPackages[missing[0]] != "" {
		start, end := before.span(before.tree.Imports[0])
		return []repair.Edit{{Start: start, End: end, Text: strconv.Quote(standardPackages[missing[0]])}}, nil
	}
	var edits []repair.Edit
	for _, name := range slices.Concat(missing, unused) {
		change := before.addition
		if slices.Contains(unused, name) {
			change = before.removal
		}
		edit, isPossible := change(source, name)
		if !isPossible {
			return nil, fmt.Errorf("%w: %s", errGoImports, name)
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// withholdClashes makes every subset of the fixes compile, because an author may click any. The earlier fix wins.
func withholdClashes(before *goFile, changes []goChange) {
	// fewest is how many uses of a name are left if all the kept fixes that take some away are applied.
	fewest, gained, removed, addedAt := maps.Clone(before.uses), map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, change := range changes {
		clashes := slices.ContainsFunc(change.removed, func(name string) bool { return gained[name] }) ||
			slices.ContainsFunc(change.added, func(name string) bool {
				at, isAdded := addedAt[name]
				return isAdded && at != change.firstEdit() // At one place they collide, and only one is suggested.
			})
		for name, difference := range change.uses {
			isOrphaned := before.imports[name] != nil && !slices.Contains(change.removed, name) && fewest[name]+difference <= 0
			clashes = clashes || difference < 0 && isOrphaned || difference > 0 && removed[name]
		}
		if clashes {
			change.refusal = errGoShared
			continue
		}
		for name, difference := range change.uses {
			fewest[name] += min(difference, 0)
			gained[name] = gained[name] || difference > 0
		}
		for _, name := range change.removed {
			removed[name] = true
		}
		for _, name := range change.added {
			addedAt[name] = change.firstEdit()
		}
	}
}

func (c goChange) firstEdit() int {
	return slices.MinFunc(c.Edits, func(a, b repair.Edit) int { return a.Start - b.Start }).Start
}

func applyToGo(source *source, edits []repair.Edit) (*goFile, error) {
	result, err := repair.Apply(source.bytes, edits)
	if err != nil {
		return nil, errMalformed
	}
	file, err := parseGo(result)
	if err != nil {
		return nil, errGoSyntax
	}
	return file, nil
}

func count(names []string, name string) int {
	return len(slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other != name }))
}

// missingFrom lists, in order, the keys of all that some lacks.
func missingFrom[V, W any](some map[string]V, all map[string]W) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(key string) bool {
		_, isThere := some[key]
		return isThere
	})
}
