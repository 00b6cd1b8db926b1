package action_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

// defective names methods with a defect, each followed by one without, so that no two share a thread.
func defective(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("M", i), fmt.Sprint("n", i))
	}
	return names
}

func ones(count int) []int { return slices.Repeat([]int{1}, count) }

func read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTheCapCountsAcrossRuns(t *testing.T) {
	methods := defective(30)
	w, g := onGitHub(t, map[string]string{cart: cartWith()}, map[string]string{cart: cartWith(methods...)})
	w.pr()
	w.pr()
	w.expectThreads(ones(10)...)
	w.expectSummaries(1, "has 20 suggestions")
	if g.Reviews != 1 {
		t.Errorf("there are %d reviews", g.Reviews)
	}

	// One of thirty equal findings is mended, and one is turned down. That makes room for two.
	methods[2*2] = "m2"
	g.resolve(5)
	w.push(map[string]string{cart: cartWith(methods...)})
	w.pr()
	w.expectThreads(ones(12)...)
	w.expectSummaries(1, "has 18 suggestions")
	for i, thread := range g.threads() {
		if strings.Contains(thread.bodies[0], "the defect is gone") != (i == 2) {
			t.Errorf("thread %d: %s", i, thread.bodies[0])
		}
	}
	for _, i := range []int{0, 1, 3, 4, 6, 7, 8, 9, 10, 11} {
		methods[2*i] = strings.ToLower(methods[2*i])
	}
	w.expectApplied(cart, cartWith(methods...))
}

func TestSummaryOnlyIsEditedInPlace(t *testing.T) {
	w, g := newGitHubCart(t)
	g.say(githubtest.Reviewer, 5, request)
	w.pr("--summary-only")
	w.expectSummaries(1, "has 3 suggestions", "contains(null)")
	w.push(map[string]string{cart: cartWith("a", "b", "C")})
	w.pr("--summary-only")
	w.expectSummaries(1, "has 2 suggestions", "contains(null)")
	g.resolve(0)
	w.push(map[string]string{cart: cartWith("a", "b", "c")})
	w.pr("--summary-only")
	w.expectSummaries(1, "nothing more to suggest")
	w.expectThreads(1)
	w.expectQuestions(request)
}

func TestNothingToSayAndDryRunWriteNothing(t *testing.T) {
	w, g := newThreadWorld(t)
	g.say(githubtest.Reviewer, 5, "Why is this needed?")
	w.pr()
	w.push(map[string]string{cart: cartWith(newMethods...)})
	w.job().expect(1, "pr --dry-run --fail-on-suggestions", "would comment on src/Cart.java:17-17", "| ```suggestion")
	for _, call := range g.Calls {
		if !strings.HasPrefix(call, "GET") && call != githubtest.GraphQLRoute {
			t.Errorf("wrote with %s", call)
		}
	}
}

func TestAFixedDefectIsMarkedIfTheTokenMayNotResolve(t *testing.T) {
	w, g := newGitHubCart(t)
	g.MayResolve = false
	w.pr()
	w.push(map[string]string{cart: cartWith("a", "b", "C")})
	w.job().expect(0, "pr", "closed 1")
	first := g.Comments[0]
	if first.Resolved || !strings.Contains(first.Body, "the defect is gone") || strings.Contains(first.Body, "```") {
		t.Errorf("%+v", first)
	}
	w.push(map[string]string{cart: cartWith(newMethods...)})
	w.pr()
	w.expectThreads(1, 1, 1)
	w.expectApplied(cart, cartWith("a", "b", "c"))
}

func TestARenamedFileRepeatsNoResolvedSuggestion(t *testing.T) {
	w, g := newGitHubCart(t)
	w.pr()
	g.resolve(0)
	w.push(map[string]string{cart: "", "app/Cart.java": cartWith(newMethods...)})
	w.pr()
	if strings.Contains(fmt.Sprint(g.threads()), "the defect is gone") ||
		strings.Contains(g.Apply()["app/Cart.java"], "a(List<String> xs) {\n        return xs.isEmpty") {
		t.Errorf("%+v", g.threads())
	}
}

func TestOnlyTheTargetBranchConfigures(t *testing.T) {
	w, _ := onGitHub(t, map[string]string{cart: cartWith(), ".reviewfix.yml": "max-suggestions: 1\n"},
		map[string]string{cart: cartWith(newMethods...), ".reviewfix.yml": "rules: {exclude: ['*']}\n"})
	w.pr()
	w.expectThreads(1)
	w.expectSummaries(1, "has 1 suggestion ")
}

func TestWindowsFilesAndOddPaths(t *testing.T) {
	const path = "süß #1/Cart.java"
	windows := func(source string) string {
		return "\ufeff" + strings.TrimSuffix(strings.ReplaceAll(source, "\n", "\r\n"), "\r\n")
	}
	w, _ := onGitHub(t, map[string]string{path: windows(cartWith())}, map[string]string{path: windows(cartWith(newMethods...))})
	w.pushToBase(map[string]string{path: windows("// More.\n" + cartWith())})
	job := w.job()
	job.expect(0, "pr")
	w.expectApplied(path, windows(cartWith("a", "b", "c")))
}

func TestAReadOnlyTokenGivesAnnotations(t *testing.T) {
	w, g := newGitHubCart(t)
	g.ReadOnly = true
	summary := filepath.Join(t.TempDir(), "summary")
	w.job().with("GITHUB_STEP_SUMMARY="+summary).expect(0, "pr", "the token is read-only", "pull-requests: write",
		"\n::warning file=src/Cart.java,line=17,endLine=17,title=reviewfix%3A UseCollectionIsEmpty::", "%0A+        return xs.isEmpty();\n")
	contains(t, read(t, summary), "read-only", "`src/Cart.java`, line 23", "+        return xs.isEmpty();")
	if tries := g.calls(githubtest.ReviewRoute); tries != 1 {
		t.Errorf("the review was tried %d times", tries)
	}
}

func TestRefusedAnchorsLoseNoOther(t *testing.T) {
	w, g := onGitHub(t, map[string]string{cart: cartWith()}, map[string]string{cart: cartWith(defective(10)...)})
	g.RefuseAnchor(cart, lineOf(6))
	g.RefuseAnchor(cart, lineOf(22))
	w.pr()
	w.expectThreads(ones(8)...)
	w.expectSummaries(1, "has 2 suggestions", fmt.Sprint("line ", lineOf(6)), fmt.Sprint("line ", lineOf(22)))
}

func TestAPendingReview(t *testing.T) {
	w, g := newGitHubCart(t)
	g.Account, g.Pending = githubtest.Reviewer, new("My own notes.")
	w.job().expect(0, "pr", "submit or discard it")
	w.expectSummaries(1, "has 2 suggestions")
	if g.Pending == nil {
		t.Fatal("a person's review was deleted")
	}
	g.Pending = new("")
	w.pr()
	w.expectThreads(1, 1)
	w.expectSummaries(1, "nothing more")
}

func TestAFailingHost(t *testing.T) {
	w, g := newGitHubCart(t)
	w.job().with("GITHUB_TOKEN=expired-token").expect(3, "pr", "GitHub does not know the token")
	w.job().with("GITHUB_TOKEN=").expect(2, "pr", "set GITHUB_TOKEN")
	g.Break(githubtest.ReviewRoute, http.StatusBadGateway)
	for range 2 {
		w.job().expect(3, "pr", "502")
		w.expectSummaries(1, "has 2 suggestions")
	}
}

func TestFingerprintsCountOnlyInOurComments(t *testing.T) {
	w, g := newGitHubCart(t)
	g.Account = "old-app[bot]"
	w.pr("--max-suggestions 1")
	w.pr("--max-suggestions 1")
	w.expectThreads(1)
	w.expectSummaries(1)

	g.Account = githubtest.Actions
	w.pr("--max-suggestions 1 --bot-account old-app[bot]")
	w.expectThreads(1)
	w.expectSummaries(0)

	// The same text, by anyone else, neither holds a suggestion back nor gets edited.
	g.Comments[0].Author, g.Notes[0].Author = "stranger", githubtest.Author
	forged := g.Notes[0].Body
	w.pr()
	w.expectThreads(1, 1, 1)
	if g.Notes[0].Body != forged {
		t.Errorf("another's note became %q", g.Notes[0].Body)
	}
}

func TestTwoNamesLeaveEachOtherAlone(t *testing.T) {
	w, g := newGitHubCart(t)
	w.pr("--name one --max-suggestions 1")
	before := fmt.Sprint(g.threads(), g.summaries())
	clean := w.job()
	writeFiles(t, clean.dir, map[string]string{"target/pmd.sarif.json": pmdReport(nil)})
	clean.expect(0, "pr --name two")
	if after := fmt.Sprint(g.threads(), g.summaries()); after != before {
		t.Errorf("the other job's comments became %s", after)
	}
	clean.expect(0, "pr --name one", "closed 1")
}

func TestAPushDuringTheRun(t *testing.T) {
	for route, want := range map[string][]int{githubtest.ContentRoute: nil, githubtest.ReviewRoute: {1, 1}} {
		w, g := newGitHubCart(t)
		job := w.job()
		w.commit(map[string]string{cart: class("x", "y", "OLD", "p", "q", "r", "A", "b", "C")})
		g.Before = func(asked string, _ http.ResponseWriter) bool {
			if asked == route {
				g.Push()
			}
			return false
		}
		job.expect(0, "pr")
		w.expectThreads(want...)
		w.pr()
		w.expectApplied(cart, class("x", "y", "OLD", "p", "q", "r", "a", "b", "c"))
	}
}

func TestAClosedPullRequestGetsNothing(t *testing.T) {
	w, g := newGitHubCart(t)
	g.Closed = true
	w.job().expect(0, "pr", "the pull request is closed")
	g.jobFor("push", "{}", w.dir).expect(0, "pr", "the push event is not a pull request's")
	w.expectThreads()
}

func TestTwoRunsAtOnceDoubleNothing(t *testing.T) {
	w, g := newGitHubCart(t)
	g.say(githubtest.Reviewer, 5, request)
	// Neither writes until both have planned.
	var arrived atomic.Int32
	both, ended := make(chan struct{}), make(chan struct{}, 2)
	g.Before = func(route string, _ http.ResponseWriter) bool {
		if route == githubtest.ReviewRoute {
			if arrived.Add(1) == 2 {
				close(both)
			}
			select {
			case <-both:
			case <-ended:
			}
		}
		return false
	}
	var runs sync.WaitGroup
	for _, job := range []run{w.job(), w.job()} {
		runs.Go(func() {
			if status, log := job.try("pr", "--max-suggestions=1"); status != 0 {
				t.Error(log)
			}
			ended <- struct{}{}
		})
	}
	runs.Wait()
	if g.Reviews != 2 {
		t.Errorf("the runs did not meet: %d reviews", g.Reviews)
	}
	w.expectThreads(2, 1)
	w.expectSummaries(1, "has 1 suggestion ")
}

func TestEveryKindOfWriteSurvivesAnErrorAfterSaving(t *testing.T) {
	w, g := newGitHubCart(t)
	g.say(githubtest.Reviewer, 5, request)
	g.FailAfterSaving(3)
	w.pr("--max-suggestions 1")
	w.expectThreads(2, 1)
	w.expectSummaries(1)
	if writes := g.calls(githubtest.ReviewRoute); writes != 1 {
		t.Errorf("the review was sent %d times", writes)
	}
}

func TestErrorsAfterSavingDoNotAddUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGitLab, map[string]string{cart: cartWith()}, map[string]string{cart: cartWith(defective(4)...)})
	for range 3 {
		w.host.failAfterSaving()
	}
	w.pr()
	w.expectThreads(ones(4)...)
	w.expectSummaries(0)
}

func TestAFailingClosingDoesNotLoseTheSummary(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	w.pr()
	w.push(map[string]string{cart: cartWith("a", "b", "C", "d", "E")})
	g.Break(githubtest.EditRoute, http.StatusInternalServerError)
	w.job().expect(3, "pr --max-suggestions 1", "run this again")
	w.expectSummaries(1, fmt.Sprint("line ", lineOf(8)))
}

func TestAnAppliedSuggestionDoesNotHideTheNextEqualFinding(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	w.pr()
	g.resolve(0)
	w.push(map[string]string{cart: cartWith("a", "b", "C", "d", "E")})
	w.pr()
	w.expectThreads(1, 1, 1)
	w.expectApplied(cart, cartWith("a", "b", "c", "d", "e"))
}

func TestAMovedMethodKeepsItsResolvedSuggestion(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	w.pr()
	g.resolve(0)
	for _, methods := range [][]string{{"b", "C", "A"}, {"x", "b", "C", "A"}} {
		w.push(map[string]string{cart: cartWith(methods...)})
		w.pr()
		contains(t, g.Apply()[cart], "a(List<String> xs) {\n        return xs.size() == 0;")
	}
}

func TestAStaleReportMarksNothingGone(t *testing.T) {
	t.Parallel()
	w, g := newGitHubCart(t)
	w.pr()
	job := w.job()
	writeFiles(t, job.dir, map[string]string{"target/pmd.sarif.json": pmdReport(map[string]string{cart: numbered(1, 100) + w.files[cart]})})
	job.expect(0, "pr", "3 stale", "closed 0")
	if strings.Contains(fmt.Sprint(g.threads()), "the defect is gone") {
		t.Errorf("%+v", g.threads())
	}
}

// indentedAnew is cartWith, with tabs in the methods that it adds.
func indentedAnew(methods ...string) string {
	old := strings.TrimSuffix(cartWith(), "}\n")
	return old + strings.ReplaceAll(strings.TrimPrefix(cartWith(methods...), old), "    ", "\t")
}

func TestASuggestionThatNoLongerAppliesIsReplaced(t *testing.T) {
	w, g := newGitHubCart(t)
	w.pr()
	g.resolve(1)
	w.push(map[string]string{cart: indentedAnew(newMethods...)})
	w.pr()
	w.pr()
	w.expectThreads(1, 1, 1)
	contains(t, g.Comments[0].Body, "Replaced")
	contains(t, g.Apply()[cart], "a(List<String> xs) {\n\t\treturn xs.isEmpty();", "c(List<String> xs) {\n\t\treturn xs.size() == 0;")
}

func TestACheckoutThatConvertsLineEndings(t *testing.T) {
	w, g := newGitHubCart(t)
	job := w.job()
	writeFiles(t, job.dir, map[string]string{cart: strings.ReplaceAll(w.files[cart], "\n", "\r\n")})
	job.expect(0, "pr")
	w.expectApplied(cart, cartWith("a", "b", "c"))
	if fetched := g.calls(githubtest.ContentRoute); fetched != 1 {
		t.Errorf("%d files were fetched, and only the configuration should be", fetched)
	}
}

func TestLinesThatTheTargetBranchChangedAreSkipped(t *testing.T) {
	w, g := newThreadWorld(t)
	g.say(githubtest.Reviewer, 1, request)
	w.pushToBase(map[string]string{cart: strings.Replace(cartWith(), "return xs.isEmpty()", "return !xs.isEmpty()", 1)})
	w.job().expect(0, "pr", "1 head-differs")
	w.expectThreads(1)
}

func TestDoctorTestsTheToken(t *testing.T) {
	w, _ := newGitHubCart(t)
	w.job().expect(0, "doctor", "the token reads acme/shop #7 on GitHub")
	w.job().with("GITHUB_TOKEN=expired-token").expect(3, "doctor", "GitHub does not know the token")
}

func TestACheckoutThatGitDistrusts(t *testing.T) {
	t.Parallel()
	w, _ := newGitHubCart(t)
	w.job().with("GIT_TEST_ASSUME_DIFFERENT_OWNER=1").expect(0, "pr", "safe.directory")
	w.expectApplied(cart, cartWith("a", "b", "c"))
}
