package action_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewfix/action"
	"reviewfix/repair"
)

// TestMain lets the test binary stand in for the program, with one engine added.
func TestMain(m *testing.M) {
	if log := os.Getenv("ASKED_LOG"); log != "" {
		os.Exit(action.Main(context.Background(), os.Args[1:], swapEngine{log}))
	}
	os.Exit(m.Run())
}

// swapEngine answers the comment "swap <old> for <new>" at the nearest place, and logs every comment that it is asked about.
type swapEngine struct{ log string }

var swap = regexp.MustCompile(`(?s)swap <(.+?)> for <(.*?)>`)

var javaUtil = regexp.MustCompile(`java\.util\.\w+`)

func (swapEngine) Name() string { return "swap" }

func (e swapEngine) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	defect := request.Defect
	if match := renaming.FindStringSubmatch(defect.Message); match != nil {
		return renameEverywhere(request, match[1], match[2]), nil
	}
	if defect.Origin != repair.Reviewer {
		return repair.Answer{}, nil
	}
	log, err := os.OpenFile(e.log, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return repair.Answer{}, err
	}
	defer log.Close()
	fmt.Fprintf(log, "%q\n", strings.Join(append([]string{defect.Message}, defect.Replies...), " | "))
	match := swap.FindStringSubmatch(defect.Message)
	if match == nil {
		return repair.Answer{Reason: "declined"}, nil
	}
	start := defect.Start + bytes.Index(request.Source[defect.Start:], []byte(match[1]))
	if start < defect.Start {
		start = bytes.LastIndex(request.Source, []byte(match[1]))
	}
	edit := repair.Edit{Start: start, End: start + len(match[1]), Text: match[2]}
	candidate := repair.Candidate{Edits: []repair.Edit{edit}, Summary: "Swaps them.", Imports: javaUtil.FindAllString(match[2], -1)}
	return repair.Answer{Candidates: []repair.Candidate{candidate}}, nil
}

// server is a code host with one open change: the branch "feature" of a world's repository, against "main".
type server interface {
	// push takes up the newest commits of both branches.
	push()
	// job returns a new checkout of the change as the host's CI makes it, and that CI's variables with the credentials.
	job() (dir string, environment []string)

	// page is the change's address in a browser.
	page() string
	// threads returns those on lines of files, oldest first.
	threads() []thread
	// summaries returns reviewfix's comments on the change as a whole.
	summaries() []string
	// applied applies every open suggestion as the host's button would, and returns the files that change.
	applied() map[string]string

	// ask opens a thread on lines of the head, as a reviewer with write access.
	ask(path string, first, last int, body string)
	// resolve resolves one of threads, as a person.
	resolve(index int)

	// refuseAnchor makes the host reject every comment that ends on a line.
	refuseAnchor(path string, line int)
	// limitRate turns away the next write for a rate limit, with a short wait.
	limitRate()
	// failAfterSaving answers the next write with a 502, although it is saved.
	failAfterSaving()
}

type thread struct {
	path     string
	resolved bool
	// bodies has one entry for each comment.
	bodies []string
}

// world is a repository, and a host on which its branch "feature" is under review.
type world struct {
	t *testing.T
	// dir has "feature" checked out.
	dir   string
	host  server
	files map[string]string
	asked string
}

// newWorld commits base to "main", and change on top of it to "feature".
func newWorld(t *testing.T, open func(*world) server, base, change map[string]string) *world {
	w := &world{t: t, dir: t.TempDir(), files: map[string]string{}, asked: filepath.Join(t.TempDir(), "asked")}
	w.git(w.dir, "init", "--quiet", "--initial-branch=main")
	w.commit(base)
	w.git(w.dir, "checkout", "--quiet", "-b", "feature")
	w.commit(change)
	w.host = open(w)
	return w
}

// cleanEnvironment has nothing of the CI that runs the tests, nor of the user's git settings.
func cleanEnvironment() []string {
	environment := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_CONFIG_NOSYSTEM=1"}
	environment = append(environment, "REVIEWFIX_NO_COMPILE=true") // A JVM for each run would take minutes.
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		environment = append(environment, "GIT_"+role+"_NAME=test", "GIT_"+role+"_EMAIL=test@example.com")
	}
	return environment
}

func (w *world) git(dir string, args ...string) string {
	w.t.Helper()
	command := exec.Command("git", append([]string{"-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	command.Dir, command.Env = dir, cleanEnvironment()
	output, err := command.CombinedOutput()
	if err != nil {
		w.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// writeFiles deletes those whose content is empty.
func writeFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		file := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o600))
		if content == "" {
			err = os.Remove(file)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func (w *world) commit(files map[string]string) {
	writeFiles(w.t, w.dir, files)
	maps.Copy(w.files, files)
	w.git(w.dir, "add", "--all")
	w.git(w.dir, "commit", "--quiet", "--allow-empty", "--message", "Change")
}

// push adds a commit to the change.
func (w *world) push(files map[string]string) {
	w.commit(files)
	w.host.push()
}

// pushToBase adds a commit to the target branch, after which a merge has other line numbers than the head.
func (w *world) pushToBase(files map[string]string) {
	head := maps.Clone(w.files)
	w.git(w.dir, "checkout", "--quiet", "main")
	w.commit(files)
	w.git(w.dir, "checkout", "--quiet", "feature")
	w.files = head
	w.host.push()
}

// mergeCheckout clones the merge of the change into its target, one commit deep, and returns the folder.
func (w *world) mergeCheckout() string {
	merge := w.git(w.dir, "commit-tree", "-p", "main", "-p", "feature", "-m", "Merge",
		w.git(w.dir, "merge-tree", "--write-tree", "main", "feature"))
	w.git(w.dir, "branch", "--force", "merge", merge)
	dir := w.t.TempDir()
	w.git(dir, "clone", "--quiet", "--depth=1", "--branch=merge", "file://"+w.dir, ".")
	return dir
}

// run is a CI job that is ready to start.
type run struct {
	*world
	dir         string
	environment []string
}

// job checks the change out, and writes the report that PMD would to target/pmd.sarif.json.
func (w *world) job() run {
	dir, environment := w.host.job()
	r := run{w, dir, environment}
	r.analyze(".")
	return r
}

func (r run) with(variables ...string) run {
	r.environment = slices.Concat(r.environment, variables)
	return r
}

// analyze writes the report for a module to its target folder.
func (r run) analyze(module string) {
	sources := map[string]string{}
	for name := range strings.SplitSeq(r.git(r.dir, "ls-files", "-z", filepath.Join(module, "*.java")), "\x00") {
		content, _ := os.ReadFile(filepath.Join(r.dir, name))
		sources[name] = string(content)
	}
	writeFiles(r.t, r.dir, map[string]string{filepath.Join(module, "target/pmd.sarif.json"): pmdReport(sources)})
}

// pmdReport has a finding for each `xs.size() == 0`.
func pmdReport(sources map[string]string) string {
	const pattern = "xs.size() == 0"
	type object = map[string]any
	results := []any{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		for i, line := range strings.Split(sources[name], "\n") {
			if column := strings.Index(line, pattern) + 1; column > 0 {
				region := object{"startLine": i + 1, "startColumn": column, "endLine": i + 1, "endColumn": column + len("xs.size()")}
				place := object{"artifactLocation": object{"uri": (&url.URL{Path: name}).String()}, "region": region}
				results = append(results, object{
					"ruleId": "UseCollectionIsEmpty", "message": object{"text": "Substitute calls to size() == 0"},
					"locations": []any{object{"physicalLocation": place}},
				})
			}
		}
	}
	rule := object{"id": "UseCollectionIsEmpty", "helpUri": "https://pmd.example/rules#usecollectionisempty"}
	report, _ := json.Marshal(object{"version": "2.1.0", "runs": []any{
		object{"tool": object{"driver": object{"name": "PMD", "rules": []any{rule}}}, "results": results},
	}})
	return string(report)
}

// try runs reviewfix, and returns its exit status and all that it printed.
func (r run) try(args ...string) (int, string) {
	program, _ := os.Executable()
	command := exec.Command(program, args...)
	command.Dir, command.Env = r.dir, slices.Concat(cleanEnvironment(), r.environment, []string{"ASKED_LOG=" + r.asked})
	output, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), string(output)
}

// expect runs reviewfix, which must exit with a status and print each of the phrases.
func (r run) expect(status int, commandLine string, phrases ...string) string {
	r.t.Helper()
	got, output := r.try(strings.Fields(commandLine)...)
	if got != status {
		r.t.Fatalf("reviewfix %s: exit status %d, want %d\n%s", commandLine, got, status, output)
	}
	contains(r.t, output, phrases...)
	return output
}

// pr runs a whole job, which must succeed.
func (w *world) pr(flags ...string) string {
	w.t.Helper()
	return w.job().expect(0, "pr --report target/pmd.sarif.json "+strings.Join(flags, " "))
}

// questions returns the comments that the engine was asked about, in all runs.
func (w *world) questions() []string {
	log, _ := os.ReadFile(w.asked)
	return slices.Collect(strings.Lines(string(log)))
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}
