package plain

import (
	"slices"
	"testing"
)

func TestModifiers(t *testing.T) {
	inClass.check(t, saying("can be private | private | private? | make it private | `public` -> `private` | s/public/private/ | "+
		"Shouldn't this method be private? | use private instead of public",
		"»public static int size() { return 1; }", "private static int size() { return 1; }"))
	inClass.check(t, saying("make it final | final | missing final | This field can be `final`. | mark `size` as final",
		"»private int size = 1;", "private final int size = 1;"))
	inClass.check(t, saying("not public | doesn't need to be public | package-private | drop the public modifier",
		"@Beta\n»public void f() {}", "@Beta\nvoid f() {}"))
	inClass.check(t, []example{
		{"should be private static final", "»int SIZE = 1;", "private static final int SIZE = 1;"},
		{"make it final", "»private int size;\nCart() { size = 1; }", "private final int size;\nCart() { size = 1; }"},
		{"make it final", "»private int size = 1;\nvoid f() { size++; }", "!would-break"},
		{"make it final", "»private final int size = 1;", "!unchanged"},
		{"final", "»void f(int a) {}", "!ambiguous"},
		{"make the parameters final", "»void f(int a, int b) {}", "void f(final int a, final int b) {}"},
		{"can be static", "»private <T> T f(T a) { return a; }", "private static <T> T f(T a) { return a; }"},
		{"can be static", "int size;\n»int f() { return size; }", "!would-break"},
		{"can be private", "@Override\n»public String toString() { return null; }", "!would-break"},
		{"remove synchronized", "»public synchronized void f() {}", "public void f() {}"},
		{"make it volatile", "»private boolean done;", "private volatile boolean done;"},
	})
	inMethod.check(t, []example{
		{"final", "»for (String item : items) send(item);", "for (final String item : items) send(item);"},
		{"private", "»int n = 1;", "!"},
	})
	inFile("A.java").broken().check(t, []example{{"make it private", "  }\n\n»  public void close() {\n    if (open) {",
		"  }\n\n  private void close() {\n    if (open) {"}})
	inFile("A.cs").check(t, []example{{"can be readonly", "»private int size = 1;", "private readonly int size = 1;"}})
	inFile("a.kt").check(t, []example{{"make it private", "»fun size() = 1", "private fun size() = 1"}})
	inFile("a.js").check(t, []example{
		{"use const", "»let a = 1;\nrun(a);", "const a = 1;\nrun(a);"},
		{"use const", "»let a = 1;\na += 2;", "!would-break"},
	})
}

func TestAnnotations(t *testing.T) {
	inClass.check(t, saying("add @Override | Missing `@Override` annotation | @Override | needs an override annotation",
		"»    public String toString() { return null; }", "    @Override\n    public String toString() { return null; }"))
	inClass.check(t, []example{
		{"add @Override", "@Override\n»public String toString() { return null; }", "!unchanged"},
		{"add @Override", "»static void f() {}", "!would-break"},
		{"annotate with @Deprecated", "»int size;", "@Deprecated\nint size;"},
		{"add @Nullable", "»String name;", "!unknown-name"},
		{"add @sam", "»String name;", "!"},
	})
	inFile("A.java").check(t, []example{
		{"add @Nullable", "@interface Nullable {}\nclass A {\n»void f(String s) {}\n}",
			"@interface Nullable {}\nclass A {\nvoid f(@Nullable String s) {}\n}"},
		{"add @Nullable", "@interface Nullable {}\nclass A {\n»String f(String s) {}\n}", "!ambiguous"},
	})
	inFile("a.py").check(t, []example{{"add @staticmethod", "class A:\n»    def f():\n        pass",
		"class A:\n    @staticmethod\n    def f():\n        pass"}})
}

func TestImports(t *testing.T) {
	inFile("A.java").check(t, []example{
		{"static import", "import java.util.Arrays;\nclass A { Object f() {\n»return Arrays.asList();\n} }",
			"import static java.util.Arrays.asList;\n\nclass A { Object f() {\nreturn asList();\n} }"},
		{"static import", "class A { void f() {\n»Assert.fail();\n} }", "!unknown-name"},
		{"static import", "class A { void f() {\n»Math.max(Math.abs(1), 2);\n} }", "!ambiguous"},
		{"please import this", "import java.io.File;\nimport java.util.Set;\nclass A {\n»java.util.Map m;\n}",
			"import java.io.File;\nimport java.util.Map;\nimport java.util.Set;\nclass A {\nMap m;\n}"},
		{"no need for the fully qualified name", "import java.awt.List;\nclass A {\n»java.util.List m;\n}", "!would-break"},
	})
}

func TestRename(t *testing.T) {
	inMethod.keeping().check(t, saying("rename to `maxSize` | Rename n to maxSize. | call it maxSize | `n` -> `maxSize` | "+
		"s/n/maxSize/ | should be named \"maxSize\" | How about renaming this variable to `maxSize`?",
		"»int n = 1;\nsend(n, other.n, n(), \"n\");", "int maxSize = 1;\nsend(maxSize, other.n, n(), \"n\");"))
	inMethod.keeping().check(t, []example{
		{"rename to `size`", "{\n»int n = 1;\nsend(n);\n}\nint n = 2;", "{\nint size = 1;\nsend(size);\n}\nint n = 2;"},
		{"rename `n` to `size`", "int n = 1;\n»send(n);", "int size = 1;\nsend(size);"},
		{"rename to `count`", "»int n = 1;", "!name-taken"},
		{"rename to `total`", "»int n = 1;\nsend(total);", "!name-taken"},
		{"rename to `class`", "»int n = 1;", "!would-break"},
		{"rename to `size`", "»int a = 1, b = 2;", "!ambiguous"},
		{"rename to something better", "»int n = 1;", "!"},
		{"call it twice", "»int n = f();", "!"},
	})
	inClass.check(t, []example{
		{"rename to `size`", "»private int n;\nCart(int n) { this.n = n; }\nboolean same(Cart c) { return n == c.n; }",
			"private int size;\nCart(int n) { this.size = n; }\nboolean same(Cart c) { return size == c.size; }"},
		{"rename to `size`", "»private int n;\nint f() { return other().n; }", "!unknown-scope"},
		{"rename to `size`", "»private int n;\nvoid f(int size) {}", "private int size;\nvoid f(int size) {}"},
		{"rename to `size`", "»private int n;\nint f(int size) { return n; }", "private int size;\nint f(int size) { return this.size; }"},
		{"rename to `size`", "»private int n;\nclass In { int f(int size) { return n; } }", "!name-taken"},
		{"rename to `getNext`", "»private int f(int a) { return a; }", "private int getNext(int a) { return a; }"},
		{"rename to `size`", "»private int n;\n/** {@link Cart#n}, {@link Bag#n} */",
			"private int size;\n/** {@link Cart#size}, {@link Bag#n} */"},
		{"rename to `size`", "»int n;", "!visible-name"},
		{"`n` -> `size`", "»protected int n;", "!visible-name"},
		{"rename to `stop`", "»public void halt() {}", "!visible-name"},
		{"rename to `stop`", "»private void halt() {}\nvoid f() { halt(); run(this::halt); }",
			"private void stop() {}\nvoid f() { stop(); run(this::stop); }"},
		{"rename to `stop`", "»private void halt() {}\nprivate void halt(int a) {}", "!unknown-scope"},
		{"rename `n` to `size`", "/** @param n how many */\n»public int f(int n) { return n; }",
			"/** @param size how many */\npublic int f(int size) { return size; }"},
		{"rename to `size`", "void f() {\n»int n = 1;\nif (n > ) {\n}", "!"},
	})
	inFile("a.py").check(t, []example{
		{"rename to `size`", "def f(a):\n»    n = len(a)\n    n += 1\n    return g(n=n, m=a.n)",
			"def f(a):\n    size = len(a)\n    size += 1\n    return g(n=size, m=a.n)"},
		{"rename to `size`", "def f(a):\n»    n = len(a)\n    return f'{n}'", "!unknown-scope"},
		{"rename to `SIZE`", "»N = 1", "!visible-name"},
		{"rename `n` to `size`", "»def f(n):\n    return n", "!visible-name"},
	})
	inFile("a.go").check(t, []example{
		{"rename to `size`", "package a\nfunc f() int {\n»\tn := 1\n\treturn n + b.n\n}",
			"package a\nfunc f() int {\n\tsize := 1\n\treturn size + b.n\n}"},
		{"rename to `size`", "package a\nfunc f() int {\n\tif ok {\n»\t\tn := 1\n\t\tg(n)\n\t}\n\treturn n\n}",
			"package a\nfunc f() int {\n\tif ok {\n\t\tsize := 1\n\t\tg(size)\n\t}\n\treturn n\n}"},
		{"rename to `Stop`", "package a\n»func Halt() {}", "package a\nfunc Stop() {}"},
	})
	inFile("a.js").check(t, []example{
		{"rename to `size`", "function f() {\n»  const n = 1;\n  return g(n, a.n);\n}",
			"function f() {\n  const size = 1;\n  return g(size, a.n);\n}"},
		{"rename to `size`", "function f() {\n»  const n = 1;\n  return { n };\n}", "!unknown-scope"},
	})
}

func TestInline(t *testing.T) {
	inMethod.keeping().check(t, saying("inline | inline `sum` | this variable can be inlined | "+
		"no need for the temporary variable", "»int sum = count + 1;\nsend(sum * 2);", "send((count + 1) * 2);"))
	inMethod.keeping().check(t, []example{
		{"inline", "»int n = next();\nsend(count, n);", "send(count, next());"},
		{"inline", "»int n = next();\nsend(next() - n);", "!side-effects"},
		{"inline", "»int n = next();\ntotal += n;", "!side-effects"},
		{"inline", "»int n = total++;\nsend(total, n);", "!side-effects"},
		{"inline", "»int n = total;\nsend(total++, n);", "!side-effects"},
		{"inline", "»int n = count;\nsend(count++, n);", "!side-effects"},
		{"inline", "»int n = items.size();\nsend(items.remove(name), n);", "!side-effects"},
		{"inline", "»int n = next();\nsend(count > 0 ? n : 0);", "!side-effects"},
		{"inline", "»int n = next();\nrun(() -> send(n));", "!side-effects"},
		{"inline", "»int n = count + 1;\nopen();\nrun(() -> send(n));", "open();\nrun(() -> send(count + 1));"},
		{"inline", "»int n = next();\nsend(n, n);", "!still-used"},
		{"inline", "»int n = next();\nopen();\nsend(n);", "!side-effects"},
		{"inline", "»int n = next();\nwhile (more()) send(n);", "!side-effects"},
		{"inline", "»double half = count;\nsend(half / 2);", "!would-break"},
		{"merge these two lines", "String kept;\n»requireNonNull(name);\n»kept = name;", "String kept;\nkept = requireNonNull(name);"},
	})
	inClass.check(t, []example{{"return directly", "int f() {\n»int n = next();\nreturn n;\n}", "int f() {\nreturn next();\n}"}})
}

func TestAStyleGivesTheNewName(t *testing.T) {
	inClass.check(t, slices.Concat(
		saying("Constants should be UPPER_SNAKE_CASE | use SCREAMING_SNAKE_CASE | constant names should be upper case",
			"»private static final int maxURLSize = 1;", "private static final int MAX_URL_SIZE = 1;"),
		[]example{
			{"camelCase", "»private void load_all(int n) {}", "private void loadAll(int n) {}"},
			{"should be upper case", "»private String code = \"de\";", "!"},
		}))
	inFile("a.py").check(t, []example{{"use snake_case", "def f():\n»    maxSize = 1", "def f():\n    max_size = 1"}})
	frame{path: "a.go", text: "package a\n\n…\n"}.check(t, []example{
		{"unexport this", "»func HTTPServer(N int) {}", "func httpServer(N int) {}"},
		{"this doesn't need to be exported", "»type IDs []int", "type ids []int"},
		{"rename to `size`", "»var val string = \"\"", "var size string = \"\""},
		{"export it", "»func urlOf(n int) {}", "func URLOf(n int) {}"},
		{"rename the receiver to `t`", "type T int\n\n»func (self T) f(n int) T { return self }",
			"type T int\n\nfunc (t T) f(n int) T { return t }"},
	})
}

func TestArgumentsStayLinedUp(t *testing.T) {
	inMethod.check(t, []example{
		{"rename to `size`", "»int n = Math.max(1,\n                 2);", "int size = Math.max(1,\n                    2);"},
		{"final", "»int n = Math.max(1,\n    2);", "final int n = Math.max(1,\n    2);"},
	})
	inFile("a.py").check(t, []example{
		{"rename to `n`", "def f():\n»    size = g(1,\n             [2,\n              3])",
			"def f():\n    n = g(1,\n          [2,\n           3])"},
	})
}
