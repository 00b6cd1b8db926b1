package action_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

func TestMiningGitHub(t *testing.T) {
	w, g := newGitHubCart(t)
	g.Reply(g.say(githubtest.Reviewer, 4, "Use isEmpty here."), githubtest.Author, "Right.")
	g.say(githubtest.Reviewer, 1, "This null check is the target branch's.")
	g.say(githubtest.Author, 6, "A note to myself.")
	g.say("linter[bot]", 6, "Use isEmpty.")
	g.say(githubtest.Reviewer, 6, "A removed line.").Left = true

	// The author makes one fix, and takes up a change of the target branch.
	upstream := func(source string) string {
		return strings.Replace(source, "return xs.isEmpty()", "return xs == null", 1)
	}
	w.pushToBase(map[string]string{cart: upstream(cartWith())})
	w.git(w.dir, "merge", "--quiet", "--no-edit", "main")
	w.push(map[string]string{cart: upstream(cartWith("a", "b", "C"))})

	job := run{w, t.TempDir(), g.Environment()}
	job.expect(0, "dataset mine acme/shop --out history", "no merged change")
	g.Merged = true
	job.expect(0, "dataset mine acme/shop --out history", "1 bot", "1 own-comment", "1 rebase")
	var record struct{ Comment, Before, After string }
	mined := read(t, filepath.Join(job.dir, "history/train.jsonl")) + read(t, filepath.Join(job.dir, "history/test.jsonl"))
	if err := json.Unmarshal([]byte(mined), &record); err != nil {
		t.Fatalf("want one record: %v\n%s", err, mined)
	}
	const method = "    boolean a(List<String> xs) {\n        return xs.size() == 0;\n    }\n"
	if record.Comment != "Use isEmpty here." || record.Before != method ||
		record.After != strings.Replace(method, "size() == 0", "isEmpty()", 1) {
		t.Errorf("%+v", record)
	}

	g.Calls = nil
	job.expect(0, "dataset mine acme/shop --out history", "1 merged change")
	if len(g.Calls) != 1 {
		t.Errorf("a second run should only list the changes: %v", g.Calls)
	}
}
