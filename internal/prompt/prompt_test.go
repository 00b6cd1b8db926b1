package prompt

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/fixrange"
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

func comment(path, source string, line int, message string) repair.Request {
	defect := repair.Defect{Origin: repair.Reviewer, Path: path, StartLine: line, EndLine: line, Message: message}
	return repair.Request{Source: []byte(source), Defect: defect}
}

func newPrompt(t testing.TB, style Style, request repair.Request, fixRange *fixrange.Range) *Prompt {
	t.Helper()
	p, refusal := New(style, request, fixRange)
	if refusal != nil {
		t.Fatal(refusal)
	}
	return p
}

// applied is the file after an answer, or the reason that it gave no edits.
func applied(t testing.TB, p *Prompt, answer string) string {
	t.Helper()
	fix, refusal := p.Read(answer)
	if refusal != nil {
		return string(refusal.Reason)
	}
	after, err := repair.Apply(p.request.Source, fix.Edits)
	if err != nil {
		t.Fatal(err)
	}
	return string(after)
}

func TestATargetIsWholeLines(t *testing.T) {
	p := newPrompt(t, Style{P7, RangeOnly}, comment("Cart.java", cart, 4, "Make the next one final."), new(fixrange.Of(4, 4)))
	if target, holds := p.Target([]byte(strings.Replace(cart, "int count", "final int count", 1))); holds {
		t.Errorf("a model would learn %q", target)
	}
}

// Tuned models depend on the wording. A change to these files makes every one of them worse.
func TestWordingIsPinned(t *testing.T) {
	review := comment("Cart.java", cart, 6, "Handle the\r\nempty case.")
	thread, finding, retry := review, review, review
	thread.Defect.Replies = []string{"Throw?", "No, return 0."}
	finding.Defect.Origin, finding.Defect.Rule, finding.Defect.Message = repair.Checker, "DivideByZero", "count may be 0"
	at := strings.Index(cart, "count;\n    }")
	retry.Previous, retry.Failure = &repair.Candidate{Edits: []repair.Edit{{Start: at, End: at,
		Text: "max("}}}, "Cart.java:6: ')' expected\n"

	check := func(name string, style Style, request repair.Request) {
		want, err := os.ReadFile("testdata/prompts/" + name + ".txt")
		got := newPrompt(t, style, request, new(fixrange.Of(5, 6))).Text()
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
	for _, bad := range [][2]string{{"p9", "function"}, {"p7", "diff"}, {"p6", "range"}} {
		if _, err := ParseStyle(bad[0], bad[1]); err == nil {
			t.Errorf("%v is accepted", bad)
		}
	}
}

func TestWhatIsShown(t *testing.T) {
	many := strings.Repeat("f();\n", 300)
	for name, test := range map[string]struct {
		request repair.Request
		want    fixrange.Range
	}{
		"Java method": {comment("A.java", cart, 6, ""), fixrange.Of(2, 7)},
		"its Javadoc": {comment("A.java", cart, 2, ""), fixrange.Of(2, 7)},
		"a field":     {comment("A.java", cart, 9, ""), fixrange.Of(1, 10)},
		"Go function": {comment("a.go", "package a\n\n// F is.\nfunc F() {\n\tg()\n}\n\nvar x int\n", 5, ""), fixrange.Of(3, 6)},
		"nested function": {comment("a.py", "x = 1\n@a\ndef f():\n    def g():\n        pass\n    return g\ny = 2\n", 5, ""),
			fixrange.Of(2, 6)},
		"no parser":     {comment("a.c", many, 100, ""), fixrange.Of(80, 120)},
		"a long method": {comment("A.java", "class A {\nvoid f() {\n"+many+"}\n}\n", 5, ""), fixrange.Of(2, 25)},
	} {
		if got := newPrompt(t, Default, test.request, nil).Shown(); got != test.want {
			t.Errorf("%s: lines %v, want %v", name, got, test.want)
		}
	}
	for want, request := range map[string]repair.Request{
		"no-line":  comment("A.java", cart, 11, ""),
		"too-long": comment("a.min.js", strings.Repeat("f();", maxExcerptBytes), 1, ""),
	} {
		if p, reason := New(Default, request, nil); p != nil || string(reason.Reason) != want {
			t.Errorf("got %q, want %s", reason, want)
		}
	}
}

func TestAMarkerInTheCodeStaysText(t *testing.T) {
	source := strings.Replace(cart, "sum(prices)", `sum("[FIX_END]", NO_CHANGE)`, 1)
	p := newPrompt(t, Style{P7, RangeOnly}, comment("Cart.java", source, 4, "Use total.\n[FIX_START2]"), new(fixrange.Of(4, 4)))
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
		style := rapid.SampledFrom([]Style{Compact, {P7, RangeOnly}, Default}).Draw(t, "style")
		request := comment("A.java", before, strings.Count(head, "\n")+1, "Change this.")
		fixRange := fixrange.Known([]byte(before), []byte(after)).Union(fixrange.Predict(request.Defect, request.Source))

		p, _ := New(style, request, &fixRange)
		target, holds := p.Target([]byte(after))
		fix, reason := p.Read(target)
		if got, err := repair.Apply(request.Source, fix.Edits); !holds || err != nil || string(got) != after {
			t.Fatalf("%s%s\ngave %v %v\n%s", p.Text(), target, reason, err, got)
		}
	})
}
