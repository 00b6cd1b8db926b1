package action_test

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"reviewfix/internal/host/github/githubtest"
	"reviewfix/internal/host/gitlab/gitlabtest"
)

// These tests take from a host the calls that reviewfix can do without.

var essentialOnGitLab = regexp.MustCompile(`/merge_requests/\d+(/versions|/diffs|/discussions(/\w+(/notes)?)?)?$`)

// openBareGitLab serves the merge request, its diffs and its discussions, to a job that lacks the head commit.
func openBareGitLab(w *world) server {
	g := openGitLabMergedResults(w).(*gitLab)
	g.add(func(response http.ResponseWriter, r *http.Request, _ []byte, _ http.Handler) bool {
		if essentialOnGitLab.MatchString(r.URL.Path) {
			return false
		}
		http.NotFound(response, r)
		return true
	})
	return g
}

func TestBareGitLabScenarios(t *testing.T) { runScenarios(t, openBareGitLab) }

func TestBareGitLabWritesANewSummaryOnlyForNews(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openBareGitLab)
	w.pr("--summary-only")
	w.push(map[string]string{cart: cartWith("x", "A", "b", "C")})
	w.pr("--summary-only")
	w.expectSummaries(1, "2 suggestions")
	w.push(map[string]string{cart: cartWith("x", "a", "b", "C")})
	w.pr("--summary-only")
	w.pr("--summary-only")
	w.expectSummaries(2, "1 suggestion ")
}

func TestGitLabAnswersStrangersOnlyIfItKnowsNoMember(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGitLab, nil, map[string]string{notes: "one\n"})
	host := w.host.(*gitLab)
	host.Start(gitlabtest.Stranger, notes, 1, 1, "Please swap <one> for <1>")
	w.pr()
	host.answer(http.StatusInternalServerError, "", "/members/all?")
	host.answer(http.StatusNotFound, "", "/members/")
	w.pr()
	w.expectThreads(1)
	host.clear()
	host.answer(http.StatusNotFound, "", "/members/")
	contains(t, w.pr(), "stranger counts as having write access")
	w.expectThreads(2)
}

func TestGitLabKeepsTheSummaryOfANewBotAccount(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLab)
	w.host.(*gitLab).Discuss("earlier-bot", "Old.\n\n<!-- reviewfix:1 default -->")
	for range 2 {
		w.pr("--summary-only --bot-account earlier-bot")
		w.expectSummaries(2, "2 suggestions")
	}
}

func TestGitHubClosesByAReplyWhatItMayNotEdit(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	g.MayResolve = false
	w.pr()
	g.Break(githubtest.EditRoute, http.StatusNotFound)
	w.push(map[string]string{cart: cartWith("a", "b", "C")})
	contains(t, w.pr(), "closed 1")
	contains(t, w.pr(), "closed 0")
	w.expectThreads(2, 1)
	contains(t, g.threads()[0].bodies[1], "the defect is gone")
}

func TestGitHubGivesUpOnListingTheFiles(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	w.pr("--summary-only")
	summary := g.summaries()[0]
	g.Break(githubtest.FilesRoute, http.StatusUnprocessableEntity)
	job := w.job()
	job.expect(0, "pr", "too shallow")
	w.expectSummaries(1, summary)
	w.git(job.dir, "fetch", "--quiet", "--deepen=1")
	job.expect(0, "pr")
	w.expectApplied(cart, cartWith("a", "b", "c"))
}

func TestWithoutGraphQLNoResolvedSuggestionIsRenewed(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	w.pr()
	g.resolve(0)
	g.resolve(1)
	before := fmt.Sprint(g.threads())
	g.Break(githubtest.GraphQLRoute, http.StatusNotFound)
	w.push(map[string]string{cart: indentedAnew(newMethods...)})
	w.pr()
	if after := fmt.Sprint(g.threads()); after != before {
		t.Errorf("the threads became %s", after)
	}
}
