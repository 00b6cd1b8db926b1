package prompt

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/git"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

const cartPath = "src/shop/Cart.java"

// padded is a class with so many methods that have nothing to do with the defect.
func padded(name string, count int, members string) string {
	var padding strings.Builder
	for i := range count {
		const body = "        return unrelated(%[1]d) + unrelated(1) + unrelated(2) + unrelated(3);\n"
		fmt.Fprintf(&padding, "\n    int spare%d() {\n"+body+"    }\n", i)
	}
	return "class " + name + " {\n" + members + padding.String() + "}\n"
}

func inShop(source string, line int, message string) repair.Request {
	request := comment(cartPath, source, line, message)
	request.Files = workspace.InMemory(map[string][]byte{
		cartPath:                []byte(source),
		"src/shop/Till.java":    []byte(padded("Till", 12, "    int show(Cart cart) {\n        return cart.mean(prices);\n    }\n")),
		"src/util/Numbers.java": []byte(padded("Numbers", 0, "    /** Is 0 for no divisor. */\n    static int divide(int a, int b) {}\n")),
		"src/shop/Other.java":   []byte("class Other { int mean; }\n"),
		"src/shop/Old.java":     []byte("class Old { int x = new Cart().mean(excluded); }\n"),
		"src/shop/Keys.java":    []byte("class Keys { int x = new Cart().mean(hunter2); }\n"),
		"src/util/Rates.java":   []byte("class Rates {\n    int half() {\n        return Numbers.divide(rate, 2);\n    }\n}\n"),
		".github/ci.yml":        []byte("run: make\n"),
	})
	return request
}

var shop = Project{
	IsExcluded:  func(path string) bool { return strings.HasSuffix(path, "Old.java") },
	HoldsSecret: func(text string) bool { return strings.Contains(text, "hunter2") },
}

func ask(t *testing.T, setting Setting, request repair.Request) *Prompt {
	t.Helper()
	setting.Style = Default
	p, refusal := setting.New(request, nil)
	if refusal != nil {
		t.Fatal(refusal)
	}
	return p
}

func expectText(t *testing.T, text string, has, lacks []string) {
	t.Helper()
	for i, phrase := range append(has, lacks...) {
		if strings.Contains(text, phrase) != (i < len(has)) {
			t.Errorf("wrong about %q:\n%s", phrase, text)
		}
	}
}

func TestP8ShowsWhatTheReviewerSaw(t *testing.T) {
	request := inShop(cart, 6, "This may be 0.\r\n\r\nUse:\n```java\nNumbers.divide(a, b)\n```")
	start := strings.Index(string(request.Source), "/ count") + len("/ ")
	request.Defect.Start, request.Defect.End, request.Defect.Replies = start, start+len("count"), []string{"Agreed."}
	project := shop
	project.Guidance = []Guide{{"AGENTS.md", "Never throw."}}
	project.Change = git.Change{cartPath: {Added: []int{6}, Removed: []git.Removal{{After: 5, Text: "        return sum;"}}}}
	project.Threads = []repair.Defect{request.Defect, {Path: cartPath, StartLine: 9, Message: "Unused?"},
		{Path: "B.java", Message: "Elsewhere."}}
	p, _ := Setting{Style: Default, Project: project}.New(request, new(fixrange.Of(5, 6)))
	if want, err := os.ReadFile("testdata/prompts/p8.txt"); err != nil || p.Text() != string(want) {
		t.Errorf("p8 is now:\n%s%v", p.Text(), err)
	}
}

func TestP8ShowsTheCallersOfAFunctionThatTheCommentWouldChange(t *testing.T) {
	const source, caller = "class Cart {\n    int mean() {\n        return Numbers.divide(sum, count);\n    }\n}\n", "divide(rate, 2)"
	expectText(t, ask(t, Setting{Project: shop}, inShop(source, 3, "Let divide throw for 0.")).Text(), []string{caller}, nil)
	expectText(t, ask(t, Setting{Project: shop}, inShop(source, 3, "Round it.")).Text(), nil, []string{caller})
}

func TestP8ExplainsAFinding(t *testing.T) {
	request := inShop(cart, 6, "count may be 0")
	finding := &request.Defect
	finding.Origin, finding.Tool, finding.Rule, finding.Explanation = repair.Checker, "codeql", "zero", "Dividing by 0 throws."
	finding.Related = []repair.Location{
		{Path: "src/shop/Till.java", StartLine: 7, Message: "It is empty here."}, {Path: "src/shop/Old.java", StartLine: 1,
			Message: "excluded"},
	}
	expectText(t, ask(t, Setting{Project: shop}, request).Text(),
		[]string{"codeql reports zero", "Dividing by 0 throws.", "Till.java:7: It is empty here.", "unrelated(0)", "FALSE_POSITIVE"},
		[]string{"excluded", "hunter2", "NO_CHANGE"})
}

func TestP8OutlinesAFileThatIsPastItsBudget(t *testing.T) {
	members := "    int mean() {\n        return sum() / 2;\n    }\n"
	source := strings.TrimSuffix(padded("Cart", 200, members), "}\n") +
		"\n    int sum() {\n        return called;\n    }\n\n    int show() {\n        return mean() + calling;\n    }\n}\n"
	for _, budget := range []int{800, 3000} {
		text := ask(t, Setting{Budget: budget, Project: shop}, inShop(source, 3, "Round it.")).Text()
		expectText(t, text, []string{"Cart.java, in part", "return called;", "+ calling;", "int spare1() {\n...", "cart.mean("},
			[]string{"unrelated("})
		if limit := float64(budget) * BytesPerToken; float64(len(text)) > limit {
			t.Errorf("%d bytes for %d tokens", len(text), budget)
		}
	}
	expectText(t, ask(t, Setting{}, inShop(source, 3, "Round it.")).Text(), []string{"unrelated(199)"}, []string{"Cart.java, in part"})
}

func TestP8ShowsTheErrorsWithTheirCodeInAnyFile(t *testing.T) {
	request := inShop(cart, 6, "Take the count.")
	at := strings.Index(cart, ") {")
	request.Previous = &repair.Candidate{Edits: []repair.Edit{{Start: at, End: at, Text: ", int count"}}}
	request.Failure = "[ERROR] /tmp/copy/src/shop/Till.java:[3,20] method mean cannot be applied\nOld.java:1: so too\nCart.java:999: far"
	expectText(t, ask(t, Setting{Project: shop}, request).Text(), []string{
		"=======\n    int mean(int[] prices, int count) {\n>>>>>>>", "cannot be applied", "lines 1 to 6 of src/shop/Till.java read:",
	}, []string{"excluded"})
}

func TestAnAnswerChangesOnlyCodeThatMayBeSent(t *testing.T) {
	p := ask(t, Setting{Project: shop}, inShop(cart, 6, "Change it."))
	for file, search := range map[string]string{"src/shop/Old.java": "excluded", ".github/ci.yml": "make",
		"src/shop/Other.java": "int mean;"} {
		_, refusal := p.Read(file + "\n<<<<<<< SEARCH\n" + search + "\n=======\nchanged\n>>>>>>> REPLACE")
		if (refusal == nil) != strings.HasSuffix(file, "Other.java") {
			t.Errorf("%s: %v", file, refusal)
		}
	}
}
