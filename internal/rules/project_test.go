package rules

import (
	"runtime"
	"strings"
	"testing"

	"reviewfix/internal/java/javac/javactest"
	"reviewfix/repair"
)

// inProject is a finding, between « and », in the first of some files of one package.
type inProject struct {
	name, rule string
	files      []string
	// want is code that the fix writes, or the reason to decline.
	want string
}

var projectCases = []inProject{
	{"helperOfIsEmpty", "UseCollectionIsEmpty", []string{
		`class Util { static boolean blank(List<?> c) { return none(c); } static boolean none(List<?> c) { return «c.size() == 0»; } }`,
		`class Bag extends ArrayList<String> { public boolean isEmpty() { return Util.blank(this); } }`,
	}, "no-mechanical-fix"},
	{"otherHelper", "UseCollectionIsEmpty", []string{`class Util { static boolean no(List<?> c) { return «c.size() == 0»; } }`},
		"c.isEmpty()"},
	{"genericResult", "SimplifyBooleanReturns", []string{
		`class A { boolean f(boolean b) { «if (b) { return true; }» return B.get(); } }`, `class B { static <T> T get() { return null; } }`,
	}, "unknown-type"},
	{"unseenResult", "SimplifyBooleanReturns",
		[]string{`class A { boolean f(boolean b) { «if (b) { return true; }» return lib.B.get(); } }`}, "unseen"},
	{"rawList", "ForLoopCanBeForeach", []string{
		`class A { void f() { «for (Iterator<String> i = B.all().iterator(); i.hasNext();) { String s = i.next(); }» } }`,
		`class B { static List all() { return null; } }`,
	}, "false-positive"},
	{"inheritedList", "ForLoopCanBeForeach", []string{
		`class A extends B { void f() { «for (int i = 0; i < parts.size(); i++) { parts.get(i).notify(); }» } }`,
		`class B { List<Date> parts; }`,
	}, "java.util.Date part : parts"},
	{"overloadedCatch", "IdenticalCatchBranches", []string{
		`class A { void f() { try { f(); } catch (Error e) { B.log(e); } «catch (RuntimeException e) { B.log(e); }» } }`,
		`class B { static void log(Error e) { } static void log(RuntimeException e) { } }`,
	}, "no-mechanical-fix"},
	{"ownException", "PreserveStackTrace", []string{
		`class A { void f() { try { f(); } catch (IllegalStateException e) { throw «new B("no")»; } } }`,
		`class B extends Error { B(String m) { } B(String m, Exception cause) { } }`,
	}, ", e"},
	{"sealedSwitch", "NonExhaustiveSwitch", []string{
		`class A { void f(Step s) { «switch (s) { case Move.UP -> f(s); }» } }`, `interface Step { }`, `enum Move implements Step { UP }`,
	}, "false-positive"},
	{"lombokGetter", "UnnecessaryFullyQualifiedName", []string{
		`import static java.lang.Integer.getInteger;
		class A { Object o = getInteger(""); @lombok.Getter class B { int integer; Object f() { return «Integer.getInteger("")»; } } }`,
	}, "framework"},
	{"lombokBuilder", "ImmutableField", []string{`@lombok.Builder class A { int id; static class ABuilder { private int «id» = 1; } }`},
		"framework"},
	{"junit4", "SimplifiableTestAssertion", []string{
		`import static org.junit.Assert.*; class A { void f(Object o) { «assertTrue("why", o == null)»; } }`,
	}, "org.junit.Assert.assertNullo"},
	{"lombokLogger", "GuardLogStatement", []string{
		`import lombok.extern.slf4j.Slf4j; @Slf4j class A { void f(int n) { «log.info("Read " + n)»; } }`,
	}, `"Read {}", n`},
	{"log4j", "GuardLogStatement", []string{
		`import org.apache.logging.log4j.Logger; class A { void f(Logger to, int n) { «to.info("Read " + n)»; } }`,
	}, `"Read {}", n`},
	{"listInAnotherObject", "ForLoopCanBeForeach", []string{
		`class A { void f(List<String> work) { B b = new B(work); «for (int i = 0; i < work.size(); i++) { b.split(work.get(i)); }» } }`,
		`class B { B(List<String> work) { } void split(String job) { } }`,
	}, "side-effects"},
	{"listChangedByMethod", "ForLoopCanBeForeach", []string{
		`class A { List<String> work; void f() { «for (int i = 0; i < work.size(); i++) { split(work.get(i)); }» }
		void split(String job) { more(job); } void more(String job) { work.add(job); } }`,
	}, "side-effects"},
	{"emptyException", "MissingSerialVersionUID", []string{`class «A» extends RuntimeException {}`}, "\n    private static final long"},
	{"unseenSuperclass", "UnnecessaryFullyQualifiedName", []string{
		`class A { static int maxSize() { return 1; } class B extends lib.Base { int f() { return «A.maxSize»(); } } }`,
	}, "unknown-type"},
	{"constantWithoutFinal", "StaticVariableName", []string{`class A { static int «MAX_SIZE» = 3; }`}, "final"},
	{"switchForUsers", "MS_SHOULD_BE_FINAL", []string{`public class A { public static boolean «verbose» = true; }`}, "no-mechanical-fix"},
	{"letterLikeOne", "LocalVariableName", []string{`class A { int f() { int «L» = 1; return L; } }`}, "no-mechanical-fix"},
	{"ability", "ImplicitFunctionalInterface", []string{`interface «Printable» { void print(); }`}, "no-mechanical-fix"},
	{"internalClass", "FinalClass", []string{`@Internal class «A» { private A() { } }`, `@interface Internal { }`}, "final"},
	{"publishedTest", "JUnit5TestShouldBePackagePrivate", []string{`public abstract class A { @Test protected void «holds»() { } }`},
		"no-mechanical-fix"},
	{"namedSource", "MethodName", []string{`class A { @MethodSource("sizes") void «is_small»(int n) { } }`}, "isSmall"},
	{"pairedSource", "MethodName", []string{`class A { @MethodSource void «is_small»(int n) { } static void is_small() { } }`},
		"visible-name"},
	{"protectedSignature", "LooseCoupling", []string{`public class A { protected int f(«ArrayList<String>» all) { return all.size(); } }`},
		"no-mechanical-fix"},
	{"anyCollection", "EI_EXPOSE_REP2", []string{
		`public class A { private Collection<String> all; public void set(Collection<String> all) { «this.all = all;» } }`,
	}, "no-mechanical-fix"},
	{"fieldWithBlock", "FieldDeclarationsShouldBeAtStartOfClass", []string{
		"class A {\nvoid f() { }\nstatic final int «N»;\nstatic { N = 1; }\n}",
	}, "no-mechanical-fix"},
	{"wrappedMessage", "PreserveStackTrace", []string{
		"class A { void f() { try { f(); } catch (Error e) { throw «new Error(\n  \"a\"\n    + this)»; } } }",
	}, ",\n  e"},
	{"conditionAsLambda", "EnumComparison", []string{
		`class A { B f(Thread.State s) { return () -> «Thread.State.NEW.equals(s)»; } }`, `interface B { boolean holds(); }`,
	}, "s == Thread.State.NEW"},
	{"cucumberStep", "MethodName", []string{`class A { @Given("a flag") void «a_flag»() { } }`}, "aFlag"},
	{"repository", "ImplicitFunctionalInterface", []string{`interface «UserRepository» { void save(String user); }`}, "no-mechanical-fix"},
	{"stage", "ImplicitFunctionalInterface", []string{`interface «Named» { void name(String n); } interface Whole extends Named { }`},
		"no-mechanical-fix"},
	{"neededWildcard", "UnnecessaryImport", []string{`«import java.io.*;» class A { File file; }`}, "false-positive"},
}

func TestRulesSeeTheProject(t *testing.T) {
	sources := map[string]string{}
	for _, test := range projectCases {
		for i := range test.files {
			path, marked := test.file(i)
			sources[path] = strings.NewReplacer("«", "", "»", "").Replace(marked)
		}
	}
	files, _ := javactest.Workspace(t, sources)
	for _, test := range projectCases {
		path, marked := test.file(0)
		file, _ := files.File(path)
		tree, _ := file.Tree()
		start, end := strings.Index(marked, "«"), strings.Index(marked, "»")-len("«")
		defect := repair.Defect{Path: path, Rule: test.rule, Start: start, End: end, StartLine: file.Lines.At(start),
			EndLine: file.Lines.At(end)}
		if got := describe(Run(test.rule, file.Request(defect))); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
		runtime.KeepAlive(tree)
	}
}

// file names a file after its first class.
func (test inProject) file(i int) (path, source string) {
	words := strings.Fields(test.files[i])
	for j, word := range words {
		if path == "" && (word == "class" || word == "interface" || word == "enum") {
			path = test.name + "/" + strings.Trim(words[j+1], "«»") + ".java"
		}
	}
	return path, "package " + test.name + ";\nimport java.util.*;\n" + test.files[i]
}

func describe(answer repair.Answer) string {
	if len(answer.Candidates) == 0 {
		return answer.Reason
	}
	written := ""
	for _, edit := range answer.Candidates[0].Edits {
		written += edit.Text
	}
	if answer.Candidates[0].Unseen != "" {
		return "unseen"
	}
	return written
}

func TestCauseOf(t *testing.T) {
	for name, want := range map[string]Cause{
		"UnusedImports": RemovedUse, "F401": RemovedUse, "UnnecessaryLocalBeforeReturn": RemovedUse | RemovedNeighbour,
		"SwitchStmtsShouldHaveDefault": RemovedNeighbour, "EmptyCatchBlock": RemovedNeighbour, "UseIndexOfChar": 0,
	} {
		if got := CauseOf(repair.Defect{Path: "A.java", Rule: name}); got != want {
			t.Errorf("%s has the causes %b, not %b", name, got, want)
		}
	}
}

func TestRulesFollowTheProjectsHabits(t *testing.T) {
	const pom = `<project><properties><maven.compiler.release>17</maven.compiler.release></properties></project>`
	const field, hidden = `class A { static int[] «sizes» = {1}; int n = sizes[0]; }`, `class A { Object o = f(A.class); «public» A() { } }`
	const exported = `public class A { public static final int «maxSize» = 3; }`
	constantName := func(properties string) string {
		return `<module name="Checker"><module name="TreeWalker"><module name="ConstantName">` + properties + `</module></module></module>`
	}
	for _, test := range []struct{ rule, source, otherPath, other, want string }{
		{"MutableStaticState", field, "README", "", "static final int[] sizes = {1}; int n = sizes[0]"},
		{"MutableStaticState", field, "checkstyle.xml", constantName(""), "static final int[] SIZES = {1}; int n = SIZES[0]"},
		{"MutableStaticState", field, "checkstyle.xml", constantName(`<property name="format" value="^\w+$"/>`), "final int[] sizes"},
		{"MissingSerialVersionUID", `class «A» extends Error {}`, "B.java", "class B { }", "{\n    private static final long"},
		{"MissingSerialVersionUID", `class «A» extends Error {}`, "B.java", "import java.io.Serial; class B { }", "@java.io.Serial\n"},
		{"ConstantName", exported, "B.java", "class B { }", "visible-name"},
		{"ConstantName", exported, "B.java", "class B { int n = A.maxSize; }", "MAX_SIZE"},
		{"RedundantModifier", hidden, "README", "", "framework"},
		{"RedundantModifier", strings.Replace(hidden, "f(", "Logs.getLogger(", 1), "README", "", "class); A() { }"},
	} {
		source := strings.NewReplacer("«", "", "»", "").Replace(test.source)
		files, _ := javactest.Workspace(t, map[string]string{"pom.xml": pom, "A.java": source, test.otherPath: test.other})
		file, _ := files.File("A.java")
		start, end := strings.Index(test.source, "«"), strings.Index(test.source, "»")-len("«")
		defect := repair.Defect{Path: "A.java", Rule: test.rule, Start: start, End: end, StartLine: 1, EndLine: 1,
			Message: "must match pattern '[A-Z_]+'"}
		answer := Run(test.rule, file.Request(defect))
		got := []byte(answer.Reason)
		if len(answer.Candidates) > 0 {
			got, _ = repair.Apply(file.Source, answer.Candidates[0].Edits)
		}
		if !strings.Contains(string(got), test.want) {
			t.Errorf("%s beside %s: got %s, want %s", test.rule, test.other, got, test.want)
		}
	}
}
