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
