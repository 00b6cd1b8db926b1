package plain

import "testing"

func TestLaterWordsWithdrawARequest(t *testing.T) {
	inMethod.check(t, saying("Remove this line. What could go wrong | Remove this line (in v3) | "+
		"Remove this line. Not in this PR. | Not needed, I was mistaken | "+
		"Remove this line. EDIT: ignore | Looks redundant. It isn't. | This looks redundant, it is required for the hook | "+
		"Remove this line, on Windows | "+
		"Remove this line, for Java 8 only | Remove this line; it belongs in close() | Remove this line. No.", twoCalls,
		"!unclear-request"))
}

func TestWhatMayHappenIsNoRequest(t *testing.T) {
	inMethod.check(t, saying("`name` could be `\"\"` | `count` can be `-1` | `count` may be `Integer.MAX_VALUE` | "+
		"`count` must be 2 | unused | `name` is unused | "+
		"This fails.\n```\nsend(null, count);\n```", "»send(name, count);", "!"))
	inMethod.check(t, saying("can throw NullPointerException | may throw `IOException` | NullPointerException?",
		"»throw new IllegalStateException();", "!"))
	inMethod.check(t, saying("could be an error | an error | may be a warning", "»log.info(name);", "!"))
	const finds = "String f(String key) {\n»return key.trim();\n}"
	inClass.check(t, saying("can return null | this may return null | could return `\"\"`", finds, "!"))
	inClass.check(t, saying("can just return null | we can return null", finds, "String f(String key) {\nreturn null;\n}"))
}

func TestAdditionReplacesNothing(t *testing.T) {
	inMethod.check(t, saying("also `send(name, total);` | and `send(name, total);` | call `send(name, total)` as well | "+
		"swap `name` with `count`", "»send(name, count);", "!"))
	inMethod.check(t, saying("`items.contains(name)`? | `if (!items.contains(name))`", "»items.add(name);", "!"))
	inMethod.check(t, saying("`name != null` | `send(s.trim());`", "»String s = name.trim();\nsend(s);", "!"))
	inMethod.check(t, saying("catch IllegalArgumentException too", "try { open(); }\n»catch (IllegalStateException e) { close(); }", "!"))
}

func TestDescriptionIsNoNewName(t *testing.T) {
	inMethod.check(t, saying("rename as discussed | rename to clarify | rename to snake_case | name it clearly | "+
		"call it conditionally | name should be shorter | "+
		"`n` should be `long` | `n` should be Integer | `n` should be `volatile` | `n` could be `MAX_VALUE` | rename to `_`",
		"»int n = items.size();\nsend(n);", "!"))
	inMethod.check(t, saying("`name` should be `final` | `name` should be `String` | `send` -> `IOException`", "»send(name);", "!"))
	inFile("a.py").check(t, saying("`n` should be `int` | n should be a float", "def f(a):\n»    n = len(a)\n    return n", "!"))
	inFile("a.go").check(t, saying("n -> uint | Error", "package a\nfunc f() error {\n»\tn := b.Errorf()\n\treturn n\n}", "!"))
}

func TestHalfAChangeIsDeclined(t *testing.T) {
	inMethod.check(t, []example{
		{"should be a `List`", "»Set<String> seen = new HashSet<>();", "!"},
		{"Date -> Instant", "»send(new java.util.Date());", "!would-break"},
		{"use streams instead of ArrayList", "»send(new ArrayList<>());", "!"},
		{"use log instead of printStackTrace", "»e.printStackTrace();", "!would-break"},
		{"the null check is redundant", "»if (name == null && count > 0) close();", "!"},
		{"redundant cast", "»send((double) count / total);", "!would-break"},
		{"redundant cast", "»send((double) count / 2.0);", "send(count / 2.0);"},
		{"remove `get`", "»send(items.get(0).trim());", "!ambiguous"},
	})
	inFile("a.py").check(t, []example{
		{"np -> numpy", "»import numpy as np\nnp.zeros()", "!unknown-scope"},
		{"rename to `size`", "def f():\n    class A:\n»        n = 1\n    return A.n", "!visible-name"},
		{"add @staticmethod", "class A:\n»    def f(self):\n        pass", "!would-break"},
		{"missing @return", "»def f():\n    pass", "!"},
		{"spaces, not tabs", "def f():\n\ta()\n»\tb()\nif a:\n    c()", "!would-break"},
	})
	inFile("a.rs").check(t, []example{{"a -> b", "»fn f(a: i32) -> i32 {\n    a\n}", "!unknown-scope"}})
	inFile("a.xml").check(t, []example{{"b -> d", "»<b>\n</b>", "!unknown-scope"}})
	inFile("Makefile").check(t, []example{{"no tabs", "all:\n»\tbuild\nx = a \\\n    b", "!would-break"}})
	inFile("a.js").check(t, []example{
		{"use const", "»let a = 1, b = 2;\nb++;", "!ambiguous"},
		{"var -> const", "if (x) {\n»  var a = 1;\n}\nrun(a);", "!would-break"},
		{"use const", "»let a = 1;\n[a, b] = pair;", "!would-break"},
		{"use const", "»let a = 1;\na ||= 2;", "!would-break"},
		{"let -> const", "»let a = f(1, 2);\nb[a] = a === 1;", "const a = f(1, 2);\nb[a] = a === 1;"},
		{"rename to `c`", "function f() {\n»  let a = 1, b = 2;\n}", "!ambiguous"},
		{"missing semicolon", "run({\n»  a: 1\n});", "!ambiguous"},
	})
}

func TestModifierMustSuitTheLanguage(t *testing.T) {
	for path, code := range map[string]string{
		"a.rs": "»fn f() {}", "a.c": "»int f() {}", "a.cpp": "class A {\n»  int f();\n};", "a.ts": "»export function f() {}",
		"a.kt": "fun f(): Int {\n»    val a = 1\n}",
	} {
		inFile(path).check(t, []example{{"make it private", code, "!"}})
	}
	inFile("a.c").check(t, []example{{"can be static", "»int f() {}", "static int f() {}"}})
}

func TestLineThatOthersNeedStays(t *testing.T) {
	for path, code := range map[string]string{
		"a.json": "{\n  \"a\": 1,\n»  \"b\": 2\n}", "a.sql": "SELECT a,\n»  b\nFROM t", "a.yml": "»a:\n- x",
		"a.yaml": "»a: &one 1\nb: *one", "a.toml": "»[a]\nb = 1",
		"a.sh": "if a; then\n»  b\nfi", "a.rb": "»def f\nend", "a.c": "»#ifdef A\nint a;\n#endif", "a.rs": "fn f() -> i32 {\n»    1\n}",
		"a.md": "»```sh\nrun\n```", "a.vue": "»if (a) {\n  b()\n}",
	} {
		inFile(path).check(t, []example{{"remove this line", code, "!ambiguous"}})
	}
	inFile("A.java").check(t, []example{{"unused import", "»import java.util.*;\nclass A { List<String> a; }", "!still-used"}})
	inClass.check(t, []example{{"unused?", "»public int size;", "!question"}})
}

func TestPartOfALineMayBeMeant(t *testing.T) {
	inMethod.check(t, []example{
		{"not needed", "»total = count; // TODO: overflow", "!ambiguous"},
		{"remove the blank line", "open();\n»\n»flush();\n»\nclose();", "!ambiguous"},
		{"missing space", "»send(\"Hello\" + name,count);", "!ambiguous"},
		{"double space", "»send(\"a  b\",  count);", "!ambiguous"},
		{"typo: from", "»// The form from the cart.", "!"},
		{"s/cart/&s/", "»// The cart.", "!ambiguous"},
	})
	inClass.check(t, []example{
		{"redundant", "»@Override public void f() {}", "!ambiguous"},
		{"remove this comment", "/**\n * Adds.\n» * @param a the first\n */\nvoid f(int a) {}", "!ambiguous"},
	})
	inFile("a.js").check(t, []example{{"redundant", "»await run();", "!ambiguous"}})
	inFile("a.md").check(t, []example{
		{"remove this", "»One. Two.", "!ambiguous"},
		{"not needed", "»## Usage\n\nRun it.", "!ambiguous"},
		{"redundant", "This runs on\n»into the next line\nand ends.", "!ambiguous"},
		{"redundant", "- one\n»- two\n- three", "- one\n- three"},
	})
}
