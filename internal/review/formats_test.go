package review

import (
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"

	"reviewfix/internal/result"
	"reviewfix/repair"
)

// Saved files and comments outlive a release. What these tests pin may only be added to.

func storedFile(t *testing.T) ([]byte, result.Saved) {
	stored, err := os.ReadFile("testdata/saved-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	saved, err := result.ReadSaved(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	return stored, saved
}

func TestTheSavedFileKeepsItsFormat(t *testing.T) {
	stored, read := storedFile(t)
	finding := repair.Defect{
		Origin: repair.Checker, Tool: "pmd", Rule: "UseCollectionIsEmpty", RuleURL: "https://pmd.example/rule", Priority: 3,
		Message: "Use isEmpty", Path: "core/Cart.java", StartLine: 27, Code: "  return xs.size() == 0;",
	}
	parse := []string{"parse"}
	saved := Save("core", read.Head, result.Result{
		Suggestions: []repair.Suggestion{{
			Hunks: []repair.Hunk{{Path: finding.Path, StartLine: 27, EndLine: 27, Old: []string{finding.Code},
				Lines: []string{"  return xs == null || xs.isEmpty();"}}},
			Fixes: []repair.Fix{
				{Defect: finding, Engine: "rule", Checks: parse, Candidate: repair.Candidate{Summary: "Call `isEmpty()`", Safe: true}},
				{Defect: repair.Defect{Thread: "11:12"}, Engine: "model", Checks: parse,
					Candidate: repair.Candidate{Summary: "Handles null."}},
			},
		}},
		Skipped: []result.Skip{{Defect: repair.Defect{Thread: "21:21"}, Reason: "declined"},
			{Defect: repair.Defect{Thread: "31:31"}, Reason: "engine-failed"}},
		Covered: []result.Coverage{{Tool: "pmd", Dir: "core", Except: []string{"core/Broken.java"}}}, HadModel: true,
	})
	if encoded, _ := saved.Encode(); !bytes.Equal(encoded, stored) || !reflect.DeepEqual(saved, read) {
		t.Errorf("saved:\n%s", encoded)
	}

	resaved := "\ufeff\r\n" + strings.NewReplacer("\n", "\r\n", `"name"`, `"later": [1], "name"`).Replace(string(stored))
	if again, err := result.ReadSaved(strings.NewReader(resaved)); err != nil || !reflect.DeepEqual(again, read) {
		t.Errorf("with a byte order mark, CRLF and an unknown key: %+v, %v", again, err)
	}
}

// storedComment is as the first release wrote it.
const storedComment = "- [`UseCollectionIsEmpty`](https://pmd.example/rule) (pmd): Call `isEmpty()`.\n" +
	"- For the review comment on line 27: Handles null.\n\n" +
	"```suggestion\n  return xs == null || xs.isEmpty();\n```\n\n" +
	"**Written by a model, and may change behaviour.** Read it before you apply it. Checks passed: parse (no new syntax error).\n\n" +
	"<!-- reviewfix:1 core pmd:UseCollectionIsEmpty:da5b859cdb95 thread:11:12 -->"

const recordedComment = "- [`UseCollectionIsEmpty`](https://pmd.example/rule) (pmd): Use isEmpty. Fix: Call `isEmpty()`.\n" +
	"- For the review comment on line 27: Handles null.\n\n" +
	"```suggestion\n  return xs == null || xs.isEmpty();\n```\n\n" +
	"**Written by a model, and may change behaviour.** Read it before you apply it. Checks passed: parse (no new syntax error).\n\n" +
	"<!-- proposed 15714c254967 abababababababababababababababababababab core%2FCart.java 27 27 [rule,model] -->\n" +
	"<!-- reviewfix:1 core pmd:UseCollectionIsEmpty:da5b859cdb95 thread:11:12 -->"

func TestTheFingerprintKeepsItsFormat(t *testing.T) {
	_, saved := storedFile(t)
	thread := &Thread{Path: "core/Cart.java", StartLine: 27, EndLine: 27, Comments: []Comment{{}}}
	o := offer{SavedSuggestion: saved.Suggestions[0], threads: map[string]*Thread{"11:12": thread}}
	if body := testStyle.body(o, form{o.hunks(), "suggestion", true}, thread.Path, nil); body != recordedComment {
		t.Errorf("the comment is\n%s", body)
	}
	for body, isIntact := range map[string]bool{storedComment: false, recordedComment: true} {
		got, _ := readProposal(body, thread)
		if want := o.hunks()[0]; got.Intact != isIntact || got.Path != want.Path || !reflect.DeepEqual(got.Hunks[0].Lines, want.Lines) {
			t.Errorf("%q gives %+v", body, got)
		}
	}
	open := fingerprint{"core", []string{"pmd:UseCollectionIsEmpty:da5b859cdb95", "thread:11:12"}, false}
	for body, want := range map[string]fingerprint{
		storedComment: open,
		strings.ReplaceAll(storedComment+"\n", "\n", "\r\n"):            open,
		"Fixed.\n\n<!-- closed -->\n<!-- reviewfix:1 default a:b:c -->": {"default", []string{"a:b:c"}, true},
		storedComment + "\nA later line.":                               {},
		"> <!-- reviewfix:1 default a:b:c -->":                          {},
		"<!-- reviewfix:2 default a:b:c -->":                            {},
	} {
		if got, _ := readFingerprint(body); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", body, got)
		}
	}
}

func TestTheSummaryKeepsItsMarks(t *testing.T) {
	const stored = "Title\r\n\r\n<!-- entry a+b%2FC.java t:r:1 t:r:2 -->\r\n\r\nOne\r\n\r\n" +
		"<!-- entry D.java thread:1:1 -->\r\n\r\nTwo\r\n\r\n<!-- end -->\r\n\r\nRest"
	want := []entry{{"a b/C.java", []string{"t:r:1", "t:r:2"}, "One"}, {"D.java", []string{"thread:1:1"}, "Two"}}
	for _, body := range []string{stored, summary{entries: want}.body(testStyle)} {
		if got := readSummary(body).entries; !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", body, got)
		}
	}
}

func TestALongSummaryIsCutToFit(t *testing.T) {
	var long summary
	for range mostEntries {
		long.entries = append(long.entries, entry{"A.java", []string{"t:r:1"}, strings.Repeat("x", 3000)})
	}
	if body := long.fit(testStyle).body(testStyle); len(body) > testStyle.MaxBody || readSummary(body).more != 29 {
		t.Errorf("%d bytes, ending in %s", len(body), body[len(body)-400:])
	}
}
