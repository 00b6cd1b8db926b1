package java_test

import (
	"slices"
	"testing"

	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

func TestTheIndexTellsHowAWordStands(t *testing.T) {
	sources := map[string][]byte{"other.txt": []byte("Tax")}
	for name, code := range map[string]string{
		"call":      "int n = '\"' + Tax\n(1);",
		"comment":   "/* \" */ /**/ /** {@link Tax} */",
		"prose":     "// Tax\n/** Tax */",
		"declared":  "final class Tax {}",
		"import":    "import shop.util.Tax;",
		"literal":   "f(Tax.class);",
		"longer":    "Taxi éTax Tax$1 Tax_",
		"qualifier": "int n = 1 / Tax.rate();",
		"string":    `f("\\", "\" // Tax");`,
		"textblock": "f(\"\"\"\n\" Tax\n\"\"\");",
		"unclosed":  "f(\"a\nTax tax",
	} {
		sources[name+".java"] = []byte(code)
	}
	index := java.IndexOf(workspace.InMemory(sources))
	for _, c := range []struct {
		terms []workspace.Term
		want  []string
	}{
		{[]workspace.Term{{Word: "Tax"}}, []string{
			"call", "comment", "declared", "import", "literal", "qualifier", "string", "textblock", "unclosed",
		}},
		{[]workspace.Term{{Word: "Tax", Marks: java.AsCode}}, []string{"call", "declared", "import", "literal", "qualifier", "unclosed"}},
		{[]workspace.Term{{Word: "Tax", Marks: java.AsText}}, []string{"string", "textblock"}},
		{[]workspace.Term{{Word: "Tax", Marks: java.AsCallee}}, []string{"call"}},
		{[]workspace.Term{{Word: "Tax", Marks: java.AsTypeOrValue}}, []string{"call", "literal", "unclosed"}},
		{[]workspace.Term{{Word: "Tax", Marks: java.AsCode}, {Word: "f"}}, []string{"literal", "unclosed"}},
		{[]workspace.Term{{Word: "shop.util", Marks: java.BeforeClass}}, []string{"import"}},
		{[]workspace.Term{{Word: "shop", Marks: java.BeforeDot}}, []string{"import"}},
		{[]workspace.Term{{Word: "shop", Marks: java.BeforeClass}}, nil},
	} {
		got := index.Files(c.terms...)
		if !slices.EqualFunc(got, c.want, func(path, name string) bool { return path == name+".java" }) {
			t.Errorf("%v: got %q, want %q", c.terms, got, c.want)
		}
	}
}
