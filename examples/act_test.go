//go:build linux

package examples_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

// gitHub is a project on GitHub's stand-in, whose workflows the real act runs.
type gitHub struct {
	*project
	*githubtest.Server
	// source is the folder of the Action, if it needs more than its scripts.
	source string
	// isEnterprise makes the newer artifact actions unavailable, as they are on Enterprise Server. Elsewhere the older are.
	isEnterprise bool
	// serverURL is where releases are, if anywhere.
	serverURL string
}

func onGitHub(p *project) *gitHub { return &gitHub{project: p, Server: githubtest.New(p.t, p.dir)} }

type event struct{ name, payload string }

var pushToMain = event{"push", `{"ref": "refs/heads/main"}`}

func (g *gitHub) pullRequest(name string) event {
	return event{name, fmt.Sprintf(`{"number": %d, "pull_request": {"number": %[1]d, "head": {"sha": %q}}}`, githubtest.Number, g.Head())}
}

var usedAction = regexp.MustCompile(`uses: ([\w-]+/[\w-]+)[\w/]*@(\S+)`)

// standIn is the folder that act takes for an action, or "" if the server does not have it.
func (g *gitHub) standIn(repository, ref string) string {
	name := filepath.Base(repository)
	switch {
	case name == "reviewfix" && g.source == "":
		dir := g.t.TempDir()
		writeFiles(g.t, filepath.Join(dir, "scripts"), filesIn(g.t, "../scripts"))
		writeFiles(g.t, dir, map[string]string{"action.yml": read(g.t, "../action.yml")})
		return dir
	case name == "reviewfix":
		return g.source
	case strings.HasSuffix(name, "-artifact") && strings.HasPrefix(ref, "v3") != g.isEnterprise:
		return ""
	case strings.HasPrefix(name, "setup-") || name == "golangci-lint-action":
		name = "setup"
	}
	dir, _ := filepath.Abs(filepath.Join("testdata/actions", name))
	return dir
}

// act runs a workflow, and returns its log.
func (g *gitHub) act(workflow string, on event) (log string, succeeded bool) {
	dir := g.t.TempDir()
	writeFiles(g.t, dir, map[string]string{"workflow.yml": workflow, "event.json": on.payload})
	line := []string{
		"env", "ACT_DISABLE_VERSION_CHECK=1", "XDG_CONFIG_HOME=" + dir, "act", on.name, "--platform", "ubuntu-latest=-self-hosted",
		"--workflows", dir + "/workflow.yml", "--eventpath", dir + "/event.json", "--action-cache-path", dir + "/act",
		"--no-cache-server", "--container-daemon-socket", "-", "--secret", "GITHUB_TOKEN=" + githubtest.Token,
		"--env", "GITHUB_SERVER_URL=" + cmp.Or(g.serverURL, g.URL),
	}
	for _, variable := range g.Environment() {
		// A runner does not export the token.
		if !strings.HasPrefix(variable, "GITHUB_TOKEN=") {
			line = append(line, "--env", variable)
		}
	}
	for _, used := range usedAction.FindAllStringSubmatch(workflow+read(g.t, "../action.yml"), -1) {
		if folder := g.standIn(used[1], used[2]); folder != "" {
			line = append(line, "--local-repository", fmt.Sprintf("%s@%s=%s", used[1], used[2], folder))
		}
	}
	return g.run(line...)
}

// expect runs a workflow, which must pass or fail, and log each of the phrases.
func (g *gitHub) expect(passes bool, workflow string, on event, phrases ...string) string {
	g.t.Helper()
	log, succeeded := g.act(workflow, on)
	if succeeded != passes {
		g.t.Fatalf("the workflow passed: %t, want %t\n%s", succeeded, passes, log)
	}
	contains(g.t, log, phrases...)
	return log
}

func (g *gitHub) bodies() (bodies []string) {
	for _, comment := range g.Comments {
		bodies = append(bodies, comment.Body)
	}
	return bodies
}

// step is one use of the Action.
type step struct {
	ref          string
	with, env    map[string]string
	commandAfter string
}

// workflow prints the step's outputs as "name=value;".
func (s step) workflow() string {
	var outputs strings.Builder
	for _, name := range []string{"closed", "exit-status", "posted", "suggestions", "summarized"} {
		fmt.Fprintf(&outputs, "%s=${{ steps.it.outputs.%[1]s }};", name)
	}
	return fmt.Sprintf(`
on: [push, pull_request]
jobs:
  job:
    runs-on: ubuntu-latest
    env: %s
    steps:
      - uses: actions/checkout@v5
      - id: it
        uses: YOUR-ORG/reviewfix@%s
        with: %s
      - if: always()
        run: echo '%s'; %s
`, flow(s.env), cmp.Or(s.ref, "REF"), flow(s.with), &outputs, s.commandAfter)
}

func flow(values map[string]string) string {
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, fmt.Sprintf("%s: %q", name, value))
	}
	slices.Sort(pairs)
	return "{" + strings.Join(pairs, ", ") + "}"
}

func (g *gitHub) use(passes bool, s step, phrases ...string) string {
	g.t.Helper()
	return g.expect(passes, s.workflow(), g.pullRequest("pull_request"), phrases...)
}

// newNotes is a change with two findings that bring their own fixes, in report.sarif. It needs no JDK.
func newNotes(t *testing.T, more map[string]string) *gitHub {
	const result = `{"ruleId": "typo", "message": {"text": "A typo."},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "notes.txt"}, "region": {"startLine": %d}}}],
		"fixes": [{"artifactChanges": [{"artifactLocation": {"uri": "notes.txt"}, "replacements": [
			{"deletedRegion": {"startLine": %[1]d, "startColumn": 1, "endColumn": 4}, "insertedContent": {"text": "the"}}]}]}]}`
	return onGitHub(newProject(t, more, map[string]string{
		"notes.txt": "thw one\n2\n3\n4\n5\n6\nthw other\n",
		"report.sarif": `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "spell"}}, "results": [` +
			fmt.Sprintf(result, 1) + "," + fmt.Sprintf(result, 7) + `]}]}`,
	}))
}
