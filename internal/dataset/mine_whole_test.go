package dataset

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/history"
	"reviewfix/internal/prompt"
	"reviewfix/internal/review"
	"reviewfix/repair"
)

// revised is a change that adds files, with one thread on its first version.
type revised struct {
	reviewed
	opening      history.Opening
	first, final map[string]string
}

func (r revised) Openings(context.Context) ([]history.Opening, error) {
	return []history.Opening{r.opening}, nil
}

func (r revised) Paths(context.Context, string) ([]string, error) {
	return slices.Collect(maps.Keys(r.final)), nil
}

func (r revised) Content(_ context.Context, version, path string) ([]byte, error) {
	return either(version, r.first[path], r.final[path])
}

func (revised) BaseContent(context.Context, string, string) ([]byte, error) {
	return nil, fs.ErrNotExist
}

var shop = map[string]string{
	"Cart.java": `import java.util.Date;
import java.util.List;

class Cart {
  private int count;
  private List<String> names;

  int calc() {
    return count;
  }

  void stamp() {
    log("é😀", new Date());
  }

  void clear() {
    count = 0;
    names.clear();
  }
}
`,
	"Till.java": "class Till {\n  int pay(Cart cart) {\n    return cart.calc();\n  }\n\n  void open() {\n    ring(1);\n  }\n}\n",
}

func shopWith(pairs ...string) map[string]string {
	files := map[string]string{}
	for path, source := range shop {
		files[path] = strings.NewReplacer(pairs...).Replace(source)
	}
	return files
}

// minedFromShop returns the record of a thread on Cart.java in both its forms, after a way through the journal's file.
func minedFromShop(t *testing.T, opening history.Opening, final map[string]string) (function, whole Record) {
	t.Helper()
	opening.Comment, opening.EndLine = review.Comment{ID: "9", Body: "Mend this."}, opening.StartLine
	opening.Version, opening.Path = "first", "Cart.java"
	path := filepath.Join(t.TempDir(), "journal")
	yield, err := MineChange(t.Context(), "shop", revised{opening: opening, first: shop, final: final}, true)
	if err != nil || len(yield.Records) != 1 || openJournal(t, path, "").Add(MinedChange{}, yield) != nil {
		t.Fatalf("got %+v, %v", yield, err)
	}
	journal := openJournal(t, path, "")
	return journal.Mined(Selection{}).Train[0], journal.Mined(Selection{WholeFiles: true}).Train[0]
}

func TestAWholeFixHoldsWhatIsTiedToItAndNoMore(t *testing.T) {
	fixes := map[int][]string{
		8:  {"calc", "total"},
		13: {"new Date()", "Instant.now()", "java.util.Date", "java.time.Instant"},
	}
	final := shopWith(slices.Concat(fixes[8], fixes[13], []string{"ring(1)", "ring(2)"})...)
	for line, fix := range fixes {
		function, whole := minedFromShop(t, history.Opening{StartLine: line}, final)
		got := maps.Clone(shop)
		for _, file := range whole.Files() {
			got[file.Path] = file.After
		}
		if !maps.Equal(got, shopWith(fix...)) || whole.Before != shop["Cart.java"] || whole.StartLine != line || whole.Partial {
			t.Errorf("line %d: got %+v", line, whole)
		}
		if !function.Partial || len(function.Others) > 0 || strings.Count(function.Before, "\n") != 3 {
			t.Errorf("line %d: got %+v", line, function)
		}
	}
}

func TestAFixThatNeedsANewFileIsPartial(t *testing.T) {
	final := shopWith("return count", "return Counter.of(count)")
	final["Counter.java"] = "class Counter {}\n"
	if _, whole := minedFromShop(t, history.Opening{StartLine: 9}, final); !whole.Partial || whole.IsInOnePlace() {
		t.Errorf("got %+v", whole)
	}
}

func TestMiningKeepsTheSelection(t *testing.T) {
	opening := history.Opening{StartLine: 13, Selection: &repair.Columns{Start: 16, End: 26}}
	function, whole := minedFromShop(t, opening, shopWith("new Date()", "new Date(0)"))
	for _, record := range []Record{function, whole} {
		request := record.Request()
		if got := string(request.Source[request.Defect.Start:request.Defect.End]); got != "new Date()" {
			t.Errorf("the selection is %q", got)
		}
	}
}

func TestOnlyTheAuthorsReplyTellsThatItIsDone(t *testing.T) {
	for reply, want := range map[[2]string]bool{
		{"author", "Done"}: true, {"author", "Good point, fixed."}: true, {"reviewer", "Done"}: false,
		{"author", "Not done"}: false, {"author", "Done in a follow-up."}: false,
	} {
		opening := history.Opening{StartLine: 9, Replies: []review.Comment{{Author: review.Account{Name: reply[0]}, Body: reply[1]}}}
		if record, _ := minedFromShop(t, opening, shopWith("return count", "return -count")); record.Done != want {
			t.Errorf("%q: done is %v", reply, record.Done)
		}
	}
}

func TestExportWritesBlocksForEveryFileOfAFix(t *testing.T) {
	_, whole := minedFromShop(t, history.Opening{StartLine: 8}, shopWith("calc", "total"))
	got, reason := Export{Style: prompt.Default}.example(whole.Problem())
	if written := fmt.Sprint(got); !strings.Contains(written, "int total()") || !strings.Contains(written, "cart.total()") {
		t.Errorf("got %s, %s", written, reason)
	}
}
