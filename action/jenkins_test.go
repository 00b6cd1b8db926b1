package action_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
	"reviewfix/internal/host/gitlab/gitlabtest"
)

// multibranch is what a branch source knows of a host.
type multibranch struct {
	open func(*world) server
	// variables returns the job's name, and the variables that tell the change and the token.
	variables func(server) (string, []string)
}

var branchSources = map[string]multibranch{
	"GitHub": {openGitHub, func(host server) (string, []string) {
		page := fmt.Sprintf("%s/%s/pull/%d", host.(gitHub).URL, githubtest.Repository, githubtest.Number)
		return "PR-7", []string{"CHANGE_URL=" + page, "GITHUB_TOKEN=" + githubtest.Token}
	}},
	"GitLab": {openGitLab, func(host server) (string, []string) {
		page := fmt.Sprintf("%s/%s/-/merge_requests/%s", host.(*gitLab).URL, gitlabtest.Project, gitlabtest.IID)
		return "MR-7", []string{"CHANGE_URL=" + page, "GITLAB_TOKEN=" + gitlabtest.Token}
	}},
}

// job checks out as Jenkins does: the head, into which a committer, if one is given, merges the target.
func (m multibranch) job(w *world, committer string) run {
	name, variables := m.variables(w.host)
	dir := w.t.TempDir()
	w.git(dir, "init", "--quiet")
	w.git(dir, "fetch", "--quiet", w.dir, "feature:refs/remotes/origin/"+name, "main:refs/remotes/origin/main")
	w.git(dir, "checkout", "--quiet", "--detach", "origin/"+name)
	if committer != "" {
		w.git(dir, "merge", "--quiet", "--no-edit", "origin/main")
		if commit := w.git(dir, "cat-file", "commit", "HEAD"); w.git(dir, "rev-parse", "HEAD") != w.git(dir, "rev-parse", "origin/"+name) {
			writeFiles(w.t, dir, map[string]string{".git/merge": strings.ReplaceAll(commit, "test@example.com", committer)})
			w.git(dir, "checkout", "--quiet", w.git(dir, "hash-object", "-w", "-t", "commit", ".git/merge"))
		}
	}
	job := run{w, dir, append(variables, "CHANGE_ID=7", "CHANGE_TARGET=main", "BRANCH_NAME="+name)}
	job.analyze(".")
	return job
}

const jenkins = "nobody@nowhere"

func TestJenkinsCheckoutStrategies(t *testing.T) {
	moveTarget := func(w *world) { w.pushToBase(map[string]string{cart: "// Two more\n// lines.\n" + cartWith()}) }
	builds := map[string]func(*world, multibranch) run{
		"head":               func(w *world, m multibranch) run { moveTarget(w); return m.job(w, "") },
		"merge":              func(w *world, m multibranch) run { moveTarget(w); return m.job(w, jenkins) },
		"merge, up to date":  func(w *world, m multibranch) run { return m.job(w, jenkins) },
		"merge, agent's own": func(w *world, m multibranch) run { moveTarget(w); return m.job(w, "agent@example.com") },
		"merge, no hint": func(w *world, m multibranch) run {
			moveTarget(w)
			return m.job(w, "agent@example.com").with("BRANCH_NAME=")
		},
		"head that is a merge": func(w *world, m multibranch) run {
			w.pushToBase(map[string]string{notes: "upstream\n"})
			w.git(w.dir, "merge", "--quiet", "--no-edit", "main")
			w.host.push()
			return m.job(w, "")
		},
	}
	for host, source := range branchSources {
		for name, build := range builds {
			t.Run(host+"/"+name, func(t *testing.T) {
				t.Parallel()
				w := newCartWorld(t, source.open)
				build(w, source).expect(0, "pr")
				w.expectThreads(1, 1)
				w.expectApplied(cart, cartWith("a", "b", "c"))
			})
		}
	}
}

func TestJenkinsBuildOfAnEarlierHead(t *testing.T) {
	t.Parallel()
	source := branchSources["GitLab"]
	w := newCartWorld(t, source.open)
	w.pushToBase(map[string]string{notes: "upstream\n"})
	head, merge := source.job(w, ""), source.job(w, jenkins)
	w.push(map[string]string{cart: cartWith("x", "A")})
	head.expect(0, "pr", "whose own run will post")
	merge.expect(0, "pr", "whose own run will post")
	w.expectThreads()
}

func TestJenkinsWithoutTheChangesAddress(t *testing.T) {
	t.Parallel()
	source := branchSources["GitLab"]
	w := newCartWorld(t, source.open)
	job := source.job(w, jenkins).with("CHANGE_URL=")
	job.expect(2, "pr", "--repo")
	job.with("CHANGE_ID=", "BRANCH_NAME=main").expect(2, "pr", "found no pull request")
	job.expect(0, "pr --repo "+gitlabtest.Project+" --api-url "+w.host.(*gitLab).URL)
	w.expectApplied(cart, cartWith("a", "b", "c"))
}
