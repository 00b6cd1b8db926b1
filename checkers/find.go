package checkers

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
)

// reportPatterns tells where Maven's and Gradle's plugins write, below a module.
var reportPatterns = map[string][]string{
	analyzer.PMD: {
		"target/pmd.xml", "target/pmd.sarif", "target/pmd.sarif.json",
		"build/reports/pmd/*.xml", "build/reports/pmd/*.sarif", "build/reports/pmd/*.sarif.json",
	},
	analyzer.Checkstyle: {"target/checkstyle-result.xml", "build/reports/checkstyle/*.xml", "build/reports/checkstyle/*.sarif"},
	analyzer.SpotBugs: {
		"target/spotbugsXml.xml", "target/spotbugsSarif.json",
		"build/reports/spotbugs/*.xml", "build/reports/spotbugs/*.sarif", "build/spotbugs/*.xml",
	},
}

// Find lists the reports that Maven and Gradle wrote in every module below root. Each name starts with root.
func Find(root string) ([]string, error) {
	checkout, err := newCheckout(root)
	if err != nil {
		return nil, err
	}
	files := checkout.find(".", slices.Concat(slices.Collect(maps.Values(reportPatterns))...))
	for i, file := range files {
		files[i] = filepath.Join(root, file)
	}
	return files, nil
}

// find lists the files that match a pattern, in the modules at and below dir.
func (c *checkout) find(dir string, patterns []string) []string {
	var files []string
	c.Walk(dir, func(name string, isFolder bool) bool {
		if base := path.Base(name); !isFolder || strings.HasPrefix(base, ".") || base == "src" && c.HasFolder(name+"/main") {
			return false
		} else if base != "target" && base != "build" {
			return true
		}
		for _, pattern := range patterns {
			if rest, isHere := strings.CutPrefix(pattern, path.Base(name)+"/"); isHere {
				files = append(files, c.matching(path.Join(name, path.Dir(rest)), path.Base(rest))...)
			}
		}
		return !c.IsOutput(name)
	})
	slices.Sort(files)
	return files
}

// matching lists the files of one folder whose names match pattern.
func (c *checkout) matching(dir, pattern string) []string {
	var files []string
	c.Walk(dir, func(name string, _ bool) bool {
		if matches, _ := path.Match(pattern, path.Base(name)); matches && c.HasFile(name) {
			files = append(files, name)
		}
		return false
	})
	return files
}
