package pattern

import (
	"testing"

	"reviewfix/internal/syntax"
)

func TestRewrite(t *testing.T) {
	for _, test := range []struct{ from, to, code, want string }{
		{"$a.equals($b)", "$a == $b", "(c ? x : y).equals((z))", "(c ? x : y) == z"},
		{"$a == java.lang.Double.NaN", "java.lang.Double.isNaN($a)", "x + y == (Double.NaN)", "java.lang.Double.isNaN(x + y)"},
		{"$a == java.lang.Double.NaN", "$a", "x == Float.NaN", "no match"},
		{"($T[]) $c.toArray()", "$c.toArray(new $T[0])", "(a.B[]) all.toArray()", "all.toArray(new a.B[0])"},
		{"$a != null && $b.equals($a)", "$a", "x != null && y.equals(z)", "no match"},
		{"$a.run()", "$a.start()", "super.run()", "no match"},
		{"$a && $b", "$b && $a", "p && q && r", "r && p && q"},
		{"$a && $b", "$b && $a", "f() && g()", "changes effects"},
		{"$a + 0", "$a + $a", "i++ + 0", "changes effects"},
	} {
		const before = "class A { Object a = "
		tree, _ := syntax.Parse(syntax.Java, []byte(before+test.code+"; }"))
		from, to, got := MustParse(test.from), MustParse(test.to), "no match"
		if holes := from.Match(tree.Root.Covering(len(before), len(before)+len(test.code))); holes != nil {
			if got = to.Fill(holes).Text; !from.KeepsEffects(to, holes) {
				got = "changes effects"
			}
		}
		if got != test.want {
			t.Errorf("%s gave %s, not %s", test.code, got, test.want)
		}
	}
}
