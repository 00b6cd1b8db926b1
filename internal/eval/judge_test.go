package eval

import (
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/dataset"
)

func TestVerdicts(t *testing.T) {
	wrong, codeAlone, part, right := verdict{}, verdict{exact: 1}, verdict{isWithin: true}, verdict{1, 1, true}
	for name, c := range map[string]struct {
		language, before, after, answer string
		want                            verdict
	}{
		"a typo":              {"java", "a(); // tbe", "a(); // the", "a(); // the", right},
		"any other comment":   {"java", "a(); // tbe", "a(); // the", "a(); // bananas", codeAlone},
		"no change":           {"java", "a(); // tbe", "a(); // the", "a(); // tbe", codeAlone},
		"wrapped otherwise":   {"java", "/** a b */\nint a;", "/** a c */\nint a;", "/**\n * a\n * c\n */\nint a;", right},
		"commented out":       {"java", "a();\nb();", "a();\n// b();", "a();", verdict{exact: 1, isWithin: true}},
		"layout":              {"java", "a();\n\nb();\n", "a();\nb();\n", "a();\r\nb();\r\n", right},
		"layout left alone":   {"java", "a();\n\nb();\n", "a();\nb();\n", "a();\n\nb();\n", codeAlone},
		"half of the fix":     {"java", "f(a, b);", "f(x, y);", "f(x, b);", part},
		"half, and more":      {"java", "f(a, b);", "f(x, y);", "g(x, b);", wrong},
		"another name":        {"java", "f(a);", "f(x);", "f(y);", wrong},
		"only layout of code": {"java", "f(a);", "f(x);", "f( a );", wrong},
		"a trailing comma":    {"go", "var a = f(1)\n", "var a = f(\n\t2,\n)\n", "var a = f(2)\n", right},
		"a docstring":         {"python", "'''tbe a'''\n", "'''the a'''\n", "'''an a'''\n", wrong},
		"a document":          {"markdown", "# tbe\n", "# the\n", "# the\n", right},
	} {
		record := dataset.Record{Language: c.language, Before: c.before, After: c.after, Candidates: []string{c.answer}}
		if got := judge(record); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestEveryFileOfAFixCounts(t *testing.T) {
	record := dataset.Record{
		Language: "java", Before: "void a() {}", After: "void b() {}",
		Others: []dataset.File{{Path: "B.java", Before: "a();", After: "b();"}},
	}
	for other, want := range map[string]verdict{"b();": {1, 1, true}, "a();": {isWithin: true}, "c();": {}} {
		if got := judge(record.WithAnswers([][]string{{record.After, other}})); got != want {
			t.Errorf("%s: got %+v, want %+v", other, got, want)
		}
	}
}

func TestDistanceIsThatOfTheLongestCommonSubsequence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 8)
		a, b, limit := words.Draw(t, "a"), words.Draw(t, "b"), rapid.IntRange(0, 16).Draw(t, "limit")
		var common [9][9]int
		for i := range a {
			for j := range b {
				if common[i+1][j+1] = max(common[i][j+1], common[i+1][j]); a[i] == b[j] {
					common[i+1][j+1] = common[i][j] + 1
				}
			}
		}
		if got, want := distance(a, b, limit), min(len(a)+len(b)-2*common[len(a)][len(b)], limit+1); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}
