package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/java/javac/javactest"
)

// smallProject is a folder of testdata/cases: sources, a report or comments, and this as case.json.
type smallProject struct {
	// Prints is what the program must print after any fix: "same", or the text. After a safe fix it must print the same anyway.
	Prints *string
	// Has and Lacks are patterns for the sources after all fixes.
	Has, Lacks []string
	MayDecline bool `json:"may_decline"`
	// Drops is set if a comment is meant to go.
	Drops bool
	JDK   int

	name  string
	files map[string]string
	// variants are the project as it is, with each suggestion alone, and with all.
	variants []variant
}

type variant struct {
	dir   string
	files map[string]string
	safe  bool
}

type clickedHunk struct {
	Path      string
	StartLine int `json:"start_line"`
	EndLine   int `json:"end_line"`
	Lines     []string
}

type clickable struct {
	clickedHunk
	Hunks []clickedHunk
	Safe  bool
}

// TestCases runs `fix` with default settings on projects that invite a wrong fix, and clicks what it offers.
func TestCases(t *testing.T) {
	manifests, err := filepath.Glob("testdata/cases/*/case.json")
	must(t, err)
	var projects []*smallProject
	scratch := t.TempDir()
	t.Run("fix", func(t *testing.T) {
		for _, manifest := range manifests {
			t.Run(filepath.Base(filepath.Dir(manifest)), func(t *testing.T) {
				project := readProject(t, filepath.Dir(manifest))
				projects = append(projects, project)
				t.Parallel()
				project.click(t, scratch, project.offered(t))
			})
		}
	})
	runJavaVariants(t, projects)
	for _, project := range projects {
		if len(project.variants) > 0 {
			project.judge(t)
		}
	}
}

func readProject(t *testing.T, dir string) *smallProject {
	p := &smallProject{name: filepath.Base(dir), files: map[string]string{}}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, name))
			p.files[name] = string(content)
		}
		return err
	}))
	must(t, json.Unmarshal([]byte(p.files["case.json"]), p))
	return p
}

func isFindings(name string) bool {
	return strings.HasPrefix(name, "report.") || strings.HasPrefix(name, "comments.")
}

func writeProject(t *testing.T, dir string, files map[string]string) {
	for _, findings := range []bool{false, true} { // Those come last, or they would be older than the code.
		for name, content := range files {
			if isFindings(name) == findings {
				must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
				must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
			}
		}
	}
}

func (p *smallProject) offered(t *testing.T) []clickable {
	dir, line := t.TempDir(), []string{"reviewfix", "fix", "--format=json"}
	writeProject(t, dir, p.files)
	for name := range p.files {
		if isFindings(name) {
			line = append(line, "--"+strings.Split(name, ".")[0]+"="+name)
		}
	}
	if p.JDK > 0 {
		line = append([]string{"env", "JAVA_HOME=" + javactest.NewerHome()}, line...)
	}
	var result struct{ Suggestions, Patches []clickable }
	must(t, json.Unmarshal([]byte(run(t, dir, line...)), &result))
	for i, suggestion := range result.Suggestions {
		result.Suggestions[i].Hunks = []clickedHunk{suggestion.clickedHunk}
	}
	return append(result.Suggestions, result.Patches...)
}

func (p *smallProject) click(t *testing.T, scratch string, offered []clickable) {
	choices := slices.AppendSeq([][]clickable{nil}, slices.Chunk(offered, 1))
	if len(offered) > 1 {
		choices = append(choices, offered)
	}
	for _, chosen := range choices {
		v, hunks := variant{files: maps.Clone(p.files), safe: true}, []clickedHunk(nil)
		for _, fix := range chosen {
			v.safe, hunks = v.safe && fix.Safe, append(hunks, fix.Hunks...)
		}
		slices.SortFunc(hunks, func(a, b clickedHunk) int { return b.StartLine - a.StartLine })
		for _, hunk := range hunks {
			lines := slices.Replace(strings.Split(v.files[hunk.Path], "\n"), hunk.StartLine-1, hunk.EndLine, hunk.Lines...)
			v.files[hunk.Path] = strings.Join(lines, "\n")
		}
		var err error
		v.dir, err = os.MkdirTemp(scratch, p.name)
		must(t, err)
		writeProject(t, v.dir, v.files)
		p.variants = append(p.variants, v)
	}
}

func runJavaVariants(t *testing.T, projects []*smallProject) {
	line := []string{
		filepath.Join(javactest.NewerHome(), "bin", "java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "testdata/Behaviour.java",
		filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "jars", "lombok.jar"),
	}
	for _, project := range projects {
		if project.files["src/app/Main.java"] != "" && len(project.variants) > 1 {
			for _, v := range project.variants {
				line = append(line, v.dir)
			}
		}
	}
	run(t, ".", line...)
}

// prints returns what a variant prints, and fails the test if it does not build.
func (v variant) prints(t *testing.T) string {
	switch {
	case v.files["go.mod"] != "":
		run(t, v.dir, "go", "build", "-o", "out", ".")
		printed, _ := exec.CommandContext(t.Context(), filepath.Join(v.dir, "out")).Output()
		return string(printed)
	case v.files["main.py"] != "":
		return run(t, v.dir, "python3", "main.py")
	}
	printed, err := os.ReadFile(filepath.Join(v.dir, "printed"))
	if err != nil {
		errors, _ := os.ReadFile(filepath.Join(v.dir, "errors"))
		t.Errorf("%s does not compile:\n%s", filepath.Base(v.dir), errors)
	}
	return string(printed)
}

func (v variant) code() (code string) {
	for _, name := range slices.Sorted(maps.Keys(v.files)) {
		if slices.Contains([]string{".java", ".go", ".py"}, filepath.Ext(name)) {
			code += v.files[name] + "\n"
		}
	}
	return code
}

var lineComment = regexp.MustCompile(`(?m)//\s*([^"\n]*\S)\s*$`)

func (p *smallProject) judge(t *testing.T) {
	original, all := p.variants[0], p.variants[len(p.variants)-1]
	if len(p.variants) == 1 {
		if !p.MayDecline {
			t.Errorf("%s: nothing is offered", p.name)
		}
		return
	}
	before := original.prints(t)
	for _, v := range p.variants[1:] {
		switch after := v.prints(t); {
		case v.safe || p.Prints != nil && *p.Prints == "same":
			if after != before {
				t.Errorf("%s prints %q instead of %q:\n%s", p.name, after, before, v.code())
			}
		case p.Prints != nil && after != *p.Prints:
			t.Errorf("%s prints %q, want %q:\n%s", p.name, after, *p.Prints, v.code())
		}
		if !p.Drops {
			p.expectComments(t, original.code(), v.code())
		}
	}
	for wanted, patterns := range map[bool][]string{true: p.Has, false: p.Lacks} {
		for _, pattern := range patterns {
			if regexp.MustCompile("(?m)"+pattern).MatchString(all.code()) != wanted {
				t.Errorf("%s: that it has %s should be %t:\n%s", p.name, pattern, wanted, all.code())
			}
		}
	}
}

func (p *smallProject) expectComments(t *testing.T, before, after string) {
	for _, comment := range lineComment.FindAllStringSubmatch(before, -1) {
		if !strings.Contains(after, comment[1]) {
			t.Errorf("%s loses the comment %q", p.name, comment[1])
		}
	}
}
