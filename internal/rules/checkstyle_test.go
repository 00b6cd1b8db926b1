package rules

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/checkers"
	"reviewfix/internal/checkstyle"
	"reviewfix/internal/compose"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/repair"
)

// styled is a Java file in a project with a Checkstyle configuration.
type styled struct {
	// path is STYLE/PACKAGE/NAME.java, where STYLE holds checkstyle.xml.
	path   string
	source []byte
	// checks are those whose findings count. If it is empty, all do.
	checks []string
	golden string
	// documented is the fixed source that a rule's example promises.
	documented []byte
}

// TestCheckstyle shows the real Checkstyle each rule's documented example, and the files testdata/checkstyle/STYLE/NAME.java
// under STYLE/checkstyle.xml. It fixes what is reported, compiles the result and checks it again. A file that is named
// after a check gets only the findings of that check's rule. Each name that a rule claims must be reported and fixed.
//
//	go test ./internal/rules -run TestCheckstyle -update
func TestCheckstyle(t *testing.T) {
	samples, files := styledSamples(t)
	before := runCheckstyle(t, files)
	project, _ := javactest.Workspace(t, asStrings(files))
	outcomes, fixedChecks := map[string][]string{}, map[string]bool{}
	var compiled []*sample
	for _, s := range samples {
		file, err := project.File(s.path)
		if err != nil {
			t.Fatal(err)
		}
		var fixes []repair.Fix
		for _, finding := range s.own(before) {
			answer, _ := Engine{}.Propose(t.Context(), file.Request(finding))
			result := "no rule"
			if rule := ruleFor(finding); rule != nil {
				result = outcome(t, rule, answer)
			}
			outcomes[s.path] = append(outcomes[s.path], fmt.Sprintf("%d: %s: %s\n", finding.StartLine, finding.Rule, result))
			if len(answer.Candidates) > 0 {
				fixes = append(fixes, repair.Fix{ID: project.NewID(), Defect: finding, Candidate: answer.Candidates[0]})
				fixedChecks[finding.Rule] = true
			}
		}
		suggestions, _ := compose.Suggest(project, fixes)
		if files[s.path], err = repair.Apply(s.source, compose.Overlay(suggestions)[s.path]); err != nil {
			t.Fatal(err)
		}
		compiled = append(compiled, &sample{name: path.Base(s.path), source: files[s.path]})
	}
	compile(t, t.TempDir(), compiled)
	after := runCheckstyle(t, files)
	for _, s := range samples {
		s.check(t, string(files[s.path]), outcomes[s.path], s.own(after))
	}
	for _, check := range claimedChecks() {
		if !fixedChecks[check] {
			t.Errorf("no sample has a finding of %s that is fixed", check)
		}
	}
}

func (s styled) own(findings []repair.Defect) []repair.Defect {
	return slices.DeleteFunc(slices.Clone(findings), func(finding repair.Defect) bool {
		return finding.Path != s.path || len(s.checks) > 0 && !slices.Contains(s.checks, finding.Rule)
	})
}

func (s styled) check(t *testing.T, fixed string, outcomes []string, left []repair.Defect) {
	if s.golden != "" {
		compareWithFile(t, s.golden, fixed+"-- findings, by line before the fix --\n"+strings.Join(outcomes, "")+
			"-- left --\n"+strings.Join(append(places(left), ""), "\n"))
		return
	}
	// An example that only another analyzer reports is that one's to check.
	if doc, _ := Find("checkstyle:" + s.checks[0]); len(outcomes) == 0 && doc.Name != s.checks[0] {
		return
	}
	if diff := udiff.Unified("documented", "fixed", string(s.documented), fixed); diff != "" || len(left) > 0 {
		t.Errorf("the example of %s is not fixed as documented:\n%s%q, left: %s", s.checks[0], diff, outcomes, places(left))
	}
}

func claimedChecks() (checks []string) {
	for _, rule := range list {
		checks = append(checks, rule.Checkstyle...)
	}
	return checks
}

// styledSamples also returns all files by path. Each sample gets a package, on its first line, so that they compile together.
func styledSamples(t *testing.T) (samples []styled, files map[string][]byte) {
	files = map[string][]byte{"defaults/checkstyle.xml": defaultConfiguration()}
	add := func(style, name string, s styled) {
		pkg := fmt.Sprint("p", len(samples))
		s.path = path.Join(style, pkg, name)
		if s.golden == "" {
			s.source, s.documented = inPackage(pkg, s.source), inPackage(pkg, s.documented)
		} else {
			s.path = path.Join(style, string(packageDeclaration.FindSubmatch(s.source)[1]), name)
		}
		samples, files[s.path] = append(samples, s), s.source
	}
	for _, rule := range list {
		if len(rule.Checkstyle) > 0 {
			add("defaults", "Example.java",
				styled{source: exampleFile(rule.doc().Before), documented: exampleFile(rule.doc().After), checks: rule.Checkstyle})
		}
	}
	goldens, _ := filepath.Glob("testdata/checkstyle/*/*.java")
	for _, file := range goldens {
		style, name := filepath.Base(filepath.Dir(file)), strings.TrimSuffix(filepath.Base(file), ".java")
		if files[style+"/checkstyle.xml"] == nil {
			files[style+"/checkstyle.xml"] = read(t, filepath.Join(filepath.Dir(file), "checkstyle.xml"))
		}
		doc, _ := Find("checkstyle:" + name)
		add(style, name+".java", styled{source: read(t, file), checks: doc.Checkstyle,
			golden: strings.TrimSuffix(file, ".java") + ".golden"})
	}
	return samples, files
}

func inPackage(pkg string, source []byte) []byte {
	return append([]byte("package "+pkg+";\n\n"), packageDeclaration.ReplaceAll(source, nil)...)
}

// defaultConfiguration has every check that a rule claims, with its default options.
func defaultConfiguration() []byte {
	var ofFiles, ofTrees string
	for _, check := range claimedChecks() {
		if module := `<module name="` + check + `"/>`; check == "LineLength" || check == "FileTabCharacter" {
			ofFiles += module
		} else {
			ofTrees += module
		}
	}
	return []byte(`<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
		"https://checkstyle.org/dtds/configuration_1_3.dtd">
		<module name="Checker">` + ofFiles + `<module name="TreeWalker">` + ofTrees + `</module></module>`)
}

// runCheckstyle checks each style's folder under its own configuration, all in one JVM.
func runCheckstyle(t *testing.T, files map[string][]byte) (findings []repair.Defect) {
	t.Helper()
	dir := t.TempDir()
	for file, content := range files {
		write(t, filepath.Join(dir, file), content)
	}
	write(t, filepath.Join(dir, "CheckEach.java"), read(t, "testdata/checkstyle/CheckEach.java"))
	configurations, _ := filepath.Glob(filepath.Join(dir, "*", "checkstyle.xml"))
	execute(t, dir, "java", append([]string{"-Duser.language=en", "-cp", toolFile("checkstyle/lib/*"), "CheckEach.java"},
		configurations...)...)
	for _, configuration := range configurations {
		reports, err := checkers.Read(dir, filepath.Join(filepath.Dir(configuration), "report.xml"))
		if err != nil || len(reports[0].Failed) > 0 {
			t.Fatalf("%v %+v", err, reports)
		}
		for _, finding := range reports[0].Defects {
			finding.Rule = checkstyle.ShortName(finding.Rule)
			findings = append(findings, finding)
		}
	}
	return findings
}

func asStrings(files map[string][]byte) map[string]string {
	sources := map[string]string{}
	for path, source := range files {
		sources[path] = string(source)
	}
	return sources
}
