package javac_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/java"
	"reviewfix/internal/java/javac"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/internal/workspace"
)

var shop = map[string]string{
	"src/shop/Priced.java": "package shop;\npublic interface Priced { int amount(); }\n",
	"src/shop/Item.java": "package shop;\nclass Item { public int amount() { return 1; } static int tax() { return 2; } }\n" +
		"class Gift { }\n",
	"src/shop/Book.java": "package shop;\nclass Book extends Item implements Priced { }\n",
	"src/shop/Odd.java":  "package shop;\nimport org.lib.Base;\nclass Odd extends Base { int weight() { return lib().tax(); } }\n",
	"src/shop/Cart.java": `package shop;
import static shop.Item.tax;
import java.util.*;
/** Größe 😀, see {@link Priced#amount()}. */
public class Cart {
    private static final int LIMIT = 2 * 3;
    private final List<? extends Priced> items = new ArrayList<Book>();
    @Override public String toString() { return "é" + LIMIT + new Gift(); }
    int total() {
        var first = items.get(0);
        Comparator<Priced> order = Comparator.comparing(Priced::amount);
        return first.amount() + tax() + new StringBuilder(4).length();
    }
}
`,
}

// at is the place of what stands between brackets, in a piece of a file's code.
func at(t *testing.T, sources map[string]string, path, marked string) workspace.Place {
	t.Helper()
	opens, closes := strings.Index(marked, "«"), strings.Index(marked, "»")
	start := strings.Index(sources[path], strings.NewReplacer("«", "", "»", "").Replace(marked))
	if start < 0 {
		t.Fatalf("%s has no %s", path, marked)
	}
	return workspace.Place{Path: path, Start: start + opens, End: start + closes - len("«")}
}

func TestFacts(t *testing.T) {
	_, compiler := javactest.Workspace(t, shop)
	for code, want := range map[string]string{
		"«2 * 3»":                "int constant",
		"+ «LIMIT»":              "int constant FIELD shop.Cart.LIMIT[]",
		"«items».get":            "java.util.List<? extends shop.Priced> FIELD shop.Cart.items[]",
		"«items.get(0)»":         "shop.Priced METHOD java.util.List.get[int]",
		"var «first»":            "shop.Priced LOCAL_VARIABLE shop.Cart.first[]",
		"«Comparator<Priced>»":   "java.util.Comparator<shop.Priced> INTERFACE .Comparator[]",
		"first.«amount»":         "int METHOD shop.Priced.amount[]",
		"«new StringBuilder(4)»": "java.lang.StringBuilder CONSTRUCTOR java.lang.StringBuilder.StringBuilder[int]",
		"new «Gift»":             "shop.Gift CLASS .Gift[]",
		"String «toString»":      "java.lang.String METHOD shop.Cart.toString[] overrides java.lang.Object",
		"«return» first":         "",
	} {
		fact := compiler.Fact(at(t, shop, "src/shop/Cart.java", code))
		got := fact.Type
		if fact.Constant {
			got += " constant"
		}
		if s := fact.Symbol; s != nil {
			got += fmt.Sprintf(" %s %s.%s%v", s.Kind, s.Owner, s.Name, s.Parameters)
		}
		for _, overridden := range fact.Overrides {
			got += " overrides " + overridden.Owner
		}
		if got != want {
			t.Errorf("%s is %q, want %q", code, got, want)
		}
	}
}

func TestUsesAndFamily(t *testing.T) {
	_, compiler := javactest.Workspace(t, shop)
	symbol := func(path, code string) *java.Symbol { return compiler.Fact(at(t, shop, path, code)).Symbol }
	cart := func(code string) workspace.Place { return at(t, shop, "src/shop/Cart.java", code) }

	amount := symbol("src/shop/Cart.java", "first.«amount»")
	if want := at(t, shop, "src/shop/Priced.java", "«amount»"); amount.Declared != want {
		t.Errorf("amount is declared at %v, want %v", amount.Declared, want)
	}
	uses, complete := compiler.Uses(amount)
	if want := []workspace.Place{cart("#«amount»"), cart("::«amount»"), cart("first.«amount»")}; !slices.Equal(uses, want) || !complete {
		t.Errorf("amount is used at %v (complete: %t), want %v", uses, complete, want)
	}
	uses, complete = compiler.Uses(symbol("src/shop/Item.java", "«tax»"))
	if want := []workspace.Place{cart("Item.«tax»"), cart("+ «tax»")}; !slices.Equal(uses, want) || complete {
		t.Errorf("tax is used at %v (complete: %t), want %v and a doubt about Odd", uses, complete, want)
	}
	if family, complete := compiler.Family(amount); len(family) != 2 || family[1].Owner != "shop.Item" || !complete {
		t.Errorf("the family of amount is %v (complete: %t), want the method that Book inherits", family, complete)
	}
	if _, complete := compiler.Family(symbol("src/shop/Odd.java", "«weight»")); complete {
		t.Error("a method of a class with a missing superclass has a complete family")
	}
}

func TestClass(t *testing.T) {
	_, compiler := javactest.Workspace(t, shop)
	const from = "src/shop/Cart.java"
	book := compiler.Class(from, "shop.Book")
	inherits := slices.ContainsFunc(book.Members, func(member *java.Symbol) bool { return member.Name == "tax" })
	want := []string{"shop.Item", "java.lang.Object", "shop.Priced"}
	if !slices.Equal(book.Supertypes, want) || !inherits || !book.Complete {
		t.Errorf("Book is %+v", book)
	}
	if entry := compiler.Class(from, "java.util.Map.Entry"); entry == nil || entry.Kind != "INTERFACE" {
		t.Errorf("Map.Entry is %+v", entry)
	}
	if compiler.Class(from, "shop.Odd").Complete || compiler.Class(from, "org.lib.Base") != nil {
		t.Error("a class that is missing counts as seen")
	}
}

func TestFilesAreAnalyzedOnDemand(t *testing.T) {
	contents, _ := unmarked(shop)
	for jdk, attach := range bothJDKs {
		compiler := attach(t, workspace.InMemory(contents), javac.Options{})
		for _, c := range [][3]string{
			{"src/shop/Book.java", "«Item»", "shop.Item"}, {"src/shop/Item.java", "«2»", "int"},
			{"src/shop/Cart.java", "«items.get(0)»", "shop.Priced"}, {"src/shop/Odd.java", "«lib()»", ""},
		} {
			if got := compiler.Fact(at(t, shop, c[0], c[1])).Type; got != c[2] {
				t.Errorf("%s JDK: %s is %q, want %q", jdk, c[1], got, c[2])
			}
		}
	}
}

// To try a fix, a file that is only depended on is cut down to its declarations before javac reads it.
func TestDeclarationsSurviveTheOutline(t *testing.T) {
	sources := map[string]string{
		"User.java": "class User { @SuppressWarnings(Odd.TEXT)\n" +
			"Object[] all = { «(1)→1», Odd.LAST, Odd.Kind.B.after(), new Odd.Pair(1).twice(), new Odd().last().size() }; }",
		"Odd.java": `import java.util.List; import java.util.function.Supplier;
/* größe { */ class Odd { // }
    static final String TEXT = """
        } \""" {""" + '}' + '\'' + "\\";
    @SuppressWarnings({"a", "}"}) static Supplier<Object> make = () -> { return new Object() { int f() { return 1; } }; };
    static { make.get(); }
    enum Kind { A("{") { int after() { return 1; } }, B("b"); Kind(String s) { } int after() { char c = '{'; return c; } }
    record Pair(int n) { Pair { n++; } int twice() { return 2 * n; } }
    @interface Marks { int[] value() default {1}; Class<?> type() default Odd.class; }
    interface Api { @Marks(1) default void record(int record) throws Exception { if (record > 0) { return; } } }
    static int[] sizes = {1, 2}, LAST = {};
    List<String> /* { */ last/* ( */() { return List.of("}"); }
}`,
	}
	contents, overlay := unmarked(sources)
	verdict, err := javactest.Attach(t, workspace.InMemory(contents), javac.Options{}).Try(t.Context(), overlay)
	if kind, messages := gravest(verdict); err != nil || kind != "clean" {
		t.Errorf("%s %q (%v)", kind, messages, err)
	}
}

func TestExcerptCannotShowAllUses(t *testing.T) {
	sources := map[string]string{"A.java": "class A { public int open; private int closed; }"}
	contents, _ := unmarked(sources)
	compiler := javactest.Attach(t, workspace.InMemory(contents), javac.Options{IsExcerpt: true})
	for field, want := range map[string]bool{"«open»": false, "«closed»": true} {
		if _, complete := compiler.Uses(compiler.Fact(at(t, sources, "A.java", field)).Symbol); complete != want {
			t.Errorf("the uses of %s are complete: %t", field, complete)
		}
	}
}
