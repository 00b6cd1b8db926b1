package rules

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var update = flag.Bool("update", false, "rewrite the golden files and the manual's page")

// TestRules shows each rule's documented example and its files testdata/golden/NAME.java and NAME_*.java to the real
// analyzers, fixes what they report, compiles the result and analyzes it again. A file NAME_21.java needs a newer
// compiler than the tests do, and is not compiled. Where a rule has a PMD name, SpotBugs gets only NAME_SpotBugs.java.
// To work on one rule:
//
//	go test ./internal/rules -run TestRules/NAME -update
func TestRules(t *testing.T) {
	var before, after []*sample
	fixed := map[*sample]*sample{}
	for _, rule := range list {
		if len(rule.PMD)+len(rule.SpotBugs) == 0 {
			continue // TestCheckstyle has it.
		}
		// A subtest that -run selects adds its samples, and then waits for this function to analyze them all at once.
		t.Run(rule.doc().Name, func(t *testing.T) {
			example, files := &sample{name: "Example.java", source: exampleFile(rule.doc().Before), rules: only(rule)},
				goldenSamples(t, rule)
			before = append(append(before, example), files...)
			t.Parallel()
			checkExample(t, rule, example, fixed[example])
			checkPatterns(t, rule, example, files)
			for _, file := range files {
				checkGolden(t, file, fixed[file])
			}
		})
	}
	analyze(t, before)
	for _, sample := range before {
		fixed[sample] = accept(t, sample, propose(t, sample).suggestions...)
		after = append(after, fixed[sample])
		if guessed := accept(t, sample, seen(proposeWithoutCompiler(t, sample))...); !bytes.Equal(guessed.source, fixed[sample].source) {
			guessed.rules = nil // It only has to compile.
			after = append(after, guessed)
		}
	}
	compile(t, t.TempDir(), slices.DeleteFunc(slices.Clone(after), func(s *sample) bool { return strings.HasSuffix(s.name, "_21.java") }))
	analyze(t, after)
}

// seen leaves out the suggestions that rely on something unseen.
func seen(proposed proposal) []repair.Suggestion {
	return slices.DeleteFunc(proposed.suggestions, func(suggestion repair.Suggestion) bool {
		return slices.ContainsFunc(suggestion.Fixes, func(fix repair.Fix) bool { return fix.Candidate.Unseen != "" })
	})
}

func only(one *rule) []*rule { return []*rule{one} }

func exampleFile(code string) []byte {
	if strings.HasPrefix(code, "import ") || strings.HasPrefix(code, "package ") {
		return []byte(code + "\n")
	}
	members := strings.ReplaceAll("\n"+code, "\n", "\n    ")
	return []byte("import java.io.*;\nimport java.math.*;\nimport java.text.*;\nimport java.util.*;\n\npublic class Example {" +
		strings.ReplaceAll(members, "    \n", "\n") + "\n}\n")
}

func goldenSamples(t *testing.T, rule *rule) (samples []*sample) {
	base := "testdata/golden/" + rule.doc().Name
	more, _ := filepath.Glob(base + "_*.java")
	own, _ := filepath.Glob(base + ".java") // The example is test enough for a rule that is a pattern.
	for _, file := range append(own, more...) {
		if _, isOther := Find(strings.TrimSuffix(filepath.Base(file), ".java")); !isOther || file == base+".java" {
			samples = append(samples, &sample{name: filepath.Base(file), source: read(t, file), rules: only(rule)})
		}
	}
	return samples
}

func checkExample(t *testing.T, rule *rule, before, after *sample) {
	if after == nil {
		return // The batch has failed.
	}
	if !slices.ContainsFunc(before.findings, func(finding repair.Defect) bool { return finding.Rule == rule.doc().Name }) {
		t.Fatal("the documented example does not trigger its analyzer")
	}
	documented, fixed := exampleFile(rule.doc().After), after.source
	if string(documented) != rule.doc().After+"\n" { // Members are shown without the imports of their file.
		documented, fixed = withoutImports(documented), withoutImports(fixed)
	}
	if diff := udiff.Unified("documented", "fixed", string(documented), string(fixed)); diff != "" {
		t.Errorf("the fix of the example is not the documented one:\n%s%+v", diff, propose(t, before).answers)
	}
	if len(after.findings) > 0 {
		t.Errorf("the fixed example still has a finding: %s", after.findings[0].Message)
	}
}

var importLines = regexp.MustCompile(`(?m)^import .*\n+`)

func withoutImports(source []byte) []byte { return importLines.ReplaceAll(source, nil) }

func checkGolden(t *testing.T, before, after *sample) {
	if after == nil {
		return
	}
	result, fixed := propose(t, before), 0
	for _, suggestion := range result.suggestions {
		fixed += len(suggestion.Fixes)
	}
	if len(after.findings) > len(before.findings)-fixed {
		t.Errorf("%s: %d of %d findings were fixed, but these are left: %s", before.name, fixed, len(before.findings),
			places(after.findings))
	}
	checkComments(t, before, after)
	got := string(after.source) + "-- findings, by line before the fix --\n"
	guessed := proposeWithoutCompiler(t, before)
	for i, finding := range before.findings {
		with, without := outcome(t, before.rules[0], result.answers[i]), outcome(t, before.rules[0], guessed.answers[i])
		if got += fmt.Sprintf("%d: %s\n", finding.StartLine, with); without != with {
			got += "  without the compiler: " + without + "\n"
		}
		checkVaguePlaces(t, before, finding)
	}
	compareWithFile(t, "testdata/golden/"+strings.TrimSuffix(before.name, ".java")+".golden", got)
}

func compareWithFile(t *testing.T, file, got string) {
	t.Helper()
	if *update {
		write(t, file, []byte(got))
	}
	want, _ := os.ReadFile(file)
	if diff := udiff.Unified(file, "got", string(want), got); diff != "" {
		t.Errorf("run with -update if this is right:\n%s", diff)
	}
}

func places(findings []repair.Defect) (places []string) {
	for _, finding := range findings {
		places = append(places, fmt.Sprintf("%d:%s", finding.StartLine, finding.Rule))
	}
	return places
}

func outcome(t *testing.T, rule *rule, answer repair.Answer) string {
	if len(answer.Candidates) == 0 {
		return answer.Reason
	}
	safety := map[bool]Safety{true: Safe, false: Unsafe}[answer.Candidates[0].Safe]
	if rule.Safety != Sometimes && rule.Safety != safety {
		t.Errorf("the rule is documented as %s, but a fix is %s", rule.Safety, safety)
	}
	if unseen := answer.Candidates[0].Unseen; unseen != "" {
		return string(safety) + " if " + unseen
	}
	return string(safety)
}

func checkComments(t *testing.T, before, after *sample) {
	tree, _ := syntax.Parse(syntax.Java, before.source)
	for _, comment := range tree.Comments {
		if !strings.Contains(strings.Join(strings.Fields(string(after.source)), " "), strings.Join(strings.Fields(comment.Text()), " ")) {
			t.Errorf("%s:%d: the comment was lost", before.name, comment.StartLine())
		}
	}
}

// checkVaguePlaces gives a finding as other tools would, with lines only, and expects its node among those found.
func checkVaguePlaces(t *testing.T, sample *sample, finding repair.Defect) {
	tree, _ := syntax.Parse(syntax.Java, sample.source)
	exact := sample.rules[0].locate(tree, finding)
	if len(exact) != 1 || finding.StartLine == 0 {
		return
	}
	finding.Start, finding.End = tree.Lines.Start(finding.StartLine), tree.Lines.End(finding.EndLine)
	if !slices.Contains(sample.rules[0].locate(tree, finding), exact[0]) {
		t.Errorf("%s:%d: without its columns, the finding leads elsewhere", sample.name, finding.StartLine)
	}
}

func TestDocs(t *testing.T) {
	for _, doc := range All() {
		if !strings.HasSuffix(doc.Summary, ".") || doc.Safety == "" || (doc.Safety == Safe) != (doc.Changes == "") {
			t.Errorf("%s needs a summary, its safety and, unless it is safe, how it changes behaviour", doc.Name)
		}
	}
}
