package pointer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

func commentOn(path, source string, line int, comment string) repair.Request {
	lines := text.NewLines([]byte(source))
	return repair.Request{Source: []byte(source), Defect: repair.Defect{
		Origin: repair.Reviewer, Message: comment, Path: path, StartLine: line, EndLine: line,
		Start: lines.Start(line), End: lines.End(line),
	}}
}

func softSettings() Settings {
	settings := DefaultSettings()
	settings.Tokenization = Soft
	return settings
}

const cart = `class Cart {
  int unrelated;
  void fill() {
    this.a = a;
    this.b = b;
    if (full) {
      close();
    }
  }
}
`

func TestInputIsTheCommentAndTheFunction(t *testing.T) {
	got := strings.Join(softSettings().window(commentOn("Cart.java", cart, 5, "not needed")).words(), " ")
	want := "<|startcomment|> not needed <|endcomment|> <|startcode|> void fill ( ) { this . a = a ; " +
		"<|startfocus|> this . b = b ; <|endfocus|> if ( full ) { close ( ) ; } } <|endcode|>"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLongCodeIsCutAroundTheMark(t *testing.T) {
	source := "class A {\nint before;\nvoid f() {\n" + strings.Repeat("call();\n", 200) + "}\nint after;\n}\n"
	for _, test := range []struct {
		name                   string
		line, before, fromMark int
	}{
		{"in the middle of a function", 100, 200, 200},
		{"at its start", 4, 5, 200},
		{"at its end", 203, 200, 5},
		{"outside any function", 2, 3, 200},
	} {
		w := softSettings().window(commentOn("A.java", source, test.line, strings.Repeat("word ", 500)))
		if w.focusStart != test.before || len(w.code)-w.focusStart != test.fromMark || len(w.comment) != 200 {
			t.Errorf("%s: %d tokens before the mark, %d from it on, %d of the comment",
				test.name, w.focusStart, len(w.code)-w.focusStart, len(w.comment))
		}
	}
}

func TestTargets(t *testing.T) {
	for _, test := range []struct {
		name     string
		line     int
		old, new string
		want     string
	}{
		{"a deletion is of the marked statement, not of an equal run of tokens", 4, "    this.a = a;\n", "",
			"[this . a = a ; <|endfocus|>]=>[]"},
		{"an insertion", 3, "void fill", "private void fill", "[]=>[private]"},
		{"a change away from the mark", 4, "close", "open", "[close]=>[open]"},
		{"several places", 6, "    if (full) {\n      close();\n    }\n", "    close();\n", "[if ( full ) { <|endfocus|>]=>[][}]=>[]"},
		{"outside the window", 4, "unrelated", "other", ""},
		{"too long", 4, "close();", strings.Repeat("open();", 30), ""},
	} {
		request, fixed := commentOn("Cart.java", cart, test.line, "fix"), strings.Replace(cart, test.old, test.new, 1)
		example, got := softSettings().Example(request, []byte(fixed)), ""
		for _, change := range example.Changes {
			got += fmt.Sprintf("%s=>%s", example.Words[change.From:change.To], change.Words)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
		input := softSettings().window(request).input()
		if !slices.Equal(example.Words, input.Words) || !slices.Equal(example.Features, input.Features) {
			t.Errorf("%s: the input depends on the fix", test.name)
		}
	}
}

func TestHardTargetsRebuildTheFix(t *testing.T) {
	settings := Settings{Hard, 200, 2000, 2000}
	rapid.Check(t, func(t *rapid.T) {
		part := func(name string) string { return strings.ReplaceAll(anyText().Draw(t, name), "\r", "") }
		kept := part("kept")
		before, after := "a"+part("old start")+kept+part("old end")+"z", "a"+part("new start")+kept+part("new end")+"z"
		request := commentOn("a.txt", before, rapid.IntRange(1, strings.Count(before, "\n")+1).Draw(t, "line"), part("comment"))
		example := settings.Example(request, []byte(after))
		fixed, err := repair.Apply(request.Source, settings.window(request).edits(example.Changes))
		if err != nil || string(fixed) != after {
			t.Fatalf("got %q, %v", fixed, err)
		}
	})
}

func TestSoftEditsKeepTheLines(t *testing.T) {
	for _, change := range [][2]string{
		{"    this.a = a;\n", ""},
		{"      close();\n", ""},
		{"(full)", "(!items.isEmpty() && full)"},
		{"    this.b = b;\n", "    this.b = b;\n    log(\"b is set\", b);\n"},
		{"void fill", "private void fill"},
	} {
		request, want := commentOn("Cart.java", cart, 5, "fix"), strings.Replace(cart, change[0], change[1], 1)
		edits := softSettings().window(request).edits(softSettings().Example(request, []byte(want)).Changes)
		if got, err := repair.Apply(request.Source, edits); err != nil || string(got) != want {
			t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
		}
	}
}
