package action_test

import (
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/host/gerrit/gerrittest"
)

func TestGerritScenarios(t *testing.T) { runScenarios(t, openGerrit) }

func TestGerritAwkwardFiles(t *testing.T) {
	t.Parallel()
	cases := maps.Clone(awkwardFiles)
	cases["more crlf.txt"] = swapCase{"one\r\ntwo 😀", 2, "two", "2\r\n3"}
	expectSwaps(t, openGerrit, cases).expectSummaries(0)
}

// The fix renames a variable that is used far from its declaration, and in a last line without an ending.
func TestGerritFixInSeveralPlaces(t *testing.T) {
	t.Parallel()
	source := func(name string) string {
		return "class Cart {\r\n    String f() {\r\n        String " + name + " = \"😀\";\r\n" + strings.Repeat("        step();\r\n", 8) +
			"        return \"😀\" + " + name + "; } void step() {} } // 😀"
	}
	w := newWorld(t, openGerrit, map[string]string{notes: "base\n"}, map[string]string{cart: source("s")})
	output := w.job().lint("lint", fixedFinding(cart, "Name it in full", lintEdit{3, 16, 17, "smile"}, lintEdit{12, 23, 24, "smile"}))
	w.expectThreads(1)
	if fixes := w.host.(gerrit).Threads()[0][0].Fixes; len(fixes) != 1 || len(fixes[0].Replacements) != 2 {
		t.Errorf("want one fix in two places, got %v\n%s", fixes, output)
	}
	w.expectApplied(cart, source("smile"))
}

func TestGerritAnswersAThreadOfAnEarlierPatchSet(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGerrit, map[string]string{"base.txt": "base\n"}, map[string]string{notes: numbered(1, 20)})
	w.host.ask(notes, 5, 5, "Please swap <line 5> for <five>")
	w.host.ask(notes, 10, 10, "Please swap <line 10> for <resolved>")
	w.host.resolve(1)
	w.host.ask(notes, 20, 20, "Please swap <line 20> for <gone>")
	const renamed = "renamed.txt"
	w.push(map[string]string{notes: "", renamed: "new\n" + numbered(1, 19) + "twenty\n"})
	w.job().with("GERRIT_EVENT_TYPE=comment-added", "REVIEWFIX_THREADS_ONLY=true").expect(0, "pr")
	w.pr()
	w.expectThreads(2, 1, 1)
	w.expectApplied(renamed, "new\n"+strings.Replace(numbered(1, 19), "line 5", "five", 1)+"twenty\n")
}

func TestGerritWithoutFixesGetsSuggestionBlocks(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGerrit)
	host := w.host.(gerrit)
	// So 3.10 answers until an administrator allows fixes.
	host.answer(http.StatusInternalServerError, "Internal server error", `"fix_suggestions"`)
	contains(t, w.pr(), "allow_fix_suggestions_in_comments")
	host.clear()
	host.answer(http.StatusOK, `)]}'`+"\n"+`"3.9.4"`, "/config/server/version")
	w.push(map[string]string{cart: cartWith("A", "b", "C", "D")})
	w.pr()
	w.expectThreads(1, 1, 1)
	for _, thread := range host.Threads() {
		if contains(t, thread[0].Message, "```suggestion\n        return xs.isEmpty();\n```"); len(thread[0].Fixes) > 0 {
			t.Errorf("%+v has a fix as well", thread[0])
		}
	}

	w.host.ask(cart, lineOf(5)-1, lineOf(5), "Please swap <isEmpty()> for <contains(null)>")
	w.pr()
	threads := host.Threads()
	reply := threads[slices.IndexFunc(threads, func(thread []gerrittest.Comment) bool { return len(thread) == 2 })][1]
	contains(t, reply.Message, "```suggestion\n    boolean b(List<String> xs) {\n        return xs.contains(null);\n```")
	if reply.Range.StartLine != lineOf(5)-1 || reply.Line != lineOf(5) {
		t.Errorf("the block would replace other lines than it holds: %+v", reply)
	}
}

func TestGerritAnswersOnlyThoseWithWriteAccess(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGerrit, map[string]string{"base.txt": "base\n"}, map[string]string{notes: numbered(1, 9)})
	host, job := w.host.(gerrit), w.job()
	host.ask(notes, 1, 1, "/reviewfix swap <line 1> for <one>")
	host.Comment(gerrittest.Author, notes, 9, 9, "/reviewfix swap <line 9> for <nine>")
	const dryRun = "pr --threads-only --dry-run"
	replies := func(job run, want int) {
		t.Helper()
		if output := job.expect(0, dryRun); strings.Count(output, "would reply") != want {
			t.Errorf("want %d replies:\n%s", want, output)
		}
	}
	replies(job, 2)
	host.BlockVotes()
	replies(job, 1)

	withViewAccess := job.with("GERRIT_USER=" + gerrittest.Admin)
	replies(withViewAccess, 2)
	host.BlockUploads()
	replies(withViewAccess, 0)
}

func TestGerritBuildNeedsNoPassword(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGerrit)
	w.host.ask(cart, lineOf(5), lineOf(5), "Please swap <isEmpty()> for <contains(null)>")
	job := w.job()
	job.with("GERRIT_USER=", "GERRIT_PASSWORD=").expect(0, "pr --out saved.json")
	run{w, t.TempDir(), job.environment}.expect(0, "post "+filepath.Join(job.dir, "saved.json"))
	w.expectThreads(2, 1, 1)
}

func TestGerritTwoRunsAtOnce(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGerrit)
	w.host.(gerrit).doubleNextWrite()
	w.pr()
	w.expectThreads(1, 1)
}

func TestGerritListsFixesThatItWouldApplyWrongly(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGerrit, map[string]string{notes: "base\n"},
		map[string]string{"latin1.txt": "one\ncaf\xe9\n", "paged.txt": "\f\none\n", "plain.txt": "one\n"})
	w.job().lint("lint",
		fixedFinding("latin1.txt", "Use a digit", lintEdit{1, 1, 4, "1"}),
		fixedFinding("paged.txt", "Use a digit", lintEdit{2, 1, 4, "1"}),
		fixedFinding("plain.txt", "Use a digit", lintEdit{1, 1, 4, "1"}))
	w.expectSummaries(1, "latin1.txt", "paged.txt")
	if applied := w.host.applied(); !maps.Equal(applied, map[string]string{"plain.txt": "1\n"}) {
		t.Errorf("the fixes give %q", applied)
	}
}

func TestGerritSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGerrit)
	host, job := w.host.(gerrit), w.job()
	job.with("GERRIT_USER=", "GERRIT_PASSWORD=").expect(2, "pr", "set GERRIT_USER and GERRIT_PASSWORD")
	job.with("GERRIT_PASSWORD=wrong").expect(3, "pr", "401", "HTTP credentials")
	job.with("GERRIT_CHANGE_URL=").expect(2, "pr", "--api-url")
	job.expect(3, "pr --number 99999", "404", "the project and the number")
	for _, page := range []string{"/%d", "/#/c/%d/", "/c/%d"} {
		job.with("GERRIT_CHANGE_URL="+host.URL+fmt.Sprintf(page, host.Number)).expect(0, "pr --dry-run", "would comment on")
	}
	byFlags := run{w, job.dir, []string{"GERRIT_USER=" + gerrittest.Bot, "GERRIT_PASSWORD=" + gerrittest.Password}}
	byFlags.expect(0, fmt.Sprintf("pr --dry-run --host gerrit --api-url %s/a/ --number %d", host.URL, host.Number), "would comment on")
	w.push(map[string]string{notes: "newer\n"})
	job.expect(0, "pr", "whose own run will post")
	w.expectThreads()
}
