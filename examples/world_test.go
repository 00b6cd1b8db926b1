//go:build linux

// These tests run the recipes: the Action, the workflows, the GitLab template and the Jenkinsfiles.
package examples_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewfix/action"
)

// shared is a folder for what all tests use: the program, and what Maven has done.
var shared = os.Getenv("TEST_MEMOS")

func TestMain(m *testing.M) {
	switch {
	case filepath.Base(os.Args[0]) == "reviewfix":
		os.Exit(action.Main(context.Background(), os.Args[1:]))
	case shared != "":
		os.Exit(m.Run())
	}
	os.Exit(runWithLoopbackOnly())
}

// runWithLoopbackOnly starts the tests again in a network namespace, because act opens a socket to a public address.
func runWithLoopbackOnly() int {
	dir, dirErr := os.MkdirTemp("", "recipes")
	defer os.RemoveAll(dir)
	self, selfErr := os.Executable()
	maven, mavenErr := exec.LookPath("mvn")
	if err := errors.Join(dirErr, selfErr, mavenErr, os.Symlink(self, filepath.Join(dir, "reviewfix"))); err != nil {
		log.Panic(err)
	}
	isolate := []string{"--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh", self}
	tests := exec.Command("unshare", append(isolate, os.Args[1:]...)...)
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	tests.Env = append(os.Environ(), "TEST_MEMOS="+dir, "TEST_MAVEN="+maven,
		"TEST_MAVEN_REPOSITORY="+filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "maven-repository"))
	if err := tests.Run(); err != nil {
		log.Print(err)
		return 1
	}
	return 0
}

const (
	cart = "core/src/main/java/shop/Cart.java"
	till = "app/src/main/java/shop/Till.java"
)

// project is a repository whose branch "feature", which is checked out, is under review.
type project struct {
	t   *testing.T
	dir string
	// variables are those of every command, beyond a clean environment.
	variables []string
}

// newProject commits base to "main", and change on top of it to "feature".
func newProject(t *testing.T, base, change map[string]string) *project {
	p := &project{t: t, dir: t.TempDir(), variables: []string{"TEST_STORE=" + t.TempDir()}}
	p.git("init", "--quiet", "--initial-branch=main")
	p.commit(base)
	p.git("checkout", "--quiet", "-b", "feature")
	p.commit(change)
	return p
}

// newShop is a Maven project whose change brings a finding to each of its two modules. PMD's gate fails in the first.
func newShop(t *testing.T, more map[string]string) *project {
	base := filesIn(t, "testdata/shop")
	change := map[string]string{cart: base[cart], till: base[till]}
	delete(base, cart)
	delete(base, till)
	for name, content := range more {
		base[name] = content
	}
	return newProject(t, base, change)
}

// gates are the ways in which the shop's build fails, as files to add, and what Maven then says.
var gates = map[string]struct {
	files   map[string]string
	failure string
}{
	"PMD":            {nil, "has found 1 violation"},
	"an early other": {map[string]string{"stop": "Fails the build at validate.\n"}, "RequireFilesDontExist"},
}

// expectShopRepaired takes the files as they are after each suggestion is clicked, and the comments that offered them.
func expectShopRepaired(t *testing.T, applied map[string]string, comments []string, log string) {
	t.Helper()
	if !strings.Contains(applied[cart], "items.isEmpty()") || !strings.Contains(applied[till], "cart.items.isEmpty()") {
		t.Fatalf("the suggestions give %q\n%s", applied, log)
	}
	for _, comment := range comments {
		contains(t, comment, "compile") // Which takes a JDK, and the library on the class path.
	}
}

func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = read(t, filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

func (p *project) commit(files map[string]string) {
	writeFiles(p.t, p.dir, files)
	p.git("add", "--all")
	p.git("commit", "--quiet", "--allow-empty", "--message", "Change")
}

func (p *project) git(args ...string) string {
	p.t.Helper()
	output, succeeded := p.run(append([]string{"git", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	if !succeeded {
		p.t.Fatalf("git %v\n%s", args, output)
	}
	return strings.TrimSpace(output)
}

// run has nothing of the CI that runs the tests, nor of the user's git settings.
func (p *project) run(line ...string) (output string, succeeded bool) {
	standIns, _ := filepath.Abs("testdata/bin")
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return !slices.ContainsFunc(keptVariables, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	environment = append(environment, fmt.Sprintf("PATH=%s:%s:%s", shared, standIns, os.Getenv("PATH")),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	command := exec.CommandContext(p.t.Context(), line[0], line[1:]...)
	command.Dir, command.Env = p.dir, slices.Concat(environment, p.variables)
	printed, err := command.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		p.t.Fatalf("%v; scripts/install-tools installs it", err)
	}
	return string(printed), err == nil
}

// Go keeps the settings of this run, and so its build cache.
var keptVariables = []string{"HOME=", "TEST_", "REVIEWFIX_TEST_TOOLS=", "GO", "CGO_", "XDG_CACHE_HOME="}

// bareTools is a folder for PATH with what scripts need and the named programs, but no Go, JDK or reviewfix.
func bareTools(t *testing.T, more ...string) string {
	dir := t.TempDir()
	needed := "bash cat cp curl cut dirname find git grep gzip install mkdir mktemp sed sh sha256sum sort tar tr"
	for _, name := range append(strings.Fields(needed), more...) {
		program, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(program, filepath.Join(dir, name)))
	}
	return dir
}

// writeFiles makes those executable that start with "#!".
func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		file, mode := filepath.Join(dir, name), os.FileMode(0o600)
		if strings.HasPrefix(content, "#!") {
			mode = 0o700
		}
		must(t, errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), mode)))
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	must(t, err)
	return string(content)
}

// block is the first code block of a language in a page.
func block(t *testing.T, page, language string) string {
	_, rest, _ := strings.Cut(read(t, page), "```"+language+"\n")
	code, _, _ := strings.Cut(rest, "```")
	return code
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func lacks(t *testing.T, text, phrase string) {
	t.Helper()
	if strings.Contains(text, phrase) {
		t.Errorf("%q is in:\n%s", phrase, text)
	}
}
