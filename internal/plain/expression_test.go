package plain

import (
	"slices"
	"testing"
)

func TestExtractAConstant(t *testing.T) {
	inClass.check(t, slices.Concat(
		saying("extract a constant MAX_ROWS | Make this a constant, named `MAX_ROWS` | 50 should be a constant MAX_ROWS",
			"»int a() { return 50; }\nint b() { return 50; }",
			"private static final int MAX_ROWS = 50;\n\nint a() { return MAX_ROWS; }\nint b() { return 50; }"),
		[]example{
			{"This should be a constant", "»String a() { return \"userId\"; }\nString b() { return \"userId\"; }",
				"private static final String USER_ID = \"userId\";\n\nString a() { return USER_ID; }\nString b() { return USER_ID; }"},
			{"make this a constant", "»int a() { return 50; }", "!no-mechanical-fix"},
			{"make this a constant LIMIT", "»int a() { return 50 * 2; }", "!ambiguous"},
			{"use constant", "»String a() { return \"userId\"; }", "!"},
			{"Integer.MAX_VALUE", "»int a() { return 2 + ‹50›; }", "int a() { return 2 + Integer.MAX_VALUE; }"},
		}))
}

func TestVar(t *testing.T) {
	inMethod.keeping().check(t, slices.Concat(
		saying("use var | `var` | nit: could use `var` here", "»StringBuilder a = new StringBuilder();", "var a = new StringBuilder();"),
		[]example{
			{"use var", "»List<String> a = new java.util.ArrayList<>();\nsend(a);", "var a = new java.util.ArrayList<String>();\nsend(a);"},
			{"use var", "»for (String a : items) send(a);", "for (var a : items) send(a);"},
			{"use var", "»for (long a : new int[] {1}) send(a << 40);", "!would-break"},
			{"use var", "»try (java.io.StringReader a = new java.io.StringReader(name)) {}",
				"try (var a = new java.io.StringReader(name)) {}"},
			{"use var", "»long a = count;", "!would-break"},
			{"use var", "»String a = null;", "!would-break"},
			{"use var", "»Object a = name;\na = 1;", "!would-break"},
			{"use var", "»int a = 1, b = 2;", "!would-break"},
		}))
}

func TestDroppingTheFirstParametersModifierLeavesNoSpace(t *testing.T) {
	inClass.check(t, []example{{"remove final", "»void a(final int n) {}", "void a(int n) {}"}})
}

func TestPythonExpressions(t *testing.T) {
	inFile("a.py").check(t, []example{
		{"use single quotes", `»a = f("x", "it's")`, `a = f('x', "it's")`},
		{"double quotes please", `»a = 'x'`, `a = "x"`},
		{"add a dangling comma", "a = [\n»    1\n]", "a = [\n    1,\n]"},
		{"add a dangling comma", "a = (\n»    1\n)", "!"},
		{"no parens are needed", "»if (a == 1) or not(b):\n    c()", "if a == 1 or not b:\n    c()"},
		{"remove the parentheses", "»a = (b + c) * d", "!"},
		{"no need for `list()`", "»for a in list(b.keys()):\n    c()", "for a in b.keys():\n    c()"},
		{"use mode='rb'", "»a = open(b)", "a = open(b, mode='rb')"},
		{"use `strict=False`", "»a = load(b, False)", "a = load(b, strict=False)"},
		{"use `mode='rb'`", "»a = load(open(b))", "!"},
		{"or just `a.get(c) != 1`?", "a = {}\n»b = f(‹not a.get(c) == 1›, c)", "a = {}\nb = f(a.get(c) != 1, c)"},
		{"use `size(a) != 1`", "a = {}\n»b = f(not size(a) == 1, 2)", "!"},
		{"You can assign in one go:\n\n  a = b = False", "»a, b = False, False", "a = b = False"},
		{"This fails with:\n\n  a = b = False", "»a, b = False, False", "!"},
		{"Debug output...", "a()\n»print(a)", "a()"},
		{"leftover", "a()\n»b()", "!"},
	})
}

func TestGoExpressions(t *testing.T) {
	inGo := frame{path: "a.go", text: "package a\n\nfunc f(a, b []int) {\n…\n}\n"}
	inGo.check(t, []example{
		{"No need for the parens FWIW.", "»a = (b)", "a = b"},
		{"usually this is `len(a) > 0`", "»if len(a) != 0 && b != nil {\n}", "!"},
		{"should be `len(a) > 0`", "»if len(a) != 0 && b != nil {\n}", "if len(a) > 0 && b != nil {\n}"},
		{"either TODO or remove", "»// if a == nil {\n// \treturn\n// }\na = b", "a = b"},
		{"TODO or remove", "»// Is this right\na = b", "!"},
	})
}

func TestConstantsOfEveryShape(t *testing.T) {
	const head = "private static final "
	inClass.check(t, []example{
		{"magic number, extract to `VAT`", "»double a(int n) { return n * 0.19; }",
			head + "double VAT = 0.19;\n\ndouble a(int n) { return n * VAT; }"},
		{"extract -1 to a constant NONE", "»int a() { return 2 * -1; }", head + "int NONE = -1;\n\nint a() { return 2 * NONE; }"},
		{"extract `24 * 60` into a constant `DAY`", "»int a(int n) { return 24 * 60 * n; }",
			head + "int DAY = 24 * 60;\n\nint a(int n) { return DAY * n; }"},
		{"extract `24 * 60` into a constant `DAY`", "»int a(int n) { return n / 24 * 60; }", "!"},
		{"make this a constant", "void a() {\n»long maxRows = 3;\nsend(maxRows);\n}",
			head + "long MAX_ROWS = 3;\n\nvoid a() {\nsend(MAX_ROWS);\n}"},
		{"should be a constant", "»private int maxRows = 3;\nint a() { return maxRows; }",
			head + "int MAX_ROWS = 3;\nint a() { return MAX_ROWS; }"},
		{"use the LIMIT constant", head + "int LIMIT = 50;\n»boolean a(int n) { return n + 1 > 50; }",
			head + "int LIMIT = 50;\nboolean a(int n) { return n + 1 > LIMIT; }"},
		{"use `LIMIT`", head + "int LIMIT = 50;\n»boolean a(int n) { return n > 51; }", "!"},
		{"inline this constant", "»" + head + "int SUM = 1 + 2;\nint a() { return 2 * SUM; }", "int a() { return 2 * (1 + 2); }"},
		{"inline this constant", "»" + head + "long ONE = 1;\nlong a() { return ONE << 40; }", "!would-break"},
		{"inline this", "»" + head + "Object LOCK = new Object();\nObject a() { return LOCK; }", "!side-effects"},
	})
	inFile("Cart.java").check(t, []example{{"extract a constant SCALE", "enum Cart {\nA;\n\n»int a() { return 9; }\n}",
		"enum Cart {\nA;\n\n" + head + "int SCALE = 9;\n\nint a() { return SCALE; }\n}"}})
}

func TestGoStatements(t *testing.T) {
	inGo := frame{path: "a.go", text: "package a\n\nfunc g(n int) int { return n }\n\n// f is it.\nfunc f(n int, err error) any {\n…\n}\n"}
	inGo.check(t, []example{
		{"inline this", "»\ts := n + 1\n\treturn s * 2", "\treturn (n + 1) * 2"},
		{"just return it directly", "»\ts := g(n)\n\treturn s", "\treturn g(n)"},
		{"inline", "»\ts := g(1)\n\treturn g(2) - s", "!side-effects"},
		{"inline", "»\ts := g(1)\n\treturn n > 0 && s > 0", "!side-effects"},
		{"inline", "»\ts := n\n\treturn func() int { return s }", "!side-effects"},
		{"inline", "»\ts := n\n\tn++\n\treturn s", "!side-effects"},
		{"inline", "»\ts := n\n\treturn &s", "!would-break"},
		{"inline", "»\ts := 1\n\treturn s / 2.0", "!would-break"},
		{"inline", "»\ts := g(n)\n\treturn s + s", "!still-used"},
		{"redundant else", "\tif n > 0 {\n\t\treturn 1\n»\t} else {\n\t\ts := n\n\t\treturn s\n\t}",
			"\tif n > 0 {\n\t\treturn 1\n\t}\n\ts := n\n\treturn s"},
		{"redundant else", "\tif n > 0 {\n\t\treturn 1\n»\t} else {\n\t\ts, n := 1, 2\n\t\tg(s + n)\n\t}\n\treturn n", "!would-break"},
		{"redundant else", "\tif n := g(1); n > 0 {\n\t\treturn 1\n»\t} else {\n\t\treturn n\n\t}", "!would-break"},
		{"redundant else", "\tif n > 0 {\n\t\tn++\n»\t} else {\n\t\tn--\n\t}\n\treturn n", "!ambiguous"},
		{"can be const", "»\ts := 10\n\treturn s", "\tconst s = 10\n\treturn s"},
		{"make this a constant", "»\tvar s int8 = 10\n\treturn s", "\tconst s int8 = 10\n\treturn s"},
		{"can be const", "»\ts := 10\n\treturn s / 4.0", "!would-break"},
		{"use :=", "»\tvar s string = \"a\"\n\treturn s", "\ts := \"a\"\n\treturn s"},
		{"use `:=`", "»\tvar s float64 = 1\n\treturn s", "!"},
		{"use `var s []int`", "»\ts := []int{}\n\treturn s", "\tvar s []int\n\treturn s"},
		{"unnecessary conversion", "»\treturn 2 * int(n+1)", "\treturn 2 * (n + 1)"},
		{"unnecessary conversion", "»\treturn float64(n)", "!unknown-type"},
		{"unnecessary conversion", "»\treturn float64(1)", "!unknown-type"},
		{"use `any`", "»\treturn []interface{}{}", "\treturn []any{}"},
	})
	const errorf = "package a\n\nimport \"fmt\"\n\n"
	inFile("a.go").check(t, []example{
		{"use %w", errorf + "»var e = fmt.Errorf(\"%v: %v\", 1, err)", errorf + "var e = fmt.Errorf(\"%v: %w\", 1, err)"},
		{"use %w", errorf + "»var e = fmt.Errorf(\"%v: %v\", err, 1)", "!"},
		{"extract a constant `delay`", "package a\n\n// f waits.\nfunc f() {\n»\twait(5 * time.Second)\n}",
			"package a\n\nconst delay = 5 * time.Second\n\n// f waits.\nfunc f() {\n\twait(delay)\n}"},
	})
}
