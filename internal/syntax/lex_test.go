package syntax_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/syntax"
)

func TestLex(t *testing.T) {
	for _, test := range []struct{ file, source, want string }{
		{"A.java", `a>=b+"x // \" y"; // z ` + "\r\n", `a|>=|b|+|"x // \" y"|;|// z`},
		{"A.java", "List<List<T>> c = '\"'; /* open", `List|<|List|<|T|>|>|c|=|'"'|;|/* open`},
		{"a.go", "s := `a\\` + `\nb`", "s|:=|`a\\`|+|`\nb`"},
		{"a.PY", "x = '''a\n#b'''#c", "x|=|'''a\n#b'''|#c"},
		{"run.sh", "echo $# it's # done", "echo|$|#|it|'|s|# done"},
		{"lib.rs", "fn f<'a>(x: &'a T)", "fn|f|<|'|a|>|(|x|:|&|'|a|T|)"},
		{"notes.txt", "\uFEFFdon't // größe", "don|'|t|/|/|größe"},
	} {
		var got []string
		for _, token := range syntax.DialectOf(test.file).Lex(test.source) {
			got = append(got, token.Text)
		}
		if !slices.Equal(got, strings.Split(test.want, "|")) {
			t.Errorf("%s: %q gives %q", test.file, test.source, got)
		}
	}
}

func TestLexLeavesOutOnlyWhiteSpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.StringMatching("[a\"'`\\\\/*#<!> \n-]*").Draw(t, "source")
		end := 0
		for _, token := range syntax.DialectOf(rapid.SampledFrom([]string{"a.c", "a.go", "a.py", "a.xml"}).Draw(t, "file")).Lex(source) {
			if strings.TrimSpace(source[end:token.Start]) != "" || token.Text != source[token.Start:token.End] {
				t.Fatalf("wrong token %+v", token)
			}
			end = token.End
		}
		if strings.TrimSpace(source[end:]) != "" {
			t.Fatalf("%q is left over", source[end:])
		}
	})
}
