package action_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

// afterFork is the job that the end of a fork's run starts. It has the token, and no checkout.
func (g gitHub) afterFork(owner string) run {
	return g.jobFor("workflow_run", fmt.Sprintf(`{"repository": {"id": 1}, "workflow_run": {"head_sha": %q, "head_branch": "feature",
		"head_repository": {"owner": {"login": %q}}, "pull_requests": []}}`, g.Head(), owner), g.world.t.TempDir())
}

// saved runs a job with a token that may only read, and returns the file that it saves.
func (g gitHub) saved(job run, flags string) string {
	g.world.t.Helper()
	file := filepath.Join(g.world.t.TempDir(), "saved.json")
	g.ReadOnly = true
	job.expect(0, "pr --out "+file+" "+flags)
	g.ReadOnly = false
	return file
}

func TestAForksSuggestionsArePostedByAnotherJob(t *testing.T) {
	w, g := newGitHubCart(t)
	w.pushToBase(map[string]string{cart: "// The merge has one more line.\n" + cartWith()})
	file := g.saved(w.job(), "")
	w.expectThreads()
	g.afterFork(githubtest.Author).expect(0, "post "+file, "posted 2 comments")
	g.afterFork(githubtest.Author).expect(0, "post "+filepath.Dir(file), "posted 0 comments")
	w.expectApplied(cart, cartWith("a", "b", "c"))

	late := g.afterFork(githubtest.Author)
	w.push(map[string]string{cart: cartWith("a", "b", "c")})
	late.expect(0, "post "+file, "no open pull request has commit")
	g.afterFork(githubtest.Author).expect(2, "post "+file, "was saved for the head commit")
	g.afterFork(githubtest.Author).expect(0, "post "+g.saved(w.job(), ""), "closed 2")
}

func TestPostTrustsNothingInTheFile(t *testing.T) {
	w, g := onGitHub(t, map[string]string{cart: cartWith(), "src/Other.java": cartWith(newMethods...)},
		map[string]string{cart: cartWith(newMethods...)})
	resolved := g.say(githubtest.Reviewer, 4, request)
	resolved.Resolved = true
	honest := read(t, g.saved(w.job(), ""))
	for _, forgery := range []struct {
		old, new string
		status   int
		says     string
	}{
		{"xs.size() == 0", "xs.size() == 1", 0, "not what was repaired"},
		{cart, "src/Other.java", 0, "does not change that file"},
		{cart, "../" + cart, 2, "leaves the repository"},
		{"return xs.isEmpty();", "return \\\"" + githubtest.Token + "\\\";", 0, "a secret of this job"},
		{"return xs.isEmpty();", "x\\n```\\n@everyone", 2, "line break"},
		{`"engine"`, fmt.Sprintf(`"thread": "%d:%[1]d", "engine"`, resolved.ID), 0, "posted 0"},
		{`"name": "default"`, `"name": "x --> @everyone"`, 2, "the name"},
		{`"version": 1`, `"version": 2`, 2, "use one release in both jobs"},
		{g.Head(), strings.Repeat("0", 40), 2, "was saved for the head commit"},
		{"\n}", "", 2, "not a whole file"},
	} {
		job := g.afterFork(githubtest.Author)
		writeFiles(t, job.dir, map[string]string{"saved.json": strings.ReplaceAll(honest, forgery.old, forgery.new)})
		job.expect(forgery.status, "post saved.json", forgery.says)
		w.expectThreads(1)
		w.expectSummaries(0)
	}
}

func TestAStrangersCodeIsNotRunBesideSecrets(t *testing.T) {
	w, g := newGitHubCart(t)
	for _, event := range []string{"pull_request_target", "workflow_run"} {
		job := g.jobFor(event, g.pullPayload(), w.dir)
		job.expect(2, "pr --build true", "refused under "+event)
		job.expect(2, "pr --host gitlab --build true", "refused under "+event)
		job.with("REVIEWFIX_CHECK=pmd").expect(2, "pr", "refused under "+event)
	}
	if len(g.Calls) > 0 {
		t.Errorf("called %v", g.Calls)
	}
}

func TestAForksThreadsAreAnsweredFromFetchedFiles(t *testing.T) {
	w, g := newGitHubCart(t)
	g.say(githubtest.Reviewer, 4, "swap <size()> for <hashCode()>")
	// After a review, the event names the fork's branch with the target's owner.
	g.afterFork("acme").expect(0, "pr --threads-only", "the head is not checked out")
	w.expectThreads(2)

	g.say(githubtest.Reviewer, 5, request)
	w.git(w.dir, "checkout", "--quiet", "main")
	g.jobFor("pull_request_target", g.pullPayload(), w.dir).expect(0, "pr", "the head is not checked out")
	w.expectThreads(2, 2)
	contains(t, g.Apply()[cart], "a(List<String> xs) {\n        return xs.hashCode() == 0;",
		"b(List<String> xs) {\n        return xs.contains(null);")

	g.jobFor("pull_request_review", g.pullPayload(), w.dir).expect(0, "pr --build true", "no answer could be checked")
}

func newMonorepo(t *testing.T) (*world, gitHub) {
	return onGitHub(t, map[string]string{"a/" + cart: cartWith(), "b/" + cart: cartWith()},
		map[string]string{"a/" + cart: cartWith(newMethods...), "b/" + cart: cartWith(newMethods...)})
}

func TestTwoSavedFilesEqualOneRun(t *testing.T) {
	w, g := newMonorepo(t)
	w.pr("--max-suggestions 3")
	w.expectThreads(1, 1, 1)
	want := fmt.Sprint(g.threads(), g.summaries())

	job := w.job()
	job.analyze("a")
	job.analyze("b")
	a, b := g.saved(job, "--report a/target/*"), g.saved(job, "--report b/target/*")
	// The third job's module overlaps the others.
	for _, files := range []string{b + " " + a, a + " " + b + " " + g.saved(job, "--report target/*")} {
		g.Comments, g.Notes = nil, nil
		g.afterFork(githubtest.Author).expect(0, "post --max-suggestions 3 "+files)
		if got := fmt.Sprint(g.threads(), g.summaries()); got != want {
			t.Errorf("post wrote\n%s\nand one run\n%s", got, want)
		}
	}
}

func TestAFailedJobMarksNothingGone(t *testing.T) {
	// Only the first of these places tells which module the report is about.
	for _, report := range []string{"a/target/pmd.sarif.json", "pmd.sarif"} {
		w, g := newMonorepo(t)
		w.pr("--max-suggestions 3")
		w.push(map[string]string{"a/" + cart: cartWith("a", "b", "C")})
		job := w.job()
		writeFiles(t, job.dir, map[string]string{report: pmdReport(map[string]string{"a/" + cart: w.files["a/"+cart]})})
		g.afterFork(githubtest.Author).expect(0, "post "+g.saved(job, "--report "+report), "closed 1")
		resolved := slices.IndexFunc(g.threads()[1:], func(th thread) bool { return th.resolved })
		if resolved >= 0 || !g.threads()[0].resolved {
			t.Errorf("%s: %+v", report, g.threads())
		}
		w.expectSummaries(1, "`b/src/Cart.java`, line 23")

		// A finding whose code has changed is gone, whoever tells.
		w.push(map[string]string{"b/" + cart: class("old", "p", "q", "r", "a", "b", "c")})
		job = w.job()
		writeFiles(t, job.dir, map[string]string{report: pmdReport(map[string]string{"a/" + cart: w.files["a/"+cart]})})
		g.afterFork(githubtest.Author).expect(0, "post "+g.saved(job, "--report "+report), "closed 1")
		w.expectSummaries(1, "nothing more")
	}
}

func TestABuildThatWroteNoReportMarksNothingGone(t *testing.T) {
	w, g := newGitHubCart(t)
	w.pr("--max-suggestions 1")
	before := fmt.Sprint(g.threads(), g.summaries())
	g.jobFor("pull_request", g.pullPayload(), w.mergeCheckout()).expect(0, "pr", "found no report")
	if after := fmt.Sprint(g.threads(), g.summaries()); after != before {
		t.Errorf("the comments became %s", after)
	}
}

func TestASavedFileAnswersAThreadOnce(t *testing.T) {
	w, g := newGitHubCart(t)
	thread := g.say(githubtest.Reviewer, 5, "Why is this needed?")
	job := g.afterFork(githubtest.Author)
	asAnswers := strings.ReplaceAll(read(t, g.saved(w.job(), "")), `"engine"`, fmt.Sprintf(`"thread": "%d:%[1]d", "engine"`, thread.ID))
	writeFiles(t, job.dir, map[string]string{"saved.json": asAnswers})
	job.expect(0, "post --threads none saved.json", "posted 0 comments")
	job.expect(0, "post --max-suggestions 0 saved.json", "posted 1 comment ")
}

func TestASavedFileCannotWriteIntoTheFingerprint(t *testing.T) {
	t.Parallel()
	w, g := newThreadWorld(t)
	g.say(githubtest.Reviewer, 5, request)
	job := g.afterFork(githubtest.Author)
	forged := strings.Replace(read(t, g.saved(w.job(), "")), `"fixes": [`, `"fixes": [{"thread": "1:1 -->\n@everyone\n<!--"},`, 1)
	writeFiles(t, job.dir, map[string]string{"saved.json": forged})
	job.expect(0, "post saved.json", "posted 1 comment ")
	if body := g.Comments[1].Body; strings.Contains(body, "everyone") {
		t.Error(body)
	}
}

func TestAToolsNameCannotLiftTheCap(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	job := g.afterFork(githubtest.Author)
	writeFiles(t, job.dir, map[string]string{"saved.json": strings.ReplaceAll(read(t, g.saved(w.job(), "")), `"tool": "pmd"`,
		`"tool": "thread"`)})
	for range 2 {
		job.expect(0, "post --max-suggestions 1 saved.json")
		w.expectThreads(1)
	}
}

func TestAWorkflowRunIsNotTakenForAnotherPullRequests(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	payload := fmt.Sprintf(`{"workflow_run": {"head_sha": %q, "pull_requests": [{"number": 8, "head": {"sha": "0123"}}]}}`, g.Head())
	g.jobFor("workflow_run", payload, t.TempDir()).expect(0, "post "+g.saved(w.job(), ""), "posted 2 comments")
}

func TestOnePostCapsFilesOfDifferentNames(t *testing.T) {
	w, g := newMonorepo(t)
	job := w.job()
	job.analyze("a")
	job.analyze("b")
	files := g.saved(job, "--name a --report a/target/*") + " " + g.saved(job, "--name b --report b/target/*")
	for range 2 {
		g.afterFork(githubtest.Author).expect(0, "post --max-suggestions 3 "+files)
		w.expectThreads(1, 1, 1)
		w.expectSummaries(1, "(`b`) has 1 suggestion ")
	}
}
