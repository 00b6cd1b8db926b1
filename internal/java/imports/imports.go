// Package imports adds the imports that Java fixes need, and removes those whose last use they take.
//
// An engine writes qualified names and lists them in Candidate.Imports. The edits of import lines are made for a whole
// set of fixes, since two fixes may need one import, or take one of its last two uses each.
package imports

import (
	"maps"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Share returns compatible fixes with their names written short, and the edits of imports that they then need.
// Of each fix's Candidate.Imports, those are left for which a line is added.
func Share(w *workspace.Workspace, fixes []repair.Fix) ([]repair.Fix, []repair.Shared) {
	edits, parts := make([]map[string][]repair.Edit, len(fixes)), map[string][]*part{}
	for i, fix := range fixes {
		edits[i] = fix.Files()
		for path, own := range edits[i] {
			if syntax.LanguageOf(path) == syntax.Java {
				parts[path] = append(parts[path], &part{fix: i, edits: own, offered: fix.Candidate.Imports})
			}
		}
	}
	if len(parts) == 0 {
		return fixes, nil
	}
	var shared []repair.Shared
	added := make([][]string, len(fixes))
	for _, path := range slices.Sorted(maps.Keys(parts)) {
		if file := openFile(w, path, parts[path]); file != nil {
			shared = append(shared, file.share()...)
		}
		for _, part := range parts[path] {
			edits[part.fix][path], added[part.fix] = part.edits, append(added[part.fix], part.added...)
		}
	}
	short := slices.Clone(fixes)
	for i, fix := range fixes {
		if len(fix.Candidate.Imports) > 0 {
			short[i] = fix.WithFiles(edits[i])
			short[i].Candidate.Imports = added[i]
		}
	}
	return short, shared
}

// part is what one fix does in one file.
type part struct {
	fix            int
	edits          []repair.Edit
	offered, added []string
}

// file is a Java file and the fixes in it.
type file struct {
	*workspace.File
	tree  *syntax.Tree
	parts []*part
	// ranges are those that the fixes replace, in order.
	ranges []ownedRange
	// granted holds the imports to be added, by simple name.
	granted map[string]*line
}

type ownedRange struct {
	start, end, fix int
	isDeleted       bool
}

// openFile returns nil for a file whose imports cannot be edited as whole lines.
func openFile(w *workspace.Workspace, path string, parts []*part) *file {
	opened, err := w.File(path)
	if err != nil {
		return nil
	}
	tree, err := opened.Tree()
	if err != nil || !hasPlainHeader(tree) {
		return nil
	}
	f := &file{File: opened, tree: tree, parts: parts, granted: map[string]*line{}}
	for _, part := range parts {
		for _, edit := range part.edits {
			if edit.Start < edit.End {
				f.ranges = append(f.ranges, ownedRange{edit.Start, edit.End, part.fix, edit.Text == ""})
			}
		}
	}
	slices.SortStableFunc(f.ranges, func(a, b ownedRange) int { return a.start - b.start })
	return f
}

// replacer returns the fix that replaces a node, or a part of it.
func (f *file) replacer(n *syntax.Node) (fix int, found bool) {
	at, _ := slices.BinarySearchFunc(f.ranges, n.Start+1, func(r ownedRange, offset int) int { return r.end - offset })
	if at < len(f.ranges) && f.ranges[at].start < n.End {
		return f.ranges[at].fix, true
	}
	return 0, false
}

func (f *file) share() []repair.Shared {
	for _, part := range f.parts {
		f.shorten(part)
	}
	orphans := f.orphans()
	if len(f.granted)+len(orphans) == 0 {
		return nil
	}
	section, custom := sectionOf(f.tree), customOf(f.File)
	for _, name := range slices.Sorted(maps.Keys(f.granted)) {
		section.insert(f.granted[name], custom)
	}
	for _, replaced := range f.ranges {
		if replaced.isDeleted && f.Lines.At(replaced.start) < len(section.lines) {
			section.keepGroup(replaced)
		}
	}
	for _, line := range section.lines {
		if fixes, isOrphan := orphans[line.node]; isOrphan {
			line.removed, line.fixes = true, fixes
		}
	}
	section.closeGaps(func(start, end int) bool {
		_, replaced := f.replacer(&syntax.Node{Start: start, End: end})
		return !replaced
	})
	return section.edits(f.Path)
}

func declarations(tree *syntax.Tree) (all []java.Import) {
	for _, top := range tree.Root.Children {
		if top.Is("import_declaration") {
			all = append(all, java.ImportOf(top))
		}
	}
	return all
}
