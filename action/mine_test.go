package action_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/dataset"
	"reviewfix/internal/host/gerrit/gerrittest"
	"reviewfix/internal/host/github/githubtest"
)

// archive is a host on which changes from the branch "feature" are reviewed and merged, one after another.
type archive interface {
	open()
	push()
	// comment opens a thread on the newest version, as "author" or "reviewer", and goes on in it with the other bodies.
	comment(account, path string, line int, bodies ...string)
	merge()
	// source returns the arguments that name the project to `dataset mine`.
	source() string
}

type gitHubArchive struct {
	*githubtest.History
	pull  *githubtest.PastPull
	world *world
}

func (a *gitHubArchive) open()          { a.pull = a.Open(); a.push() }
func (a *gitHubArchive) merge()         { a.pull.Merge() }
func (a *gitHubArchive) source() string { return githubtest.Repository + " --api-url " + a.URL }

func (a *gitHubArchive) push() {
	w := a.world
	a.pull.Push(w.git(w.dir, "rev-parse", "main"), w.git(w.dir, "rev-parse", "feature"))
}

func (a *gitHubArchive) comment(account, path string, line int, bodies ...string) {
	a.pull.Comment(account, path, line, bodies...)
}

type gerritArchive struct {
	*gerrittest.Project
	change *gerrittest.Change
	world  *world
}

func (a *gerritArchive) open()          { a.change = a.NewChange("feature") }
func (a *gerritArchive) push()          { a.PushMain(); a.change.Upload() }
func (a *gerritArchive) source() string { return a.Name + " --host gerrit --api-url " + a.URL }

func (a *gerritArchive) merge() {
	a.change.Submit()
	a.world.git(a.world.dir, "reset", "--quiet", "--hard", a.change.Head)
}

func (a *gerritArchive) comment(account, path string, line int, bodies ...string) {
	a.change.Comment(account, path, line, line, bodies[0])
	for _, body := range bodies[1:] {
		threads := a.change.Threads()
		a.change.Reply(account, threads[slices.IndexFunc(threads,
			func(thread []gerrittest.Comment) bool { return thread[0].Message == bodies[0] })], body, false)
	}
}

var archives = map[string]func(*world, *faults) archive{
	"GitHub": func(w *world, front *faults) archive {
		return &gitHubArchive{History: githubtest.NewHistory(w.t, w.dir, front.wrap), world: w}
	},
	"Gerrit": func(w *world, front *faults) archive {
		return &gerritArchive{Project: gerrittest.NewProject(w.t, w.dir, front.wrap), world: w}
	},
}

// liveThrough merges three changes and leaves a fourth unmerged. Two comments in all are worth a record.
func liveThrough(w *world, host archive) {
	edit := func(path, from, to string) {
		w.commit(map[string]string{path: strings.Replace(w.files[path], from, to, 1)})
	}
	merge := func() {
		host.push()
		host.merge()
		w.git(w.dir, "branch", "--force", "main", "feature")
	}
	const renamed = "src/Basket.java"
	w.commit(map[string]string{cart: "", renamed: cartWith("A"), notes: numbered(1, 60) + "added\n"})
	host.open()
	host.comment("reviewer", renamed, lineOf(4), "Use isEmpty here.", "It also reads better.")
	host.comment("reviewer", renamed, lineOf(4)-1, "Nit: ditto.")
	host.comment("author", renamed, lineOf(4)+1, "I am unsure about this.")
	host.comment("reviewer", renamed, lineOf(0), "Upstream will mend this line.")
	host.comment("reviewer", notes, 10, "The next change is six lines away.")
	host.comment("reviewer", notes, 40, "Spell the number out.")
	w.git(w.dir, "checkout", "--quiet", "main")
	upstream := func(source string) string { return strings.Replace(source, "== 0", "< 1", 1) }
	writeFiles(w.t, w.dir, map[string]string{cart: upstream(cartWith())})
	w.git(w.dir, "commit", "--quiet", "--all", "--message", "Upstream")
	w.git(w.dir, "checkout", "--quiet", "feature")
	w.git(w.dir, "rebase", "--quiet", "main")

	edit(notes, "line 16\n", "sixteen\n")
	edit(notes, "line 45\n", "forty-five\n")
	w.commit(map[string]string{renamed: upstream(cartWith("a"))})
	merge()

	mendOnRequest := func(path, comment string) {
		w.commit(map[string]string{path: class("A")})
		host.open()
		host.comment("reviewer", path, lineOf(0), comment)
		w.commit(map[string]string{path: class("a")})
	}
	mendOnRequest("Copy.java", "use  isEmpty here.")
	merge()

	edit(notes, "added", "unreviewed")
	host.open()
	merge()

	mendOnRequest("Unmerged.java", "Prefer isEmpty.")
	host.push()
}

func TestMining(t *testing.T) {
	for name, open := range archives {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, func(*world) server { return nil }, map[string]string{cart: cartWith(), notes: numbered(1, 60)}, nil)
			front := new(faults)
			host := open(w, front)
			liveThrough(w, host)
			m := mining{run{w, t.TempDir(), nil}, front, "dataset mine " + host.source() + " --out "}
			m.expect(0, m.command+"whole", "3 merged changes gave 2 records", "1 duplicate, 1 no-change, 1 noise, 1 own-comment, 1 rebase")
			m.expectRecords("whole")
			m.expect(0, m.command+"files --whole-files", "3 merged changes gave 2 records")
			if gerrit, isGerrit := host.(*gerritArchive); isGerrit {
				m.expectTheSameFromRefs(gerrit)
			}
			m.resumesAfterRateLimit()
			m.resumesAfterInterrupt()
			m.expect(0, m.command+"java --language Java --changes 2", "2 merged changes gave 1 record")
			writeFiles(t, m.dir, map[string]string{"mine/train.jsonl": "precious"})
			m.expect(2, m.command+"mine", "would overwrite")
			m.expect(0, "eval --ranges whole/train.jsonl --format json", `"count"`)
		})
	}
}

type mining struct {
	run
	front   *faults
	command string
}

func (m mining) expectRecords(folder string) {
	m.t.Helper()
	records, err := dataset.ReadFile(filepath.Join(m.dir, folder, "train.jsonl"))
	if err != nil {
		m.t.Fatal(err)
	}
	var got []string
	for _, r := range records {
		got = append(got, fmt.Sprintf("%s %s %d-%d\n%s=>\n%s", r.Language, r.Origin, r.StartLine, r.EndLine, r.Before, r.After))
	}
	slices.Sort(got)
	const method = "    boolean a(List<String> xs) {\n        return %s;\n    }\n"
	want := []string{
		fmt.Sprintf("java reviewer 2-2\n"+method+"=>\n"+method, "xs.size() == 0", "xs.isEmpty()"),
		"text reviewer 11-11\n" + numbered(30, 55) + "=>\n" + numbered(30, 44) + "forty-five\n" + numbered(46, 55),
	}
	if !slices.Equal(got, want) {
		m.t.Errorf("%s has the records\n%s\nwant\n%s", folder, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// expectTheSameFromRefs reads what the server wrote into its repository.
func (m mining) expectTheSameFromRefs(host *gerritArchive) {
	m.t.Helper()
	m.git(m.dir, "clone", "--quiet", "--mirror", host.URL+"/"+url.QueryEscape(host.Name), "clone.git")
	m.onRequest(regexp.MustCompile(""), func(_ http.ResponseWriter, r *http.Request) { m.t.Errorf("%s is asked for", r.URL) })
	defer m.front.clear()
	m.expect(0, "dataset mine "+host.Name+" --clone clone.git --whole-files --out refs",
		"3 merged changes gave 2 records", "1 duplicate, 1 no-change, 1 noise, 1 own-comment, 1 rebase")
	if got, want := read(m.t, filepath.Join(m.dir, "refs/train.jsonl")), read(m.t, filepath.Join(m.dir, "files/train.jsonl")); got != want {
		m.t.Errorf("the refs give\n%s\nand the server\n%s", got, want)
	}
}

// The oldest change is mined last, and alone has these files.
var (
	ofOldestChange = regexp.MustCompile(`Basket|notes`)
	ofNewerChange  = regexp.MustCompile(`Copy`)
)

// onRequest answers the requests for matching addresses, in place of any other fault.
func (m mining) onRequest(address *regexp.Regexp, answer func(http.ResponseWriter, *http.Request)) {
	m.front.clear()
	m.front.add(func(w http.ResponseWriter, r *http.Request, _ []byte, _ http.Handler) bool {
		if address.MatchString(r.URL.Path) {
			answer(w, r)
		}
		return address.MatchString(r.URL.Path)
	})
}

func (m mining) expectToFinish(folder string) {
	m.t.Helper()
	m.onRequest(ofNewerChange, func(_ http.ResponseWriter, r *http.Request) { m.t.Errorf("%s is fetched again", r.URL) })
	m.expect(0, m.command+folder, "3 merged changes gave 2 records")
	m.expectRecords(folder)
	m.front.clear()
}

func (m mining) resumesAfterRateLimit() {
	m.onRequest(ofOldestChange, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3000")
		http.Error(w, `{"message": "API rate limit exceeded"}`, http.StatusTooManyRequests)
	})
	m.expect(3, m.command+"limited", "2 merged changes gave 1 record", "the same command goes on from here")
	m.expectToFinish("limited")

	m.onRequest(ofNewerChange, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "{}", http.StatusConflict) })
	m.expect(3, m.command+"one-broken", "2 merged changes gave 2 records", "409")
	m.front.clear()
}

func (m mining) resumesAfterInterrupt() {
	program, _ := os.Executable()
	command := exec.Command(program, strings.Fields(m.command+"interrupted")...)
	command.Dir, command.Env = m.dir, append(cleanEnvironment(), "ASKED_LOG="+m.asked)
	reached := make(chan struct{}, 1)
	m.onRequest(ofOldestChange, func(_ http.ResponseWriter, r *http.Request) {
		reached <- struct{}{}
		<-r.Context().Done()
	})
	if err := command.Start(); err != nil {
		m.t.Fatal(err)
	}
	go func() {
		<-reached
		_ = command.Process.Signal(os.Interrupt)
	}()
	if err := command.Wait(); command.ProcessState.ExitCode() != 130 {
		m.t.Fatalf("the interrupted run ended with %v", err)
	}
	m.expectToFinish("interrupted")
}
