package action_test

import (
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/dataset"
	"reviewfix/internal/host/gitlab/gitlabtest"
)

func TestMiningGitLab(t *testing.T) {
	w := newCartWorld(t, openGitLab)
	g := w.host.(*gitLab)
	// The fix keeps the marked line, so GitLab moves this thread on to the last version, in which nothing is left to do.
	g.ask(cart, lineOf(4)-1, lineOf(4)-1, "Use isEmpty in this method.")
	g.Reply(0, gitlabtest.Author, "Done.")
	g.ask(cart, lineOf(1), lineOf(1), "This null check is the target branch's.")
	g.Start(gitlabtest.Author, cart, lineOf(6), lineOf(6), "A note to myself.")

	upstream := func(source string) string {
		return strings.Replace(source, "return xs.isEmpty()", "return xs == null", 1)
	}
	w.pushToBase(map[string]string{cart: upstream(cartWith())})
	w.git(w.dir, "merge", "--quiet", "--no-edit", "main")
	w.push(map[string]string{cart: "// Moves every line.\n" + upstream(cartWith("a", "b", "C"))})

	job := run{w, t.TempDir(), []string{"GITLAB_TOKEN=" + gitlabtest.Token}}
	command := "dataset mine " + gitlabtest.Project + " --host gitlab --api-url " + g.URL + " --whole-files --out history"
	job.expect(0, command, "no merged change")
	g.State = "merged"
	job.expect(0, command, "1 merged change gave 1 record", "1 own-comment, 1 rebase")
	records, err := dataset.ReadFile(filepath.Join(job.dir, "history/train.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	if r := records[0]; r.StartLine != lineOf(4)-1 || !r.Done || r.Before != cartWith(newMethods...) || r.After != cartWith("a", "b", "C") {
		t.Errorf("%+v", r)
	}
}
