package imports_test

import (
	"fmt"
	"go/format"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/golang/imports"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// file has a list of imports for each word of head: "_" is a blank line, and a path is one import.
func file(head, body string) string {
	var lines []string
	for path := range strings.FieldsSeq(head) {
		lines = append(lines, strings.Replace("\t\""+path+"\"", "\t\"_\"", "", 1))
	}
	switch {
	case strings.HasPrefix(head, "import"):
		head += "\n\n"
	case head != "":
		head = "import (\n" + strings.Join(lines, "\n") + "\n)\n\n"
	}
	return "package p\n\n" + head + "func f() {\n\t" + body + "\n}\n"
}

func project(source string) repair.Files {
	return workspace.InMemory(map[string][]byte{
		"p/a.go": []byte(source),
		"p/b.go": []byte("package p\nimport (\"example.com/app/log\"; lo \"example.com/low\")\nvar settings int\n"),
	})
}

func fix(source, old, written string, offered ...string) repair.Fix {
	at := strings.LastIndex(source, old)
	edits := []repair.Edit{{Start: at, End: at + len(old), Text: written}}
	return repair.Fix{Defect: repair.Defect{Path: "p/a.go"}, Candidate: repair.Candidate{Edits: edits, Imports: offered}}
}

func TestComplete(t *testing.T) {
	const groups = "errors os _ example.com/app/db _ gopkg.in/yaml.v3"
	const all = "g(errors.A, os.B, db.C, yaml.D, x)"
	for _, test := range []struct{ name, head, body, old, written, want string }{
		{"still used", "errors", "g(errors.A, errors.B)", "errors.A", "1", "errors"},
		{"the only import", `import "errors"`, "g(errors.A)", "errors.A", "1", ""},
		{"the last of a group", groups, all, "db.C", "1", "errors os _ gopkg.in/yaml.v3"},
		{"the last group", groups, all, "yaml.D", "1", "errors os _ example.com/app/db"},
		{"two go", "errors os _ example.com/app/db", "g(errors.A, os.B, db.C)", "errors.A, os.B", "1", "example.com/app/db"},
		{"swapped", `import "fmt"`, "g(fmt.A)", "fmt.A", "errors.A", `import "errors"`},
		{"in order", groups, all, "x", "fmt.A", "errors fmt os _ example.com/app/db _ gopkg.in/yaml.v3"},
		{"a neighbour's, beside its kin", groups, all, "x", "log.A",
			"errors os _ example.com/app/db example.com/app/log _ gopkg.in/yaml.v3"},
		{"offered, in a new group", "os", "g(os.B, x)", "x", "toml.A", "os _ example.com/go-toml/v2"},
		{"a first standard one", "example.com/app/db", "g(db.C, x)", "x", "fmt.A", "fmt _ example.com/app/db"},
		{"beside a single one", `import "os"`, "g(os.B, x)", "x", "fmt.A", "fmt os"},
		{"the first two", "", "g(x)", "x", "os.A, fmt.B", "fmt os"},
		{"a neighbour's alias", "", "g(x)", "x", "lo.A", `import lo "example.com/low"`},
		{"a neighbour's variable", "", "g(x)", "x", "settings.A", ""},
		{"a local", "", "g(func(os T) { g(x) })", "x", "os.A", ""},
		{"unknown", "", "g(x)", "x", "what.A", "would-break: the package neither declares nor imports what"},
		{"misnamed", "example.com/kit", "g(tools.A)", "tools.A", "1", "would-break: it takes the last use of tools"},
		{"unused variable", "", "n := 1\n\tg(n)", "g(n)", "g(1)", "would-break: it leaves the variable n unused"},
		{"syntax", "", "g(x)", "x", "(", "syntax-error"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			source := strings.ReplaceAll(file(test.head, test.body), "\n", newline)
			completed, err := imports.Complete(project(source), fix(source, test.old, test.written, "example.com/go-toml/v2"))
			got, _ := repair.Apply([]byte(source), completed.Candidate.Edits)
			want := strings.ReplaceAll(file(test.want, strings.Replace(test.body, test.old, test.written, 1)), "\n", newline)
			if err == nil && string(got) != want || err != nil && (test.want == "" || !strings.HasPrefix(err.Error(), test.want)) {
				t.Errorf("%s: got %v\n%q", test.name, err, got)
			}
		}
	}
}

func TestAFormattedFileStaysSo(t *testing.T) {
	const source = "\uFEFFpackage p\r\n\r\ntype t struct {\r\n\ta int\r\n\tb int\r\n}\r\n"
	completed, err := imports.Complete(project(source), fix(source, "b", "big"))
	got, _ := repair.Apply([]byte(source), completed.Candidate.Edits)
	if want := strings.Replace(source, "a int\r\n\tb", "a   int\r\n\tbig", 1); err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

// TestAnySubsetHasItsImports has each fix turn the use of one package into that of another, or of none.
func TestAnySubsetHasItsImports(t *testing.T) {
	names := []string{"errors", "fmt", "os", "none"}
	use := func(name string, line int) string {
		return strings.TrimPrefix(fmt.Sprintf("%s.A%d", name, line), "none.")
	}
	rapid.Check(t, func(t *rapid.T) {
		var lines, head []string
		for i, name := range rapid.SliceOfN(rapid.SampledFrom(names), 2, 5).Draw(t, "uses") {
			lines = append(lines, "g("+use(name, i)+")")
		}
		body := strings.Join(lines, "\n\t")
		for _, name := range names[:3] {
			if strings.Contains(body, name) {
				head = append(head, name)
			}
		}
		source := file(strings.Join(head, " "), body)
		var fixes []repair.Fix
		for i, line := range lines[:rapid.IntRange(2, len(lines)).Draw(t, "fixes")] {
			completed, err := imports.Complete(project(source), fix(source, line, "h("+use(rapid.SampledFrom(names).Draw(t, "new"), i)+")"))
			if err != nil {
				t.Fatal(err)
			}
			fixes = append(fixes, completed)
		}
		bare, shared := imports.Share(project(source), fixes)
		merged, leftOut := repair.SuggestFiles(map[string][]byte{"p/a.go": []byte(source)}, bare, shared...)
		if len(leftOut) > 0 {
			t.Fatalf("left out %v", leftOut)
		}
		exclusive, _ := repair.Suggest([]byte(source), imports.Exclude(project(source), fixes))
		checkSubsets(t, source, merged)
		checkSubsets(t, source, exclusive)
	})
}

func checkSubsets(t *rapid.T, source string, suggestions []repair.Suggestion) {
	for subset := range 1 << len(suggestions) {
		var edits []repair.Edit
		for i, suggestion := range suggestions {
			if subset>>i&1 == 1 {
				edits = append(edits, suggestion.Edits...)
			}
		}
		got, err := repair.Apply([]byte(source), edits)
		if formatted, _ := format.Source(got); err != nil || string(formatted) != string(got) {
			t.Fatalf("%v: not formatted:\n%s", err, got)
		}
		for _, name := range []string{"errors", "fmt", "os"} {
			if strings.Count(string(got), `"`+name+`"`) != min(strings.Count(string(got), name+"."), 1) {
				t.Fatalf("the import of %s is wrong:\n%s", name, got)
			}
		}
	}
}
