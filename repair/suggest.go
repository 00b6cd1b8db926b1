package repair

import (
	"encoding/binary"
	"maps"
	"slices"

	"reviewfix/internal/text"
)

// Suggest turns the fixes for one file into suggestions that share no line, in the order of the file.
// Of two fixes whose edits overlap, the earlier wins. It also returns the indexes of the fixes left out:
// those that lost, are invalid or change nothing, and those with edits Elsewhere, which need SuggestFiles.
func Suggest(source []byte, fixes []Fix) (suggestions []Suggestion, leftOut []int) {
	if len(fixes) == 0 {
		return nil, nil
	}
	return SuggestFiles(map[string][]byte{fixes[0].Defect.Path: source}, fixes)
}

// Shared is an edit that several fixes need, such as that of an import. It makes one suggestion of them.
type Shared struct {
	Path string
	Edit Edit
	// Fixes are indexes.
	Fixes []int
}

// SuggestFiles is Suggest for fixes in any of several files. A fix is left out whole if one of its edits is,
// or if it needs a shared edit that overlaps another.
func SuggestFiles(sources map[string][]byte, fixes []Fix, shared ...Shared) (suggestions []Suggestion, leftOut []int) {
	sheets := map[string]*sheet{}
	for path, source := range sources {
		sheets[path] = &sheet{source: source, lines: text.NewLines(source), claims: newClaims(len(source))}
	}
	groups := newGroups(len(fixes))
	place(sheets, fixes, shared, groups)
	return gather(sheets, fixes, groups)
}

// sheet is a file, and the edits that have been given a place in it.
type sheet struct {
	source []byte
	lines  *text.Lines
	claims claims
	edits  []ownedEdit
}

type ownedEdit struct {
	Edit
	fix int
}

// gather makes a suggestion of each group of fixes.
func gather(sheets map[string]*sheet, fixes []Fix, groups groups) (suggestions []Suggestion, leftOut []int) {
	paths, blocks := slices.Sorted(maps.Keys(sheets)), map[string][]block{}
	for path, file := range sheets {
		slices.SortFunc(file.edits, func(a, b ownedEdit) int { return compareEdits(a.Edit, b.Edit) })
		blocks[path] = blocksOf(file.source, file.lines, file.edits, groups)
	}

	byGroup := map[int]int{} // The index of each group's suggestion.
	for _, path := range paths {
		for _, block := range blocks[path] {
			hunk, changed := block.hunk(sheets[path].source, sheets[path].lines)
			if !changed {
				continue
			}
			group := groups.find(block.fix)
			if _, found := byGroup[group]; !found {
				byGroup[group] = len(suggestions)
				suggestions = append(suggestions, Suggestion{})
			}
			hunk.Path = path
			suggestions[byGroup[group]].add(hunk, block.edits)
		}
	}
	for i, fix := range fixes {
		if index, found := byGroup[groups.find(i)]; found {
			suggestions[index].Fixes = append(suggestions[index].Fixes, fix)
		} else {
			leftOut = append(leftOut, i)
		}
	}
	return suggestions, leftOut
}

func (s *Suggestion) add(hunk Hunk, edits []Edit) {
	s.Hunks = append(s.Hunks, hunk)
	if hunk.Path == s.Hunks[0].Path {
		s.Edits = append(s.Edits, edits...)
		return
	}
	if s.Elsewhere == nil {
		s.Elsewhere = map[string][]Edit{}
	}
	s.Elsewhere[hunk.Path] = append(s.Elsewhere[hunk.Path], edits...)
}

// place gives the sheets the edits of each fix that collides with no earlier one.
// Equal fixes, as for one defect that two tools report, share their edits.
func place(sheets map[string]*sheet, fixes []Fix, shared []Shared, groups groups) {
	needs, firstWith := needsOf(shared), map[string]int{}
	for i, fix := range fixes {
		files := fix.Files()
		if !normalizeAll(sheets, files) {
			continue
		}
		identity := identityOf(files)
		if twin, found := firstWith[identity]; found {
			groups.join(twin, i)
			continue
		}
		for _, need := range needs[i] {
			if !need.isPlaced {
				files[need.Path] = append(files[need.Path], need.Edit)
			}
		}
		if len(needs[i]) > 0 && !normalizeAll(sheets, files) || !claimAll(sheets, files, i) {
			continue
		}
		firstWith[identity] = i
		for _, need := range needs[i] {
			need.giveTo(i, groups)
		}
	}
}

// need is a shared edit, and the latest fix that was placed with it.
type need struct {
	Shared
	isPlaced bool
	holder   int
}

// needsOf returns the shared edits of each fix.
func needsOf(shared []Shared) map[int][]*need {
	needs := map[int][]*need{}
	for _, edit := range shared {
		one := &need{Shared: edit}
		for _, fix := range edit.Fixes {
			needs[fix] = append(needs[fix], one)
		}
	}
	return needs
}

func (n *need) giveTo(fix int, groups groups) {
	if n.isPlaced {
		groups.join(n.holder, fix)
	}
	n.isPlaced, n.holder = true, fix
}

func normalizeAll(sheets map[string]*sheet, files map[string][]Edit) (valid bool) {
	for path, edits := range files {
		file := sheets[path]
		if file == nil || len(file.source) == 0 {
			return false
		}
		var err error
		if files[path], err = normalize(file.source, file.lines, edits); err != nil {
			return false
		}
	}
	return true
}

func identityOf(files map[string][]Edit) string {
	var identity []byte
	for _, path := range slices.Sorted(maps.Keys(files)) {
		for _, edit := range files[path] {
			for _, number := range []int{edit.Start, edit.End, len(path), len(edit.Text)} {
				identity = binary.AppendVarint(identity, int64(number))
			}
			identity = append(append(identity, path...), edit.Text...)
		}
	}
	return string(identity)
}

func claimAll(sheets map[string]*sheet, files map[string][]Edit, fix int) (free bool) {
	for path, edits := range files {
		if slices.ContainsFunc(edits, sheets[path].claims.collides) {
			return false
		}
	}
	for path, edits := range files {
		for _, edit := range edits {
			sheets[path].claims.add(edit)
			sheets[path].edits = append(sheets[path].edits, ownedEdit{edit, fix})
		}
	}
	return true
}

// claims marks the bytes and gaps that edits have taken. Slot 2n is the gap before byte n, and slot 2n+1 that byte.
type claims []bool

func newClaims(size int) claims { return make(claims, 2*size+1) }

func (c claims) slots(edit Edit) claims {
	if edit.Start == edit.End {
		return c[2*edit.Start : 2*edit.Start+1]
	}
	return c[2*edit.Start+1 : 2*edit.End]
}

func (c claims) collides(edit Edit) bool { return slices.Contains(c.slots(edit), true) }

func (c claims) add(edit Edit) {
	slots := c.slots(edit)
	for i := range slots {
		slots[i] = true
	}
}

// groups is a union-find over the indexes of fixes.
type groups []int

func newGroups(size int) groups {
	parents := make(groups, size)
	for i := range parents {
		parents[i] = i
	}
	return parents
}

func (g groups) find(i int) int {
	for g[i] != i {
		g[i], i = g[g[i]], g[g[i]]
	}
	return i
}

func (g groups) join(a, b int) { g[g.find(b)] = g.find(a) }
