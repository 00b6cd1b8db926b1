package dataset_test

import (
	"testing"

	"reviewfix/internal/dataset"
)

func TestSameCode(t *testing.T) {
	for _, test := range []struct {
		name, language, a, b string
		same                 bool
	}{
		{"layout and comments", "java", "int f(){return a+1;}", "int f() { // why\r\n  /** doc */ return a + 1;\r\n}\r\n", true},
		{"spaced tokens", "java", "List<List<T>> f() { return x -> g(x); }", "List < List < T > > f ( ) { return x -> g ( x ) ; }", true},
		{"a constructor", "java", "A(int x) { this.x = x; /* a */ }", "A ( int x ) {\n this . x = x ; }", true},
		{"space in a string", "java", `void f() { g("a b"); }`, `void f() { g("a  b"); }`, false},
		{"comment marks in a string", "java", `void f() { g("http://a"); }`, `void f() { g("http://b"); }`, false},
		{"comment marks in a string of a fragment", "java", `} g("/* a */");`, `} g("/* b */");`, false},
		{"a space as a character", "java", `void f() { g(' '); }`, `void f() { g(''); }`, false},
		{"operators that touch", "java", "int f() { return a - -b; }", "int f() { return a-- - b; }", false},
		{"words that touch", "java", "void f() { int x; }", "void f() { intx; }", false},
		{"a missing semicolon", "java", "void f() { g(); }", "void f() { g() }", false},
		{"an indented text block", "java", "String s = \"\"\"\n  a\n   b\"\"\";", "String s = \"\"\"\n      a\n       b\"\"\";", true},
		{"another text block", "java", "String s = \"\"\"\n  a\n   b\"\"\";", "String s = \"\"\"\n  a\n  b\"\"\";", false},
		{"python layout", "python", "def f(a):\n  return g(a,\n     1) # x\n", "    def f( a ):\n\n        return \\\n g(a, 1)", true},
		{"python blocks", "python", "if a:\n  b()\n  c()\n", "if a:\n  b()\nc()\n", false},
		{"python statements", "python", "a\n(b)\n", "a(b)\n", false},
		{"python strings", "python", "x = 'a # b'\n", "x = 'a # c'\n", false},
		{"go layout", "go", "func f() { g(a, b) }", "func f() {\n\tg(a, // why\n\t\tb,\n\t)\n}\n", true},
		{"go statements", "go", "func f() { return\ng() }", "func f() { return g() }", false},
		{"no parser", "javascript", "f(`a b`) // x", "f( `a b` )", true},
		{"no parser, another string", "ruby", "f('a # b')", "f('a # c')", false},
	} {
		if got := (dataset.Record{Language: test.language}).SameCode(test.a, test.b); got != test.same {
			t.Errorf("%s: same = %v", test.name, got)
		}
	}
}
