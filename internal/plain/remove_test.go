package plain

import "testing"

func TestRemoveLines(t *testing.T) {
	inMethod.check(t, []example{
		{"remove these lines", "»open();\n»flush();\nclose();", "close();"},
		{"remove this line", "»flush(); // twice\nclose();", "close();"},
		{"leftover debug", "»System.out.println(name);\nclose();", "close();"},
		{"drop the log statement", "»log.info(\"{}\",\n    name);\nclose();", "close();"},
		{"drop the log statement", "»close();", "!"},
		{"remove this line", "builder.a()\n»    .b()\n    .c();", "builder.a()\n    .c();"},
		{"remove this line", "builder.a()\n»    .b();", "builder.a();"},
		{"remove this line", "send(name,\n»    count,\n    items);", "!ambiguous"},
		{"remove this line", "if (count > 0)\n»    flush();\nclose();", "!ambiguous"},
		{"remove this", "»if (count > 0) {\n    flush();\n}", "!ambiguous"},
		{"remove this block", "»if (count > 0) {\n    flush();\n}\nclose();", "close();"},
		{"unused variable", "»int spare = items.size();\nclose();", "close();"},
		{"unused variable", "»int spare = 1;\nsend(spare);", "!still-used"},
		{"remove this line", "int n;\n»n = 1;\nsend(n);", "!would-break"},
		{"redundant", "»send((int) count);", "!ambiguous"},
		{"remove this.", "»this.close();", "!ambiguous"},
	})
	inClass.check(t, []example{
		{"unused field", "»private int spare;\nint size;", "int size;"},
		{"`spare` is never used", "»private int spare;\nint size() { return spare; }", "!still-used"},
		{"remove this method", "int size;\n\n/** Old. */\n»private void old() {\n    run();\n}\n\nint count;", "int size;\n\nint count;"},
		{"remove this line", "int size() {\n»    return 1;\n}", "!would-break"},
		{"remove this line", "»@Deprecated\nvoid old() {}", "void old() {}"},
	})
}

func TestRemoveImports(t *testing.T) {
	inFile("A.java").broken().check(t, []example{{"unused import", "»import a.B;\nclass A { void f( { }", "class A { void f( { }"}})
	inFile("A.java").check(t, append(
		saying("unused import | Unused | remove this import | `Set` is not used | this import isn't needed",
			"import java.util.Map;\n»import java.util.Set;\n\nclass A { Map m; }", "import java.util.Map;\n\nclass A { Map m; }"),
		example{"unused import", "»import java.util.Set;\n\nclass A { Set s; }", "!still-used"},
		example{"unused import", "»import java.util.Set;\n\n/** See {@link Set}. */\nclass A {}", "!still-used"},
		example{"unused imports", "»import java.util.Map;\n»import java.util.Set;\nclass A {}", "class A {}"},
		example{"unused import", "\uFEFF»import java.util.Set;\nclass A {}", "\uFEFFclass A {}"},
		example{"duplicate import", "import java.io.File;\n»import java.io.File;\nclass A { File f; }",
			"import java.io.File;\nclass A { File f; }"},
	))
	inFile("a.py").check(t, []example{
		{"unused import", "»import os\nimport re\nre.compile('')", "import re\nre.compile('')"},
		{"unused import", "»import os\nos.getcwd()", "!still-used"},
		{"`sep` is unused", "»from os import path, sep\npath.join()", "from os import path\npath.join()"},
		{"unused import", "»from os import path, sep\npath.join()", "!"},
	})
	inFile("a.go").check(t, []example{
		{"unused import", "package a\n\nimport (\n»\t\"io\"\n\t\"os\"\n)\n\nvar f os.File",
			"package a\n\nimport (\n\t\"os\"\n)\n\nvar f os.File"},
		{"unused import", "package a\n\nimport (\n\t\"io\"\n»\t\"os\"\n)\n\nvar f os.File", "!still-used"},
		{"remove this function", "package a\n\nvar b int\n\n// f is old.\n»func f() {}\n\nvar c int",
			"package a\n\nvar b int\n\nvar c int"},
		{"remove the print", "package a\n\nimport \"fmt\"\n\nfunc f() {\n»\tfmt.Println()\n\tg()\n}",
			"package a\n\nfunc f() {\n\tg()\n}"},
	})
	inFile("a.ts").check(t, []example{
		{"unused import", "»import { a } from './a';\nrun();", "run();"},
		{"`b` is unused", "»import { a, b } from './a';\na();", "import { a } from './a';\na();"},
	})
}

func TestRemoveComments(t *testing.T) {
	inMethod.check(t, []example{
		{"remove this comment", "»close(); // closes", "close();"},
		{"remove this", "»// closes\nclose();", "close();"},
		{"this comment is obsolete", "/*\n» * Closes.\n */\nclose();", "close();"},
		{"remove this", "/*\n» * Closes.\n */\nclose();", "!ambiguous"},
		{"remove commented-out code", "// Shut down.\n// open();\n»// flush();\nclose();", "// Shut down.\nclose();"},
		{"remove the TODO", "»// TODO: close\n// Order matters.\nclose();", "// Order matters.\nclose();"},
		{"remove the comment", "// This sentence is so long that it has to run on into the\n»// next line.\nclose();", "close();"},
	})
}

func TestRemovePieces(t *testing.T) {
	inMethod.check(t, []example{
		{"no need to call .trim()", "»send(name.trim().length());", "send(name.length());"},
		{"drop `String.valueOf`", "»send(String.valueOf(name));", "send(name);"},
		{"the null check is unnecessary", "»if (name != null && count > 0) close();", "if (count > 0) close();"},
		{"the null check is unnecessary", "»if (name != null && items != null) close();", "!ambiguous"},
		{"remove the `count` argument", "»send(name, count);", "send(name);"},
		{"remove `count`", "»send(count + 1);", "!ambiguous"},
		{"redundant initialization", "»int n = 0;\nn = count;", "int n;\nn = count;"},
	})
	inMethod.keeping().check(t, []example{
		{"`toString()` is redundant", "»send(name.toString());", "send(name);"},
		{"remove \"very\"", "»// A very short list.", "// A short list."},
		{"unnecessary cast", "»send((int) count);", "send(count);"},
		{"unnecessary cast", "»send(((String) name).trim());", "send(name.trim());"},
		{"unnecessary cast", "»send((int) count, (long) count);", "!ambiguous"},
		{"no need to cast to long", "»send((int) count, (long) count);", "send((int) count, count);"},
		{"extra parentheses", "»send((count) + 1);", "send(count + 1);"},
		{"extra parentheses", "»send((count + 1) * 2);", "!"},
		{"double semicolon", "»close();;", "close();"},
		{"drop `this.`", "»this.total = count;", "total = count;"},
		{"drop `this.`", "»this.count = count;", "!would-break"},
		{"use the diamond operator", "»items = new java.util.ArrayList<String>();", "items = new java.util.ArrayList<>();"},
		{"no braces", "»if (count > 0) {\n    open();\n} else {\n    close();\n}", "if (count > 0)\n    open();\nelse\n    close();"},
		{"no braces", "»if (count > 0) {\n    if (total > 0) open();\n} else {\n    close();\n    close();\n}", "!"},
		{"redundant else", "if (count > 0) {\n    return;\n»} else {\n    close();\n}", "if (count > 0) {\n    return;\n}\nclose();"},
		{"redundant else", "if (count > 0) {\n    open();\n»} else {\n    close();\n}", "!ambiguous"},
	})
	inClass.check(t, []example{
		{"unused parameter", "»private void f(int a, int b) { send(b); }\nvoid g() { f(1, 2); }",
			"private void f(int b) { send(b); }\nvoid g() { f(2); }"},
		{"`a` is unused", "»private void f(int a) {}\nvoid g() { f(next()); }", "!side-effects"},
		{"`a` is unused", "»private void f(int a) { send(a); }", "!still-used"},
		{"`a` is unused", "»public void f(int a) {}", "!no-mechanical-fix"},
		{"remove @Deprecated", "»@Deprecated\nvoid old() {}", "void old() {}"},
		{"this annotation is not needed", "»@SuppressWarnings(\"all\") int size;", "int size;"},
		{"IOException is never thrown", "»void f() throws java.io.IOException, InterruptedException {}",
			"void f() throws InterruptedException {}"},
		{"remove the throws clause", "»void f() throws IOException {}", "void f() {}"},
		{"remove the throws clause", "»void f() throws IOException { throw new IOException(); }", "!would-break"},
	})
}

func TestRemoveInOtherLanguages(t *testing.T) {
	inFile("a.py").check(t, []example{
		{"remove the print", "def f():\n»    print(1)\n    return 2", "def f():\n    return 2"},
		{"remove this line", "def f():\n»    print(1)", "!would-break"},
		{"remove this line", "»if a:\n    b()", "!ambiguous"},
		{"unused variable", "def f():\n»    a = send()\n    return 1", "!side-effects"},
		{"remove `noqa`", "»a = 1  # noqa", "a = 1"},
		{"no semicolons", "»a = 1;", "a = 1"},
	})
	inFile("a.js").check(t, []example{
		{"remove .only", "»it.only('a', () => {\n  run();\n});", "it('a', () => {\n  run();\n});"},
		{"remove console.log", "»console.log(a)\nrun()", "run()"},
		{"remove this line", "if (a)\n»  stop();\nrun();", "!ambiguous"},
		{"remove this line", "»if (a) {\n  stop();\n}", "!ambiguous"},
		{"remove this line", "»const a = 1;\nrun(a);", "!still-used"},
	})
	inFile("a.yml").check(t, []example{
		{"remove this line", "a: 1\n»b: 2", "a: 1"},
		{"remove this line", "»a:\n  b: 2", "!ambiguous"},
	})
	inFile("README.md").check(t, []example{{"delete this line", "One.\n»Two (or so.", "One."}})
	inFile("A.java").broken().check(t, []example{
		{"remove this line", "    }\n»    flush();\n  } else {\n    close(", "    }\n  } else {\n    close("},
		{"remove this line", "  }\n  if (a)\n»    flush();\n  close(", "!ambiguous"},
	})
}

func TestFinalNewline(t *testing.T) {
	unended := frame{path: "a.yml", text: "a: 1\n…"}
	unended.check(t, saying("missing newline at end of file | No newline at EOF | nit: newline | add a trailing newline | "+
		"Please end the file with a newline", "»b: 2", "b: 2\n"))
	unended.check(t, []example{{"add a newline", "»b: 2\nc: 3", "!"}, {"remove the newline at the end of the file", "»b: 2", "!"}})
	inFile("a.yml").check(t, []example{{"missing newline at end of file", "»b: 2", "!"}})
}

func TestWhiteSpace(t *testing.T) {
	inMethod.keeping().check(t, saying("trailing whitespace | nit: trailing space | Please remove the trailing white space. | "+
		"whitespace | extra space", "»close(); \t", "close();"))
	inMethod.check(t, []example{
		{"trailing whitespace", "»close();", "!"},
		{"trailing whitespace", "send(\"\"\"\n»a  \n\"\"\");", "!"},
		{"remove the blank line", "open();\n»\nclose();", "open();\nclose();"},
		{"remove the blank line", "»open();\n\nclose();", "!ambiguous"},
		{"too many blank lines", "open();\n\n»\n\nclose();", "open();\n\nclose();"},
		{"add a blank line before this", "open();\n// Last.\n»close();", "open();\n\n// Last.\nclose();"},
		{"missing empty line after this line", "»open();\nclose();", "open();\n\nclose();"},
		{"space after if", "»if(count > 0) close();", "if (count > 0) close();"},
		{"missing space", "»if(count > 0){ send(1,2); }", "if (count > 0) { send(1, 2); }"},
		{"add spaces around `+`", "»send(count+1, \"a+b\");", "send(count + 1, \"a+b\");"},
		{"space after `//`", "»//closes", "// closes"},
		{"no space before the comma", "»send(1 , 2);", "send(1, 2);"},
		{"double space", "»total =  1;", "total = 1;"},
		{"spaces, not tabs", "  open();\n»\tclose();", "  open();\n  close();"},
		{"missing semicolon", "»close()", "close();"},
	})
	inFile("notes.txt").check(t, []example{{"trailing whitespace", "»It's done.  ", "It's done."}})
}

func TestWhatIsLeftWithoutAPurposeGoesToo(t *testing.T) {
	inMethod.check(t, []example{
		{"leftover debug", "if (log.isInfoEnabled()) {\n»    log.info(name);\n}\nclose();", "close();"},
		{"remove this line", "if (more()) {\n»    flush();\n}", "if (more()) {\n}"},
		{"the null check is unnecessary", "»if (name == null) {\n    return;\n}\nclose();", "close();"},
		{"the null check is unnecessary", "»if (name == null) {\n    name = \"\";\n}", "!"},
	})
	inClass.check(t, []example{{"`b` is unused",
		"/**\n * @param a one\n * @param b two,\n *   or more\n */\n»private void f(int a, int b) { send(a); }",
		"/**\n * @param a one\n */\nprivate void f(int a) { send(a); }"}})
}

func TestAnOrderSettlesWhatARemarkMeant(t *testing.T) {
	const method = "int size;\n»void old() {\n    run();\n}"
	inClass.check(t, saying("unused, remove this method | Dead code, please delete this method | dead code", method, "int size;"))
	inClass.check(t, saying("unused, remove this | Unused. Make it private.", method, "!ambiguous"))
}
