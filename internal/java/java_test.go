package java_test

import (
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/java"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

var project = map[string]string{
	"app/Store.java": `package app;
		public class Store {
			public static final int LIMIT = 3;
			public static int COUNT = 3;
			public static <T> T get(String key) { return null; }
			public static <T> T same(T value) { return value; }
			public int size() { return COUNT++; }
			public String name() { return ""; }
		}`,
	"app/Main.java": `package app;
		import java.util.*;
		class Main {
			void run(Store store, List<String> names, java.io.File file) {
				Object[] all = {store.name(), store.size(), names.size(), names.get(0), names.remove(0), file.getName().length(),
					Store.get("a"), Store.same("a"), Store.LIMIT, Store.COUNT, Integer.MAX_VALUE};
			}
		}`,
}

func inMemory(sources map[string]string) *workspace.Workspace {
	contents := map[string][]byte{}
	for path, source := range sources {
		contents[path] = []byte(source)
	}
	return workspace.InMemory(contents)
}

func treeOf(t *testing.T, files *workspace.Workspace, path string) *syntax.Tree {
	file, _ := files.File(path)
	tree, err := file.Tree()
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func nodeOf(tree *syntax.Tree, code string) *syntax.Node {
	start := strings.Index(string(tree.Source), code)
	return tree.Root.Covering(start, start+len(code))
}

func TestAnswersWithAndWithoutTheCompiler(t *testing.T) {
	compiled, _ := javactest.Workspace(t, project)
	with, without := treeOf(t, compiled, "app/Main.java"), treeOf(t, inMemory(project), "app/Main.java")
	for _, want := range []struct {
		code             string
		with, without    java.Type
		effect, constant bool
	}{
		{code: "store.name()", with: "String", effect: true},
		{code: "store.size()", with: "int", effect: true},
		{code: "names.size()", with: "int", without: "int"},
		{code: "names.remove(0)", with: "String", effect: true},
		{code: "file.getName().length()", with: "int", without: "int", effect: true},
		{code: `Store.get("a")`, effect: true},
		{code: `Store.same("a")`, with: "String", effect: true},
		{code: "Store.LIMIT", with: "int", constant: true},
		{code: "Store.COUNT", with: "int"},
		{code: "Integer.MAX_VALUE", with: "int", without: "int", constant: true},
	} {
		known, guessed := nodeOf(with, want.code), nodeOf(without, want.code)
		if java.TypeOf(known) != want.with || java.TypeOf(guessed) != want.without {
			t.Errorf("%s is a %q, and a %q without the compiler", want.code, java.TypeOf(known), java.TypeOf(guessed))
		}
		if java.HasSideEffects(known) != want.effect || java.HasSideEffects(guessed) != want.effect {
			t.Errorf("whether %s has an effect should be %t", want.code, want.effect)
		}
		if java.MayBeConstant(known) != want.constant {
			t.Errorf("whether %s is a constant should be %t", want.code, want.constant)
		}
	}
}

func TestStyleComesFromTheFileAndThenFromEditorConfig(t *testing.T) {
	files := inMemory(map[string]string{
		".editorconfig": "[*.java]\nindent_style = tab\nij_java_block_brace_style = next_line\nmax_line_length = 90",
		"Empty.java":    "class Empty {\n}\n",
		"Own.java":      "class Own {\n  void f(boolean b) {\n    if (b) {\n      f(b);\n    }\n  }\n}\n",
	})
	if style := java.StyleOf(treeOf(t, files, "Empty.java")); style.Unit != "\t" || !style.BraceOnOwnLine || style.LineLength != 90 {
		t.Errorf("a file that shows no style has %+v", style)
	}
	if style := java.StyleOf(treeOf(t, files, "Own.java")); style.Unit != "  " || style.BraceOnOwnLine {
		t.Errorf("a file with a style of its own has %+v", style)
	}
}

func TestClassesWrittenLeavesOutWhatIsCopiedOrQuoted(t *testing.T) {
	tree := treeOf(t, inMemory(map[string]string{"A.java": "class A { Object a = java.util.List.of(a.B); }"}), "A.java")
	call := nodeOf(tree, "java.util.List.of(a.B)")
	edit := java.Replace(call, `java.util.Map.Entry.of(java.util.List.of(a.B, a.C), "java.io.File", shop.Cart.class)`)
	if got := java.ClassesWritten(tree, []repair.Edit{edit}); !slices.Equal(got, []string{"java.util.Map", "shop.Cart"}) {
		t.Errorf("got %q", got)
	}
}
