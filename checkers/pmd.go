package checkers

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/build"
)

// pmdStep runs the program, where no build runs PMD.
type pmdStep struct {
	ruleset string
	files   []string
}

func (p pmdStep) describe() (string, error) {
	return "the program pmd with " + p.ruleset + ", types unresolved", require("pmd", "java")
}

func (p pmdStep) run(ctx context.Context, r *runner) ([]Report, error) {
	// PMD splits its list at commas too.
	isUnlistable := func(file string) bool { return strings.ContainsAny(file, ",\r\n") }
	files := slices.DeleteFunc(slices.Clone(p.files), isUnlistable)
	list, err := r.programs.Input("files.txt", "./"+strings.Join(files, "\n./"))
	if err != nil {
		return nil, err
	}
	file := list + ".xml"
	const violations, unparsedFiles = 4, 5
	command := []string{
		"pmd", "check", "--no-cache", "--no-progress", "--rulesets", p.ruleset, "--file-list", list,
		"--format", "xml", "--report-file", file,
	}
	if _, err := r.programs.Execute(ctx, ".", command, violations, unparsedFiles); err != nil {
		return nil, err
	}
	report, err := r.read(file, "pmd", originAt("."))
	if err != nil {
		return nil, err
	}
	for _, file := range p.files {
		if isUnlistable(file) {
			report.Failed = append(report.Failed, file)
			report.Problems = append(report.Problems, file+": the program pmd takes no name with a comma or a line break")
		}
	}
	report.Problems = slices.Insert(report.Problems, 0, "types were not resolved: PMD ran with "+p.ruleset+
		" and no class path, so it misses some findings and may call needed imports unused")
	return []Report{report}, nil
}

// rulesetPatterns are the places where projects keep a ruleset.
var rulesetPatterns = []string{
	"*pmd*.xml", "*ruleset*.xml", ".ruleset", "config/pmd/*.xml", "config/*pmd*.xml", "pmd/*.xml", ".pmd/*.xml", "rulesets/*.xml",
}

// ruleset finds the project's ruleset, or else gives the one that PMD recommends.
func (c *checkout) ruleset(dir string) string {
	for _, folder := range build.Ancestors(cmp.Or(dir, ".")) {
		for _, pattern := range rulesetPatterns {
			for _, file := range c.matching(path.Join(folder, path.Dir(pattern)), path.Base(pattern)) {
				if content, _ := c.Root.Read(file); bytes.Contains(content, []byte("<ruleset")) {
					return "./" + file
				}
			}
		}
	}
	return "rulesets/java/quickstart.xml"
}
