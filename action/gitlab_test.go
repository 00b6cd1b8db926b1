package action_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/host/gitlab/gitlabtest"
)

var gitLabPipelines = map[string]func(*world) server{"plain": openGitLab, "merged results": openGitLabMergedResults}

func TestGitLabScenarios(t *testing.T) {
	for name, open := range gitLabPipelines {
		t.Run(name, func(t *testing.T) { runScenarios(t, open) })
	}
}

func TestGitLabAwkwardFiles(t *testing.T) {
	t.Parallel()
	expectSwaps(t, openGitLab, awkwardFiles)
}

func TestGitLabPositions(t *testing.T) {
	for name, open := range gitLabPipelines {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const renamed = "src/Basket.java"
			base := map[string]string{cart: cartWith(), notes: numbered(1, 200)}
			w := newWorld(t, open, base, map[string]string{cart: "", renamed: cartWith("A"), notes: "new\nnew\n" + numbered(1, 200)})
			w.pushToBase(map[string]string{
				cart: "// Only in the merge.\n" + cartWith(), notes: numbered(1, 10) + "upstream\n" + numbered(11, 200),
			})
			// No reply can offer these fixes: one is too far from its thread, and the other lies beyond another suggestion.
			w.host.ask(notes, 1, 1, "Please swap <line 150> for <far>")
			w.host.ask(renamed, lineOf(4), lineOf(4), "Please swap <boolean p(> for <boolean pp(>")
			w.pr()

			var got []string
			for _, thread := range w.host.(*gitLab).Threads()[2:] {
				got = append(got, fmt.Sprintf("%s:%d %s:%d", thread.OldPath, thread.OldLine, thread.Path, thread.NewLine))
			}
			slices.Sort(got)
			if want := []string{"notes.txt:150 notes.txt:152", "src/Cart.java:0 src/Basket.java:17",
				"src/Cart.java:7 src/Basket.java:7"}; !slices.Equal(got, want) {
				t.Errorf("the positions are %q, want %q", got, want)
			}
			contains(t, fmt.Sprint(w.host.threads()), "[the review comment on line 1](http", "/-/merge_requests/7#note_1)")
			w.expectApplied(notes, "new\nnew\n"+strings.Replace(numbered(1, 200), "line 150", "far", 1))
			w.expectApplied(renamed, strings.Replace(cartWith("a"), " p(", " pp(", 1))
		})
	}
}

func TestGitLabKeepsOffsetsWithinItsLimit(t *testing.T) {
	t.Parallel()
	long := numbered(1, 260)
	w := newWorld(t, openGitLab, nil, map[string]string{"fits.txt": long, "too long.txt": long})
	w.host.ask("fits.txt", 1, 1, "Please swap <"+numbered(1, 201)+"> for <short\n>")
	w.host.ask("too long.txt", 1, 1, "Please swap <"+numbered(1, 202)+"> for <short\n>")
	w.pr()
	w.expectApplied("fits.txt", "short\n"+numbered(202, 260))
	w.expectApplied("too long.txt", long)
	contains(t, w.host.threads()[1].bodies[1], "```diff", "+short")
}

func TestGitLabDoesNotMixLineEndings(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGitLab, nil, map[string]string{notes: "one\r\ntwo\r\n"})
	w.host.ask(notes, 1, 1, "Please swap <one> for <1\n2>")
	w.pr()
	w.expectApplied(notes, "one\r\ntwo\r\n")
	contains(t, w.host.threads()[0].bodies[1], "+1\n+2")
}

// The stand-in fails a test in which a note would run a quick action.
func TestGitLabRunsNoQuickAction(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGitLab, nil, map[string]string{"a.txt": "one\n/merge\n", "b.txt": "one\n/merge\n", "c.md": "one\n```\n/approve\n"})
	w.job().lint("/close",
		fixedFinding("a.txt", "/close\n/merge\r\n/approve", lintEdit{1, 1, 4, "/close"}),
		fixedFinding("b.txt", "A lone ` here", lintEdit{1, 1, 4, "/close"}),
		fixedFinding("c.md", "/merge", lintEdit{1, 1, 4, "```\n/close"}))
	w.expectApplied("a.txt", "/close\n/merge\n")
	w.expectSummaries(1, "b.txt", "c.md", "+/close")
}

func TestGitLabAnswersOnlyThoseWhoMayPush(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGitLab, nil, map[string]string{notes: numbered(1, 9)})
	host := w.host.(*gitLab)
	host.Start(gitlabtest.Reporter, notes, 1, 1, "/reviewfix swap <line 1> for <reporter>")
	host.Start(gitlabtest.Stranger, notes, 3, 3, "Please swap <line 3> for <stranger>")
	host.Start(gitlabtest.Reviewer, notes, 5, 5, "Please swap <line 5> for <resolved>")
	host.Resolve(2)
	host.Start(gitlabtest.Stranger, notes, 9, 9, "Please swap <line 9> for <adopted>")
	host.Reply(3, gitlabtest.Reviewer, "/reviewfix")
	w.job().expect(0, "pr --threads-only")
	w.expectThreads(1, 1, 1, 3)
	w.expectApplied(notes, numbered(1, 8)+"adopted\n")
}

// The manual job runs after the other, in the same pipeline, without the reports.
func TestGitLabManualJobLeavesFindingsAlone(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLabMergedResults)
	w.pr("--max-suggestions 1")
	w.host.ask(cart, lineOf(5), lineOf(5), "Please swap <isEmpty()> for <contains(null)>")
	dir, environment := w.host.job()
	run{w, dir, environment}.with("REVIEWFIX_BUILD=", "REVIEWFIX_CHECK=").expect(0, "pr --threads-only", "posted 1 comment and closed 0")
	w.expectThreads(1, 2)
	w.expectSummaries(1, fmt.Sprint("line ", lineOf(6)))
}

func TestGitLabRewritesItsSummary(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLab)
	w.pr("--summary-only")
	w.expectSummaries(1, "2 suggestions")
	w.push(map[string]string{cart: cartWith("a", "b", "c")})
	w.pr("--summary-only")
	w.expectSummaries(1, "nothing more")
	w.expectThreads()
}

func TestGitLabReadsEveryPage(t *testing.T) {
	t.Parallel()
	files := map[string]string{cart: cartWith("A")}
	for i := range 30 {
		files[fmt.Sprint("docs/", i)] = numbered(i, i)
	}
	w := newWorld(t, openGitLab, map[string]string{cart: cartWith()}, files)
	host := w.host.(*gitLab)
	host.Discuss(gitlabtest.Reviewer, slices.Repeat([]string{"Thanks!"}, 100)...)
	w.pr()
	w.pr()
	w.expectThreads(1)
	w.expectApplied(cart, cartWith("a"))
}

func TestGitLabWithoutItsDiffs(t *testing.T) {
	for name, setUp := range map[string]func(*gitLab){
		"before 15.7":     func(g *gitLab) { g.answer(http.StatusNotFound, `{"error":"404 Not Found"}`, "/diffs") },
		"past the limits": func(g *gitLab) { g.MaxFiles = 0 },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newCartWorld(t, openGitLab)
			setUp(w.host.(*gitLab))
			job := w.job()
			job.expect(0, "pr", "too shallow")
			w.git(job.dir, "fetch", "--quiet", "--unshallow")
			job.expect(0, "pr")
			w.expectApplied(cart, cartWith("a", "b", "c"))
		})
	}
}

func TestGitLabCollapsedDiff(t *testing.T) {
	t.Parallel()
	padding := strings.Repeat("// "+strings.Repeat("padding ", 10)+"\n", 300)
	w := newWorld(t, openGitLab, map[string]string{cart: cartWith()}, map[string]string{cart: padding + cartWith("A")})
	w.pr()
	w.expectApplied(cart, padding+cartWith("a"))
}

func TestGitLabWithdrawsWhatItMayNotResolve(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLab)
	w.pr()
	w.host.(*gitLab).answer(http.StatusForbidden, `{"message":"403 Forbidden"}`, "PUT", `"resolved"`)
	w.push(map[string]string{cart: cartWith("a", "b", "C")})
	contains(t, w.pr(), "closed 1")
	contains(t, w.pr(), "closed 0")
	contains(t, w.host.threads()[0].bodies[0], "the defect is gone")
}

func TestGitLabTwoRunsAtOnce(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLab)
	w.host.(*gitLab).doubleNextWrite()
	w.pr()
	w.expectThreads(1, 1)
	w.expectApplied(cart, cartWith("a", "b", "c"))
}

func TestGitLabSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLab)
	job := w.job()
	job.with("GITLAB_TOKEN=").expect(2, "pr", "CI_JOB_TOKEN can neither", "GITLAB_TOKEN", "api scope", "not protected")
	job.with("GITLAB_TOKEN=token-of-the-job").expect(2, "pr", "CI_JOB_TOKEN can neither")
	job.with("GITLAB_TOKEN=", "CI_JOB_TOKEN=").expect(2, "pr", "set GITLAB_TOKEN")
	output := job.with("GITLAB_TOKEN=glpat-expired").expect(3, "pr", "401", "has not expired")
	if strings.Contains(output, "glpat-expired") {
		t.Errorf("the token shows in %s", output)
	}
	job.with("CI_MERGE_REQUEST_IID=").expect(2, "pr", "merge_request_event")
	job.with("CI_MERGE_REQUEST_IID=!7").expect(2, "pr", "CI_MERGE_REQUEST_IID")
	job.expect(3, "pr --number 8", "no merge request !8")
	w.push(map[string]string{notes: "newer\n"})
	job.expect(0, "pr", "whose own run will post")
	w.host.(*gitLab).State = "merged"
	w.job().expect(0, "pr", "closed")
	w.expectThreads()
}

func TestGitLabNamedByFlags(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLab)
	job := w.job()
	job.environment = []string{"GITLAB_TOKEN=" + gitlabtest.Token}
	flags := fmt.Sprintf(" --host GitLab --api-url %s/ --repo %s --number %s", w.host.(*gitLab).URL, gitlabtest.Project, gitlabtest.IID)
	job.expect(0, "pr --out saved.json"+flags)
	w.expectThreads()
	job.expect(0, "post saved.json"+flags)
	w.expectApplied(cart, cartWith("a", "b", "c"))
}

func TestGitLabCodeQualityReport(t *testing.T) {
	t.Parallel()
	w := newCartWorld(t, openGitLabMergedResults)
	w.pushToBase(map[string]string{cart: "// Only in the merge.\n" + cartWith()})
	report := func() (fingerprints []string, lines []int) {
		job := w.job()
		job.expect(0, "pr --code-quality out/quality.json")
		var issues []struct {
			Description, Fingerprint, Severity string
			CheckName                          string `json:"check_name"`
			Location                           struct {
				Path  string
				Lines struct{ Begin int }
			}
		}
		content, _ := os.ReadFile(filepath.Join(job.dir, "out/quality.json"))
		if err := json.Unmarshal(content, &issues); err != nil {
			t.Fatal(err)
		}
		for _, issue := range issues {
			if issue.CheckName != "UseCollectionIsEmpty" || issue.Severity != "minor" || issue.Location.Path != cart {
				t.Errorf("the report has %+v", issue)
			}
			contains(t, issue.Description, "Substitute calls", "isEmpty()")
			fingerprints, lines = append(fingerprints, issue.Fingerprint), append(lines, issue.Location.Lines.Begin)
		}
		return fingerprints, lines
	}
	first, lines := report()
	if !slices.Equal(lines, []int{lineOf(4), lineOf(6)}) || first[0] == first[1] {
		t.Fatalf("the report has the lines %v and the fingerprints %v", lines, first)
	}
	w.push(map[string]string{cart: cartWith("x", "A", "b", "C")})
	if second, _ := report(); !slices.Equal(first, second) {
		t.Errorf("moving the lines changed the fingerprints from %v to %v", first, second)
	}
	w.push(map[string]string{cart: cartWith("a")})
	if none, _ := report(); len(none) > 0 {
		t.Errorf("a clean change has the findings %v", none)
	}
}

func TestGitLabTemplateFitsTheSchema(t *testing.T) {
	t.Parallel()
	checker := filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "bin", "check-jsonschema")
	templates, _ := filepath.Glob("../examples/gitlab/*.yml")
	output, err := exec.Command(checker, append([]string{"--builtin-schema", "vendor.gitlab-ci", "--regex-variant", "nonunicode"},
		templates...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v (scripts/install-tools installs it)\n%s", err, output)
	}
}
