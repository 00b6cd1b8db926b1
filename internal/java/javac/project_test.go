package javac_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/java/javac"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

func pom(artifact, rest string) string {
	return "<project><parent><artifactId>top</artifactId></parent><artifactId>" + artifact + "</artifactId>" + rest + "</project>"
}

func needs(artifact string) string {
	return "<dependencies><dependency><artifactId>" + artifact + "</artifactId></dependency></dependencies>"
}

func writeFiles(t *testing.T, dir string, sources map[string][]byte) {
	t.Helper()
	for name, source := range sources {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), source, 0o755))
	}
}

func TestLevelIsReadFromTheBuild(t *testing.T) {
	const main, test = "m/src/main/java/A.java", "m/src/test/java/A.java"
	const prolog = "\uFEFF<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- \xe9 -->"
	plugin := func(configuration string) string {
		return "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>" + configuration +
			"</configuration></plugin></plugins></build>"
	}
	top := "<project><artifactId>top</artifactId>" +
		"<properties><v>11</v><maven.compiler.source>1.8</maven.compiler.source></properties></project>"
	for _, c := range []struct {
		file, script, content string
		want                  int
	}{
		{main, "m/pom.xml", pom("m", ""), 8},
		{main, "m/pom.xml", prolog + pom("m", plugin("<release> ${v} </release>")), 11},
		{test, "m/pom.xml", pom("m", plugin("<release>8</release><testRelease>17</testRelease>")), 17},
		{main, "m/pom.xml",
			"<project><parent><relativePath/></parent><properties><java.version>21</java.version></properties></project>", 21},
		{main, "m/pom.xml", pom("m", "<properties><a>${a}${a}</a><maven.compiler.release>${a}</maven.compiler.release></properties>"), 0},
		{"m/src/main/java11/A.java", "m/pom.xml", pom("m", ""), 11},
		{main, "build.gradle", "// sourceCompatibility = 6\nsubprojects { sourceCompatibility = '1.8' }", 8},
		{main, "m/build.gradle.kts", "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }\noptions.release.set(17)", 17},
		{main, "buildSrc/src/main/groovy/ours.gradle", "sourceCompatibility = JavaVersion.VERSION_1_8", 8},
		{main, "README", "", 0},
	} {
		_, compiler := javactest.Workspace(t, map[string]string{"pom.xml": top, c.script: c.content, c.file: "class A { }"})
		if got := compiler.Level(c.file); got != c.want {
			t.Errorf("%s with %q: level %d, want %d", c.script, c.content, got, c.want)
		}
	}
}

func TestUsersAreFoundThroughOtherPackages(t *testing.T) {
	sources, overlay := unmarked(map[string]string{
		"a/b/Deep.java":  "package a.b;\npublic class Deep { «public →»int size() { return 1; } }",
		"a/Middle.java":  "package a;\npublic class Middle { public static a.b.Deep get() { return null; } }",
		"a/c/Far.java":   "package a.c;\nimport a.*;\nclass Far { int n = Middle.get().size(); }",
		"a/d/Apart.java": "package a.d;\nclass Apart { int n = java.util.List.of().size(); }",
	})
	verdict, err := javactest.Attach(t, workspace.InMemory(sources), javac.Options{}).Try(t.Context(), overlay)
	must(t, err)
	if len(verdict.Errors) != 1 || verdict.Errors[0].Path != "a/c/Far.java" || len(verdict.Reaches) != 1 {
		t.Errorf("the errors are %v, and the change reaches %v", verdict.Errors, verdict.Reaches)
	}
}

func TestANewUseTiesItsFileToThatOfTheDeclaration(t *testing.T) {
	for _, declared := range []string{"load", "«load→read»"} {
		sources, overlay := unmarked(map[string]string{
			"a/Base.java": "package a;\nclass Base { int " + declared + "() { return 1; } }",
			"a/Sub.java":  "package a;\nclass Sub extends Base { int n = «0→load()»; }",
		})
		verdict, err := javactest.Attach(t, workspace.InMemory(sources), javac.Options{}).Try(t.Context(), overlay)
		must(t, err)
		if ties := verdict.Reaches["a/Base.java"]; len(ties) == 0 || ties[0].Path != "a/Sub.java" {
			t.Errorf("%s: the edits reach %v", declared, verdict.Reaches)
		}
		if declared != "load" && (len(verdict.Errors) != 1 || verdict.Errors[0].Name != "load") {
			t.Errorf("the errors are %v", verdict.Errors)
		}
	}
}

func TestEachFileIsCompiledAsItsBuildWould(t *testing.T) {
	const core, web, tool = "core/src/main/java/c/Core.java", "web/src/main/java/w/Web.java", "tool/src/main/java/t/Tool.java"
	const coreTest, old = "core/src/test/java/c/CoreTest.java", "old/src/main/java/o/Old.java"
	class := func(name, body string) string {
		return "package " + strings.ToLower(name[:1]) + ";\npublic class " + name + " { " + body + " }"
	}
	property := func(name, value string) string {
		return "<properties><" + name + ">" + value + "</" + name + "></properties>"
	}
	project := map[string]string{
		"pom.xml":      "<project><artifactId>top</artifactId></project>",
		"core/pom.xml": pom("core", ""),
		"web/pom.xml":  pom("web", needs("core")),
		"tool/pom.xml": pom("tool", property("project.build.sourceEncoding", "Shift_JIS")),
		"old/pom.xml":  pom("old", property("maven.compiler.release", "8")),
		"new/pom.xml":  pom("new", property("maven.compiler.release", "11")),

		"web/target/classpath.txt":            filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "jars", "lombok.jar") + "\r\n",
		"core/src/main/java/module-info.java": "module c { exports c; }",

		core:     class("Core", "public static int one() { return 1; } static int two() { return 2; }"),
		coreTest: class("CoreTest", "static int n = Core.two();"),
		web:      class("Web", "int n = c.Core.one();"),
	}
	const later = "new/src/main/java/n/New.java"
	for _, c := range []struct{ about, file, marked, want string }{
		{"a module is a user", core, class("Core", "«public →»static int one() { return 1; } static int two() { return 2; }"), "error"},
		{"a test is a user", core,
			class("Core", "public static int one() { return 1; } «→private »static int two() { return 2; }"), "error"},
		{"code does not see its tests", core, class("Core", "int n = «1→CoreTest.n»;"), "error"},
		{"a module sees what it needs", web, class("Web", "int n = «1→c.Core.one()»;"), "clean"},
		{"and no other", tool, class("Tool", "int n = «1→c.Core.one()»;"), "unresolved"},
		{"a library is on the class path", web, class("Web", "Object o = «1→lombok.AccessLevel.NONE»;"), "clean"},
		{"so what is not there is an error", web, class("Web", "Object o = «1→org.lib.Missing.ONE»;"), "error"},
		{"a static import may be of a missing library", tool,
			"package t;\n«→import static org.lib.Missing.one;\n»class Tool { int n = «1→one()»; }", "unresolved"},
		{"unless the libraries are known", web, "package w;\n«→import static org.lib.Missing.one;\n»class Web {}", "error"},
		{"Java 8 has its own syntax", old, class("Old", "void f() { «int→var» n = 1; }"), "error"},
		{"and its own classes", old, class("Old", "Object o = java.util.«Arrays.asList→List.of»(1);"), "error"},
		{"which are there", old, class("Old", "Object o = «1→java.sql.Types.BIT + java.util.stream.Stream.of(1).count()»;"), "clean"},
		{"as are those of Java 11", later, class("New", "Object o = «1→java.sql.Types.BIT + \"a\".strip()»;"), "clean"},
		{"and none of 16", later, class("New", "Object o = «1→java.util.stream.Stream.of(1).toList()»;"), "error"},
		{"a character ends in a backslash", tool, class("Tool", "String s = \"\x95\x5c\"; int n = «(1)→s.length()»;"), "clean"},
		{"a file in Latin-1", web, class("Web", "String s = \"\xe9\"; int n = «(1)→s.length()»;"), "clean"},
		{"a file from Windows", web, "\uFEFF" + class("Web", "String s;\r\nint n = «(1)→s.length()»;\r\n"), "clean"},
	} {
		sources, _ := unmarked(project)
		edited, overlay := unmarked(map[string]string{c.file: c.marked})
		root := t.TempDir()
		writeFiles(t, root, sources)
		writeFiles(t, root, edited)
		for _, attach := range bothJDKs {
			verdict, err := attach(t, workspace.Open(t.Context(), text.Root(root)), javac.Options{}).Try(t.Context(), overlay)
			must(t, err)
			if kind, messages := gravest(verdict); kind != c.want {
				t.Errorf("%s: %s %q, want %s", c.about, kind, messages, c.want)
			}
		}
	}
}
