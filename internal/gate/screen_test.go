package gate_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/gate"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

func replacing(source, old, with string) repair.Candidate {
	at := strings.Index(source, old)
	return repair.Candidate{Edits: []repair.Edit{{Start: at, End: at + len(old), Text: with}}}
}

func TestScreen(t *testing.T) {
	const (
		java   = "class A {\n  @SuppressWarnings(\"all\")\n  void f() { int n = 1; g(); }\n}\n"
		broken = "class A {\n  void f() { g(); }\n  void h() { # }\n}\n"
		python = "def f(x):\n    if x:  # why\n        g(); h()\n    else:\n        g()\n    return 1\n"
		latin1 = "class A { String s = \"\xe9\" + 1; }\n"
	)
	for _, test := range []struct{ path, source, old, with, comment, want string }{
		{"A.java", java, "g();", "h();", "", "parse"},
		{"A.java", java, "g();", "g();", "", "unchanged"},
		{"A.java", java, "g();", "g()", "", "syntax-error"},
		{"A.java", "class A { boolean b = x - y < z; }", "y", "-", "", "syntax-error"},
		{"A.java", java, "g();", "g(); // why", "", "syntax-error"},
		{"A.java", java, "1;", "1; // NOPMD\n", "", "suppression"},
		{"A.java", java, `"all"`, `{"all", "PMD.Unused"}`, "", "suppression"},
		{"A.java", java, "int n", "int ignored", "", "suppression"},
		{"A.java", java, "int n", `@SuppressWarnings("x") int n`, "this is unused", "suppression"},
		{"A.java", java, "int n", `@SuppressWarnings("x") int n`, "please suppress the warning", "parse"},
		{"A.java", broken, "g();", "k();", "", "parse"},
		{"A.java", broken, "g();", "k(;", "", "syntax-error"},
		{"A.java", latin1, "\"\xe9\" + 1", "\"\xe9\" + 2", "", "parse"},
		{"A.java", latin1, "1", `"é"`, "", "not-utf8"},
		{"a.go", "package a\nfunc f() { g() }\n", "g()", "g(", "", "syntax-error"},
		{"a.go", "package a\nfunc f() {\n\tg()\n}\n", "g()", "g() //nolint", "", "suppression"},
		{"a.py", "import os\n", "os", "os  # noqa", "", "suppression"},
		{"a.py", "import os\n", "os", "os  # type: ignore[import]", "", "suppression"},
		{"a.go", "package a\nfunc f() {\n\tg()\n}\n", "g()", "_ = g()", "", "suppression"},
		{"a.js", "f()\n", "f()", "f() // eslint-disable-line", "", "suppression"},
		{"A.java", java, "1;", "1; // CHECKSTYLE:OFF\n", "", "suppression"},
		{"A.java", java, "int n", "int nanoSec", "", "parse"},
		{"a.py", python, "    return 1", "        return 1", "", "parse"},
		{"a.py", python, "g(); h()", "# first\n        h(\n  1); g()", "", "parse"},
		{"a.py", python, "    return 1", "      return 1", "", "syntax-error"},
		{"a.py", python, "    return 1", "            return 1", "", "syntax-error"},
		{"a.py", python, "    return 1", "  return 1", "", "syntax-error"},
		{"a.py", python, "    return 1", "\treturn 1", "", "syntax-error"},
		{"a.py", python, "g(); h()", "# nothing", "", "syntax-error"},
		{"a.py", python, "        g(); h()", "    g()", "", "syntax-error"},
		{"a.py", python, "    else", "      else", "", "syntax-error"},
		{"a.py", "import os\n", "import", " import", "", "syntax-error"},
		{"a.py", "    def f():\n        g()\n", "g()", "h()", "", "parse"},
		{"a.sh", "ls $a\n", "ls", "# shellcheck disable=SC2086\nls", "", "suppression"},
		{"a.rs", "fn f() {}\n", "fn", "#[allow(dead_code)]\nfn", "", "suppression"},
		{"a.txt", "old\n", "old", "the (", "", ""},
	} {
		defect := repair.Defect{Origin: repair.Checker, Path: test.path}
		if test.comment != "" {
			defect.Origin, defect.Message = repair.Reviewer, test.comment
		}
		w := workspace.Alone(test.path, []byte(test.source)).Workspace
		checks, refusal := gate.Screen(w, repair.Fix{Defect: defect, Candidate: replacing(test.source, test.old, test.with)})
		got := strings.Join(checks, ",")
		if refusal != nil {
			got += string(refusal.Reason)
		}
		if got != test.want {
			t.Errorf("%q for %q: got %q, want %q", test.with, test.old, got, test.want)
		}
	}
}

// Parse looks at only the touched statements where it can, and must not be more lenient for it.
func TestParseAgreesWithParsingTheWholeFile(t *testing.T) {
	const source = "import a.B;\nclass A {\n  int n; /* a note */\n  A() { this(1); }\n  void f() {\n" +
		"    if (a) b(\"s\"); else { c(); } // why\n    d();\n" +
		"    if (a) b(); else if (x - y < f(1, z)) c(); else if (!a) { e(); } else g().h(1).i(x + 2).j();\n  }\n" +
		"  int[] m = {1, -n, f(2)};\n  interface I { void g(); }\n}\n"
	rapid.Check(t, func(t *rapid.T) {
		for range 25 {
			start := rapid.IntRange(0, len(source)-1).Draw(t, "start")
			edits := []repair.Edit{{
				Start: start, End: min(start+rapid.IntRange(0, 6).Draw(t, "length"), len(source)-1),
				Text: rapid.SampledFrom([]string{
					"", " ", "\n", ";", "x();", "{", "}", "} {", "//", "/*", "*/", `"`, "else", "int m;",
					"-", "-x", "(", ")", ", ", "x = 1", "x -> 1", "name", "null", "void", "new", "_", "1x",
				}).Draw(t, "text"),
			}}
			edited, _ := repair.Apply([]byte(source), edits)
			tree, _ := syntax.Parse(syntax.Java, edited)
			if refusal := gate.Parse(workspace.Alone("A.java", []byte(source)), edits); (refusal != nil) != (len(tree.Errors) > 0) {
				t.Fatalf("got %v for\n%s", refusal, edited)
			}
		}
	})
}
