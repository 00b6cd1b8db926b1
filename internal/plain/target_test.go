package plain

import (
	"strings"
	"testing"
)

func TestAMethodOrItsParameter(t *testing.T) {
	const header = "»private String addHeader(int lvl, String title) { return lvl + title; }"
	inClass.check(t, saying("rename to `formatTitle` | rename to `titleOf` | rename to `heading2` | rename to `getTitle` | add @Valid | "+
		"make it final | final", header, "!ambiguous"))
	inClass.check(t, []example{
		{"rename to `level`", header, "private String addHeader(int level, String title) { return level + title; }"},
		{"rename to `makeHeader`", header, "private String makeHeader(int lvl, String title) { return lvl + title; }"},
		{"rename to `addTitle`", header, "private String addTitle(int lvl, String title) { return lvl + title; }"},
		{"rename to `titleOf()`", header, "private String titleOf(int lvl, String title) { return lvl + title; }"},
		{"rename this method to `titleOf`", header, "private String titleOf(int lvl, String title) { return lvl + title; }"},
		{"rename the parameter to `getter`", "»private int f(int a) { return a; }", "private int f(int getter) { return getter; }"},
		{"rename `n` to `size`", "»private int n(int n) { return n; }", "!ambiguous"},
		{"unused", "»private void f(int a) { open(); }", "!ambiguous"},
		{"unused", "»private void f(int a) { send(a); }", ""},
		{"add @Deprecated", "»void f(int a) {}", "@Deprecated\nvoid f(int a) {}"},
		{"make it final", "»void f(int a) {}", "final void f(int a) {}"},
	})
	inMethod.check(t, []example{{"rename to `computeNext`", "»int n = next();\nsend(n);", "!ambiguous"}})
}

func TestACallOrItsArgument(t *testing.T) {
	inMethod.check(t, saying("Prefer `List.of(name)` | `String.valueOf(name)`", "»send(requireNonNull(name));", "!"))
	inMethod.check(t, saying("use `String.valueOf(name)` | `java.util.Objects.hash(name)`", "»send(name);", "!"))
	inMethod.keeping().check(t, []example{
		{"Use `String.format(\"a %s\", name)`", "»log.info(\"a \" + name);", "log.info(String.format(\"a %s\", name));"},
		{"use `name.trim()`", "»send(name);", "send(name.trim());"},
	})
	inFile("a.py").check(t, []example{
		{"use splitlines() instead", "»a = b.split('\\n')", "!"},
		{"split -> splitlines", "»a = b.split('\\n')", "!ambiguous"},
		{"use `splitlines()` instead of `split()`", "»a = b.split('\\n')", "!ambiguous"},
		{"use `b.splitlines()`", "»a = b.split('\\n')", "a = b.splitlines()"},
		{"`repr(a)`", "a = 1\n»send(a)", "!"},
	})
}

func TestATabIsAsWideAsItLooked(t *testing.T) {
	inFile("a.py").check(t, []example{{"spaces, not tabs", "def f(a):\n  print('%s'\n»\t% a)", "def f(a):\n  print('%s'\n        % a)"}})
	inFile("a.c").check(t, []example{
		{"no tabs", "void f() {\n    if (a) {\n»\tb();\n    }\n}", "void f() {\n    if (a) {\n        b();\n    }\n}"},
		{"no tabs", "void f() {\n    if (a) {\n»\t\tb();\n    }\n}", "void f() {\n    if (a) {\n        b();\n    }\n}"},
	})
}

func TestWhatAnUnusedValueDoesStays(t *testing.T) {
	inMethod.keeping().check(t, saying("unused variable | remove this variable | not needed | `n` is never used",
		"»int n = next();\nsend(calls);", "next();\nsend(calls);"))
	inMethod.check(t, []example{
		{"remove this line", "»int n = next();\nclose();", "close();"},
		{"unused variables", "»int a = next();\n»int b = 1;", "!side-effects"},
		{"unused variable", "»java.util.Comparator<String> c = java.util.Comparator.comparing(s -> s.length());", "!side-effects"},
	})
	inClass.check(t, []example{
		{"unused field", "»private final int id = next();", "!side-effects"},
		{"unused field", "/** Old. */\n»private final Builder spare = new Builder(); // Spare.", ""},
	})
}

func TestModifiersThatAFrameworkWouldMind(t *testing.T) {
	inClass.check(t, []example{
		{"make this final", "»private int n = 0;\nvoid f(Cart other) { other.n = 1; }", "!would-break"},
		{"make this final", "@Setter\n»private int n = 0;", "!framework"},
		{"make this final", "@Value(\"${n}\")\n»private int n = 0;", "!framework"},
		{"can be private", "@Transactional\n»public void f() {}", "!framework"},
		{"can be private", "@Test\n»void f() {}", "!framework"},
	})
}

func TestNewCodeGetsItsImports(t *testing.T) {
	inFile("A.java").check(t, []example{
		{
			"use Set instead of HashSet", "import java.util.HashSet;\nclass A {\n»HashSet<A> a = new HashSet<>();\n}",
			"import java.util.HashSet;\nimport java.util.Set;\nclass A {\nSet<A> a = new HashSet<>();\n}",
		},
		{"Set -> Collection", "import java.util.*;\nclass A {\n»Set<A> a;\n}", "import java.util.*;\nclass A {\nCollection<A> a;\n}"},
	})
	const user = "package a;\n\nimport java.io.File;\n\nclass A {\n  File f;\n»  Object x = null;\n}\n"
	for other, want := range map[string]string{
		"b/Money.java package b; public class Money {}":      "package a;\n\nimport b.Money;\nimport java.io.File;\n",
		"b/B.java package b;\nimport lib.Money;\nclass B {}": "package a;\n\nimport java.io.File;\nimport lib.Money;\n",
		"a/Money.java package a; class Money {}":             "package a;\n\nimport java.io.File;\n\n",
		"b/B.java package b; class B {}":                     "!unknown-name",
	} {
		path, source, _ := strings.Cut(other, " ")
		got := outcome(t, checkout(t, "Object -> Money", map[string]string{"a/A.java": user, path: source}))
		if !strings.HasPrefix(got, want) {
			t.Errorf("beside %s: %s", other, got)
		}
	}
}
