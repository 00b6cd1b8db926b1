package checkers_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/checkers"
)

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func TestGoFixesAreTheSameWithCRLF(t *testing.T) {
	const linted = "package p\n\n// A does a thing\nfunc A() int {\n\n\t//no space\n\t_ = \"te" + "h\" + `a\nb b c`\n\treturn 1\n}\n\n" +
		"/*\nB is a a block\nof lines\n*/\nvar B int\n"
	const (
		unsorted = "// Licence.\n\npackage p\n\nimport (\n\t// Why.\n\t\"os\"\n\t\"errors\"\n)\n\n" +
			"// C is so.\nvar C, D = os.Args, errors.New\n"
		sorted = "// Licence.\n\npackage p\n\nimport (\n\t\"errors\"\n\t// Why.\n\t\"os\"\n)\n\n" +
			"// C is so.\nvar C, D = os.Args, errors.New\n"
	)
	root := write(t, t.TempDir(), files{
		".golangci.yml": "version: \"2\"\nlinters: {default: none, enable: [dupword, gocritic, godot, misspell, nlreturn, whitespace]}\n" +
			"formatters: {enable: [gci], exclusions: {paths: [a.go]}}\n",
		"go.mod": "module m\n\ngo 1.24\n", "lf/a.go": linted, "crlf/a.go": crlf(linted),
		"gci/b.go": crlf(unsorted), "gci/c.go": crlf("package p\n\nvar E int\n"),
	})
	reports, err := checkers.Run(t.Context(), checkers.Job{Root: root, Tool: "golangci-lint"})
	check(t, err)
	results := map[string][]string{}
	for _, defect := range reports[0].Defects {
		dir := filepath.Dir(defect.Path)
		results[dir] = append(results[dir], defect.Rule+fixed(t, content(t, root, defect.Path), defect))
		slices.Sort(results[dir])
	}
	equal(t, len(results["lf"]), 8)
	equal(t, strings.Join(results["crlf"], ""), crlf(strings.Join(results["lf"], "")))
	equal(t, results["gci"], []string{"gci" + crlf(sorted), "gciwithheld"})
	equal(t, reports[0].Problems, []string{"withheld the analyzer's fix for gci/c.go:1: it changes only the line endings"})
}

func TestAReportFromACheckoutWithOtherLineEndings(t *testing.T) {
	const source = "package p\n\nvar a = 1\n\nvar b = 2\n"
	for analyzed, present := range map[string]string{source: crlf(source), crlf(source): source} {
		at := strings.Index(analyzed, "2")
		report := read(t, write(t, t.TempDir(), files{"p.go": present}), fmt.Sprintf(`{"Issues":[{"FromLinter":"l",
			"Pos":{"Filename":"p.go","Line":5,"Column":9,"Offset":%d},
				"SuggestedFixes":[{"TextEdits":[{"Pos":%[1]d,"End":%d,"NewText":"Mw=="}]}]}]}`, at, at+1))
		equal(t, fixed(t, present, report.Defects[0]), strings.Replace(present, "2", "3", 1))
	}
}
