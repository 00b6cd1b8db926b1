package action_test

import (
	"fmt"
	"net/http"

	"reviewfix/internal/host/gitlab/gitlabtest"
)

// gitLab is GitLab's stand-in, with jobs as GitLab CI runs them.
type gitLab struct {
	*gitlabtest.Server
	*faults
	world         *world
	mergedResults bool
}

func openGitLab(w *world) server {
	front := new(faults)
	return &gitLab{Server: gitlabtest.New(w.t, w.dir, "main", "feature", front.wrap), faults: front, world: w}
}

func openGitLabMergedResults(w *world) server {
	g := openGitLab(w).(*gitLab)
	g.mergedResults = true
	return g
}

func (g *gitLab) page() string { return g.Page() }

func (g *gitLab) push() { g.Push("main", "feature") }

func (g *gitLab) job() (dir string, environment []string) {
	w, source := g.world, ""
	if g.mergedResults {
		dir, source = w.mergeCheckout(), w.git(w.dir, "rev-parse", "feature")
	} else {
		dir = w.shallowCheckout("feature")
	}
	return dir, []string{
		"GITLAB_CI=true", "CI_API_V4_URL=" + g.URL + "/api/v4", "CI_JOB_TOKEN=token-of-the-job", "GITLAB_TOKEN=" + gitlabtest.Token,
		"CI_PROJECT_ID=99", "CI_MERGE_REQUEST_PROJECT_ID=" + gitlabtest.ProjectID, "CI_MERGE_REQUEST_IID=" + gitlabtest.IID,
		"CI_COMMIT_SHA=" + w.git(dir, "rev-parse", "HEAD"), "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=" + source,
	}
}

func (w *world) shallowCheckout(branch string) string {
	dir := w.t.TempDir()
	w.git(dir, "clone", "--quiet", "--depth=1", "--branch="+branch, "file://"+w.dir, ".")
	return dir
}

func (g *gitLab) threads() (threads []thread) {
	for _, t := range g.Threads() {
		threads = append(threads, thread{path: t.Path, resolved: t.Resolved, bodies: t.Bodies})
	}
	return threads
}

func (g *gitLab) summaries() []string        { return g.Notes() }
func (g *gitLab) applied() map[string]string { return g.Applied() }
func (g *gitLab) resolve(index int)          { g.Resolve(index) }

func (g *gitLab) ask(path string, first, last int, body string) {
	g.Start(gitlabtest.Reviewer, path, first, last, body)
}

func (g *gitLab) refuseAnchor(path string, line int) {
	g.answer(http.StatusBadRequest, `{"message":"400 Bad request - Note {:line_code=>[\"must be a valid line code\"]}"}`,
		fmt.Sprintf(`"new_path":%q`, path), fmt.Sprintf(`"new_line":%d`, line))
}
