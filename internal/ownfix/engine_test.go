package ownfix_test

import (
	"strings"
	"testing"

	"reviewfix/internal/ownfix"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// propose replaces the text between « and » and gives the result, or else the reason.
func propose(t *testing.T, path, marked, written string) string {
	t.Helper()
	head, rest, _ := strings.Cut("x\n"+marked, "«")
	old, tail, _ := strings.Cut(rest, "»")
	file := workspace.Alone(path, []byte(head+old+tail))
	fix := repair.Candidate{Edits: []repair.Edit{{Start: len(head), End: len(head + old), Text: written}}, Safe: true}
	answer, err := new(ownfix.Engine).Propose(t.Context(), file.Request(repair.Defect{Path: path, Fixes: []repair.Candidate{fix}}))
	if err != nil || len(answer.Candidates) == 0 {
		return answer.Reason
	}
	result, err := repair.Apply(file.Source, answer.Candidates[0].Edits)
	if err != nil || answer.Candidates[0].Safe {
		t.Fatalf("%+v: %v", answer, err)
	}
	return strings.TrimPrefix(string(result), "x\n")
}

func TestComments(t *testing.T) {
	const withheld = "no-mechanical-fix: the analyzer's own fix drops the comment "
	for _, test := range [][4]string{
		{"a.go", "\t«for i := range a {\n\t\t// checked\n\t\t// above\n\t\tb[i] = a[i]\n\t}»\n",
			"copy(b, a)", "\t// checked\n\t// above\n\tcopy(b, a)\n"},
		{"a.py", "  y = «dict(\r\n    a=1,  # why\r\n  )»\r\n", "{'a': 1}", "  # why\r\n  y = {'a': 1}\r\n"},
		{"a.go", "«for k, v := range a {\n\tb[k] = v // wins\n}»\n", "// wins\nmaps.Copy(b, a)", "// wins\nmaps.Copy(b, a)\n"},
		{"A.java", "«if (a) { // one\n  return true;\n} // two\nreturn false;»\n", "return a;", withheld + "// one"},
		{"a.py", "«import os  # for its effects\n»", "", withheld + "# for its effects"},
		{"a.py", "y = «f(a,  # noqa: E501\n  b)»\n", "g(a, b)", withheld + "# noqa: E501"},
		{"a.tsx", "<a b={«f(/* why */ c)»} />\n", "c", withheld + "/* why */"},
		{"a.go", "f() «//nolint:errcheck»\n", "", "f() \n"},
		{"a.go", "/* a\n«an» b */\n", "the", "/* a\nthe b */\n"},
		{"a.go", "«// get_id reads.\nfunc get_id»()\n", "// getID reads.\nfunc getID", "// getID reads.\nfunc getID()\n"},
		{"a.go", "s := `\n«// text» `\n", "", "s := `\n `\n"},
	} {
		if got := propose(t, test[0], test[1], test[2]); got != test[3] {
			t.Errorf("%q: got %q, want %q", test[1], got, test[3])
		}
	}
}

func TestConditions(t *testing.T) {
	const as = "e := &E{}\nif errors.As(err, &e)"
	for _, test := range []struct {
		path, marked, written string
		isDropped             bool
	}{
		{"a.go", "«if e, ok := err.(*E); ok »{\n", as, false},
		{"a.go", "«if e, ok := err.(*E); ok && e.code >= 500 »{\n", as + " && e.code >= 500", false},
		{"a.go", "«if e, ok := err.(*E); ok && e.code >= 500 »{\n", as, true},
		{"a.go", "«if e, ok := err.(*E); ok &&\n\tretry »{\n", as, true},
		{"a.go", "«if e, ok := err.(*E); ok && e.Temporary() { log(e.Temporary()) }»\n", as + " { log(e.Temporary()) }", true},
		{"a.go", "«if e, ok := err.(*E); !ok »{\n", as, true},
		{"a.go", "«if e, _ := err.(*E); e == nil »{\n", as, true},
		{"a.go", "«if _, ok := m[k]; ok {\n\tdelete(m, k)\n}»\n", "delete(m, k)", false},
		{"a.go", "if «x != nil && »len(x) > 0 {\n", "", false},
		{"a.go", "if «x != nil && »len(y) > 0 {\n", "", true},
		{"a.go", "if «!(a && b)» {\n", "!a || !b", false},
		{"a.go", "if a && «strings.Index(s, t) >= 0» {\n", "strings.Contains(s, t)", false},
		{"a.py", "if «a == 1 or a == 2»:\n", "a in (1, 2)", false},
		{"a.py", "if «a == 1 or a == 2 or b»:\n", "a in (1, 2)", true},
		{"a.py", "«if a:\n  if b:\n    f()»\n", "if a and b:\n  f()", false},
		{"A.java", "if («a && a») {\n", "a", false},
		{"A.java", "while («s.length() == 0 || done(s, 1)») {\n", "s.isEmpty()", true},
		{"a.js", "const y = «a && a.b && c» ? 1 : 2;\n", "a?.b", true},
	} {
		if got := propose(t, test.path, test.marked, test.written); strings.HasPrefix(got, "would-break") != test.isDropped {
			t.Errorf("%q: got %q", test.marked, got)
		}
	}
}

func TestANewOperandStaysOne(t *testing.T) {
	frames := map[string]string{"A.java": "z = …;", "a.py": "z = …\n"}
	for _, test := range [][4]string{
		{"A.java", "2 * «sum(a, b)»", "a + b", "2 * (a + b)"},
		{"A.java", "!«isNone(a)»", "a == null", "!(a == null)"},
		{"A.java", "«text(a)».trim()", "(String) a", "((String) a).trim()"},
		{"A.java", "«sum(a, b)» + 2", "a + b", "a + b + 2"},
		{"A.java", "c && «both(a, b)»", "a && b", "c && a && b"},
		{"A.java", "c + «(a + b)»", "a + b", "c + a + b"},
		{"A.java", "a.«size»()", "b().count", "a.b().count()"},
		{"a.py", "c and «any([a, b])»", "a or b", "c and (a or b)"},
	} {
		around := func(code string) string { return strings.Replace(frames[test[0]], "…", code, 1) }
		if got := propose(t, test[0], around(test[1]), test[2]); got != around(test[3]) {
			t.Errorf("%q: got %q, want %q", test[1], got, test[3])
		}
	}
}

func TestAClassThatIsWrittenWithItsPackageIsImported(t *testing.T) {
	const source = "class A { Object a = null; }"
	at := strings.Index(source, "null")
	fix := repair.Candidate{Edits: []repair.Edit{{Start: at, End: at + len("null"), Text: "java.util.List.of()"}}}
	request := workspace.Alone("A.java", []byte(source)).Request(repair.Defect{Path: "A.java", Fixes: []repair.Candidate{fix}})
	answer, err := new(ownfix.Engine).Propose(t.Context(), request)
	if err != nil || strings.Join(answer.Candidates[0].Imports, " ") != "java.util.List" {
		t.Errorf("got %+v, %v", answer, err)
	}
}
