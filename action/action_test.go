package action_test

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

	"reviewfix/internal/host/github/githubtest"
)

// bareTools is a PATH with what the Action's scripts need, but without Go or an installed reviewfix.
func bareTools(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range strings.Fields("bash curl cut find git grep gzip mkdir sed sh sha256sum sort tar tr") {
		program, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(program, filepath.Join(dir, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// installed returns a folder with a script named reviewfix that starts this test binary as the program.
func (w *world) installed() string {
	program, _ := os.Executable()
	dir := w.t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "reviewfix"), fmt.Appendf(nil, "#!/bin/sh\nASKED_LOG='%s' exec '%s' \"$@\"\n", w.asked, program), 0o700); err != nil {
		w.t.Fatal(err)
	}
	return dir
}

func TestTheActionRunsTheProgramOnPath(t *testing.T) {
	w, g := newGitHubCart(t)
	path := "PATH=" + w.installed() + ":" + bareTools(t)
	job := runner{run: w.job().with(path, "REVIEWFIX_MAX_SUGGESTIONS=1")}
	first := job.use(map[string]string{"report": "target/*.json\r\n\ntarget/pmd.sarif.json\n", "build": `test "$(echo a b)" = 'a b'`, "args": "--verbose\n --color never"})
	if first.expect(t, 0, "closed=0;exit-status=0;posted=1;suggestions=2;summarized=1;", "outside-change"); strings.Contains(first.log, "uses") {
		t.Errorf("other actions ran:\n%s", first.log)
	}
	contains(t, g.Comments[0].Body, "build (together")

	job.use(map[string]string{"out": "saved files/a.json"}).expect(t, 0, "suggestions=2;")
	job.use(map[string]string{"post": "saved files\n", "max-suggestions": "2"}).expect(t, 0, "posted=1;")
	w.expectApplied(cart, cartWith("a", "b", "c"))
	job.use(map[string]string{"fail-on-suggestions": "true"}).expect(t, 1)
	job.use(map[string]string{"threads": "$(exit 7)"}).expect(t, 2, "--threads $(exit 7): use all")
}

func TestTheActionWarnsOfADeadModelOrHost(t *testing.T) {
	w, g := newGitHubCart(t)
	g.say(githubtest.Reviewer, 5, "Handle the null case here.")
	dead := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	defer dead.Close()
	job := runner{run: w.job().with("PATH=" + w.installed() + ":" + bareTools(t))}
	inputs := map[string]string{"model-url": dead.URL, "model": "any", "args": "--model-retries=0"}
	job.use(inputs).expect(t, 0, "::warning title=reviewfix::The model", "exit-status=3;posted=2;")
	inputs["fail-on-suggestions"] = "true"
	job.use(inputs).expect(t, 1)

	g.Break("GET /repos/{owner}/{repo}/pulls/{pull_number}", http.StatusNotImplemented)
	job.use(nil).expect(t, 0, "::warning", "exit-status=3;")
	job.use(map[string]string{"fail-on-error": "true"}).expect(t, 3)
}

func TestTheActionVerifiesItsRelease(t *testing.T) {
	const name = "reviewfix_v1.2.3_linux_amd64.tar.gz"
	w, _ := newGitHubCart(t)
	archive, err := exec.Command("tar", "-czf", "-", "-C", w.installed(), "reviewfix").Output()
	if err != nil {
		t.Fatal(err)
	}
	releases := t.TempDir()
	release := func(content, checksums string) {
		writeFiles(t, filepath.Join(releases, "acme/reviewfix/releases/download/v1.2.3"), map[string]string{name: content, "checksums.txt": checksums})
	}
	server := httptest.NewServer(http.FileServer(http.Dir(releases)))
	defer server.Close()
	job := runner{run: w.job().with("PATH="+bareTools(t), "GITHUB_SERVER_URL="+server.URL), ref: "v1.2.3"}

	checksums := fmt.Sprintf("%064d  other.tar.gz\n%x  %s\n", 0, sha256.Sum256(archive), name)
	release(string(archive)+"\x00", checksums)
	job.use(nil).expect(t, 1, "does not match the release's checksums.txt")
	release(string(archive), strings.Replace(checksums, name, "another.tar.gz", 1))
	job.use(nil).expect(t, 1, "does not match")
	w.expectThreads()
	release(string(archive), checksums)
	job.use(nil).expect(t, 0, "posted=2;")

	job.ref = "v1"
	job.use(nil).expect(t, 1, "'v1' has no release for linux_amd64", "uses actions/setup-go@", "or put a released reviewfix on PATH")
}

func TestTheActionsInputsAreFlagsAndDocumented(t *testing.T) {
	action, source := readYAML[composite](t, "../action.yml"), read(t, "../action.yml")
	w, _ := newGitHubCart(t)
	help := run{w, w.dir, nil}.expect(0, "pr --help")
	var rows []string
	for name, input := range action.Inputs {
		rows = append(rows, fmt.Sprintf("| `%s` | %s |", name, input.Description))
		if !slices.Contains([]string{"github-token", "api-key", "post", "args", "working-directory", "fail-on-error"}, name) {
			contains(t, help, " --"+name+" ")
			contains(t, source, fmt.Sprintf("REVIEWFIX_INPUT_%s: ${{ inputs.%s }}", strings.ToUpper(strings.ReplaceAll(name, "-", "_")), name))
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

// actionlint cannot look up an action that has no public address.
func TestTheWorkflowsUseOnlyTheActionsInputs(t *testing.T) {
	inputs := readYAML[composite](t, "../action.yml").Inputs
	files, _ := filepath.Glob("../examples/workflows/*.yml")
	for _, file := range files {
		workflow := readYAML[struct {
			Concurrency struct{ Group string }
			Jobs        map[string]struct{ Steps []step }
		}](t, file)
		uses := 0
		for _, job := range workflow.Jobs {
			for _, step := range slices.DeleteFunc(job.Steps, func(s step) bool { return s.Uses != "YOUR-ORG/reviewfix@REF" }) {
				uses++
				for name := range step.With {
					if _, known := inputs[name]; !known {
						t.Errorf("%s: the Action has no input %s", file, name)
					}
				}
			}
		}
		if uses == 0 || workflow.Concurrency.Group == "" {
			t.Errorf("%s lacks the Action or a concurrency group", file)
		}
		contains(t, read(t, "../docs/github.md"), "("+file+")")
	}
	if len(files) == 0 {
		t.Error("found no workflow")
	}
}
