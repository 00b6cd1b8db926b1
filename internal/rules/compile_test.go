package rules

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"reviewfix/repair"
)

var packageDeclaration = regexp.MustCompile(`(?m)^package ([\w.]+);`)

// compile compiles the samples into dir/classes, and returns the package of each. So that one javac run
// can hold many versions of a file, sample i moves into the package p<i>, on the same lines.
func compile(t *testing.T, dir string, samples []*sample) (packages []string) {
	t.Helper()
	var plain, lombok []string
	for i, sample := range samples {
		pkg := fmt.Sprint("p", i)
		source := append([]byte("package "+pkg+"; "), sample.source...)
		if own := packageDeclaration.FindSubmatch(sample.source); own != nil {
			source = regexp.MustCompile(`\b`+regexp.QuoteMeta(string(own[1]))+`\b`).ReplaceAll(sample.source, []byte(pkg))
		}
		packages = append(packages, pkg)
		write(t, filepath.Join(dir, "src", pkg, sample.name), source)
		if file := "src/" + pkg + "/" + sample.name; bytes.Contains(source, []byte("import lombok")) {
			lombok = append(lombok, file)
		} else {
			plain = append(plain, file)
		}
	}
	for processing, files := range map[string][]string{"-proc:none": plain, "--processor-path=" + toolFile("jars/lombok.jar"): lombok} {
		if len(files) > 0 {
			write(t, filepath.Join(dir, "files"), []byte(strings.Join(files, "\n")))
			execute(t, dir, "javac", processing, "-cp", toolFile("jars/lombok.jar"), "-g", "-nowarn", "-Xlint:none", "-encoding", "UTF-8", "-d", "classes", "@files")
		}
	}
	return packages
}

// proposal is the engine's answers to a sample's findings, and the suggestions that they make.
type proposal struct {
	answers     []repair.Answer
	suggestions []repair.Suggestion
	// rivals are the fixes that lost to another in the same code, each as if it were alone.
	rivals []repair.Suggestion
}

func propose(t *testing.T, sample *sample) proposal {
	t.Helper()
	var result proposal
	var fixes []repair.Fix
	for _, finding := range sample.findings {
		answer, err := Engine{}.Propose(t.Context(), repair.Request{Defect: finding, Source: sample.source})
		if err != nil {
			t.Fatal(err)
		}
		result.answers = append(result.answers, answer)
		if len(answer.Candidates) > 0 {
			if _, err := repair.Apply(sample.source, answer.Candidates[0].Edits); err != nil {
				t.Errorf("%s:%d: %s: %v", sample.name, finding.StartLine, finding.Rule, err)
			}
			fixes = append(fixes, repair.Fix{Defect: finding, Candidate: answer.Candidates[0]})
		}
	}
	suggestions, leftOut := repair.Suggest(sample.source, fixes)
	result.suggestions = suggestions
	for _, index := range leftOut {
		alone, _ := repair.Suggest(sample.source, fixes[index:index+1])
		result.rivals = append(result.rivals, alone...)
	}
	return result
}

// accept returns the sample as it is after an author has accepted some suggestions.
func accept(t *testing.T, original *sample, suggestions ...repair.Suggestion) *sample {
	t.Helper()
	var edits []repair.Edit
	for _, suggestion := range suggestions {
		edits = append(edits, suggestion.Edits...)
	}
	source, err := repair.Apply(original.source, edits)
	if err != nil {
		t.Fatal(err)
	}
	return &sample{name: original.name, source: source, rules: original.rules}
}
