package answer

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// answerCase is a section of an archive in testdata/answers, whose first section is the source file. It reads:
//
//	FORM MARKED-LINE FIRST-LAST COMMENT
//	the answer
//	=> FIRST-LAST, and on the next lines what replaces those of the file; this may be repeated
//
// or it ends with "=> REASON". A part "=> import NAME" is one of the fix's Imports.
type answerCase struct {
	name, answer, want string
	imports            []string
	question           Question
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
			var form string
			var marked, first, last int
			if _, err := fmt.Sscanf(header, "%s %d %d-%d", &form, &marked, &first, &last); err != nil {
				t.Fatalf("%s: %v", c.name, err)
			}
			c.question = about(source.Name, string(source.Data), marked, strings.SplitN(header, " ", 4)[3])
			c.question.FixRange, c.question.AsksRange = fixrange.Of(first, last), form == "range"
			c.question.Shown = c.question.Shown.Union(c.question.FixRange)
			parts := slices.DeleteFunc(strings.Split("\n"+body, "\n=> "), func(part string) bool {
				name, isImport := strings.CutPrefix(part, "import ")
				if isImport {
					c.imports = append(c.imports, strings.TrimSpace(name))
				}
				return isImport
			})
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
	lines := outline.SplitLines(source)
	for _, replacement := range slices.Backward(replacements) {
		var where fixrange.Range
		parts := outline.SplitLines(replacement)
		if _, err := fmt.Sscanf(parts[0], "%d-%d", &where.First, &where.Last); err != nil {
			return parts[0]
		}
		lines = slices.Replace(lines, where.First-1, where.Last, parts[1:]...)
	}
	return strings.Join(lines, "\n") + "\n"
}

func about(path, source string, line int, said string) Question {
	excerpt, _ := fixrange.NewExcerpt(repair.Defect{Path: path, StartLine: line}, workspace.Alone(path, []byte(source)))
	return Question{
		Path: path, Source: []byte(source), Shown: excerpt.Shown, Marked: excerpt.Marked, FixRange: excerpt.Marked,
		Said: said, ShowsRange: true,
	}
}

// applied is the file after an answer, or the reason that it gave no edits.
func applied(t testing.TB, q Question, answer string) string {
	t.Helper()
	fix, refusal := q.Read(answer)
	if refusal != nil {
		return string(refusal.Reason)
	}
	after, err := repair.Apply(q.Source, fix.Edits)
	if err != nil || len(fix.Edits)+len(fix.Elsewhere) == 0 {
		t.Fatalf("%+v, %v", fix, err)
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
				question, want := c.question, c.want
				if question.Source = []byte(saved(string(question.Source))); strings.Contains(want, "\n") {
					want = saved(want)
				}
				for j, answer := range []string{c.answer, crlf(c.answer + "\n")} {
					if got := applied(t, question, answer); got != want {
						t.Fatalf("file form %d, answer form %d: got\n%s\nwant\n%s", i, j, got, want)
					}
				}
			}
			if fix, _ := c.question.Read(c.answer); !slices.Equal(fix.Imports, c.imports) {
				t.Errorf("the imports are %q", fix.Imports)
			}
		})
	}
}

func TestBlocksInSeveralFilesAreTakenAllOrNotAtAll(t *testing.T) {
	const tax, main = "class Tax {\n  int on() {\n    return 19;\n  }\n}\n", "class Main {\n  int x = on();\n}\n"
	q := about("src/app/Tax.java", tax, 3, "The caller knows the rate.")
	q.Files = workspace.InMemory(map[string][]byte{"src/app/Tax.java": []byte(tax), "src/app/Main.java": []byte(main)})
	const own = "<<<<<<< SEARCH\n    return 19;\n=======\n    return rate;\n>>>>>>> REPLACE\n"
	const other = "<<<<<<< SEARCH\n  int x = on();\n=======\n  int x = on(19);\n>>>>>>> REPLACE\n"
	for _, answer := range []string{
		"src/app/Tax.java\n" + own + "\nsrc/app/Main.java\n" + other,
		"```java\n" + own + "```\nAnd in `Main.java`:\n```java\n" + other + "```\nDone.",
		"```\n./src\\app\\Main.java\n" + other + "**src/app/Tax.java**\n" + own + "```",
		"--- a/src/app/Tax.java\n+++ b/src/app/Tax.java\n@@ -1 +1 @@\n-    return 19;\n+    return rate;\n" +
			"--- a/src/app/Main.java\n+++ b/src/app/Main.java\n@@ -9 +9 @@\n class Main {\n-  int x = on();\n+  int x = on(19);\n",
	} {
		fix, refusal := q.Read(answer)
		after, _ := repair.Apply([]byte(main), fix.Elsewhere["src/app/Main.java"])
		if refusal != nil || len(fix.Edits) != 1 || !strings.Contains(string(after), "on(19)") {
			t.Errorf("%s\ngave %+v, %v", answer, fix, refusal)
		}
	}
	for answer, want := range map[string]repair.Reason{
		own + "src/app/Main.java\n" + strings.Replace(other, "x =", "y =", 1):                            Mismatch,
		own + "../secret/Main.java\n" + other:                                                            Mismatch,
		own + "src/app/Rate.java\n<<<<<<< SEARCH\n=======\nclass Rate {}\n>>>>>>> REPLACE":               Mismatch,
		strings.Replace(own, "=\n", "=\n    // ... existing code ...\n", 1):                              Incomplete,
		own + "Then add:\n```java\nclass Rate {}\n```":                                                   repair.Ambiguous,
		own + "src/app/Main.java\n" + other[:30]:                                                         CutOff,
		own + strings.Replace(own, "rate", "20", 1):                                                      repair.Ambiguous,
		"```java\nint on(int rate) {\n  return rate;\n}\n```\nMain.java:\n```java\nint x = on(19);\n```": repair.Ambiguous,
	} {
		if got := applied(t, q, answer); got != string(want) {
			t.Errorf("%s\ngave %s, want %s", answer, got, want)
		}
	}
}

func TestALineThatIsNotUTF8KeepsItsBytes(t *testing.T) {
	const source = "class A {\n  void f() {\n    say(\"caf\xe9\");\n    stop(1);\n  }\n}\n"
	q, seen := about("A.java", source, 4, "stop with 2"), strings.ToValidUTF8(source, "\uFFFD")
	if got := applied(t, q, strings.Replace(seen, "stop(1)", "stop(2)", 1)); got != strings.Replace(source, "stop(1)", "stop(2)", 1) {
		t.Errorf("got %q", got)
	}
	if got := applied(t, q, strings.Replace(seen, "say", "shout", 1)); got != "not-utf8" {
		t.Errorf("got %q", got)
	}
}

func TestARunawayAnswerIsRefused(t *testing.T) {
	for _, answer := range []string{strings.Repeat("f();\n", maxAnswerLines+1), strings.Repeat("(", maxAnswerBytes+1)} {
		if got := applied(t, about("A.java", "class A {}\n", 1, "more"), answer); got != "too-long" {
			t.Errorf("got %.40q", got)
		}
	}
}

// FuzzAnswer checks that any answer gives a reason, or edits that apply.
func FuzzAnswer(f *testing.F) {
	cases := answerCases(f)
	for i, c := range cases {
		f.Add(uint(i), c.answer)
		f.Add(uint(i+7), c.answer[:len(c.answer)/2])
	}
	f.Fuzz(func(t *testing.T, index uint, answer string) {
		applied(t, cases[index%uint(len(cases))].question, answer)
	})
}

// Models mix up, repeat and drop lines. Whatever comes of that gives a reason, or edits that apply.
func TestMangledAnswers(t *testing.T) {
	cases, random := answerCases(t), rand.New(rand.NewPCG(1, 2))
	for range 600 {
		c := cases[random.IntN(len(cases))]
		lines, own := strings.Split(c.answer, "\n"), outline.FileLines(c.question.Source)
		if random.IntN(3) == 0 {
			lines = slices.Clone(own)
		}
		for range random.IntN(4) {
			at := random.IntN(len(lines))
			lines[at] = []string{"", own[random.IntN(len(own))], lines[random.IntN(len(lines))],
				lines[at][:len(lines[at])/2]}[random.IntN(4)]
		}
		applied(t, c.question, strings.Join(lines, "\n"))
	}
}
