package action_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

// These tests are about suggestions that a host would take, and then not apply. Its stand-in fails a test that applies one.

// newRewriteWorld has a change that rewrites line 4.
func newRewriteWorld(t *testing.T) (*world, gitHub) {
	return onGitHub(t, map[string]string{notes: numbered(1, 3) + "old\n" + numbered(5, 9)}, map[string]string{notes: numbered(1, 9)})
}

func TestGitHubShowsADiffForARangeWithARemovedLine(t *testing.T) {
	t.Parallel()
	w, g := newRewriteWorld(t)
	across := fixedFinding(notes, "Simplify", lintEdit{4, 1, 2, "L"}, lintEdit{3, 1, 2, "L"}, lintEdit{7, 1, 2, "L"})
	w.job().lint("lint", across)
	w.expectThreads(1)
	w.expectApplied(notes, numbered(1, 9))
	contains(t, g.Comments[0].Body, "```diff\n@@ -3,5 +3,5 @@", "reviewfix apply")

	// A range may start at a rewritten line.
	g.Comments = nil
	w.job().lint("lint", fixedFinding(notes, "Simplify", lintEdit{4, 1, 2, "L"}, lintEdit{7, 1, 2, "L"}))
	w.expectApplied(notes, capitalized(numbered(1, 9), 4, 7))
}

func TestGitHubJoinsNoFixesAcrossARemovedLine(t *testing.T) {
	t.Parallel()
	w, _ := onGitHub(t, map[string]string{notes: "one\nline 2\nthree\n"}, map[string]string{notes: numbered(1, 4)})
	w.job().lint("lint", capitalize("Capitals", 1, 3, 4)...)
	w.expectThreads(1, 1)
	w.expectApplied(notes, capitalized(numbered(1, 4), 1, 3, 4))
}

func TestGitHubDoesNotWidenAReplyOverARemovedLine(t *testing.T) {
	t.Parallel()
	w, g := newRewriteWorld(t)
	g.ask(notes, 3, 6, "Please swap <line 5> for <five>")
	w.pr()
	w.expectThreads(1, 1)
	w.expectApplied(notes, strings.Replace(numbered(1, 9), "line 5", "five", 1))
}

func TestGitHubAnswersACommandOnARangeThatStartsAtARemovedLine(t *testing.T) {
	t.Parallel()
	w, g := newRewriteWorld(t)
	g.Start(githubtest.Reviewer, notes, 6, 6, "/reviewfix swap <line> for <first>").OldStart = 4
	w.pr()
	w.pr()
	w.expectThreads(1, 1)
	w.expectApplied(notes, strings.Replace(numbered(1, 9), "line 4", "first 4", 1))
}

func TestACommandWithoutLinesGetsAReply(t *testing.T) {
	t.Parallel()
	w, g := newRewriteWorld(t)
	g.Start(githubtest.Reviewer, notes, 4, 4, "/reviewfix keep this").Left = true
	g.Start(githubtest.Reviewer, notes, 1, 1, "/reviewfix tidy up").WholeFile = true
	g.Start("stranger", notes, 4, 4, "/reviewfix keep this").Left = true
	w.pr()
	w.pr()
	w.expectThreads(2, 2, 1)
	contains(t, g.threads()[0].bodies[1], "on removed or outdated lines")
}

func TestABlankLineStays(t *testing.T) {
	onEveryHost(t, func(t *testing.T, open func(*world) server) {
		w := newWorld(t, open, map[string]string{"base.txt": "base\n"}, map[string]string{notes: "one\n  \n\n\nfive\n\t\n\neight\n"})
		w.job().lint("lint", fixedFinding(notes, "Trailing", lintEdit{2, 1, 3, ""}), fixedFinding(notes, "Trailing", lintEdit{6, 1, 2, ""}),
			fixedFinding(notes, "Capitals", lintEdit{8, 1, 2, "E"}))
		w.expectThreads(1, 1, 1)
		w.expectApplied(notes, "one\n\n\n\nfive\n\n\nEight\n")
	})
}

func TestThrottlingIsNoBadAnchor(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	var throttled, writes atomic.Int32
	g.Before = func(route string, response http.ResponseWriter) bool {
		if route != githubtest.ReviewRoute || writes.Add(1) > throttled.Load() {
			return false
		}
		response.Header().Set("Retry-After", "0")
		http.Error(response, `{"message": "Unprocessable Entity", "errors": ["was submitted too quickly"]}`, http.StatusUnprocessableEntity)
		return true
	}
	throttled.Store(100)
	w.job().expect(3, "pr", "rate limit is reached", "run this again later")
	if w.expectSummaries(0); writes.Load() != 5 {
		t.Errorf("the review was sent %d times", writes.Load())
	}
	throttled.Store(writes.Load() + 1)
	w.pr()
	if w.expectThreads(1, 1); g.Reviews != 1 {
		t.Errorf("there are %d reviews", g.Reviews)
	}
}

func TestAnEmptyAnswerIsAFailure(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	job := w.job()
	comments := strings.Replace(githubtest.FilesRoute, "files", "comments", 1)
	for _, empty := range [][2]string{{githubtest.FilesRoute, ""}, {githubtest.FilesRoute, "[]"}, {comments, ""}} {
		g.Before = func(route string, response http.ResponseWriter) bool {
			if route == empty[0] {
				fmt.Fprint(response, empty[1])
			}
			return route == empty[0]
		}
		job.expect(3, "pr", "run this again")
		w.expectThreads()
	}

	w = newCartWorld(t, openGitLab)
	w.host.(*gitLab).answer(http.StatusOK, "[]", "/diffs")
	w.job().expect(3, "pr", "lists no file")
}

func TestTheStandInKnowsGitHubsSchema(t *testing.T) {
	t.Parallel()
	const commit = `mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }`
	for query, variables := range map[string]map[string]any{
		`query { viewer { loginName } }`: nil,
		`query($n: String!) { repository(owner: "a", name: "b") { pullRequest(number: $n) { id } } }`: {"n": "7"},
		commit: {"input": map[string]any{"branch": map[string]any{}, "message": map[string]any{"headline": "No expected head"}}},
	} {
		if githubtest.CheckQuery(query, variables) == nil {
			t.Errorf("%s passes", query)
		}
	}
	if err := githubtest.CheckQuery(`query { viewer { login } }`, nil); err != nil {
		t.Error(err)
	}
}

func unfixedFindings() []any {
	findings := append(capitalize("Capitals", 11),
		finding(notes, 1, "Old", "Not this change's"), finding(notes, 12, "Rare|x", "100% @team"))
	for line := 13; line <= 40; line++ {
		findings = append(findings, finding(notes, line, "org.lint.checks.OftenCheck", "Too long"))
	}
	return findings
}

func TestFindingsWithoutAFixAreAnnotations(t *testing.T) {
	t.Parallel()
	w, _ := onGitHub(t, map[string]string{notes: numbered(1, 10)}, map[string]string{notes: numbered(1, 40)})
	w.pushToBase(map[string]string{notes: numbered(1, 3) + "only in the merge\n" + numbered(4, 10)})
	summary, outputs := filepath.Join(t.TempDir(), "summary"), filepath.Join(t.TempDir(), "outputs")
	job := w.job().with("GITHUB_STEP_SUMMARY="+summary, "GITHUB_OUTPUT="+outputs)
	log := job.lint("lint", unfixedFindings()[1:]...)
	w.expectThreads()
	w.expectSummaries(0)
	contains(t, log, "\n::warning file=notes.txt,line=11,endLine=11,title=Rare|x (lint)::100%25 @team\n", "  28 Often (lint)")
	if strings.Count(log, "\n::warning ") != 10 || strings.Count(log, "\n::notice ") != 10 || strings.Contains(log, "Not this") {
		t.Error(log)
	}
	contains(t, read(t, summary), "29 findings in this change without a fix", "| 28 | `Often` (lint) |\n| 1 | `Rare¦x` (lint) |", "line 39")
	contains(t, read(t, outputs), "unfixed=29")
}

func TestOnlyTheChangesSecretsAreAnnotated(t *testing.T) {
	t.Parallel()
	w, _ := onGitHub(t, map[string]string{notes: numbered(1, 10)}, map[string]string{notes: numbered(1, 11)})
	log := w.job().lint("gitleaks", finding(notes, 1, "api-key", "Found hunter1"), finding(notes, 11, "api-key", "Found hunter2"))
	if contains(t, log, "::warning file=notes.txt,line=11,"); strings.Contains(log, "line=1,") || strings.Contains(log, "hunter") {
		t.Error(log)
	}
}

func TestFindingsWithoutAFixAreInCodeQuality(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGitLab, map[string]string{notes: numbered(1, 10)}, map[string]string{notes: numbered(1, 40)})
	job := w.job().with("REVIEWFIX_CODE_QUALITY=quality.json")
	log := job.lint("lint", unfixedFindings()...)
	w.expectThreads(1)
	contains(t, log, "29 findings in this change without a fix", "  28 Often (lint)")
	if report := read(t, job.dir+"/quality.json"); strings.Count(report, `"check_name"`) != 30 || strings.Contains(log, "::warning") {
		t.Error(report, log)
	}
}
