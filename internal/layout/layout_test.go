package layout_test

import (
	"fmt"
	"go/format"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/layout"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// suggest makes one fix of each pair of old and new text.
func suggest(w *workspace.Workspace, path string, pairs ...string) []repair.Suggestion {
	source, _ := w.Read(path)
	var fixes []repair.Fix
	for i := 0; i < len(pairs); i += 2 {
		start := strings.Index(string(source), pairs[i])
		edits := []repair.Edit{{Start: start, End: start + len(pairs[i]), Text: pairs[i+1]}}
		fixes = append(fixes, repair.Fix{ID: w.NewID(), Defect: repair.Defect{Path: path}, Candidate: repair.Candidate{Edits: edits}})
	}
	suggestions, _ := repair.Suggest(source, fixes)
	return suggestions
}

func applied(w *workspace.Workspace, path string, suggestions ...repair.Suggestion) string {
	if _, after := layout.Fixed(w, suggestions); len(suggestions) > 0 {
		return string(after[path])
	}
	source, _ := w.Read(path)
	return string(source)
}

func inMemory(path, source string) *workspace.Workspace {
	return workspace.InMemory(map[string][]byte{path: []byte(source)})
}

func gofmt(source string) string {
	formatted, _ := format.Source([]byte(source))
	return string(formatted)
}

func TestAnyChoiceOfSuggestionsPassesGofmt(t *testing.T) {
	const dirt = "var dirt=1\n"
	rapid.Check(t, func(t *rapid.T) {
		source, pairs := "package p\n", []string{}
		for i := range rapid.IntRange(1, 4).Draw(t, "functions") {
			source += fmt.Sprintf("\nfunc f%d() {\n", i)
			for j := range rapid.IntRange(1, 4).Draw(t, "statements") {
				call := fmt.Sprintf("g%d%d(a, b)", i, j)
				source += "\t" + call + "\n" + rapid.SampledFrom([]string{"", "\n"}).Draw(t, "gap")
				fix := rapid.SampledFrom([]string{"", "h(a,b+1)", "h(a,\nb)", "if a{\nh()}", "h( func(){\nb()\n})"}).Draw(t, "fix")
				if fix != "" {
					pairs = append(pairs, call, fix)
				}
			}
			source += "}\n"
		}
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		source = strings.ReplaceAll(gofmt(source)+"\n"+dirt, "\n", newline)
		w := inMemory("p.go", source)
		raw := suggest(w, "p.go", pairs...)
		before, after := layout.Texts{"p.go": []byte(gofmt(source))}, layout.Texts{"p.go": []byte(gofmt(applied(w, "p.go", raw...)))}
		suggestions := layout.Assemble(w, raw, layout.Formatted(w, raw, before, after))
		if len(suggestions) != len(raw) {
			t.Fatalf("%d independent suggestions became %d", len(raw), len(suggestions))
		}
		var chosen, chosenRaw []repair.Suggestion
		for i := range suggestions {
			if rapid.Bool().Draw(t, "chosen") {
				chosen, chosenRaw = append(chosen, suggestions[i]), append(chosenRaw, raw[i])
			}
		}
		want := strings.Replace(gofmt(applied(w, "p.go", chosenRaw...)), gofmt(dirt), dirt, 1)
		if got := applied(w, "p.go", chosen...); got != strings.ReplaceAll(want, "\n", newline) {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestWhoOwnsAFormattersChange(t *testing.T) {
	method := func(body string) string { return "class A {\n  void f() {\n" + body + "  }\n}\n" }
	const imports = "import a.B;\nimport a.C;\n\n"
	for name, test := range map[string]struct {
		source string
		// before is the formatted source, if that differs. want is the result of all suggestions, if it is not after.
		before, after, want string
		fixes               []string
		suggestions         int
	}{
		"fixes in one statement go together": {
			source: method("    g(one,\n      two);\n    three();\n"), fixes: []string{"one", "1", "two", "2", "three", "h"},
			after: method("    g(1, 2);\n    h();\n"), suggestions: 2,
		},
		"fixes in one lambda stay apart": {
			source: method("    g(() -> {\n      one();\n      two();\n    });\n"), fixes: []string{"one(", "a( ", "two", "b"},
			after: method("    g(() -> {\n      a();\n      b();\n    });\n"), suggestions: 2,
		},
		"a lambda moves with the call around it": {
			source: method("    one(() -> {\n      x();\n      two();\n    });\n"), fixes: []string{"one", "longer", "two", "b"},
			after: method("    longer(\n        () -> {\n          x();\n          b();\n        });\n"), suggestions: 1,
		},
		"an import goes with its last uses": {
			source: imports + method("    B.one();\n    B.three();\n    C.two();\n"),
			fixes:  []string{"B.one", "one", "two", "four", "B.three", "three"},
			after:  "import a.C;\n\n" + method("    one();\n    three();\n    C.four();\n"), suggestions: 2,
		},
		"imports that were out of order are left alone": {
			source: "import a.D;\nimport a.B;\n\nclass A {}\n", before: "import a.B;\nimport a.D;\n\nclass A {}\n",
			fixes: []string{"a.B;\n", "a.B;\nimport a.C;\n"}, after: "import a.B;\nimport a.C;\nimport a.D;\n\nclass A {}\n",
			want: "import a.D;\nimport a.B;\nimport a.C;\n\nclass A {}\n", suggestions: 1,
		},
		"a file keeps its own indentation": {
			source: method("\t\tone();\n"), before: method("    one();\n"), fixes: []string{"one();", "if (x){\n\t\t\tone();\n\t\t}"},
			after: method("    if (x) {\n      one();\n    }\n"), want: method("\t\tif (x) {\n\t\t\tone();\n\t\t}\n"), suggestions: 1,
		},
		"a fix that the formatter undoes is gone": {
			source: method("    g(a);\n"), fixes: []string{"(a)", "( a )"}, after: method("    g(a);\n"),
		},
	} {
		w := inMemory("A.java", test.source)
		if test.before == "" {
			test.before = test.source
		}
		if test.want == "" {
			test.want = test.after
		}
		raw := suggest(w, "A.java", test.fixes...)
		groups := layout.Formatted(w, raw, layout.Texts{"A.java": []byte(test.before)}, layout.Texts{"A.java": []byte(test.after)})
		suggestions := layout.Assemble(w, raw, groups)
		if got := applied(w, "A.java", suggestions...); got != test.want || len(suggestions) != test.suggestions {
			t.Errorf("%s: %d suggestions give\n%s", name, len(suggestions), got)
		}
	}
}

func TestALineThatAFixMakesTooLongIsWrapped(t *testing.T) {
	const (
		narrow = "[*.java]\nmax_line_length = 40\n"
		habit  = "    int n = one +\n       two;\n"
	)
	long := "g(" + strings.Repeat("argument, ", 12) + "last);"
	for _, test := range []struct{ config, other, old, fix, want string }{
		{narrow, "", "old();", "call(firstArgument, secondArgument, third);", "call(firstArgument, secondArgument,\n        third);"},
		{narrow, "", "old();", "String name = prefix.concat(aLongSuffix);", "String name =\n        prefix.concat(aLongSuffix);"},
		{narrow, "", "old();", "items.stream().filter(this::isGood).count();", "items.stream().filter(this::isGood)\n        .count();"},
		{narrow, "", "old();", "if (isFirst(a, b) && isSecond(c, d) && e) {}", "if (isFirst(a, b) && isSecond(c, d)\n        && e) {}"},
		{narrow, habit, "old();", "if (isFirst(a, b) && isSecond(cc, d) && e) {}", "if (isFirst(a, b) &&\n       isSecond(cc, d) && e) {}"},
		{narrow + "ij_continuation_indent_size = 1\n", "", "old();", "call(firstArgument, secondArgument, third);",
			"call(firstArgument, secondArgument,\n     third);"},
		{"\uFEFF[*]\r\nMax_Line_Length = 40\r\n", "", "old();", "call(firstArgument, secondArgument, third);",
			"call(firstArgument, secondArgument,\n        third);"},
		{"", "", "old();", long, "g(" + strings.Repeat("argument, ", 10) + "argument,\n        argument, last);"},
		// These stay as they are.
		{narrow, "", "old();", `log("a string that is too long, and is not split");`, ""},
		{narrow, "", "old(firstArgument, secondArgument, third);", "call(firstArgument, secondArgument, third);", ""},
		{"[*]\nmax_line_length = off\n", "", "old();", long, ""},
		{"", "    h" + long + "\n", "old();", long, ""},
	} {
		method := func(statement string) string {
			return "class A {\n  void f() {\n" + test.other + "    " + statement + "\n  }\n}\n"
		}
		w := workspace.InMemory(map[string][]byte{".editorconfig": []byte(test.config), "src/A.java": []byte(method(test.old))})
		if test.want == "" {
			test.want = test.fix
		}
		if got := applied(w, "src/A.java", layout.Wrapped(w, suggest(w, "src/A.java", test.old, test.fix))...); got != method(test.want) {
			t.Errorf("%s under %q gave\n%s", test.fix, test.config, got)
		}
	}
}
