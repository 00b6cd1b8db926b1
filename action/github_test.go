package action_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

// gitHub is the server of GitHub's stand-in, with jobs as Actions runs them.
type gitHub struct {
	*githubtest.Server
	world *world
}

func openGitHub(w *world) server { return gitHub{githubtest.New(w.t, w.dir), w} }

func TestGitHubScenarios(t *testing.T) { runScenarios(t, openGitHub) }

func TestGitHubAwkwardFiles(t *testing.T) {
	t.Parallel()
	expectSwaps(t, openGitHub, awkwardFiles)
}

func (g gitHub) page() string { return g.Page() }

func (g gitHub) push() { g.Push() }

func (g gitHub) job() (string, []string) {
	return g.world.mergeCheckout(), append(g.Environment(), g.event("pull_request", g.pullPayload())...)
}

func (g gitHub) pullPayload() string {
	return fmt.Sprintf(`{"pull_request": {"number": %d, "head": {"sha": %q}}}`, githubtest.Number, g.Head())
}

func (g gitHub) event(name, payload string) []string {
	dir := g.world.t.TempDir()
	writeFiles(g.world.t, dir, map[string]string{"event.json": payload})
	return []string{"GITHUB_EVENT_NAME=" + name, "GITHUB_EVENT_PATH=" + filepath.Join(dir, "event.json")}
}

func (g gitHub) roots() []*githubtest.Comment {
	return slices.DeleteFunc(slices.Clone(g.Comments), func(c *githubtest.Comment) bool { return c.Root != c })
}

func (g gitHub) threads() []thread {
	roots := g.roots()
	threads := make([]thread, len(roots))
	for _, c := range g.Comments {
		at := &threads[slices.Index(roots, c.Root)]
		at.path, at.resolved, at.bodies = c.Root.Path, c.Root.Resolved, append(at.bodies, c.Body)
	}
	return threads
}

func (g gitHub) summaries() (bodies []string) {
	for _, note := range g.Notes {
		if note.Author == g.Account {
			bodies = append(bodies, note.Body)
		}
	}
	return bodies
}

func (g gitHub) applied() map[string]string { return g.Apply() }

func (g gitHub) ask(path string, first, last int, body string) {
	g.Start(githubtest.Reviewer, path, first, last, body)
}

func (g gitHub) resolve(index int)                  { g.roots()[index].Resolved = true }
func (g gitHub) refuseAnchor(path string, line int) { g.RefuseAnchor(path, line) }
func (g gitHub) limitRate()                         { g.LimitRate(githubtest.ReviewRoute) }
func (g gitHub) failAfterSaving()                   { g.FailAfterSaving(1) }

// onGitHub is newWorld for a test that needs more of the stand-in than every host has.
func onGitHub(t *testing.T, base, change map[string]string) (*world, gitHub) {
	w := newWorld(t, openGitHub, base, change)
	return w, w.host.(gitHub)
}

func newGitHubCart(t *testing.T) (*world, gitHub) {
	w := newCartWorld(t, openGitHub)
	return w, w.host.(gitHub)
}

// jobFor is a job in a folder, for any event.
func (g gitHub) jobFor(event, payload, dir string) run {
	return run{g.world, dir, append(g.Environment(), g.event(event, payload)...)}
}

func (g gitHub) calls(route string) (count int) {
	for _, call := range g.Calls {
		if call == route {
			count++
		}
	}
	return count
}
