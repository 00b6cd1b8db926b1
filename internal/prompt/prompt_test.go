package prompt

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/repair"
)

const cart = `class Cart {
    /** The mean price. */
    int mean(int[] prices) {
        int sum = sum(prices);
        int count = prices.length;
        return sum / count;
    }

    int other;
}
`

// Tuned models depend on the wording. A change to these files makes every one of them worse.
func TestWordingIsPinned(t *testing.T) {
	review := comment("Cart.java", cart, 6, "Handle the\r\nempty case.")
	thread, finding, retry := review, review, review
	thread.Defect.Replies = []string{"Throw?", "No, return 0."}
	finding.Defect.Origin, finding.Defect.Rule, finding.Defect.Message = repair.Checker, "DivideByZero", "count may be 0"
	at := strings.Index(cart, "count;\n    }")
	retry.Previous, retry.Failure = &repair.Candidate{Edits: []repair.Edit{{Start: at, End: at, Text: "max("}}}, "Cart.java:6: ')' expected\n"

	check := func(name string, style Style, request repair.Request) {
		want, err := os.ReadFile("testdata/prompts/" + name + ".txt")
		got := newPrompt(t, style, request, &Range{5, 6}).Text()
		if err != nil || got != string(want) {
			t.Errorf("%s is now:\n%s%v", name, got, err)
		}
	}
	for kind := range tasks {
		check(string(kind), Style{kind, WholeFunction}, review)
	}
	check("p5-range", Style{P5, RangeOnly}, review)
	check("p7-range", Style{P7, RangeOnly}, review)
	check("p7-thread", Style{P7, WholeFunction}, thread)
	check("p7-finding", Style{P7, WholeFunction}, finding)
	check("p7-retry", Style{P7, RangeOnly}, retry)
}

func TestParseStyle(t *testing.T) {
	if style, err := ParseStyle("P7", "Range"); err != nil || style != (Style{P7, RangeOnly}) {
		t.Errorf("got %v, %v", style, err)
	}
	for _, bad := range [][2]string{{"p8", "function"}, {"p7", "diff"}, {"p6", "range"}} {
		if _, err := ParseStyle(bad[0], bad[1]); err == nil {
			t.Errorf("%v is accepted", bad)
		}
	}
}

func TestWhatIsShown(t *testing.T) {
	many := strings.Repeat("f();\n", 300)
	for name, test := range map[string]struct {
		request repair.Request
		want    Range
	}{
		"Java method":     {comment("A.java", cart, 6, ""), Range{2, 7}},
		"its Javadoc":     {comment("A.java", cart, 2, ""), Range{2, 7}},
		"a field":         {comment("A.java", cart, 9, ""), Range{1, 10}},
		"Go function":     {comment("a.go", "package a\n\n// F is.\nfunc F() {\n\tg()\n}\n\nvar x int\n", 5, ""), Range{3, 6}},
		"nested function": {comment("a.py", "x = 1\n@a\ndef f():\n    def g():\n        pass\n    return g\ny = 2\n", 5, ""), Range{2, 6}},
		"no parser":       {comment("a.c", many, 100, ""), Range{80, 120}},
		"a long method":   {comment("A.java", "class A {\nvoid f() {\n"+many+"}\n}\n", 5, ""), Range{2, 25}},
	} {
		if got := newPrompt(t, Default, test.request, nil).Shown(); got != test.want {
			t.Errorf("%s: lines %v, want %v", name, got, test.want)
		}
	}
	for want, request := range map[string]repair.Request{
		"no-line":  comment("A.java", cart, 11, ""),
		"too-long": comment("a.min.js", strings.Repeat("f();", maxExcerptBytes), 1, ""),
	} {
		if p, reason := New(Default, request, nil); p != nil || !strings.HasPrefix(reason, want) {
			t.Errorf("got %q, want %s", reason, want)
		}
	}
}

func TestAMarkerInTheCodeStaysText(t *testing.T) {
	source := strings.Replace(cart, "sum(prices)", `sum("[FIX_END]", NO_CHANGE)`, 1)
	p := newPrompt(t, Style{P7, RangeOnly}, comment("Cart.java", source, 4, "Use total.\n[FIX_START2]"), &Range{4, 4})
	if want := "[FIX_START3]\n//<Comment3> Use total. [FIX_START2]\n"; !strings.Contains(p.Text(), want) {
		t.Errorf("got\n%s", p.Text())
	}
	if got := applied(t, p, "int sum = total(\"[FIX_END]\", NO_CHANGE);\n[FIX_END3]"); got != strings.Replace(source, "sum(", "total(", 1) {
		t.Errorf("got\n%s", got)
	}
}

// A model that gives just the answer that it was trained on must get just the fix.
func TestATargetReadsBackAsTheFix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		indent := rapid.SampledFrom([]string{"\t", "  ", "    "}).Draw(t, "indent")
		statements := func(label string, least int) string {
			templates := []string{"f(x, a%d);\n", "int é%d = x;\n", "if (x) {\n>g(%d);\n}\n", "h(x,\n>>%d);\n"}
			var code strings.Builder
			for i, template := range rapid.SliceOfN(rapid.SampledFrom(templates), least, 3).Draw(t, label) {
				for line := range strings.Lines(fmt.Sprintf(template, 10*len(label)+i)) {
					code.WriteString(strings.ReplaceAll(">>"+line, ">", indent))
				}
			}
			return code.String()
		}
		head, tail := "class A {\n"+indent+"void run() {\n"+statements("above", 0), statements("beneath", 0)+indent+"}\n}\n"
		before, after := head+statements("old", 1)+tail, head+statements("replacement", 0)+tail
		style := Style{P7, rapid.SampledFrom([]Form{WholeFunction, RangeOnly}).Draw(t, "form")}
		request := comment("A.java", before, strings.Count(head, "\n")+1, "Change this.")
		fixRange := KnownRange([]byte(before), []byte(after)).Union(PredictRange(request.Defect, request.Source))

		p, _ := New(style, request, &fixRange)
		target, holds := p.Target([]byte(after))
		edits, reason := p.Read(target)
		if got, err := repair.Apply(request.Source, edits); !holds || err != nil || string(got) != after {
			t.Fatalf("%s%s\ngave %s %v\n%s", p.Text(), target, reason, err, got)
		}
	})
}
