package rules

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// runSpotBugs reports every instance of a pattern, at every confidence.
func runSpotBugs(t *testing.T, dir string, samples []*sample, names []string) string {
	build := t.TempDir()
	compile(t, build, samples)
	write(t, filepath.Join(build, "filter.xml"),
		[]byte(`<FindBugsFilter><Match><Bug pattern="`+strings.Join(names, ",")+`"/></Match></FindBugsFilter>`))
	execute(t, build, "spotbugs", "-textui", "-quiet", "-low", "-dontCombineWarnings", "-include", "filter.xml", "-sarif=report.sarif",
		"-auxclasspath", libraries(), "classes")
	report := filepath.Join(dir, "spotbugs.sarif")
	write(t, report, samplePackage.ReplaceAll(read(t, filepath.Join(build, "report.sarif")), []byte(`"uri":"$1/`)))
	return report
}

var samplePackage = regexp.MustCompile(`"uri":"p(\d+)/`)

// isForSpotBugs is false for what does not compile, and for the golden files that a PMD rule has for PMD.
func isForSpotBugs(s *sample) bool {
	isGolden := len(s.rules) == 1 && s.name != "Example.java"
	return !strings.HasSuffix(s.name, "_21.java") && (!isGolden || len(s.rules[0].PMD) == 0 || strings.HasSuffix(s.name, "_SpotBugs.java"))
}

// checkPatterns expects SpotBugs to report a rule's example, and each of the rule's patterns in some sample.
func checkPatterns(t *testing.T, rule *rule, example *sample, files []*sample) {
	reported := func(samples ...*sample) (patterns []string) {
		for _, sample := range samples {
			for _, finding := range sample.findings {
				if slices.Contains(rule.SpotBugs, finding.Rule) {
					patterns = append(patterns, finding.Rule)
				}
			}
		}
		return patterns
	}
	if len(rule.SpotBugs) > 0 && len(reported(example)) == 0 {
		t.Error("the documented example does not trigger SpotBugs")
	}
	for _, pattern := range rule.SpotBugs {
		if !slices.Contains(reported(example), pattern) && !slices.Contains(reported(files...), pattern) {
			t.Errorf("no sample triggers %s", pattern)
		}
	}
}
