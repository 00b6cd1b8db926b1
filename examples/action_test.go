//go:build linux

package examples_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"reviewfix/internal/host/github/githubtest"
)

type values = map[string]string

var withReport = values{"report": "report.sarif"}

func TestTheActionRunsTheProgramOnPath(t *testing.T) {
	t.Parallel()
	g := newNotes(t, nil)
	log := g.use(true, step{
		env: values{"REVIEWFIX_MAX_SUGGESTIONS": "1"},
		with: values{
			"report": "*.sarif\r\n\nreport.sarif\n", "build": `cat notes.txt && test "$(echo a b)" = 'a b'`,
			"args": "--verbose\n --color never",
		},
	}, "closed=0;exit-status=0;posted=1;suggestions=2;summarized=1;")
	lacks(t, log, "set up actions/")
	contains(t, g.Comments[0].Body, "build")

	saved := filepath.Join(t.TempDir(), "saved files")
	g.use(true, step{with: values{"report": "report.sarif", "out": saved + "/a.json"}}, "suggestions=2;")
	g.use(true, step{with: values{"post": saved + "\n"}}, "posted=1;")
	contains(t, g.Apply()["notes.txt"], "the one", "the other")
	g.use(false, step{with: values{"report": "report.sarif", "fail-on-suggestions": "true"}}, "exit-status=1;")
	g.use(false, step{with: values{"threads": "$(exit 7)"}}, "--threads $(exit 7): use all", "exit-status=2;")
}

func TestTheActionWarnsOfADeadModelOrHost(t *testing.T) {
	t.Parallel()
	g := newNotes(t, nil)
	g.Start(githubtest.Reviewer, "notes.txt", 4, 4, "Handle the null case here.")
	dead := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer dead.Close()
	inputs := values{"report": "report.sarif", "model-url": dead.URL, "model": "any", "args": "--model-retries=0"}
	g.use(true, step{with: inputs}, "::warning title=reviewfix::The model", "exit-status=3;posted=2;")
	inputs["fail-on-suggestions"] = "true"
	g.use(false, step{with: inputs})

	g.Break("GET /repos/{owner}/{repo}/pulls/{pull_number}", http.StatusNotImplemented)
	g.use(true, step{}, "::warning", "exit-status=3;")
	g.use(false, step{with: values{"fail-on-error": "true"}})
}

func TestTheActionVerifiesItsRelease(t *testing.T) {
	t.Parallel()
	const name = "reviewfix_v1.2.3_linux_amd64.tar.gz"
	g := newNotes(t, nil)
	archive, err := exec.Command("tar", "-czf", "-", "-C", shared, "reviewfix").Output()
	must(t, err)
	releases := t.TempDir()
	release := func(content, checksums string) {
		writeFiles(t, releases+"/YOUR-ORG/reviewfix/releases/download/v1.2.3", values{name: content, "checksums.txt": checksums})
	}
	server := httptest.NewServer(http.FileServer(http.Dir(releases)))
	defer server.Close()
	g.variables = append(g.variables, "PATH="+bareTools(t, "act", "node"))
	g.serverURL = server.URL
	use := step{ref: "v1.2.3", with: withReport}

	checksums := fmt.Sprintf("%064d  other.tar.gz\n%x  %s\n", 0, sha256.Sum256(archive), name)
	release(string(archive)+"\x00", checksums)
	g.use(false, use, "does not match the release's checksums.txt")
	release(string(archive), strings.Replace(checksums, name, "another.tar.gz", 1))
	g.use(false, use, "does not match")
	release(string(archive), checksums)
	g.use(true, use, "posted=2;")

	use.ref = "v1"
	g.use(false, use, "'v1' has no release for linux_amd64", "set up actions/setup-go", "or put a released reviewfix on PATH")
}

// So it is for a commit, and for a private repository, whose release a job cannot download.
func TestTheDefaultBranchBuildsTheActionForEveryPullRequest(t *testing.T) {
	t.Parallel()
	g := newNotes(t, nil)
	g.source, _ = filepath.Abs("..")
	withGo := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "reviewfix"))
		return err == nil
	})
	g.variables = append(g.variables, "PATH="+strings.Join(withGo, ":"))
	g.expect(true, block(t, "../README.md", "yaml"), pushToMain, "Success - Main Build reviewfix")

	g.variables = append(g.variables, "PATH="+bareTools(t, "act", "node"))
	lacks(t, g.use(true, step{with: withReport}, "posted=2;"), "Build reviewfix")
	g.use(true, step{with: values{"install-only": "true"}, commandAfter: "reviewfix --version"}, "reviewfix version", "exit-status=;")
}

func TestTheActionSetsUpAJDKOnlyForJavaThatHasNone(t *testing.T) {
	t.Parallel()
	const setUp = "set up actions/setup-java"
	java, other := newNotes(t, values{"src/A.java": "class A {}\n"}), newNotes(t, nil)
	lacks(t, java.use(true, step{}), setUp)
	for _, g := range []*gitHub{java, other} {
		g.variables = append(g.variables, "PATH="+shared+":"+bareTools(t, "act", "node"))
	}
	java.use(true, step{}, setUp)
	lacks(t, other.use(true, step{}), setUp)
}

func TestTheActionNamesOtherActionsByCommit(t *testing.T) {
	used := regexp.MustCompile(`uses: (\S+)`).FindAllStringSubmatch(read(t, "../action.yml"), -1)
	for _, match := range used {
		if !regexp.MustCompile(`@[0-9a-f]{40}$`).MatchString(match[1]) {
			t.Errorf("%s is not named by its commit", match[1])
		}
	}
	if len(used) == 0 {
		t.Error("found no action")
	}
}

// metadata is action.yml.
type metadata struct {
	Inputs, Outputs map[string]struct{ Description string }
}

func parseYAML[T any](t *testing.T, text string) (value T) {
	t.Helper()
	must(t, yaml.Unmarshal([]byte(text), &value))
	return value
}

func TestTheActionsInputsAreFlagsAndDocumented(t *testing.T) {
	source := read(t, "../action.yml")
	action := parseYAML[metadata](t, source)
	help, _ := newProject(t, nil, nil).run(shared+"/reviewfix", "pr", "--help")
	noFlags := []string{"github-token", "api-key", "post", "args", "working-directory", "install-only", "fail-on-error"}
	var rows []string
	for name, input := range action.Inputs {
		rows = append(rows, fmt.Sprintf("| `%s` | %s |", name, input.Description))
		if !slices.Contains(noFlags, name) {
			contains(t, help, " --"+name+" ")
			contains(t, source, fmt.Sprintf("REVIEWFIX_INPUT_%s: ${{ inputs.%s }}", strings.ToUpper(strings.ReplaceAll(name, "-", "_")),
				name))
		}
	}
	for name, output := range action.Outputs {
		rows = append(rows, fmt.Sprintf("| `%s` | %s |", name, output.Description))
	}
	documented := regexp.MustCompile("(?m)^\\| `.*$").FindAllString(read(t, "../docs/action.md"), -1)
	slices.Sort(rows)
	if slices.Sort(documented); !slices.Equal(rows, documented) {
		t.Errorf("the tables of docs/action.md should have these rows:\n%s", strings.Join(rows, "\n"))
	}
}
