package golang

import (
	"strings"
	"testing"

	"reviewfix/repair"
)

// rename renames what stands at ‸ in a.go. Each «name» is to be renamed, and nothing else.
func rename(t *testing.T, marked files, to string) (summary string, err error) {
	t.Helper()
	unmark := strings.NewReplacer("«", "", "»", "", "‸", "")
	sources := files{}
	for name, source := range marked {
		sources[name] = unmark.Replace(source)
	}
	file, err := project(t, sources).workspace.File("a.go")
	if err != nil {
		t.Fatal(err)
	}
	head, _, _ := strings.Cut(marked["a.go"], "‸")
	candidate, err := Rename(file, len(unmark.Replace(head)), to)
	if err != nil {
		return "", err
	}
	edits := repair.Fix{Defect: repair.Defect{Path: "a.go"}, Candidate: candidate}.Files()
	for name, source := range marked {
		parts := strings.FieldsFunc(strings.ReplaceAll(source, "‸", ""), func(char rune) bool { return char == '«' || char == '»' })
		for i := 1; i < len(parts); i += 2 {
			parts[i] = to
		}
		if got, err := repair.Apply([]byte(sources[name]), edits[name]); err != nil || string(got) != strings.Join(parts, "") {
			t.Errorf("%s is %v\n%s", name, err, got)
		}
	}
	return candidate.Summary, nil
}

const importsApp = "package q\nimport p \"example.com/app\"\n"

func TestRename(t *testing.T) {
	for name, marked := range map[string]files{
		"a function, not its namesake": {
			"a.go": "package p\ntype r struct{}\nfunc (r) calc() {}\n// «calc» does the calc.\nfunc «‸calc»() {}\n",
			"b.go": "package p\nfunc f() { «calc»(); r{}.calc() }\n", "b_test.go": "package p\nvar _ = «calc»\n",
		},
		"from a use, in other packages": {
			"a.go": "package p\n// See [«MaxSize»], and keep «MaxSize» small.\nvar n = «‸MaxSize»\n\n" +
				"// «MaxSize» is big.\r\nconst «MaxSize» = 1\n",
			"q/q.go": importsApp + "var m = p.«MaxSize»\n",
		},
		"a method with its interfaces": {
			"a.go": "package p\ntype A struct{}\nfunc (*A) «‸Area»() int { return 1 }\n" +
				"type Other struct{}\nfunc (Other) Area() string { return \"\" }\n",
			"q/q.go": "package q\ntype Shape interface {\n// «Area» is its size.\n«Area»() int }\n" +
				"type B int\nfunc (B) «Area»() int { return 2 }\n" +
				"func f(v any) { if s, is := v.(interface{ «Area»() int }); is { s.«Area»() } }\n",
			"a_test.go": "package p\nfunc ExampleA_«Area»() {}\n",
		},
		"a generic method": {
			"a.go": "package p\ntype g[T any] struct{}\nfunc (g[T]) «‸get»() (t T) { return }\n" +
				"type i interface{ «get»() int }\nvar _ i = g[int]{}\n",
		},
		"a field": {
			"a.go": "package p\ntype a struct{ «‸n» int }\ntype b struct{ a }\nvar v = b{a{«n»: 1}}.«n»\nfunc f(n int) {}\n",
		},
		"a field named by its tag": {
			"a.go": "package p\nimport \"encoding/json\"\ntype A struct{ «‸N» int `json:\"n\"` }\n" +
				"var _, _ = json.Marshal(A{«N»: 1})\n",
		},
		"a field only printed": {"a.go": "package p\nimport \"fmt\"\ntype A struct{ «‸N» int }\nvar _ = fmt.Sprint(A{})\n"},
		"an embedded type":     {"a.go": "package p\ntype «‸a» struct{}\ntype b struct{ *«a» }\nvar v = b{«a»: nil}.«a»\n"},
		"twins for two systems": {
			"a.go": "//go:build !plan9\n\npackage p\nfunc «‸open»() {}\n", "a_plan9.go": "package p\nfunc «open»() {}\n",
			"b.go": "package p\nvar _ = «open»\n",
		},
		"a parameter": {
			"a.go": "package p\n// f doubles «maxLen».\nfunc f(«‸maxLen» int) int { return 2 * «maxLen» }\n" +
				"// g has a maxLen.\nfunc g(maxLen int) {}\n",
		},
		"a type switch": {"a.go": "package p\nfunc f(a any) { switch «‸v» := a.(type) { case int: _ = «v»; default: _ = «v» } }\n"},
		"a label":       {"a.go": "package p\nfunc f() { «‸out»: for { break «out» } }\n"},
		"beside a missing library": {
			"go.mod": goMod + "require example.com/lib v1.0.0\n",
			"a.go":   "package p\nimport \"example.com/lib\"\nfunc f(«‸n» int) { lib.F(«n»).G(«n») }\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := rename(t, marked, "Total"); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestRenameSaysWhenOutsideCodeMayUseTheName(t *testing.T) {
	for source, want := range map[string]bool{
		"package p\nvar «‸A» int\n": true, "package p\nvar «‸a» int\n": false, "package main\nvar «‸A» int\n": false,
	} {
		summary, err := rename(t, files{"a.go": source}, "B")
		if err != nil || strings.Contains(summary, "outside this repository") != want {
			t.Errorf("%s: got %q, %v", source, summary, err)
		}
	}
}

func TestRenameDeclines(t *testing.T) {
	const field = "package p\ntype A struct{ ‸N int }\n"
	for name, test := range map[string]struct {
		files    files
		to, want string
	}{
		"a taken name": {files{"a.go": "package p\nvar ‸a int\n", "b.go": "package p\nvar b int\n"}, "b", "would-break"},
		"captured by a local": {
			files{"a.go": "package p\nvar ‸a int\nfunc f(b int) int { return a + b }\n"},
			"b", "would-break: the new name would mean var b",
		},
		"capturing": {
			files{"a.go": "package p\nvar b int\nfunc f(‸a int) int { return a + b }\n"}, "b", "would-break: a.go:3: b would mean",
		},
		"capturing a built-in": {
			files{"a.go": "package p\nfunc ‸size(string) int { return 0 }\nvar n = len(\"\")\n"}, "len", "would-break",
		},
		"a promoted field": {
			files{"a.go": "package p\ntype a struct{ n int }\ntype b struct{ a; ‸m int }\nvar v = b{}.n\n"}, "n", "would-break",
		},
		"no longer exported": {
			files{"a.go": "package p\nvar ‸A int\n", "q/q.go": importsApp + "var b = p.A\n"}, "a", "would-break: q/q.go",
		},
		"a keyword":        {files{"a.go": "package p\nvar ‸a int\n"}, "range", "would-break"},
		"a library's name": {files{"a.go": "package p\nimport \"errors\"\nvar a = errors.‸New\n"}, "Old", "outside the project"},
		"init":             {files{"a.go": "package p\nfunc ‸init() {}\n"}, "setUp", "framework"},
		"a library's interface": {
			files{"a.go": "package p\nimport \"io\"\ntype a int\nfunc (a) ‸Close() error { return io.EOF }\n"},
			"Shut", "implements io.Closer",
		},
		"a method found at run time": {
			files{"a.go": "package p\ntype a int\nfunc (a) ‸String() string { return \"\" }\n"}, "Text", "framework",
		},
		"an encoded field": {
			files{
				"a.go":   field,
				"q/q.go": "package q\nimport (p \"example.com/app\"; \"encoding/json\")\nvar _, _ = json.Marshal([]*p.A{})\n",
			},
			"M", "framework: q/q.go:3",
		},
		"through a helper":     {files{"a.go": field + "func send(any) {}\nfunc f() { send(struct{ A A }{}) }\n"}, "M", "framework"},
		"in a map":             {files{"a.go": field + "var body = map[string]any{\"a\": A{}}\n"}, "M", "framework"},
		"returned":             {files{"a.go": field + "func f() (any, error) { return &A{}, nil }\n"}, "M", "framework"},
		"as a type argument":   {files{"a.go": field + "func decode[T any]() {}\nvar _ = decode[A]\n"}, "M", "framework"},
		"a tag without a name": {files{"a.go": "package p\ntype A struct{ ‸N int `json:\",omitempty\"` }\n"}, "M", "has json tags"},
		"newly exported":       {files{"a.go": "package p\ntype A struct{ ‸n int; B int `json:\"b\"` }\n"}, "N", "has json tags"},
		"printed with its names": {
			files{"a.go": "package p\nimport \"fmt\"\ntype a struct{ ‸n int }\nvar s = fmt.Sprintf(\"%+v\", a{})\n"}, "m", "framework",
		},
		"a template": {files{"a.go": field, "web/a.html": "<b>{{ .A.N }}</b>"}, "M", "web/a.html uses N as text"},
		"reflection": {
			files{"a.go": field + "func f(v interface{ FieldByName(string) }) { v.FieldByName(\"N\") }\n"}, "M", "as text",
		},
		"a linker flag": {
			files{"a.go": "package main\nvar ‸version string\n", "Makefile": "go build -ldflags '-X main.version=1'"}, "v", "Makefile",
		},
		"a generator": {files{"a.go": "package p\n//go:generate stringer -type=kind\ntype ‸kind int\n"}, "sort", "as text"},
		"an unresolved use": {
			files{"go.mod": goMod + "require example.com/lib v1.0.0\n", "a.go": field,
				"b.go": "package p\nimport \"example.com/lib\"\nvar n = lib.Get().N\n"},
			"M", "unknown-type",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := rename(t, test.files, test.to); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
