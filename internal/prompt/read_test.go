package prompt

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// answerCase is a section of an archive in testdata/answers, whose first section is the source file. It reads:
//
//	FORM MARKED-LINE FIRST-LAST COMMENT
//	the answer
//	=> FIRST-LAST, and on the next lines what replaces those of the file; this may be repeated
//
// or it ends with "=> REASON".
type answerCase struct {
	name, answer, want string
	form               Form
	request            repair.Request
	fixRange           Range
}

func answerCases(t testing.TB) (cases []answerCase) {
	files, _ := filepath.Glob("testdata/answers/*.txtar")
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		source := archive.Files[0]
		for _, section := range archive.Files[1:] {
			c := answerCase{name: source.Name + "/" + section.Name}
			header, body, _ := strings.Cut(string(section.Data), "\n")
			var marked int
			if _, err := fmt.Sscanf(header, "%s %d %d-%d", &c.form, &marked, &c.fixRange.First, &c.fixRange.Last); err != nil {
				t.Fatalf("%s: %v", c.name, err)
			}
			c.request = comment(source.Name, string(source.Data), marked, strings.SplitN(header, " ", 4)[3])
			parts := strings.Split("\n"+body, "\n=> ")
			c.answer, c.want = strings.TrimPrefix(parts[0], "\n"), expected(string(source.Data), parts[1:])
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	return cases
}

func expected(source string, replacements []string) string {
	lines := splitLines(source)
	for _, replacement := range slices.Backward(replacements) {
		var where Range
		parts := splitLines(replacement)
		if _, err := fmt.Sscanf(parts[0], "%d-%d", &where.First, &where.Last); err != nil {
			return parts[0]
		}
		lines = slices.Replace(lines, where.First-1, where.Last, parts[1:]...)
	}
	return strings.Join(lines, "\n") + "\n"
}

func comment(path, source string, line int, message string) repair.Request {
	return repair.Request{Source: []byte(source), Defect: repair.Defect{Origin: repair.Reviewer, Path: path, StartLine: line, EndLine: line, Message: message}}
}

func newPrompt(t testing.TB, style Style, request repair.Request, fixRange *Range) *Prompt {
	t.Helper()
	p, reason := New(style, request, fixRange)
	if p == nil {
		t.Fatal(reason)
	}
	return p
}

// applied is the file after an answer, or the first word of the reason that it gave no edits.
func applied(t testing.TB, p *Prompt, answer string) string {
	t.Helper()
	edits, reason := p.Read(answer)
	if (reason == "") == (len(edits) == 0) {
		t.Fatalf("edits %v with the reason %q", edits, reason)
	}
	if reason != "" {
		return strings.Split(reason, ":")[0]
	}
	after, err := repair.Apply(p.source, edits)
	if err != nil {
		t.Fatal(err)
	}
	return string(after)
}

func TestAnswers(t *testing.T) {
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	savings := []func(string) string{
		func(s string) string { return s },
		func(s string) string { return text.ByteOrderMark + crlf(s) },
		func(s string) string { return strings.TrimSuffix(s, "\n") },
	}
	for _, c := range answerCases(t) {
		t.Run(c.name, func(t *testing.T) {
			for i, saved := range savings {
				request, want := c.request, c.want
				if request.Source = []byte(saved(string(request.Source))); strings.Contains(want, "\n") {
					want = saved(want)
				}
				p := newPrompt(t, Style{P7, c.form}, request, &c.fixRange)
				for j, answer := range []string{c.answer, crlf(c.answer + "\n")} {
					if got := applied(t, p, answer); got != want {
						t.Fatalf("file form %d, answer form %d: got\n%s\nwant\n%s", i, j, got, want)
					}
				}
			}
		})
	}
}

func TestALineThatIsNotUTF8KeepsItsBytes(t *testing.T) {
	const source = "class A {\n  void f() {\n    say(\"caf\xe9\");\n    stop(1);\n  }\n}\n"
	p := newPrompt(t, Default, comment("A.java", source, 4, "stop with 2"), nil)
	if got := applied(t, p, strings.Replace(p.Code(), "stop(1)", "stop(2)", 1)); got != strings.Replace(source, "stop(1)", "stop(2)", 1) {
		t.Errorf("got %q", got)
	}
	if got := applied(t, p, strings.Replace(p.Code(), "say", "shout", 1)); got != "not-utf8" {
		t.Errorf("got %q", got)
	}
}

func TestARunawayAnswerIsRefused(t *testing.T) {
	p := newPrompt(t, Default, comment("A.java", "class A {}\n", 1, "more"), nil)
	for _, answer := range []string{strings.Repeat("f();\n", maxAnswerLines+1), strings.Repeat("(", maxAnswerBytes+1)} {
		if got := applied(t, p, answer); got != "too-long" {
			t.Errorf("got %.40q", got)
		}
	}
}

// FuzzAnswer checks that any answer gives a reason, or edits that apply and leave the rest of the file alone.
func FuzzAnswer(f *testing.F) {
	cases := answerCases(f)
	for i, c := range cases {
		f.Add(uint(i), c.answer)
		f.Add(uint(i+7), c.answer[:len(c.answer)/2])
	}
	f.Fuzz(func(t *testing.T, index uint, answer string) {
		c := cases[index%uint(len(cases))]
		p := newPrompt(t, Style{P7, c.form}, c.request, &c.fixRange)
		applied(t, p, answer)
		edits, _ := p.Read(answer)
		for _, edit := range edits {
			isImport := edit.Start == edit.End && strings.Contains(answer, "import")
			if edit.Start < p.lines.Start(p.shown.First) && !isImport || edit.End > p.lines.Start(p.shown.Last+1) {
				t.Errorf("%+v lies outside the code that the model saw", edit)
			}
		}
	})
}
