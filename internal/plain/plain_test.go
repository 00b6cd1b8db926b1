package plain

import (
	"strings"
	"testing"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// example is a comment on the lines of before that open with ». after is the result, or ! and the reason's code. A bare ! is any decline.
type example struct{ comment, before, after string }

// frame puts an example into a file, in the place of the dots.
type frame struct{ path, text string }

var (
	inMethod = frame{"Cart.java", "package shop;\n\nimport java.util.List;\n\nclass Cart {\nint total;\nvoid run(List<String> items, int count, String name) {\n…\n}\n}\n"}
	inClass  = frame{"Cart.java", "package shop;\n\nclass Cart {\n…\n}\n"}
)

func inFile(path string) frame { return frame{path, "…\n"} }

func (f frame) around(code string) string {
	if code == "" {
		return strings.Replace(f.text, "…\n", "", 1)
	}
	return strings.Replace(f.text, "…", code, 1)
}

func requestFor(path, comment, marked string) repair.Request {
	defect := repair.Defect{Origin: repair.Reviewer, Path: path, Message: comment}
	for i, line := range strings.Split(marked, "\n") {
		if strings.Contains(line, "»") {
			if defect.EndLine = i + 1; defect.StartLine == 0 {
				defect.StartLine = i + 1
			}
		}
	}
	source := []byte(strings.ReplaceAll(marked, "»", ""))
	lines := text.NewLines(source)
	defect.Start, defect.End = lines.Start(defect.StartLine), lines.End(defect.EndLine)
	return repair.Request{Defect: defect, Source: source}
}

// outcome is the edited file, or ! and the reason's code.
func outcome(t testing.TB, request repair.Request) string {
	t.Helper()
	answer, err := Engine{}.Propose(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	if len(answer.Candidates) == 0 {
		code, _, _ := strings.Cut(answer.Reason, ":")
		return "!" + code
	}
	edited, err := repair.Apply(request.Source, answer.Candidates[0].Edits)
	if err != nil || answer.Candidates[0].Safe || answer.Candidates[0].Summary == "" {
		t.Fatalf("%q gave %+v: %v", request.Defect.Message, answer.Candidates[0], err)
	}
	return string(edited)
}

// check tries each example as it is, and as Windows saves it.
func (f frame) check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		for _, newline := range []string{"\n", "\r\n"} {
			saved := strings.NewReplacer("\n", newline).Replace
			got, want := outcome(t, requestFor(f.path, saved(e.comment), saved(f.around(e.before)))), e.after
			if !strings.HasPrefix(want, "!") {
				want = saved(f.around(want))
			}
			if got != want && (want != "!" || !strings.HasPrefix(got, "!")) {
				head, _, _ := strings.Cut(f.text, "…")
				t.Errorf("%q on %q\n got %q\nwant %q", e.comment, e.before, strings.TrimPrefix(got, saved(head)), e.after)
				break
			}
		}
	}
}

// saying gives an example for each of some comments, which are set apart by bars.
func saying(comments, before, after string) (examples []example) {
	for comment := range strings.SplitSeq(comments, " | ") {
		examples = append(examples, example{comment, before, after})
	}
	return examples
}

const twoCalls = "open();\n»flush();"

func TestPoliteWordsChangeNothing(t *testing.T) {
	inMethod.check(t, saying("remove this line | Remove. | nit: please delete this | Could you maybe drop this call? | **Nit:** not needed :) | @sam this can go | "+
		"I think this line is redundant, close() flushes. | We don't need this anymore. | Unnecessary, because the stream flushes if it is full. | remove? | "+
		"> Why flush?\n\nRemove it, thanks! | This line can be removed | Let’s get rid of `flush()` | The call is useless, remove it", twoCalls, "open();"))
}

func TestDoubtGivesNoEdit(t *testing.T) {
	inMethod.check(t, saying("Don't remove this | do not delete this line | Never remove this. | Please don't remove | I wouldn't remove this | this should not be removed | "+
		"This can't be removed | why remove this? | Why was this removed? | is this needed? | Not needed? | should we remove this? | did you mean to remove this? | "+
		"remove this once the new client lands | Remove this, once the new client lands. | If the cache is off, remove this | remove this line if it is unused | "+
		"Remove this line. Do it in a follow-up. | remove this line later | remove this line and add a test | Remove this line. Also rename the method. | "+
		"Remove this or log it | Remove this line. Actually, never mind. | Remove this line, but keep the lock | Remove this line. Or is it used by the tests? | "+
		"Removed | I removed this line | I'll remove this | Sam said to remove this | this is not unused | this is needed | remove the next line | remove the line above | "+
		"remove the duplication | remove the import | remove this comment | The retry is odd. Remove it. | move this line | ~~remove this line~~ | not redundant | "+
		"Not needed. Wrong line, sorry | We cannot, remove this line", twoCalls, "!"))
	inClass.check(t, saying("why is this final? | why final? | is final needed? | don't remove final | keep it final | Should this be final? | final is good", "»final int size = 1;", "!"))
	inClass.check(t, saying("don't make it private | can't be private | this cannot be static | not static | why is this not private? | is it private? | "+
		"private or protected? | make it private when the tests move | make it private and add a getter", "»int size() { return 1; }", "!"))
	inMethod.check(t, []example{
		{"remove this\n```suggestion\n```", twoCalls, "!has-suggestion"},
		{"Remove this line. Make it final.", "»int a = 1;", "!several-requests"},
		{"remove this line, once it works", twoCalls, "!conditional"},
	})
}

func TestReplies(t *testing.T) {
	for reply, stands := range map[string]bool{
		"+1": true, "Good catch, will fix.": true, "Agreed": true,
		"No, the tests need it.": false, "Never mind": false, "OK, but not in this PR": false, "Sure? It flushes.": false, "Done": false, "Yes, keep it": false,
	} {
		request := requestFor(inMethod.path, "remove this line", inMethod.around(twoCalls))
		request.Defect.Replies = []string{reply}
		if got := outcome(t, request); (got == inMethod.around("open();")) != stands {
			t.Errorf("after %q: %s", reply, got)
		}
	}
}

func TestSelectionPicksOneOfSeveral(t *testing.T) {
	for comment, want := range map[string]string{"`count` -> `total`": "send(count, total);", "remove this": "send(count);"} {
		request := requestFor(inMethod.path, comment, inMethod.around("»send(count, count);"))
		request.Defect.Start = strings.LastIndex(string(request.Source), "count")
		request.Defect.End = request.Defect.Start + len("count")
		if got := outcome(t, request); got != inMethod.around(want) {
			t.Errorf("%s: %s", comment, got)
		}
	}
}

func TestFindingsAreNoInstructions(t *testing.T) {
	request := requestFor(inMethod.path, "remove this line", inMethod.around(twoCalls))
	request.Defect.Origin = repair.Checker
	if got := outcome(t, request); got != "!" {
		t.Error(got)
	}
}
