package action_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/host/gerrit/gerrittest"
	"reviewfix/internal/host/github/githubtest"
	"reviewfix/internal/host/gitlab/gitlabtest"
)

const (
	applyCommand = "/reviewfix apply"
	offered      = "REVIEWFIX_OFFER_APPLY=true"
	// wholeChange stands for the index of a thread, for a comment on the change as a whole.
	wholeChange = -1
	// These accounts are the same on both stand-ins.
	writer, stranger = "reviewer", "stranger"
)

// committing is a server on which reviewfix can commit.
type committing interface {
	server
	// comment writes into one of threads, or on the wholeChange.
	comment(account string, index int, body string)
	// rewrite edits the first comment of one of threads, as a person.
	rewrite(index int, body string)
	// applyJob returns the variables of the job for the command, whose token may push unless denyPushes was called.
	applyJob() []string
	denyPushes()
	hideRoles()
	protectBranch()
	moveToFork()
	// beforeCommit calls a function once, when the commit has been prepared.
	beforeCommit(func())
	// failAnswers makes each new comment on the change as a whole fail, until it is called with false.
	failAnswers(bool)
}

func (g gitHub) comment(account string, index int, body string) {
	if index == wholeChange {
		g.Note(account, body)
	} else {
		g.Reply(g.roots()[index], account, body)
	}
}

func (g gitHub) rewrite(index int, body string) { g.Edit(g.roots()[index], body) }
func (g gitHub) denyPushes()                    { g.MayCommit = false }
func (g gitHub) hideRoles()                     { g.Break(githubtest.AccessRoute, http.StatusForbidden) }
func (g gitHub) protectBranch()                 { g.Protected = true }
func (g gitHub) moveToFork()                    { g.Fork = true }
func (g gitHub) beforeCommit(act func())        { g.BeforeCommit = act }

func (g gitHub) applyJob() []string {
	return append(g.Environment(), g.event("issue_comment",
		fmt.Sprintf(`{"issue": {"number": %d, "pull_request": {}}}`, githubtest.Number))...)
}

func (g gitHub) failAnswers(fails bool) {
	if g.Before = nil; fails {
		g.Break(githubtest.NoteRoute, http.StatusInternalServerError)
	}
}

func (g *gitLab) comment(account string, index int, body string) {
	if index == wholeChange {
		g.Discuss(account, body)
	} else {
		g.Reply(index, account, body)
	}
}

func (g *gitLab) rewrite(index int, body string) { g.Edit(index, body) }
func (g *gitLab) denyPushes()                    { g.MayNotPush = true }
func (g *gitLab) hideRoles()                     { g.answer(http.StatusNotFound, "", "/members/") }
func (g *gitLab) protectBranch()                 { g.Protected = true }
func (g *gitLab) moveToFork()                    { g.Fork = true }

// applyJob is a manual job of the first pipeline, whatever was pushed since.
func (g *gitLab) applyJob() []string {
	return []string{
		"GITLAB_CI=true", "CI_API_V4_URL=" + g.URL + "/api/v4", "GITLAB_TOKEN=" + gitlabtest.Token,
		"CI_MERGE_REQUEST_IID=" + gitlabtest.IID,
		"CI_MERGE_REQUEST_PROJECT_ID=" + gitlabtest.ProjectID, "CI_COMMIT_SHA=" + g.world.git(g.world.dir, "rev-parse", "main"),
	}
}

func (g *gitLab) beforeCommit(act func()) {
	g.onNextWrite(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		act()
		server.ServeHTTP(w, r)
	})
}

func (g *gitLab) failAnswers(fails bool) {
	if g.clear(); fails {
		g.answer(http.StatusInternalServerError, "", "POST ", "/notes ")
	}
}

// applying is a change with the two-file patch in its first thread, and a one-line suggestion in its second.
type applying struct {
	*world
	committing
}

func newApplying(t *testing.T, open func(*world) server, variables ...string) applying {
	w := newPatchWorld(t, open)
	if g, isGitHub := w.host.(gitHub); isGitHub {
		g.MayCommit = true
	}
	a := applying{w, w.host.(committing)}
	a.world.push(map[string]string{notes: numbered(1, 3)})
	a.post(variables...)
	return a
}

func (a applying) post(variables ...string) string {
	a.t.Helper()
	findings := append(capitalize("Capitals", 2), finding(declaring, 11, "Naming", "rename <tot> to <total>"))
	return a.world.job().with(offered).with(variables...).lint("lint", findings...)
}

// carryOut runs the job for the command, which has no checkout, and expects a number of new commits.
func (a applying) carryOut(status, commits int, phrases ...string) {
	a.t.Helper()
	before := a.git(a.dir, "rev-parse", "feature")
	output := run{a.world, a.t.TempDir(), a.applyJob()}.expect(status, "pr --apply-only", phrases...)
	a.git(a.dir, "reset", "--quiet", "--hard")
	if got := a.git(a.dir, "rev-list", "--count", "--author=host", before+"..feature"); got != fmt.Sprint(commits) {
		a.t.Fatalf("%s commits were made, want %d\n%s", got, commits, output)
	}
}

func (a applying) expectBranch(name string, lines ...int) {
	a.t.Helper()
	run{world: a.world, dir: a.dir}.expectFiles(map[string]string{
		declaring: declaredAs(name), using: usedAs(name), notes: capitalized(numbered(1, 3), lines...),
	})
}

// expectAnswers counts the answers to commands, and looks for phrases in them.
func (a applying) expectAnswers(count int, phrases ...string) {
	a.t.Helper()
	said := fmt.Sprint(a.threads(), a.summaries())
	if got := strings.Count(said, "<!-- reviewfix:1 /apply "); got != count {
		a.t.Errorf("there are %d answers, want %d: %s", got, count, said)
	}
	contains(a.t, said, phrases...)
}

var applyScenarios = map[string]func(applying){
	"a writer in a thread, and a re-run": func(a applying) {
		a.carryOut(0, 0)
		a.comment(writer, 0, "Yes please.\r\n/ReviewFix apply \r\n")
		a.carryOut(0, 1)
		a.carryOut(0, 0)
		a.expectBranch("total")
		a.expectAnswers(1, "Committed 1 fix as "+a.git(a.dir, "rev-parse", "feature"), "**Applied** in")
		if threads := a.threads(); !threads[0].resolved || threads[1].resolved || len(a.questions()) > 0 {
			a.t.Errorf("only the first thread should be closed, and nothing asked: %+v %q", threads, a.questions())
		}
	},
	"a writer on the whole change": func(a applying) {
		a.comment(writer, wholeChange, applyCommand)
		a.comment(writer, 1, applyCommand)
		a.carryOut(0, 1)
		a.expectBranch("total", 2)
		a.expectAnswers(2, "Committed 2 fixes", "Committed 1 fix")
		a.comment(writer, wholeChange, applyCommand)
		a.carryOut(0, 0)
		a.expectAnswers(3, "no open fix")
	},
	"a resolved fix is left alone": func(a applying) {
		a.resolve(0)
		a.comment(writer, wholeChange, applyCommand)
		a.carryOut(0, 1)
		a.expectBranch("tot", 2)
	},
	"a stranger, and words that are no command": func(a applying) {
		a.comment(stranger, 0, applyCommand)
		a.comment(stranger, wholeChange, applyCommand)
		for _, words := range []string{"> %s", "```\n%s\n```", "Type\n\n    %s", "Try %s", "%s later", "<!--\n%s\n-->", "> They said\n%s"} {
			a.comment(writer, wholeChange, fmt.Sprintf(words, applyCommand))
		}
		a.carryOut(0, 0)
		a.expectAnswers(0)
	},
	"a stranger's copy of our comment": func(a applying) {
		a.comment(stranger, 1, a.threads()[0].bodies[0])
		a.comment(writer, 1, applyCommand)
		a.carryOut(0, 1)
		a.expectBranch("tot", 2)
	},
	"a push between showing and applying": func(a applying) {
		a.comment(writer, wholeChange, applyCommand)
		a.world.push(map[string]string{using: usedAs("tot twice"), notes: "new\n" + numbered(1, 3)})
		a.carryOut(0, 1)
		run{world: a.world, dir: a.dir}.expectFiles(map[string]string{
			declaring: declaredAs("tot"), using: usedAs("tot twice"), notes: "new\n" + capitalized(numbered(1, 3), 2),
		})
		a.expectAnswers(1, "Committed 1 fix", "`declaring.txt`, line 11", "its lines have changed")
	},
	"a push while the commit is made": func(a applying) {
		a.comment(writer, 1, applyCommand)
		a.beforeCommit(func() { a.world.push(map[string]string{notes: numbered(1, 4)}) })
		a.carryOut(0, 1)
		run{world: a.world, dir: a.dir}.expectFiles(map[string]string{notes: capitalized(numbered(1, 4), 2)})
	},
	"an edited fix": func(a applying) {
		a.rewrite(0, strings.Replace(a.threads()[0].bodies[0], "+use total", "+use other", 1))
		a.comment(writer, wholeChange, applyCommand)
		a.rewrite(1, a.threads()[1].bodies[0])
		a.carryOut(0, 0)
		a.expectAnswers(1, "its comment was edited", "posted or edited after the command")
	},
	"a fix that was posted after the command": func(a applying) {
		a.comment(writer, wholeChange, applyCommand)
		a.world.push(map[string]string{"late.txt": "late\n"})
		a.world.job().with("REVIEWFIX_THREADS=none").lint("other", fixedFinding("late.txt", "Late", lintEdit{1, 1, 2, "L"}))
		a.carryOut(0, 1)
		run{world: a.world, dir: a.dir}.expectFiles(map[string]string{"late.txt": "late\n"})
		a.expectAnswers(1, "Committed 2 fixes", "after the command")
	},
	"files that steer CI": func(a applying) {
		a.world.push(map[string]string{".github/names.txt": "tot\n"})
		a.post()
		contains(a.t, a.threads()[2].bodies[0], "by hand")
		a.comment(writer, 2, applyCommand)
		a.carryOut(0, 0)
		a.expectAnswers(1, "steers CI")
		a.cloneOfBranch().expect(0, "apply "+a.page(), "steers CI", "wrote 1 fix into 1 file")
	},
	"roles that cannot be read": func(a applying) {
		a.hideRoles()
		a.comment(githubtest.Author, wholeChange, applyCommand)
		a.carryOut(0, 0)
		a.carryOut(0, 0)
		a.expectAnswers(1, "cannot read who has write access")
	},
	"a fork": func(a applying) {
		a.moveToFork()
		a.comment(writer, 0, applyCommand)
		a.carryOut(0, 0)
		a.expectAnswers(1, "in a fork", "run `reviewfix apply "+a.page()+"` in a clone")
	},
	"a token that may not push": func(a applying) {
		a.denyPushes()
		a.comment(writer, 0, applyCommand)
		contains(a.t, a.post(), "left to its own job")
		a.expectAnswers(0)
		a.carryOut(0, 0, "the token needs")
		a.expectAnswers(1, "may not push", "`reviewfix apply ")
	},
	"a protected branch": func(a applying) {
		a.protectBranch()
		a.comment(writer, 0, applyCommand)
		a.carryOut(0, 0)
		a.expectAnswers(1, "refused the commit", "protected")
	},
	"an error after the commit is saved": func(a applying) {
		a.comment(writer, 0, applyCommand)
		a.failAfterSaving()
		a.carryOut(0, 1)
		a.expectAnswers(1, "Committed 1 fix")
	},
	"a lost answer, and a revert": func(a applying) {
		shown := a.threads()[1].bodies[0]
		a.comment(writer, wholeChange, applyCommand)
		a.failAnswers(true)
		a.carryOut(3, 1)
		a.failAnswers(false)
		a.rewrite(1, shown) // As if the run had ended right after the commit.
		a.world.push(map[string]string{declaring: declaredAs("tot"), using: usedAs("tot"), notes: numbered(1, 3)})
		a.carryOut(0, 0)
		a.expectAnswers(1, "This was committed as")
	},
	"a byte order mark and CRLF": func(a applying) {
		a.world.push(map[string]string{"saved.txt": "\ufefftot one\r\ntot two\r\n\r\ntot three"})
		a.post()
		a.comment(writer, wholeChange, applyCommand)
		a.carryOut(0, 1)
		run{world: a.world, dir: a.dir}.expectFiles(map[string]string{"saved.txt": "\ufefftotal one\r\ntotal two\r\n\r\ntotal three"})
	},
	"an ordinary run builds nothing": func(a applying) {
		a.comment(writer, 0, applyCommand)
		built := filepath.Join(a.t.TempDir(), "built")
		job := a.world.job().with("REVIEWFIX_BUILD=touch " + built)
		job.expect(0, "pr --dry-run --threads-only", "would answer")
		job.expect(0, "pr", "Committed 1 fix")
		if _, err := os.Stat(built); err == nil {
			a.t.Error("the build ran")
		}
	},
}

func runApplyScenarios(t *testing.T, open func(*world) server) {
	for name, scenario := range applyScenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(newApplying(t, open))
		})
	}
	t.Run("the summary", func(t *testing.T) {
		t.Parallel()
		a := newApplying(t, open, "REVIEWFIX_MAX_SUGGESTIONS=1")
		a.expectSummaries(1, "comment `/reviewfix apply`")
		a.comment(writer, wholeChange, applyCommand)
		a.carryOut(0, 1)
		a.expectBranch("total", 2)
		a.expectAnswers(1, "nothing more to suggest")
	})
}

func TestGitHubApply(t *testing.T) { runApplyScenarios(t, openGitHub) }
func TestGitLabApply(t *testing.T) { runApplyScenarios(t, openGitLab) }

func TestGitHubSaysWhenACommitStartsNoCI(t *testing.T) {
	t.Parallel()
	a := newApplying(t, openGitHub)
	g := a.host.(gitHub)
	a.comment(writer, 0, applyCommand)
	a.carryOut(0, 1)
	contains(t, a.threads()[0].bodies[2], "will not start CI", "GitHub App's token")

	// The fixes stand under the workflow's account, and another token commits them.
	g.Account = "committer[bot]"
	a.comment(writer, 1, applyCommand)
	a.carryOut(0, 1)
	if answer := a.threads()[1].bodies[2]; strings.Contains(answer, "CI") {
		t.Error(answer)
	}
}

func TestOfTwoAnswersTheOneWithTheCommitStays(t *testing.T) {
	t.Parallel()
	a := newApplying(t, openGitHub)
	g := a.host.(gitHub)
	a.comment(writer, 0, applyCommand)
	refusal := fmt.Sprintf("Nothing was committed.\n\n<!-- reviewfix:1 /apply reply:%d -->", g.Comments[len(g.Comments)-1].ID)
	a.beforeCommit(func() { a.comment(g.roots()[0].Author, 0, refusal) })
	a.carryOut(0, 1)
	a.expectAnswers(1, "Committed 1 fix")
}

func TestGitLabCommitsNothingOfAnAccountThatIsOnlyGuessedToBeOurs(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openGitLab, nil, map[string]string{notes: numbered(1, 3)})
	g := w.host.(*gitLab)
	a := applying{w, g}
	g.answer(http.StatusNotFound, "", "/api/v4/user ")
	forged := ""
	preview := w.job().with("REVIEWFIX_DRY_RUN=true", "REVIEWFIX_SUMMARY_ONLY=true").lint("lint", capitalize("Capitals", 2)...)
	for line := range strings.Lines(preview) {
		if line, isBody := strings.CutPrefix(line, "  |"); isBody {
			forged += strings.TrimPrefix(line, " ")
		}
	}
	a.comment(stranger, wholeChange, forged)
	a.comment(writer, wholeChange, applyCommand)
	a.carryOut(0, 0, "no open fix")
	clone := w.cloneOfBranch()
	clone.expect(0, "apply "+g.page(), "wrote 0 fixes")
	clone.expect(0, "apply --bot-account "+stranger+" "+g.page(), "wrote 1 fix")
}

func TestAFixWithAnImport(t *testing.T) {
	t.Parallel()
	w, g := newThreadWorld(t)
	w.pushToBase(map[string]string{cart: "// Only in the merge.\n" + cartWith()})
	fixed := func(call string) string {
		return strings.Replace(cartWith("a", "b", "c"), "b(List<String> xs) {\n        return xs.isEmpty()",
			"b(List<String> xs) {\n        return "+call, 1)
	}
	thread := g.say(githubtest.Reviewer, 5, "swap <xs.isEmpty()> for <java.util.Objects.isNull(xs)>")
	w.pr()
	w.expectApplied(cart, fixed("java.util.Objects.isNull(xs)"))

	g.Comments, g.MayCommit = g.Comments[:1], true
	w.pr("--offer-apply")
	g.Reply(thread, writer, applyCommand)
	applying{w, g}.carryOut(0, 1)
	want := strings.Replace(fixed("Objects.isNull(xs)"), "List;\n", "List;\nimport java.util.Objects;\n", 1)
	run{world: w, dir: w.dir}.expectFiles(map[string]string{cart: want})
}

func TestGitHubCommitsNoScript(t *testing.T) {
	t.Parallel()
	w, g := onGitHub(t, nil, map[string]string{notes: "#!/bin/sh\nline 2\n"})
	g.MayCommit = true
	w.job().lint("lint", capitalize("Capitals", 2)...)
	a := applying{w, g}
	a.comment(writer, 0, applyCommand)
	a.carryOut(0, 0, "executable bit")
}

func TestTheCommandDoesNothingOnGerrit(t *testing.T) {
	t.Parallel()
	w := newPatchWorld(t, openGerrit)
	host := w.host.(gerrit)
	w.lintRename()
	for _, account := range []string{gerrittest.Reviewer, gerrittest.Author} {
		host.Reply(account, host.onLines()[0], applyCommand, false)
	}
	w.lintRename()
	w.expectThreads(3)
	w.expectQuestions()
}

func TestApplyInAClone(t *testing.T) {
	t.Parallel()
	a := newApplying(t, openGitHub)
	g, clone := a.host.(gitHub), a.cloneOfBranch()
	clone.expect(2, "apply", "name the pull request")
	clone.expect(2, "apply "+g.URL, "is not the page")
	run{a.world, a.shallowCheckout("feature"), clone.environment}.expect(2, "apply "+g.page(), "no remote of this clone is on the server")
	clone.expect(3, "apply "+g.page()+"#nowhere", "no comment has the anchor")
	run{a.world, t.TempDir(), clone.environment}.expect(2, "apply "+g.page(), "in a clone")

	writeFiles(t, clone.dir, map[string]string{notes: "mine\r\n" + strings.ReplaceAll(numbered(1, 3), "\n", "\r\n")})
	clone.expect(0, fmt.Sprintf("apply %s/files#r%d", g.page(), g.roots()[1].ID), "wrote 1 fix into 1 file")
	clone.expectFiles(map[string]string{notes: "mine\r\nline 1\r\nLine 2\r\nline 3\r\n", declaring: declaredAs("tot")})

	// The remote and the branch name the pull request.
	a.git(clone.dir, "remote", "set-url", "origin", "git@ghe.example:"+githubtest.Repository+".git")
	clone = clone.with("GITHUB_API_URL=" + g.URL + "/api/v3")
	g.Account, g.roots()[0].Author = githubtest.Author, "poster"
	clone.expect(0, "apply", "wrote 0 fixes", `--bot-account "poster"`)
	clone.expect(0, "apply --bot-account poster", "wrote 1 fix into 2 files")
}
