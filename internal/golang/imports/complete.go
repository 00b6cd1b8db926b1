// Package imports gives a fix to Go code the imports and the layout that it needs. Linters and people leave
// those to goimports, which nobody runs after clicking a suggestion. It needs no compiler, and no cgo.
package imports

import (
	"maps"
	"path"
	"slices"

	"reviewfix/repair"
)

// Complete adds to a fix, in each Go file, the imports that it brings into use, removes those whose last use it takes,
// and keeps a gofmt-ed file so. Candidate.Imports may offer import paths, each alone or after a name.
// It refuses a fix that cannot compile whatever is imported, with a *repair.Refusal.
func Complete(files repair.Files, fix repair.Fix) (repair.Fix, error) {
	edits := fix.Files()
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		if file := open(files, name); file != nil {
			var err error
			if edits[name], err = file.complete(edits[name], fix.Candidate.Imports); err != nil {
				return fix, err
			}
			fix = fix.WithFiles(edits)
		}
	}
	return fix, nil
}

// file is a Go file before any fix.
type file struct {
	*outline
	path  string
	files repair.Files
}

// open returns nil for what is not valid Go.
func open(files repair.Files, name string) *file {
	if path.Ext(name) != ".go" {
		return nil
	}
	source, _ := files.Read(name)
	parsed, err := parse(source, 0)
	if err != nil {
		return nil
	}
	return &file{outline: parsed, path: name, files: files}
}

func (f *file) complete(edits []repair.Edit, offered []string) ([]repair.Edit, error) {
	fixed, after, err := f.with(edits)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(after.idle)) {
		if after.idle[name] > f.idle[name] && total(after.idle) > total(f.idle) {
			return nil, repair.WouldBreak.Because("it leaves the variable " + name + " unused")
		}
	}
	needed, err := f.changeFor(after, offered)
	if err != nil {
		return nil, err
	}
	if !after.isFormattedAt(fixed.edits) {
		fixed = fixed.withGofmt(f.source)
	}
	fixed, err = needed.make(fixed)
	return fixed.edits, err
}

func total(counts map[string]int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}

func (f *file) with(edits []repair.Edit) (draft, *outline, error) {
	if _, err := repair.Apply(f.source, edits); err != nil {
		return draft{}, nil, repair.InvalidEdit.Because(err.Error())
	}
	fixed := draft{text: f.source}.then(edits...)
	after, err := parse(fixed.text, 0)
	if err != nil {
		return fixed, nil, repair.SyntaxError.Because("the result is not valid Go: " + err.Error())
	}
	return fixed, after, nil
}

// changeFor compares the names that an edited file uses with those that it imports.
func (f *file) changeFor(after *outline, offered []string) (needed change, err error) {
	for _, name := range slices.Sorted(maps.Keys(f.uses)) {
		switch {
		case len(after.uses[name]) > 0:
		case after.imports[name] != nil:
			needed.remove = append(needed.remove, importOf(after.imports[name]))
		case f.imports[name] == nil && after.hasMisnamedImport() && !f.isDeclaredNearby(name):
			return needed, repair.WouldBreak.Because("it takes the last use of " + name + ", and no import has that name in its path")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after.uses)) {
		isOld := f.imports[name] == nil && f.names[name]
		if after.imports[name] != nil || isOld || f.isDeclaredNearby(name) {
			continue
		}
		if wanted, isKnown := f.packageNamed(name, offered); isKnown && f.imports[name] == nil {
			needed.add = append(needed.add, wanted)
		} else if f.imports[name] != nil {
			return needed, repair.StillUsed.Because("it removes the import of " + name + ", which the file uses")
		} else if !f.isAlone() {
			return needed, repair.WouldBreak.Because("the package neither declares nor imports " + name)
		}
	}
	return needed, nil
}
