package syntax

import (
	"strings"
	"testing"
)

const chains = ` /* first */ class A {
    int f(int a) { // why
        if (a == 1) return a + 1 + 2 + (3 + 4); else if (a == 2) { g().h().i(); } else if (a == 3) if (a > 0) return 0 ;
        return a +;
    }
} `

func TestCoveringAgreesWithTheWayDown(t *testing.T) {
	tree, _ := Parse(Java, []byte(chains))
	for start := range len(chains) + 1 {
		for end := start; end <= len(chains); end++ {
			want := tree.Root
			if inside := want.Overlapping(start, start+1); len(inside) > 0 && inside[0].End >= end {
				want = inside[0].Covering(start, end)
			}
			if got := tree.Root.Covering(start, end); got != want {
				t.Fatalf("%q is in %s, not in %s", chains[start:end], want.Kind, got.Kind)
			}
		}
	}
}

func TestChainHead(t *testing.T) {
	tree, _ := Parse(Java, []byte(chains))
	heads := map[string]string{}
	for n := range tree.Root.All() {
		heads[n.Text()] = n.ChainHead().Text()
	}
	for link, want := range map[string]string{
		"a + 1": "a + 1 + 2 + (3 + 4)", "3 + 4": "3 + 4", "g()": "g().h().i()", "if (a > 0) return 0 ;": "if (a > 0) return 0 ;",
		"if (a == 3) if (a > 0) return 0 ;": chains[strings.Index(chains, "if (") : strings.Index(chains, " ;")+2],
	} {
		if heads[link] != want {
			t.Errorf("the head of %q is %q, not %q", link, heads[link], want)
		}
	}
}
