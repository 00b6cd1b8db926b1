package plain

import "testing"

func TestSubstitution(t *testing.T) {
	inMethod.check(t, saying("`foo` -> `bar` | foo → bar | foo => bar | s/foo/bar/ | use `bar()` instead of `foo()` | "+
		"replace foo with bar | `foo` should be `bar` | "+
		"Instead of `foo`, use `bar`. | `bar`, not `foo`", "»builder.foo(count);", "builder.bar(count);"))
	inMethod.check(t, saying("s/thw/the/ | thw -> the | typo: \"thw\" should be \"the\" | Typo: the", "»// Close thw stream.",
		"// Close the stream."))
	inMethod.check(t, []example{
		{"s/thw/the/", "»send(\"thw end\");", "send(\"the end\");"},
		{"s/thw/the/", "»// thw one, thw other", "!ambiguous"},
		{"s/thw/the/g", "»// thw one, thw other", "// the one, the other"},
		{"s/thw/the/, strem -> stream", "»// Close thw strem.", "// Close the stream."},
		{"thw -> the, thw -> that", "»// Close thw stream.", "!several-requests"},
		{"duplicate \"the\"", "»// Close the the stream.", "// Close the stream."},
		{"repeated word", "»// Close the stream.", "!"},
		{"should be >=", "»send(count > total);", "send(count >= total);"},
		{"`foo` -> `bar`", "»close();", "!"},
		{"`count` -> `total`", "»send(count);", "send(total);"},
		{"`count` -> `total + 1`", "»send(count * 2);", "send((total + 1) * 2);"},
		{"`count + 1` -> `total`", "»send(count + 1 * 2);", "!ambiguous"},
		{"`1` -> `LIMIT`", "»send(1);", "!unknown-name"},
		{"StringBuffer -> StringBuilder", "»StringBuffer b = new StringBuffer();", "StringBuilder b = new StringBuilder();"},
		{"use `equals` instead of `compareTo`", "»send(name.compareTo(name) == 0);", "!would-break"},
		{"use assertEquals instead of assertTrue", "»assertTrue(count == 1);", "!would-break"},
		{"`count` should be positive", "»send(count);", "!"},
		{"`name` can be null", "»send(name);", "!"},
		{"don't use `bar` instead of `foo`", "»name.foo();", "!"},
		{"why `bar` instead of `foo`?", "»name.foo();", "!"},
	})
	inFile("README.md").check(t, []example{{"s/colour/color/", "»The colour isn't set.", "The color isn't set."}})
	inFile("a.py").check(t, []example{{"use `is None` instead of `== None`", "»if a == None:\n    pass", "if a is None:\n    pass"}})
	inFile("a.rs").check(t, []example{{"`unwrap()` -> `unwrap_or_default()`", "»let a = b.unwrap();", "let a = b.unwrap_or_default();"}})
	inFile("A.java").broken().check(t, []example{{"s/thw/the/", "class A { void f( {\n»// thw end", "class A { void f( {\n// the end"}})
}

func TestReplacementCode(t *testing.T) {
	inMethod.check(t, []example{
		{"`send(name, count);`", "»send(count, name);", "send(name, count);"},
		{"```java\ntotal = count + 1;\n```", "»total = count;", "total = count + 1;"},
		{"total += count;", "»total = total + count;", "total += count;"},
		{"should be `if (count >= total)`", "»if (count > total) close();", "if (count >= total) close();"},
		{"can be simplified to `name.isEmpty()`", "»send(name.equals(\"\"));", "send(name.isEmpty());"},
		{"Just `send(name.trim())`", "String t = name.trim();\n»send(t);", "send(name.trim());"},
		{"IllegalStateException", "»throw new RuntimeException();", "throw new IllegalStateException();"},
		{"should be `<=`", "»send(count < total);", "send(count <= total);"},
		{"`count * 3`", "»send(count * 2);", "send(count * 3);"},
		{"should be 20", "»send(10);", "send(20);"},
		{"should be false", "»send(true);", "send(false);"},
		{"should be false", "»send(true, true);", "!ambiguous"},
		{"`assertThat(items).isEmpty();`", "»assertThat(items.size()).isEqualTo(0);", "assertThat(items).isEmpty();"},
		{"`items.clear();`", "»send(count);", "!"},
		{"use `send(name, ...)`", "»send(name);", "!"},
		{"`name.trim()`", "»send(name.trim());", "!"},
		{"`name.trim()` can throw", "»send(name.strip());", "!"},
		{"this can be null", "»send(name);", "!"},
		{"should be debug", "»log.info(name);", "log.debug(name);"},
		{"debug", "»log.info(name);", "!"},
		{"log at warn level", "if (log.isInfoEnabled())\n»log.info(name);", "!would-break"},
	})
	inClass.check(t, []example{
		{"`return a > 0;`", "boolean f(int a) {\n»if (a > 0) {\nreturn true;\n}\nreturn false;\n}",
			"boolean f(int a) {\nreturn a > 0;\n}"},
		{"should return true", "boolean f() {\n»return false;\n}", "boolean f() {\nreturn true;\n}"},
		{"`private static final int SIZE = 20;`", "»private static final int SIZE = 10;", "private static final int SIZE = 20;"},
	})
	inFile("a.py").check(t, []example{
		{"`return a or b`", "def f(a, b):\n»    return a if a else b", "def f(a, b):\n    return a or b"},
		{"make this a warning", "»logger.info(a)", "logger.warning(a)"},
	})
	inFile("a.py").check(t, []example{{"if not a:", "»if len(a) == 0:\n    pass", "!"}})
	inFile("a.go").check(t, []example{{"%v -> %w", "package a\n»var e = f(\"%v\")", "package a\nvar e = f(\"%w\")"}})
	inFile("a.js").check(t, []example{{"use ===", "»run(a == 1);", "run(a === 1);"}})
	inFile("a.js").check(t, []example{{"`const a = b ?? 0;`", "»const a = b || 0;", "const a = b ?? 0;"}})
}

func TestNamedDefects(t *testing.T) {
	const reader = "java.io.StringReader in = new java.io.StringReader(name)"
	inMethod.keeping().check(t, []example{
		{"use a method reference", "»items.forEach(item -> System.out.println(item));", "items.forEach(System.out::println);"},
		{"use try-with-resources", "»" + reader + ";\ntry {\n    send(in.markSupported());\n} finally {\n    in.close();\n}",
			"try (" + reader + ") {\n    send(in.markSupported());\n}"},
	})
	inClass.check(t, []example{
		{"wrong modifier order", "»final static int A = 1;", "static final int A = 1;"},
		{"should be a static class", "»class Line {}", "static class Line {}"},
		{"no need to initialize to false", "»private boolean on = false;", "private boolean on;"},
		{"no need to initialize to 0", "»private Integer size = 0;", "!"},
	})
	inMethod.keeping().check(t, saying("use `isEmpty()` instead of `size() == 0` | use isEmpty | isEmpty()? | "+
		"UseCollectionIsEmpty", "»send(items.size() == 0);", "send(items.isEmpty());"))
	inMethod.keeping().check(t, saying("missing braces | Please add {} | always use curly braces, even for one-line blocks",
		"if (count > 0)\n»    close();", "if (count > 0) {\n    close();\n}"))
	inMethod.keeping().check(t, []example{
		{"use isEmpty()", "»send(items.size() > 0);", "send(!items.isEmpty());"},
		{"use isEmpty()", "»send(items.size() > 1);", "!"},
		{"use isEmpty()", "»send(name.length() > 0);", "send(!name.isEmpty());"},
		{"use isEmpty() instead of size() once we can", "»send(items.size() == 0);", "!"},
		{"use equals() to compare strings", "»send(name == \"a\");", "send(\"a\".equals(name));"},
		{"don't use new Integer", "»send(new Integer(count));", "send(Integer.valueOf(count));"},
		{"drop the == true", "boolean on = true;\n»send(on == true);", "boolean on = true;\nsend(on);"},
		{"merge these ifs", "»if (count > 0) {\n    if (total > 0) {\n        close();\n    }\n}",
			"if (count > 0 && total > 0) {\n    close();\n}"},
		{"unused variable", "»int n = next();", "next();"},
		{"Literals first in comparisons", "»send(name.equals(\"a\"));", "send(\"a\".equals(name));"},
		{"use Integer.toString()", "»send(new Integer(count).toString());", "send(Integer.toString(count));"},
		{"put the literal first", "»send(name.equals(\"a\"));", "send(\"a\".equals(name));"},
		{"use indexOf(char)", "»send(name.indexOf(\"a\"));", "send(name.indexOf('a'));"},
	})
}
