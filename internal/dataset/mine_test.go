package dataset

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/history"
	"reviewfix/internal/review"
)

// reviewed is a change to one file, with one comment on its first version. An empty text is a missing file.
type reviewed struct {
	path, comment          string
	line                   int
	before, after          string
	oldBase, newBase       string
	byBot, lacksTheOldBase bool
}

func (reviewed) Number() int    { return 1 }
func (reviewed) Author() string { return "author" }
func (reviewed) Final() string  { return "final" }

func (r reviewed) Openings(context.Context) ([]history.Opening, error) {
	comment := review.Comment{ID: "9", Author: review.Account{Name: "reviewer", Bot: r.byBot}, Body: r.comment}
	return []history.Opening{{Comment: comment, Version: "first", Path: r.path, StartLine: r.line, EndLine: r.line}}, nil
}

func (r reviewed) Paths(context.Context, string) ([]string, error) { return []string{r.path}, nil }

func either(version, first, final string) ([]byte, error) {
	if content := map[string]string{"first": first, "final": final}[version]; content != "" {
		return []byte(content), nil
	}
	return nil, fs.ErrNotExist
}

func (r reviewed) Content(_ context.Context, version, _ string) ([]byte, error) {
	return either(version, r.before, r.after)
}

func (r reviewed) BaseContent(_ context.Context, version, _ string) ([]byte, error) {
	if r.lacksTheOldBase && version == "first" {
		return nil, history.ErrNoBase
	}
	return either(version, r.oldBase, r.newBase)
}

// mined returns the record's fixed text, or the reason for which there is no record.
func (r reviewed) mined(t rapid.TB) string {
	yield, err := MineChange(context.Background(), "shop", r, false)
	if err != nil {
		t.Fatal(err)
	}
	if len(yield.Records) == 0 {
		return strings.Join(slices.Collect(maps.Keys(yield.Skipped)), " ")
	}
	if err := yield.Records[0].complete(); err != nil {
		t.Fatal(err)
	}
	return yield.Records[0].After
}

// lettered has a line for each letter.
func lettered(letters string) string {
	var text strings.Builder
	for _, letter := range letters {
		fmt.Fprintf(&text, "%c\n", letter)
	}
	return text.String()
}

func TestMiningPairsTheNearestChangeOfTheAuthor(t *testing.T) {
	const before = "abcdefghi"
	for name, c := range map[string]struct {
		line                    int
		after, oldBase, newBase string
		want                    string
	}{
		"on the line":              {2, "aBcdefghi", "", "", "aBcdefghi"},
		"five lines below":         {2, "abcdefGhi", "", "", "abcdefGhi"},
		"six lines below":          {2, "abcdefgHi", "", "", "no-change"},
		"five lines above":         {7, "aBcdefghi", "", "", "aBcdefghi"},
		"six lines above":          {8, "aBcdefghi", "", "", "no-change"},
		"the nearer of two":        {5, "aBcdeFghi", "", "", "abcdeFghi"},
		"insertion at the start":   {1, "Xabcdefghi", "", "", "Xabcdefghi"},
		"insertion at the end":     {9, "abcdefghiX", "", "", "abcdefghiX"},
		"deletion":                 {3, "abdefghi", "", "", "abdefghi"},
		"past the end":             {10, "abcdefghI", "", "", "no-such-line"},
		"deleted file":             {1, "", "", "", "file-gone"},
		"rebase":                   {5, "abcdEfghi", "abcdefg", "abcdEfg", "rebase"},
		"rebase that inserts":      {5, "abcdeXfghi", "abcdefg", "abcdeXfg", "rebase"},
		"rebase that deletes":      {5, "abcdfghi", "abcdefg", "abcdfg", "rebase"},
		"settled conflict":         {5, "abcdYfghi", "abcdxfg", "abcdXfg", "rebase"},
		"fix beyond a rebase":      {5, "abcDefgHi", "abcdefg", "abcDefg", "abcdefgHi"},
		"rebase on the line first": {5, "abcdEfgHi", "abcdefg", "abcdEfg", "rebase"},
	} {
		change := reviewed{
			path: "notes.txt", comment: "Please change this.", line: c.line,
			before: lettered(before), after: lettered(c.after), oldBase: lettered(c.oldBase), newBase: lettered(c.newBase),
		}
		if got := strings.ReplaceAll(change.mined(t), "\n", ""); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestMiningNeverTakesARebaseForAFix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := func(label string, least int) string {
			return rapid.StringOfN(rapid.RuneFrom([]rune("abc")), least, 6, -1).Draw(t, label)
		}
		top, old, upstream, bottom := letters("top", 1), letters("old", 0), letters("upstream", 0), letters("bottom", 0)+"xyz"
		change := reviewed{
			path: "notes.txt", comment: "Please change this.", line: rapid.IntRange(1, len(top+old+bottom)+1).Draw(t, "line"),
			oldBase: lettered(top + old + bottom), before: lettered(top + old + bottom + "N"),
			newBase: lettered(top + upstream + bottom), after: lettered(top + upstream + bottom + "N"),
			lacksTheOldBase: rapid.Bool().Draw(t, "lacksTheOldBase"),
		}
		if got := change.mined(t); got != "rebase" && got != "no-change" {
			t.Fatalf("got %q", got)
		}
	})
}

func TestMiningDropsCommentsThatSayNothingAlone(t *testing.T) {
	const kept = "B\n"
	for comment, want := range map[string]string{
		"Done": "noise", "LGTM, thanks!": "noise", "nit": "noise", "Nit: ditto.": "noise", "Same as above": "noise", "+1": "noise",
		"Nice catch!": "noise", "here too": "noise", "See my previous comment": "noise", "👍": "noise",
		"```suggestion\nB\n```": "has-suggestion", "Fix it\n\n<!-- reviewfix:1 default key -->": "bot",
		"nit: final": kept, "typo": kept, "`!=`": kept, "Same name as above, rename it": kept, "这里要判空": kept, "Лишняя строка": kept,
	} {
		if got := (reviewed{path: "notes.txt", comment: comment, line: 1, before: "b\n", after: kept}).mined(t); got != want {
			t.Errorf("%q: got %q, want %q", comment, got, want)
		}
	}
}

func TestMiningTakesWholeFixesInTheirFunction(t *testing.T) {
	method := func(body string) string { return "  void f() {\n" + body + "  }\n" }
	file := func(body string) string { return "class A {\n" + method(body) + "  void g() {}\n}\n" }
	const steps = "    a();\n    b();\n    c();\n    d();\n    e();\n    f();\n    g();\n"
	for name, c := range map[string]struct{ before, after, want string }{
		"rename":        {"    int x = 1;\n" + steps + "    use(x);\n", "    int n = 1;\n" + steps + "    use(n);\n", ""},
		"wrapped block": {"    open();\n" + steps, "    if (ok) {\n    open();\n" + steps + "    }\n", ""},
		"another fix": {
			"    open();\n" + steps + "    x();\n", "    open(1);\n" + steps + "    y();\n", "    open(1);\n" + steps + "    x();\n",
		},
	} {
		if c.want == "" {
			c.want = c.after
		}
		change := reviewed{path: "A.java", comment: "Mend this.", line: 3, before: file(c.before), after: file(c.after)}
		if got := change.mined(t); got != method(c.want) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestMiningReadsFilesAsTheyAreSaved(t *testing.T) {
	for want, change := range map[string]reviewed{
		"a\nB\n":     {before: "\ufeffa\r\nb\r\n", after: "a\nB"},
		"no-change":  {before: "a\r\nb\r\n", after: "a\nb\n"},
		"not-source": {before: "a\n\xe9\n", after: "a\nB\n"},
		"bot":        {before: "a\nb\n", after: "a\nB\n", byBot: true},
		"rewrite":    {before: "a\nb\n", after: strings.Repeat("c\n", largestFix+1)},
	} {
		change.path, change.comment, change.line = "notes.txt", "Please change this.", 2
		if got := change.mined(t); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
