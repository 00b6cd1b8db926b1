package action_test

import (
	"fmt"
	"net/http"
	"strings"

	"reviewfix/internal/host/gerrit/gerrittest"
)

// gerrit is a change on a real Gerrit server, with jobs as Jenkins's Gerrit Trigger starts them.
type gerrit struct {
	*gerrittest.Change
	*faults
	world *world
}

// resolving is the reply by which a person resolves a thread. Other hosts need none, so it is not counted.
const resolving = "Acknowledged"

func openGerrit(w *world) server {
	front := new(faults)
	return gerrit{gerrittest.NewProject(w.t, w.dir, front.wrap).NewChange("feature"), front, w}
}

func (g gerrit) page() string { return fmt.Sprintf("%s/c/%s/+/%d", g.URL, g.Name, g.Number) }

func (g gerrit) push() {
	g.PushMain()
	g.Upload()
}

func (g gerrit) job() (string, []string) {
	return g.world.shallowCheckout("patch-set"), []string{
		"GERRIT_PROJECT=" + g.Name, fmt.Sprint("GERRIT_CHANGE_NUMBER=", g.Number), "GERRIT_PATCHSET_REVISION=" + g.Head,
		"GERRIT_CHANGE_URL=" + g.page(),
		"GERRIT_USER=" + gerrittest.Bot, "GERRIT_PASSWORD=" + gerrittest.Password,
	}
}

func (g gerrit) onLines() (threads [][]gerrittest.Comment) {
	for _, comments := range g.Threads() {
		if !strings.HasPrefix(comments[0].Path, "/") {
			threads = append(threads, comments)
		}
	}
	return threads
}

func (g gerrit) threads() (threads []thread) {
	for _, comments := range g.onLines() {
		t := thread{path: comments[0].Path, resolved: !comments[len(comments)-1].Unresolved}
		for _, comment := range comments {
			if comment.Message != resolving {
				t.bodies = append(t.bodies, comment.Message)
			}
		}
		threads = append(threads, t)
	}
	return threads
}

func (g gerrit) summaries() (bodies []string) {
	for _, comments := range g.Threads() {
		if comments[0].Path == "/PATCHSET_LEVEL" {
			bodies = append(bodies, comments[0].Message)
		}
	}
	return bodies
}

func (g gerrit) applied() map[string]string { return g.Applied() }
func (g gerrit) resolve(index int) {
	g.Reply(gerrittest.Author, g.onLines()[index], resolving, true)
}

func (g gerrit) ask(path string, first, last int, body string) {
	g.Comment(gerrittest.Reviewer, path, first, last, body)
}

func (g gerrit) refuseAnchor(path string, line int) {
	g.answer(http.StatusBadRequest, "Range is not valid for the comment", fmt.Sprintf(`"path":%q,"line":%d,`, path, line))
}
