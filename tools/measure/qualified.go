package main

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	qualifiedName = regexp.MustCompile(`\b(?:javax?|jakarta|org|com|io|lombok)\.(?:[a-z]\w*\.)*([A-Z]\w*)`)
	importLine    = regexp.MustCompile(`(?m)^\s*import\s.*$`)
)

// needlesslyQualified lists the qualified names that a file has gained, although the simple name means nothing else there.
func needlesslyQualified(before, after map[string]string) (faults []string) {
	for _, file := range slices.Sorted(maps.Keys(after)) {
		if before[file] == after[file] {
			continue
		}
		had, has := qualifiedNames(before[file]), qualifiedNames(after[file])
		for _, name := range slices.Sorted(maps.Keys(has)) {
			if has[name] > had[name] && !isTaken(name, file, after) {
				faults = append(faults, fmt.Sprintf("%s: %s is written out where an import would do", file, name))
			}
		}
	}
	return faults
}

func qualifiedNames(source string) map[string]int {
	counts := map[string]int{}
	for _, name := range qualifiedName.FindAllString(importLine.ReplaceAllString(source, ""), -1) {
		counts[name]++
	}
	return counts
}

// isTaken reports whether the file, its imports or its package have another type of the same simple name.
func isTaken(name, file string, sources map[string]string) bool {
	simple := name[strings.LastIndex(name, ".")+1:]
	if _, inPackage := sources[path.Join(path.Dir(file), simple+".java")]; inPackage {
		return true
	}
	others := strings.ReplaceAll(sources[file], "import "+name+";", "")
	return regexp.MustCompile(`import [\w. ]+\.` + simple + `;|\b(class|interface|enum|record) ` + simple + `\b`).MatchString(others)
}
