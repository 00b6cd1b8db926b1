package plain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/compose"
	"reviewfix/internal/gate"
	goimports "reviewfix/internal/golang/imports"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// example is a comment on the lines of before that open with », and on the part of them between ‹ and › if there is one.
// after is the result, or ! and the reason's code. A bare ! is any decline.
type example struct{ comment, before, after string }

// frame puts an example into a file, in the place of the dots. Java that comes of it must compile.
type frame struct {
	path, text string
	// isBroken is for Java that does not compile, whatever is done to it. keeps is for results that must print the same.
	isBroken, keeps bool
}

var (
	inMethod = frame{path: "Cart.java", text: `package shop;

import java.util.List;

class Cart extends Stubs {
int total;
void run(List<String> items, int count, String name) {
…
}
public static void main(String[] args) { new Cart().run(List.of(), 0, ""); new Cart().run(List.of("a"), 3, "a"); }
}
`}
	inClass = frame{path: "Cart.java", text: "package shop;\n\nclass Cart extends Stubs {\n…\n}\n"}
)

func inFile(path string) frame { return frame{path: path, text: "…\n"} }

func (f frame) broken() frame {
	f.isBroken = true
	return f
}

func (f frame) keeping() frame {
	f.keeps = true
	return f
}

func (f frame) around(code string) string {
	if code == "" {
		return strings.Replace(f.text, "…\n", "", 1)
	}
	return strings.Replace(f.text, "…", code, 1)
}

var unmarked = strings.NewReplacer("»", "", "‹", "", "›", "").Replace

// checkout writes files, one of which has lines marked with », and returns the request for a comment on those.
func checkout(t testing.TB, comment string, files map[string]string) repair.Request {
	t.Helper()
	root, defect := t.TempDir(), repair.Defect{Origin: repair.Reviewer, Message: comment}
	for path, marked := range files {
		source, name := []byte(unmarked(marked)), filepath.Join(root, path)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, source, 0o644); err != nil {
			t.Fatal(err)
		}
		if first, last := strings.Index(marked, "»"), strings.LastIndex(marked, "»"); first >= 0 {
			lines := text.NewLines(source)
			defect.Path, defect.StartLine, defect.EndLine = path, strings.Count(marked[:first],
				"\n")+1, strings.Count(marked[:last], "\n")+1
			defect.Start, defect.End = lines.Start(defect.StartLine), lines.End(defect.EndLine)
			if start, end := strings.Index(marked, "‹"), strings.Index(marked, "›"); start >= 0 {
				defect.Start, defect.End = len(unmarked(marked[:start])), len(unmarked(marked[:end]))
			}
		}
	}
	file, err := workspace.Open(t.Context(), text.Root(root)).File(defect.Path)
	if err != nil {
		t.Fatal(err)
	}
	return file.Request(defect)
}

func requestFor(t testing.TB, path, comment, marked string) repair.Request {
	return checkout(t, comment, map[string]string{path: marked})
}

// carriedOut gives the files as the pipeline would suggest them, or else the reason's code after a !.
func carriedOut(t testing.TB, request repair.Request) (files map[string]string, summary, refusal string) {
	t.Helper()
	answer, err := Engine{}.Propose(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	if len(answer.Candidates) == 0 {
		return nil, "", "!" + string(answer.Refusal().Reason)
	}
	project, fix := workspace.FileOf(request).Workspace, repair.Fix{Defect: request.Defect, Candidate: answer.Candidates[0]}
	if fix.Candidate.Safe || fix.Candidate.Summary == "" {
		t.Fatalf("%q gave %+v", request.Defect.Message, fix.Candidate)
	}
	if fix, err = goimports.Complete(project, fix); err != nil {
		return nil, "", "!" + string(repair.Answer{Reason: err.Error()}.Refusal().Reason)
	}
	if _, withheld := gate.Screen(project, fix); withheld != nil {
		return nil, "", "!" + string(withheld.Reason)
	}
	suggestions, _ := compose.Suggest(project, []repair.Fix{fix})
	files = map[string]string{}
	for _, path := range project.Paths() {
		file, _ := project.File(path)
		edited, err := file.Text(compose.Overlay(suggestions))
		if err != nil {
			t.Fatal(err)
		}
		files[path] = string(edited)
	}
	return files, fix.Candidate.Summary, ""
}

// outcome is the edited file, or ! and the reason's code.
func outcome(t testing.TB, request repair.Request) string {
	t.Helper()
	files, _, refusal := carriedOut(t, request)
	return files[request.Defect.Path] + refusal
}

// check tries each example as it is, and as Windows saves it.
func (f frame) check(t *testing.T, examples []example) {
	t.Helper()
	head, _, _ := strings.Cut(f.text, "…")
	for _, e := range examples {
		for _, newline := range []string{"\n", "\r\n"} {
			saved := strings.NewReplacer("\n", newline).Replace
			got, want := outcome(t, requestFor(t, f.path, saved(e.comment), saved(f.around(e.before)))), e.after
			if !strings.HasPrefix(want, "!") {
				want = saved(f.around(want))
			}
			if got != want && (want != "!" || !strings.HasPrefix(got, "!")) {
				t.Errorf("%q on %q\n got %q\nwant %q", e.comment, e.before, strings.TrimPrefix(got, saved(head)), e.after)
				break
			}
		}
		if strings.HasSuffix(f.path, ".java") && !strings.HasPrefix(e.after, "!") && !f.isBroken {
			f.checkInJVM(t, e)
		}
	}
}

func (f frame) checkInJVM(t *testing.T, e example) {
	t.Helper()
	after := runJava(t, f.around(e.after))
	if strings.HasPrefix(after, "!") {
		t.Errorf("%q gives code that does not compile: %s", e.comment, after)
	} else if f.keeps {
		if before := runJava(t, unmarked(f.around(e.before))); before != after {
			t.Errorf("%q on %q prints %q, not %q", e.comment, e.before, after, before)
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
	inMethod.check(t, saying("remove this line | Remove. | nit: please delete this | Could you maybe drop this call? | "+
		"**Nit:** not needed :) | @sam this can go | "+
		"I think this line is redundant, close() flushes. | We don't need this anymore. | "+
		"Unnecessary, because the stream flushes if it is full. | remove? | "+
		"> Why flush?\n\nRemove it, thanks! | This line can be removed | Let’s get rid of `flush()` | "+
		"The call is useless, remove it", twoCalls, "open();"))
}

func TestDoubtGivesNoEdit(t *testing.T) {
	inMethod.check(t, saying("Don't remove this | do not delete this line | Never remove this. | Please don't remove | "+
		"I wouldn't remove this | this should not be removed | "+
		"This can't be removed | why remove this? | Why was this removed? | is this needed? | Not needed? | "+
		"should we remove this? | did you mean to remove this? | "+
		"remove this once the new client lands | Remove this, once the new client lands. | If the cache is off, remove this | "+
		"remove this line if it is unused | "+
		"Remove this line. Do it in a follow-up. | remove this line later | remove this line and add a test | "+
		"Remove this line. Also rename the method. | "+
		"Remove this or log it | Remove this line. Actually, never mind. | Remove this line, but keep the lock | "+
		"Remove this line. Or is it used by the tests? | "+
		"Removed | I removed this line | I'll remove this | Sam said to remove this | this is not unused | this is needed | "+
		"remove the next line | remove the line above | "+
		"remove the duplication | remove the import | remove this comment | The retry is odd. Remove it. | move this line | "+
		"~~remove this line~~ | not redundant | "+
		"Not needed. Wrong line, sorry | We cannot, remove this line", twoCalls, "!"))
	inClass.check(t, saying("why is this final? | why final? | is final needed? | don't remove final | keep it final | "+
		"Should this be final? | final is good", "»final int size = 1;", "!"))
	inClass.check(t, saying("don't make it private | can't be private | this cannot be static | not static | "+
		"why is this not private? | is it private? | "+
		"private or protected? | make it private when the tests move | make it private and add a getter",
		"»int size() { return 1; }", "!"))
	inMethod.check(t, []example{
		{"remove this\n```suggestion\n```", twoCalls, "!has-suggestion"},
		{"Remove this line. Make it final.", "»int a = 1;", "!several-requests"},
		{"remove this line, once it works", twoCalls, "!conditional"},
	})
}

func TestReplies(t *testing.T) {
	for reply, stands := range map[string]bool{
		"+1": true, "Good catch, will fix.": true, "Agreed": true,
		"No, the tests need it.": false, "Never mind": false, "OK, but not in this PR": false, "Sure? It flushes.": false,
		"Done": false, "Yes, keep it": false,
	} {
		request := requestFor(t, inMethod.path, "remove this line", inMethod.around(twoCalls))
		request.Defect.Replies = []string{reply}
		if got := outcome(t, request); (got == inMethod.around("open();")) != stands {
			t.Errorf("after %q: %s", reply, got)
		}
	}
}

func TestSelectionPicksOneOfSeveral(t *testing.T) {
	for comment, want := range map[string]string{"`count` -> `total`": "send(count, total);", "remove this": "send(count);"} {
		request := requestFor(t, inMethod.path, comment, inMethod.around("»send(count, count);"))
		request.Defect.Start = strings.LastIndex(string(request.Source), "count")
		request.Defect.End = request.Defect.Start + len("count")
		if got := outcome(t, request); got != inMethod.around(want) {
			t.Errorf("%s: %s", comment, got)
		}
	}
}

func TestACommentThatIsNoInstructionIsToldWhy(t *testing.T) {
	for comment, want := range map[string]string{
		"Ditto.":                          "refers to another one",
		"Unrelated change":                "take back",
		"This needs a test":               "asks for a test",
		"Please document the return":      "does not give the words",
		"line too long":                   "formatter",
		"Could use a better name":         "no single new one",
		"Move this into the caller":       "move or share",
		"What about `lock.release(a, b)`": "has code",
		"Is the order right?":             "asks a question",
		"This races with close":           "does not say exactly",
	} {
		answer, err := Engine{}.Propose(t.Context(), requestFor(t, inMethod.path, comment, inMethod.around(twoCalls)))
		if refusal := answer.Refusal(); err != nil || refusal.Reason != repair.NoEngine || !strings.Contains(refusal.Detail, want) {
			t.Errorf("%q: %v, %v", comment, refusal, err)
		}
	}
}

func TestFindingsAreNoInstructions(t *testing.T) {
	request := requestFor(t, inMethod.path, "remove this line", inMethod.around(twoCalls))
	request.Defect.Origin = repair.Checker
	if got := outcome(t, request); got != "!" {
		t.Error(got)
	}
}
