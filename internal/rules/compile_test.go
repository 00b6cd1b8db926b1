package rules

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/compose"
	"reviewfix/internal/java/javac"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/internal/workspace"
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
			execute(t, dir, "javac", processing, "-cp", libraries(),
				"-g", "-nowarn", "-Xlint:none", "-encoding", "UTF-8", "-d", "classes", "@files")
		}
	}
	return packages
}

// libraries is the class path of the samples.
func libraries() string {
	jars := []string{toolFile("jars/lombok.jar"), toolFile("jars/junit-jupiter-api.jar"), toolFile("jars/slf4j-api.jar")}
	return strings.Join(jars, string(filepath.ListSeparator))
}

// proposal is the engine's answers to a sample's findings, and the suggestions that they make.
type proposal struct {
	answers     []repair.Answer
	suggestions []repair.Suggestion
	// rivals are the fixes that lost to another in the same code, each as if it were alone.
	rivals []repair.Suggestion
}

// propose asks the engine as a run does by default: with a compiler.
func propose(t *testing.T, sample *sample) proposal {
	t.Helper()
	if strings.HasSuffix(sample.name, "_21.java") {
		return proposeWithoutCompiler(t, sample)
	}
	if sample.proposed == nil {
		files, options := workspace.InMemory(map[string][]byte{sample.name: sample.source}), javac.Options{}
		if bytes.Contains(sample.source, []byte("import org.")) {
			options.ClassPath = libraries()
		}
		compiler := javactest.Attach(t, files, options)
		result := proposeIn(t, files, sample)
		checkRebinds(t, sample, compiler, result.suggestions)
		sample.proposed = &result
	}
	return *sample.proposed
}

func proposeWithoutCompiler(t *testing.T, sample *sample) proposal {
	return proposeIn(t, workspace.InMemory(map[string][]byte{sample.name: sample.source}), sample)
}

// checkRebinds expects the fixes to name all that they give another meaning, or the compile check would withhold them.
func checkRebinds(t *testing.T, sample *sample, compiler *javac.Compiler, suggestions []repair.Suggestion) {
	verdict, err := compiler.Try(t.Context(), compose.Overlay(suggestions))
	if err != nil {
		t.Fatal(err)
	}
	for _, rebound := range verdict.Rebound {
		isMeant := func(fix repair.Fix) bool {
			return slices.Contains(fix.Candidate.Rebinds, rebound.Name) || slices.Contains(fix.Candidate.Rebinds, "*")
		}
		if !slices.ContainsFunc(suggestions, func(s repair.Suggestion) bool { return slices.ContainsFunc(s.Fixes, isMeant) }) {
			line := 1 + bytes.Count(sample.source[:rebound.Start], []byte("\n"))
			t.Errorf("%s:%d: no fix means to rebind %q: %s", sample.name, line, rebound.Name, rebound.Message)
		}
	}
}

func proposeIn(t *testing.T, files *workspace.Workspace, sample *sample) proposal {
	t.Helper()
	file, _ := files.File(sample.name)
	tree, _ := file.Tree()
	defer runtime.KeepAlive(tree)
	var result proposal
	var fixes []repair.Fix
	for _, finding := range sample.findings {
		answer, err := Engine{}.Propose(t.Context(), file.Request(finding))
		if err != nil {
			t.Fatal(err)
		}
		result.answers = append(result.answers, answer)
		if len(answer.Candidates) > 0 {
			if _, err := repair.Apply(sample.source, answer.Candidates[0].Edits); err != nil {
				t.Errorf("%s:%d: %s: %v", sample.name, finding.StartLine, finding.Rule, err)
			}
			fixes = append(fixes, repair.Fix{ID: files.NewID(), Defect: finding, Candidate: answer.Candidates[0]})
		}
	}
	suggestions, leftOut := compose.Suggest(files, fixes)
	result.suggestions = suggestions
	for _, index := range leftOut {
		alone, _ := compose.Suggest(files, fixes[index:index+1])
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
