package golang

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

type files = map[string]string

const goMod = "module example.com/app\n\ngo 1.24\n"

var installed = sync.OnceValue(func() Toolchain { return FindToolchain(context.Background()) })

func write(t *testing.T, contents files) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range contents {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// project writes a module. A file in the folder "cache" stands in the module cache.
func project(t *testing.T, contents files) *Program {
	t.Helper()
	own, cached := files{"go.mod": goMod}, files{}
	for name, content := range contents {
		if rest, isCached := strings.CutPrefix(name, "cache/"); isCached {
			cached[rest] = content
		} else {
			own[name] = content
		}
	}
	toolchain := installed()
	if toolchain.ModuleCache = write(t, cached); toolchain.Root == "" {
		t.Fatal("go is not on PATH")
	}
	w := workspace.Open(t.Context(), text.Root(write(t, own)))
	program := newProgram(t.Context(), w, func() Toolchain { return toolchain })
	workspace.Provide(w, program)
	return program
}

// try makes the edits that the files hold as «old→new».
func try(t *testing.T, marked files) compile.Verdict {
	t.Helper()
	sources, overlay := files{}, workspace.Overlay{}
	for name, rest := range marked {
		for rest != "" {
			var kept, edit string
			kept, rest, _ = strings.Cut(rest, "«")
			edit, rest, _ = strings.Cut(rest, "»")
			old, written, isEdit := strings.Cut(edit, "→")
			if sources[name] += kept + old; isEdit {
				edit := repair.Edit{Start: len(sources[name]) - len(old), End: len(sources[name]), Text: written}
				overlay[name] = append(overlay[name], edit)
			}
		}
	}
	verdict, err := project(t, sources).Try(t.Context(), overlay)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

// outcome gives the gravest remark.
func outcome(verdict compile.Verdict) string {
	for i, problems := range [][]compile.Problem{verdict.Errors, verdict.Rebound, verdict.Unresolved} {
		if len(problems) > 0 {
			message := regexp.MustCompile(`^\S+:\d+: `).ReplaceAllString(problems[0].Message, "")
			return fmt.Sprintf("%s in %s: %s", []string{"error", "rebound", "unresolved"}[i], problems[0].Path, message)
		}
	}
	return "fine"
}

func TestAnErrorNamesItsFileAndItsLineInTheNewText(t *testing.T) {
	verdict := try(t, files{"q/a.go": "package q\n«→\n\n»var a int = «1→\"\"»\n"})
	if len(verdict.Errors) != 1 || !strings.HasPrefix(verdict.Errors[0].Message, "q/a.go:4: cannot use") {
		t.Errorf("got %v", verdict.Errors)
	}
}

func TestTry(t *testing.T) {
	const (
		needsLib = goMod + "require example.com/Lib v1.0.0\n"
		lib      = "package lib\nfunc Size() int { return 1 }\n"
		callsLib = "package p\nimport \"example.com/Lib\"\nvar n int = lib.«Size→Count»()\n"
		changesF = "package p\nfunc F(«→n int») {}\n"
		callsF   = "package q\nimport \"example.com/app\"\nfunc g() { p.F() }\n"
	)
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"right": {
			files{"a.go": "package p\nimport \"strings\"\nvar b = «strings.Index(\"a\", \"b\") >= 0→strings.Contains(\"a\", \"b\")»\n"},
			"fine",
		},
		"CRLF":   {files{"a.go": "\uFEFFpackage p\r\n\r\nvar a = «1→2 +\n3»\r\nvar b = a\r\n"}, "fine"},
		"syntax": {files{"a.go": "package p\nvar a = «1→(»\n"}, "error in a.go: expected"},
		"a local hides": {
			files{"a.go": "package p\nfunc f(errors []error) { _ = «1→errors.New(\"\")» }\n"}, "error in a.go: errors.New undefined",
		},
		"another file declares": {
			files{"a.go": "package p\n«→import \"errors\"\n»var e «error→= errors.New(\"\")»\n", "b.go": "package p\nvar errors = 3\n"},
			"error in b.go",
		},
		"unused import": {
			files{"a.go": "package p\nimport \"errors\"\nvar e error = «errors.New(\"\")→nil»\n"},
			"error in a.go: \"errors\" imported and not used",
		},
		"language version": {
			files{"go.mod": "module m\ngo 1.21\n", "a.go": "package p\nfunc f() { for «→range 3» {} }\n"},
			"error in a.go: cannot range over 3",
		},
		"an old error":          {files{"a.go": "package p\nvar a = «1→\n\n2»\nvar b int = \"\"\n"}, "fine"},
		"a new error beside it": {files{"a.go": "package p\nvar b int = \"\"\nvar a int = «1→\"\"»\n"}, "error in a.go: cannot use"},
		"on a broken line": {
			files{"a.go": "package p\nvar a, b int = «1→2», \"\"\n"}, "unresolved in a.go: the unchanged code has an error",
		},

		"an importer": {files{"a.go": changesF, "q/q.go": callsF}, "error in q/q.go: not enough arguments"},
		"a test":      {files{"a.go": changesF, "a_test.go": "package p\nfunc g() { F() }\n"}, "error in a_test.go"},
		"an external test": {
			files{"a.go": "package p\nfunc f(«→n int») {}\n", "e_test.go": "package p\nvar F = f\n",
				"x_test.go": strings.Replace(callsF, "q", "p_test", 1)},
			"error in x_test.go: not enough",
		},
		"a name from a test": {
			files{"a.go": "package p\nvar a = «1→b»\n", "a_test.go": "package p\nvar b = 1\n"},
			"error in a.go: b is declared only in a test",
		},
		"another system": {files{"a.go": changesF, "b_plan9.go": "package p\nfunc g() { F() }\n"}, "error in b_plan9.go"},
		"a tag":          {files{"a.go": changesF, "q/q.go": "//go:build slow && !race\n\n" + callsF}, "error in q/q.go"},
		"twins": {
			files{"a_plan9.go": "package p\nvar a = «1→2»\n", "b.go": "//go:build !plan9\n\npackage p\nvar a = 1\n"}, "fine",
		},
		"only on one system": {
			files{"a.go": "package p\nvar a = «1→b»\n", "b.go": "//go:build !plan9\n\npackage p\nvar b = 1\n", "c_plan9.go": "package p\n"},
			"error in a.go: undefined: b",
		},
		"never built": {
			files{"a.go": "//go:build linux && windows\n\npackage p\nvar a = «1→2»\n"},
			"unresolved in a.go: the file is in no package",
		},
		"a generator": {
			files{"a.go": "package p\nvar A = 1\n",
				"gen.go": "//go:build ignore\n\npackage main\nimport \"example.com/app\"\nvar a = p.A + «1→2»\n"}, "fine",
		},
		"an import cycle": {
			files{"a.go": "package p\n«→import _ \"example.com/app/q\"\n»func F() {}\n", "q/q.go": callsF}, "import cycle",
		},
		"an internal package": {
			files{"a.go": "package p\n«→import _ \"example.com/app/q/internal/r\"\n»", "q/internal/r/r.go": "package r\n"},
			"it is internal",
		},
		"a module not listed": {files{"a.go": "package p\n«→import _ \"example.com/other\"\n»"}, "no module in go.mod provides it"},
		"a replaced module": {
			files{"a.go": changesF, "q/q.go": callsF,
				"q/go.mod": "module q\nrequire example.com/app v0.0.0\nreplace example.com/app => ../\n"}, "error in q/q.go",
		},
		"a released module": {
			files{"a.go": changesF, "q/q.go": callsF, "q/go.mod": "module q\nrequire example.com/app v1.0.0\n"}, "fine",
		},
		"go.work": {
			files{"a.go": changesF, "q/q.go": callsF, "q/go.mod": "module q\n", "go.work": "go 1.24\nuse (\n.\n./q\n)\n"},
			"error in q/q.go",
		},
		"the module cache": {
			files{"go.mod": needsLib, "a.go": callsLib, "cache/example.com/!lib@v1.0.0/l.go": lib},
			"error in a.go: undefined: lib.Count",
		},
		"vendor": {
			files{"go.mod": needsLib, "a.go": callsLib, "vendor/modules.txt": "#", "vendor/example.com/Lib/l.go": lib},
			"error in a.go: undefined: lib.Count",
		},
		"a missing module": {files{"go.mod": needsLib, "a.go": callsLib}, "unresolved in a.go"},
		"far from the missing": {
			files{"go.mod": needsLib, "a.go": "package p\nimport \"example.com/Lib\"\nvar n = Lib.N\nvar m = «1→2»\n"}, "fine",
		},
		"cgo": {
			files{"a.go": "package p\n// #error never compiled\nimport \"C\"\nvar n = C.f(«1→2»)\n"}, "unresolved in a.go",
		},

		"a capture": {
			files{"a.go": "package p\nvar n = 1\nfunc f() int {\n«→n := 2; _ = n\n»return n }\n"}, "rebound in a.go: n would mean",
		},
		"an inferred type": {
			files{"a.go": "package p\nfunc f() any {\nn := «1→1.0»\nreturn n }\n"}, "rebound in a.go: n would have the type float64",
		},
		"another spelling": {files{"a.go": "package p\nfunc f() any {\nn := []«interface{}→any»{}\nreturn n }\n"}, "fine"},
		"a renamed type":   {files{"a.go": "package p\ntype «t→u» int\nfunc f() any {\nn := «t→u»(1)\nreturn n }\n"}, "fine"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outcome(try(t, test.files)); !strings.Contains(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestEditsThatNeedEachOther(t *testing.T) {
	for source, want := range map[string]bool{
		"func f(n int) { println(«1→2», «n→n+1») }":                                     false,
		"func f() { n := 1; println(«n→1», «2→n») }":                                    true,
		"func f() { n := 1; println(n, «n→1», «2→n») }":                                 false,
		"func f() { «a→b» := 1; _ = 0 }\nfunc g(b int) { _ = «1→b» }":                   false,
		"«→func h() {}\n»func f() { «→h()» }":                                           true,
		"func h(«→n int») {}\nfunc f() { «h()→h(1)» }":                                  true,
		"func f(«len→n» int) { _ = «0→len(\"\")» }":                                     true,
		"«→import \"errors\"\n»var a, b error = «nil→errors.New(\"\")», nil\nvar c int": true,
	} {
		if got := try(t, files{"a.go": "package p\n" + source + "\n"}).Depends; (len(got) > 0) != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func TestNothingOfTheProjectIsRunOrFetched(t *testing.T) {
	contents := files{
		"go.mod": "module m\n\ngo 1.99\n\ntoolchain go1.99.0\n\nrequire example.com/lib v1.0.0\n",
		"a.go":   "package p\n\n//go:generate touch generated\nimport _ \"example.com/lib\"\n\nvar a = 1\n",
	}
	root := write(t, contents)
	t.Chdir(root)
	t.Setenv("GOPROXY", "off")
	w := workspace.Open(t.Context(), text.Root(root))
	at := len(contents["a.go"]) - 2
	verdict, err := Open(t.Context(), w).Try(t.Context(), workspace.Overlay{"a.go": {{Start: at, End: at + 1, Text: "nil"}}})
	if err != nil || !strings.Contains(outcome(verdict), "untyped nil") || !slices.Equal(w.Paths(), slices.Sorted(maps.Keys(contents))) {
		t.Errorf("got %s, %v and the files %v", outcome(verdict), err, w.Paths())
	}
}

func TestWithoutGoTheStandardLibraryIsUnresolved(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	const source = "package p\nimport \"errors\"\nvar e = errors.New(\"\")\n"
	w := workspace.InMemory(map[string][]byte{"go.mod": []byte(goMod), "a.go": []byte(source)})
	at := strings.Index(source, "New")
	verdict, err := Open(t.Context(), w).Try(t.Context(), workspace.Overlay{"a.go": {{Start: at, End: at + 3, Text: "Old"}}})
	if err != nil || len(verdict.Errors) > 0 || !strings.Contains(outcome(verdict), "install Go") {
		t.Errorf("got %s, %v", outcome(verdict), err)
	}
}

// TestOurOwnCodeHasNoErrors loads real libraries: the standard one, with cgo and without, and those in the module cache.
func TestOurOwnCodeHasNoErrors(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	program := Open(t.Context(), workspace.Open(t.Context(), text.Root(root)))
	units := program.unitsIn("internal/proc", "internal/syntax", "internal/cli", "checkers")
	for _, checked := range units {
		for _, failure := range checked.errors {
			t.Error(failure)
		}
	}
	if len(units) < 8 {
		t.Errorf("only %d packages were checked", len(units))
	}
}

func TestAnExcerptAllowsOnlyWhatOtherFilesCannotRefute(t *testing.T) {
	const source = "package p\nfunc f(n int) int { return n }\n"
	file := workspace.Alone("a.go", []byte(source))
	workspace.Provide(file.Workspace, Excerpt(true))
	if _, err := Rename(file, strings.Index(source, "f("), "g"); err == nil || !strings.HasPrefix(err.Error(), "unchecked") {
		t.Errorf("a function: got %v", err)
	}
	if _, err := Rename(file, strings.Index(source, "n int"), "m"); err != nil {
		t.Errorf("a parameter: got %v", err)
	}
	at := strings.Index(source, "n }")
	for written, want := range map[string]string{"limit": "unresolved", `""`: "error"} {
		verdict, err := programOf(file.Workspace).Try(t.Context(), workspace.Overlay{"a.go": {{Start: at, End: at + 1, Text: written}}})
		if err != nil || !strings.HasPrefix(outcome(verdict), want) {
			t.Errorf("%s: got %s, %v", written, outcome(verdict), err)
		}
	}
}
