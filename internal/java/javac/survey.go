package javac

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Root is what the compiler can see of one source root.
type Root struct {
	Dir string
	// Level is 0 if the build does not tell.
	Level int
	// ClassPath says where its libraries were named, if anywhere.
	ClassPath string
	// Files counts its sources. Of those Sampled were compiled, and of those Resolved had no name that could not be resolved.
	Files, Sampled, Resolved int
	// Missing holds the packages that the sample imports and that were not found, the most frequent first.
	Missing []string
}

// Survey compiles a few files of each source root, or of the largest ones.
func (c *Compiler) Survey() (roots []Root, err error) {
	const mostRoots, sampleSize = 12, 20
	c.mutex.Lock()
	defer c.mutex.Unlock()
	l, bySet := c.layout(), map[*sourceSet][]string{}
	for _, folder := range slices.Sorted(maps.Keys(l.folders)) {
		set := l.setOf(l.folders[folder][0])
		bySet[set] = append(bySet[set], l.folders[folder]...)
	}
	largest := slices.SortedFunc(maps.Keys(bySet), func(a, b *sourceSet) int {
		return cmp.Or(len(bySet[b])-len(bySet[a]), strings.Compare(a.root, b.root))
	})
	for _, set := range largest[:min(len(largest), mostRoots)] {
		var sample []string
		for i, step := 0, (len(bySet[set])+sampleSize-1)/sampleSize; i < len(bySet[set]); i += step {
			sample = append(sample, bySet[set][i])
		}
		if err := c.load(sample); err != nil {
			return nil, err
		}
		root := Root{Dir: set.root, Level: set.level, ClassPath: set.classPathFrom, Files: len(bySet[set]), Sampled: len(sample)}
		root.Resolved, root.Missing = c.resolution(sample)
		roots = append(roots, root)
	}
	return roots, nil
}

func (c *Compiler) resolution(paths []string) (resolved int, missing []string) {
	counts := map[string]int{}
	for _, file := range paths {
		u := c.known(file)
		if u.isResolved() {
			resolved++
		}
		for _, line := range u.imports {
			if slices.ContainsFunc(u.namesTouching(line.span), func(n name) bool { return n.symbol == nil }) {
				counts[packageOfImport(line.path)]++
			}
		}
	}
	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	return resolved, slices.SortedFunc(maps.Keys(counts), commonestFirst)
}

// packageOfImport goes by the habit that only classes start with a capital.
func packageOfImport(imported string) string {
	parts := strings.Split(strings.TrimPrefix(imported, "static "), ".")
	end := slices.IndexFunc(parts, func(part string) bool { return part == onDemand || part != strings.ToLower(part) })
	return strings.Join(parts[:max(end, 1)], ".")
}
