package action_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

func TestCallsGrowWithPagesNotFindings(t *testing.T) {
	callsFor := func(files, findings, threads int) int {
		change := map[string]string{}
		for i := range files {
			change[fmt.Sprintf("src/p%d/Cart.java", i)] = class(defective(findings)...) + fmt.Sprintf("// %d\n", i)
		}
		w, g := onGitHub(t, map[string]string{"README": "Shop\n"}, change)
		for range threads {
			g.Start(githubtest.Reviewer, "src/p0/Cart.java", 1, 1, "Thanks")
			g.Note(githubtest.Reviewer, "Thanks")
		}
		w.pr()
		w.expectSummaries(1, fmt.Sprintf("has %d suggestions", files*findings-10))
		calls := len(g.Calls)
		// Our own comments are on the last pages.
		w.pr()
		w.expectThreads(ones(threads + 10)...)
		w.expectSummaries(1)
		t.Logf("%d files, %d findings, %d threads: %d calls, and %d in a re-run", files, files*findings, threads, calls, len(g.Calls)-calls)
		return calls
	}
	few := callsFor(1, 12, 1)
	if many := callsFor(20, 30, 1); many != few {
		t.Errorf("12 findings take %d calls, and 600 take %d", few, many)
	}
	// The files are listed once. The three lists of comments are read before repairing, and before and after writing.
	if paged := callsFor(101, 1, 101); paged != few+1+3*3 {
		t.Errorf("one page of each list takes %d calls, and two take %d", few, paged)
	}
}

func TestAChangePastTheEndOfGitHubsList(t *testing.T) {
	change := map[string]string{cart: cartWith(newMethods...)}
	for i := range 3000 {
		change[fmt.Sprintf("data/%d.txt", i)] = "Data\n"
	}
	w, g := onGitHub(t, map[string]string{cart: cartWith()}, change)
	g.NoPatches = true
	w.pushToBase(map[string]string{cart: "// The merge has one more line.\n" + cartWith()})
	job := g.jobFor("pull_request", g.pullPayload(), w.mergeCheckout())
	job.analyze(".")
	job.expect(0, "pr", "lists only 3000 files", "fetch-depth")
	w.expectThreads()

	w.git(job.dir, "fetch", "--quiet", "--deepen=1")
	job.expect(0, "pr")
	w.expectApplied(cart, cartWith("a", "b", "c"))
	w.expectSummaries(0)
}

func TestAFileWithoutAPatchOrOverAMegabyte(t *testing.T) {
	padding := strings.Join(slices.Repeat([]string{"// " + strings.Repeat("x", 2000) + "\n"}, 600), "")
	w, g := onGitHub(t, map[string]string{cart: cartWith() + padding}, map[string]string{cart: cartWith(newMethods...) + padding})
	g.NoPatches = true
	g.afterFork(githubtest.Author).expect(0, "post "+g.saved(w.job(), ""), "posted 2 comments")
	if got := strings.TrimSuffix(g.Apply()[cart], padding); got != cartWith("a", "b", "c") {
		t.Errorf("%.2000s", got)
	}
}
