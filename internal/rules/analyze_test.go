package rules

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reviewfix/checkers"
	"reviewfix/repair"
)

// sample is a Java file, and what the real analyzers report in it under some rules' names.
type sample struct {
	name     string // The file's name, without a folder.
	source   []byte
	rules    []*rule
	findings []repair.Defect
	proposed *proposal
}

// realAnalyzer is a real tool. Its run gets a folder that holds sample i as i/name, and returns the report that it wrote.
type realAnalyzer struct {
	names func(*rule) []string
	takes func(*sample) bool
	run   func(t *testing.T, dir string, samples []*sample, names []string) (report string)
}

var analyzers = map[string]realAnalyzer{
	"pmd": {func(r *rule) []string { return r.PMD }, func(s *sample) bool { return !strings.HasSuffix(s.name, "_SpotBugs.java") },
		runPMD},
	"spotbugs": {func(r *rule) []string { return r.SpotBugs }, isForSpotBugs, runSpotBugs},
}

// analyze fills in the findings, with one run of each analyzer. It keeps them under the temporary folder by
// the hash of all that they depend on, so that work on a rule starts no JVM for the samples that did not change.
func analyze(t *testing.T, samples []*sample) {
	t.Helper()
	for _, tool := range []string{"pmd", "spotbugs"} {
		analyzer := analyzers[tool]
		var fresh []*sample
		var names []string
		for _, sample := range samples {
			var findings []repair.Defect
			if saved, err := os.ReadFile(analyzer.cacheFile(t, tool, sample)); err == nil && json.Unmarshal(saved, &findings) == nil {
				sample.findings = append(sample.findings, findings...)
			} else if own := analyzer.namesFor(sample); len(own) > 0 {
				fresh, names = append(fresh, sample), append(names, own...)
			}
		}
		if len(fresh) > 0 {
			slices.Sort(names)
			analyzer.analyze(t, tool, fresh, slices.Compact(names))
		}
	}
}

func (a realAnalyzer) namesFor(sample *sample) (names []string) {
	if !a.takes(sample) {
		return nil
	}
	for _, rule := range sample.rules {
		names = append(names, a.names(rule)...)
	}
	return names
}

func (a realAnalyzer) cacheFile(t *testing.T, tool string, sample *sample) string {
	// The script pins the analyzers' versions.
	pins := read(t, "../../scripts/install-tools")
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q", pins, tool, a.namesFor(sample), sample.name, sample.source))
	return filepath.Join(os.TempDir(), "reviewfix-rule-findings", fmt.Sprintf("%x.json", key))
}

func (a realAnalyzer) analyze(t *testing.T, tool string, samples []*sample, names []string) {
	dir := t.TempDir()
	for i, sample := range samples {
		write(t, filepath.Join(dir, strconv.Itoa(i), sample.name), sample.source)
	}
	reports, err := checkers.Read(dir, a.run(t, dir, samples, names))
	if err != nil {
		t.Fatal(err)
	}
	if failed := reports[0].Failed; len(failed) > 0 {
		t.Fatalf("%s failed on %q: %q", tool, failed, reports[0].Problems)
	}
	for i, sample := range samples {
		findings := []repair.Defect{}
		for _, finding := range reports[0].Defects {
			if path.Dir(finding.Path) == strconv.Itoa(i) && slices.Contains(a.namesFor(sample), finding.Rule) {
				finding.Path = sample.name
				findings = append(findings, finding)
			}
		}
		sample.findings = append(sample.findings, findings...)
		saved, _ := json.Marshal(findings)
		write(t, a.cacheFile(t, tool, sample), saved)
	}
}

func runPMD(t *testing.T, dir string, _ []*sample, names []string) string {
	categories := pmdCategories(t)
	ruleset := `<ruleset name="test" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0"><description>Test</description>`
	for _, name := range names {
		if categories[name] == "" {
			t.Fatalf("PMD 7 has no rule %s", name)
		}
		ruleset += fmt.Sprintf(`<rule ref="%s/%s"/>`, categories[name], name)
	}
	write(t, filepath.Join(dir, "ruleset.xml"), []byte(ruleset+"</ruleset>"))
	execute(t, dir, "pmd", "check", "-d", ".", "-R", "ruleset.xml", "-f", "sarif", "-r", "pmd.sarif", "-e", "UTF-8",
		"--aux-classpath", libraries(),
		"--no-cache", "--no-progress", "--no-fail-on-violation", "--no-fail-on-error")
	return filepath.Join(dir, "pmd.sarif")
}

// pmdCategories maps each of PMD's Java rules to the ruleset that defines it.
func pmdCategories(t *testing.T) map[string]string {
	jars, _ := filepath.Glob(toolFile("conda/pmd/libexec/pmd/lib/pmd-java-*.jar"))
	if len(jars) != 1 {
		t.Fatal("PMD is not under $REVIEWFIX_TEST_TOOLS: run scripts/test")
	}
	jar, err := zip.OpenReader(jars[0])
	if err != nil {
		t.Fatal(err)
	}
	defer jar.Close()
	categories := map[string]string{}
	for _, file := range jar.File {
		if !strings.HasPrefix(file.Name, "category/java/") || path.Ext(file.Name) != ".xml" {
			continue
		}
		var ruleset struct {
			Rules []struct {
				Name string `xml:"name,attr"`
				Ref  string `xml:"ref,attr"`
			} `xml:"rule"`
		}
		content, err := file.Open()
		if err == nil {
			err = xml.NewDecoder(content).Decode(&ruleset)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range ruleset.Rules {
			if rule.Ref == "" {
				categories[rule.Name] = file.Name
			}
		}
	}
	return categories
}

func toolFile(name string) string { return filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), name) }

// execute runs a program that must succeed. Its JVM is tuned for a short life.
func execute(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = dir, append(os.Environ(), "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func write(t *testing.T, file string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, content, 0o644); err != nil {
		t.Fatal(err)
	}
}
