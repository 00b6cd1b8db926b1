package plain

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/java/javac"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/internal/workspace"
)

// project is files by their paths. Java is in package shop. Where ‹old› stands, a rename must write the new name.
type project map[string]string

func (p project) spelled(replacer *strings.Replacer) map[string]string {
	files := map[string]string{}
	for path, source := range p {
		if strings.HasSuffix(path, ".java") {
			path, source = "shop/"+path, "package shop;\n"+source+"\n"
		}
		files[path] = replacer.Replace(source)
	}
	return files
}

func javaIn(files map[string]string) (sources []string) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(path, ".java") {
			sources = append(sources, strings.ReplaceAll(files[path], "»", ""))
		}
	}
	return sources
}

// rename asks, with a compiler, for the marked name to become another.
func (p project) rename(t *testing.T, old, name string) (summary, refusal string) {
	t.Helper()
	before := p.spelled(strings.NewReplacer("‹›", old))
	request := checkout(t, "rename `"+old+"` to `"+name+"`", before)
	javactest.Attach(t, workspace.FileOf(request).Workspace, javac.Options{})
	got, summary, refusal := carriedOut(t, request)
	if refusal != "" {
		return "", refusal
	}
	if want := p.spelled(strings.NewReplacer("‹›", name, "»", "")); !maps.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if was, is := runJava(t, javaIn(before)...), runJava(t, javaIn(got)...); was != is || strings.HasPrefix(is, "!") {
		t.Errorf("the program prints %q, and printed %q", is, was)
	}
	return summary, ""
}

func TestRenameAcrossFiles(t *testing.T) {
	for name, files := range map[string]project{
		"overrides, references and Javadoc follow; an overload and a namesake stay": {
			"Priced.java": "interface Priced {\n»int ‹›();\n}",
			"Book.java": "class Book implements Priced { public int ‹›() { return 5; }\n" +
				"/** {@link #‹›()} */ int amt(int n) { return n * ‹›(); } }",
			"Ledger.java": "class Ledger { int amt() { return 7; } }",
			"Cart.java": `class Cart { public static void main(String[] args) { Priced a = new Book(), b = new Priced() {
				public int ‹›() { return 1; } }; java.util.function.IntSupplier c = a::‹›;
				System.out.println(a.‹›() + b.‹›() + c.getAsInt() + new Book().amt(2) + new Ledger().amt()); } }`,
		},
		"a constant, from one of its uses, with a static import": {
			"Limits.java": "class Limits { static final int ‹› = 3; }",
			"Cart.java": "import static shop.Limits.‹›;\nclass Cart {\n»int a = ‹›;\n" +
				"int b = Limits.‹›; void f(int amt) { b = amt; } }",
			"notes.md": "Limits.amt",
			"pmd.xml":  `<pmd><violation class="Limits" variable="amt"/></pmd>`,
		},
		"a field that is inherited": {
			"Base.java": "class Base {\n»int ‹›;\n}",
			"Cart.java": "class Cart extends Base { int f(Base b) { return ‹› + b.‹› + super.‹›; } }",
		},
		"a private method with an overload, in a service": {
			"Cart.java": "@interface Service {} @Service class Cart {\n»private int ‹›() { return amt(1); }\n" +
				"private int amt(int n) { return ‹›(); } }",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if summary, refusal := files.rename(t, "amt", "amount"); refusal != "" || strings.Contains(summary, "outside") {
				t.Errorf("%s%s", summary, refusal)
			}
		})
	}
}

func TestRenameSaysWhenOutsideCodeMayUseTheName(t *testing.T) {
	files := project{"Cart.java": "public class Cart {\n»public void ‹›() {}\n}"}
	if summary, refusal := files.rename(t, "halt", "stop"); !strings.Contains(summary, "outside the repository") {
		t.Errorf("%s%s", summary, refusal)
	}
}

func TestRenameAcrossFilesDeclines(t *testing.T) {
	const (
		field  = "class Cart {\n»int amt;\n}"
		getter = "class Cart {\n»public int getAmt() { return 1; }\n}"
		method = "class Cart {\n»int amt() { return 1; }\n}"
	)
	for _, c := range []struct {
		why, want string
		files     project
	}{
		{"serialized", "!visible-name", project{"Base.java": "class Base implements java.io.Serializable {}",
			"Cart.java": "class Cart extends Base {\n»private int amt;\n}"}},
		{"an entity", "!visible-name", project{"Cart.java": "@interface Entity {} @Entity " + field}},
		{"Lombok's getter", "!visible-name", project{"Cart.java": "@lombok.Data " + field}},
		{"a template", "!visible-name", project{"Cart.java": getter, "cart.html": `<b th:text="${cart.amt}"/>`}},
		{"a bean's definition", "!visible-name", project{"Cart.java": method,
			"beans.xml": `<bean class="shop.Cart" init-method="amt"/>`}},
		{"Kotlin", "!visible-name", project{"Cart.java": method, "Use.kt": "fun f() = cart().amt()"}},
		{"a mapper", "!visible-name", project{"Cart.java": getter, "Api.java": "class Api { ObjectMapper mapper; Cart cart; }"}},
		{"reflection", "!visible-name", project{"Cart.java": method,
			"Use.java": `class Use { Object f(Object o) throws Exception { return o.getClass().getMethod("amt"); } }`}},
		{"an enum's constant", "!visible-name", project{"Cart.java": "enum Cart {\n»amt\n}"}},
		{"a derived query", "!visible-name", project{"Cart.java": "interface Repository {} interface Cart extends Repository {\n" +
			"»int amt();\n}"}},
		{"an unknown supertype",
			"!unknown-scope", project{"Cart.java": "class Cart extends lib.Base {\n»public int amt() { return 1; }\n}"}},
		{"a use that is not resolved", "!unknown-scope", project{"Cart.java": method,
			"Use.java": "class Use { int n = lib.Lib.get().amt(); }"}},
		{"a subclass would override", "!name-taken", project{"Cart.java": method,
			"Sub.java": "class Sub extends Cart { int amount() { return 2; } }"}},
		{"it would override", "!name-taken", project{"Base.java": "class Base { int amount() { return 2; } }",
			"Cart.java": strings.Replace(method, "Cart", "Cart extends Base", 1)}},
		{"a parameter would capture it", "!name-taken", project{"Cart.java": field,
			"Sub.java": "class Sub extends Cart { class In { int f(int amount) { return amt; } } }"}},
		{"a record's component", "!visible-name", project{"Cart.java": "»record Cart(int amt) {\nint f() { return amt + amt(); } }"}},
		{"it would capture an outer field", "!name-taken", project{
			"Cart.java": "class Cart { int amount; class Line {\n»int amt;\nint f() { return amount; } } }"}},
	} {
		old := "amt"
		if c.files["Cart.java"] == getter {
			old = "getAmt"
		}
		if _, refusal := c.files.rename(t, old, "amount"); refusal != c.want {
			t.Errorf("%s: got %q, want %s", c.why, refusal, c.want)
		}
	}
	library := project{"Cart.java": "class Cart implements Runnable {\n»public void run() {}\n}"}
	if _, refusal := library.rename(t, "run", "start"); refusal != "!would-break" {
		t.Errorf("a library's method: %s", refusal)
	}
}

func TestTheCompilerSpellsOutVar(t *testing.T) {
	request := checkout(t, "please use an explicit type instead of var", map[string]string{
		"Cart.java": "import java.util.Map;\n\nclass Cart { void f(Map<String, int[]> m) {\n»var all = m.entrySet();\n} }\n",
	})
	javactest.Attach(t, workspace.FileOf(request).Workspace, javac.Options{})
	want := "import java.util.Map;\nimport java.util.Set;\n\nclass Cart { void f(Map<String, int[]> m) {\n" +
		"Set<Map.Entry<String, int[]>> all = m.entrySet();\n} }\n"
	if got := outcome(t, request); got != want {
		t.Errorf("got %q", got)
	}
}
