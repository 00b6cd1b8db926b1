package imports

import (
	"cmp"
	"go/parser"
	"maps"
	"slices"
	"sort"
	"strings"

	"reviewfix/repair"
)

// Share prepares completed fixes for repair.SuggestFiles. The imports that are right for each fix alone may be doubled,
// unused or missing for several. So it takes the fixes' own edits of imports away, and gives each file's to all the fixes
// that have a say in them. The fixes keep their indexes.
func Share(files repair.Files, fixes []repair.Fix) ([]repair.Fix, []repair.Shared) {
	byPath := map[string][]int{}
	for i, fix := range fixes {
		for name := range fix.Files() {
			byPath[name] = append(byPath[name], i)
		}
	}
	bare, opened := slices.Clone(fixes), []*file{}
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		if len(byPath[name]) == 1 {
			continue
		}
		if one := open(files, name); one != nil {
			opened = append(opened, one)
			for _, i := range byPath[name] {
				bare[i] = one.withoutImportEdits(bare[i])
			}
		}
	}
	if len(opened) == 0 {
		return fixes, nil
	}
	sources := map[string][]byte{}
	for name := range byPath {
		sources[name], _ = files.Read(name)
	}
	_, losers := repair.SuggestFiles(sources, bare)
	var shared []repair.Shared
	for _, one := range opened {
		winners := slices.DeleteFunc(byPath[one.path], func(i int) bool {
			_, hasLost := slices.BinarySearch(losers, i)
			return hasLost
		})
		edits, err := one.share(bare, winners)
		if err != nil { // They do not go together, as the checks will find. Each stays right alone.
			for _, i := range winners {
				own := bare[i].Files()
				own[one.path] = fixes[i].Files()[one.path]
				bare[i] = bare[i].WithFiles(own)
			}
		}
		shared = append(shared, edits...)
	}
	return bare, shared
}

// withoutImportEdits drops a fix's edits above the first declaration, if they follow from its other edits.
func (f *file) withoutImportEdits(fix repair.Fix) repair.Fix {
	all, headEnd := fix.Files(), f.headEnd()
	code := slices.DeleteFunc(slices.Clone(all[f.path]), func(edit repair.Edit) bool { return edit.End <= headEnd })
	if len(code) == 0 || len(code) == len(all[f.path]) {
		return fix
	}
	whole, _ := repair.Apply(f.source, all[f.path])
	head, err := parse(whole, parser.ImportsOnly)
	if err != nil {
		return fix
	}
	offered := slices.Clone(fix.Candidate.Imports)
	for name, spec := range head.imports {
		if f.imports[name] == nil {
			offered = append(offered, importOf(spec).String())
		}
	}
	edits, err := f.complete(code, offered)
	if again, _ := repair.Apply(f.source, edits); err != nil || !slices.Equal(wordsOf(again), wordsOf(whole)) {
		return fix
	}
	all[f.path], fix.Candidate.Imports = code, offered
	return fix.WithFiles(all)
}

// wordsOf is the same for two files that differ only in how their imports are laid out.
func wordsOf(source []byte) []string {
	words := slices.DeleteFunc(strings.Fields(string(source)), func(word string) bool {
		return word == "import" || word == "(" || word == ")"
	})
	slices.Sort(words)
	return words
}

func (f *file) share(fixes []repair.Fix, winners []int) ([]repair.Shared, error) {
	var owned []ownedEdit
	var offered []string
	for _, i := range winners {
		offered = append(offered, fixes[i].Candidate.Imports...)
		for _, edit := range (draft{text: f.source}).then(fixes[i].Files()[f.path]...).edits {
			owned = append(owned, ownedEdit{edit, i})
		}
	}
	slices.SortStableFunc(owned, func(a, b ownedEdit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	owned = slices.CompactFunc(owned, func(a, b ownedEdit) bool { return a.Edit == b.Edit }) // Equal fixes are one.
	edits := make([]repair.Edit, len(owned))
	for i, edit := range owned {
		edits[i] = edit.Edit
	}
	_, after, err := f.with(edits)
	if err != nil {
		return nil, err
	}
	needed, err := f.changeFor(after, offered)
	if err != nil {
		return nil, err
	}
	head, err := needed.make(draft{text: f.source})
	concerned := f.concerned(after, needed, owned)
	if err != nil || len(concerned) == 0 {
		return nil, err
	}
	if len(head.edits) == 0 { // One fix takes the last use, and another brings a new one.
		head.edits = []repair.Edit{f.claim()}
	}
	var shared []repair.Shared
	for _, edit := range head.edits {
		shared = append(shared, repair.Shared{Path: f.path, Edit: edit, Fixes: concerned})
	}
	return shared, nil
}

type ownedEdit struct {
	repair.Edit
	fix int
}

// concerned lists the fixes that write or remove a use of an import which has no use outside of all edits.
func (f *file) concerned(after *outline, needed change, edits []ownedEdit) (fixes []int) {
	written, growth := make([]ownedEdit, len(edits)), 0
	for i, edit := range edits {
		written[i] = ownedEdit{repair.Edit{Start: edit.Start + growth, End: edit.Start + growth + len(edit.Text)}, edit.fix}
		growth += len(edit.Text) - (edit.End - edit.Start)
	}
	names := slices.Collect(maps.Keys(f.imports))
	for _, added := range needed.add {
		names = append(names, added.name())
	}
	for _, name := range names {
		removers, kept := owners(edits, f.uses[name], name)
		writers, _ := owners(written, after.uses[name], name)
		isSettled := kept > 0 || len(after.uses[name]) > 0 && f.imports[name] != nil && isSubset(removers, writers)
		if !isSettled {
			fixes = slices.Concat(fixes, removers, writers)
		}
	}
	slices.Sort(fixes)
	return slices.Compact(fixes)
}

func isSubset(some, all []int) bool {
	all = slices.Sorted(slices.Values(all))
	return !slices.ContainsFunc(some, func(one int) bool {
		_, isThere := slices.BinarySearch(all, one)
		return !isThere
	})
}

// owners gives the fixes whose edits touch the uses of a name or their dots, and counts the uses that none touches.
func owners(edits []ownedEdit, uses []int, name string) (fixes []int, untouched int) {
	for _, use := range uses {
		at := sort.Search(len(edits), func(i int) bool { return edits[i].End > use })
		if at < len(edits) && edits[at].Start <= use+len(name) {
			fixes = append(fixes, edits[at].fix)
		} else {
			untouched++
		}
	}
	return fixes, untouched
}

// claim is an edit that changes nothing, and overlaps only its like.
func (f *file) claim() repair.Edit {
	start := f.offset(f.tree.Package)
	return repair.Edit{Start: start, End: start + len("package"), Text: "package"}
}

// Exclude is Share for repair.Suggest, which knows no shared edits: fixes that have a say in one import get edits that overlap.
// The fixes must be completed, and keep their indexes.
func Exclude(files repair.Files, fixes []repair.Fix) []repair.Fix {
	_, shared := Share(files, fixes)
	fixes = slices.Clone(fixes)
	for _, edit := range slices.CompactFunc(shared, func(a, b repair.Shared) bool { return a.Path == b.Path }) {
		if len(edit.Fixes) == 1 {
			continue
		}
		claim := open(files, edit.Path).claim()
		for _, i := range edit.Fixes {
			all := fixes[i].Files()
			all[edit.Path] = slices.Concat([]repair.Edit{claim}, all[edit.Path])
			fixes[i] = fixes[i].WithFiles(all)
		}
	}
	return fixes
}
