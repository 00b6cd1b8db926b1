package gerrittest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Project is a new project on the server, fed from a local git repository.
type Project struct {
	// URL leads to the server through the test's own handler, and has a path, as many installations do.
	URL  string
	Name string

	t            testing.TB
	server, repo string
	mayPush      bool
}

// NewProject creates a project with the branch "main" of a repository. Its URL is served through wrap.
func NewProject(t testing.TB, repo string, wrap func(http.Handler) http.Handler) *Project {
	p := &Project{Name: "team/c++-" + rand.Text(), t: t, server: daemon(t), repo: repo}
	address, _ := url.Parse(p.server)
	front := httptest.NewServer(http.StripPrefix("/r", wrap(httputil.NewSingleHostReverseProxy(address))))
	t.Cleanup(front.Close)
	p.URL = front.URL + "/r"
	p.call(Admin, http.MethodPut, p.path(), object{"branches": []string{"main"}}, nil)
	p.PushMain()
	return p
}

func (p *Project) path() string { return "/projects/" + escape(p.Name) }

func (p *Project) call(account, method, path string, input, output any) []byte {
	p.t.Helper()
	reply, err := send(p.server, account, method, path, input)
	if err == nil && output != nil {
		err = json.Unmarshal(reply, output)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return reply
}

func (p *Project) git(args ...string) string {
	p.t.Helper()
	command := exec.Command("git", append([]string{"-C", p.repo, "-c", "user.name=" + Author, "-c",
		"user.email=" + Author + "@example.com"}, args...)...)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.CombinedOutput()
	if err != nil {
		p.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (p *Project) push(account, refspec string) {
	p.t.Helper()
	remote := strings.Replace(p.server, "//", "//"+account+":"+Password+"@", 1) + "/a/" + escape(p.Name)
	p.git("push", remote, refspec)
}

// PushMain takes up the newest commit of "main".
func (p *Project) PushMain() {
	p.t.Helper()
	if !p.mayPush {
		p.grant("refs/heads/*", "push", "Administrators", "ALLOW")
		p.mayPush = true
	}
	p.push(Admin, "main:refs/heads/main")
}

func (p *Project) grant(ref, permission, group, action string) {
	p.t.Helper()
	rule := object{"rules": object{group: object{"action": action}}}
	p.call(Admin, http.MethodPost, p.path()+"/access", object{"add": object{ref: object{"permissions": object{permission: rule}}}}, nil)
}

// BlockVotes takes the right to vote from all accounts.
func (p *Project) BlockVotes() {
	p.t.Helper()
	p.grant("refs/heads/*", "label-Code-Review", "global:Registered-Users", "BLOCK")
}

// BlockUploads takes the right to upload patch sets from all accounts.
func (p *Project) BlockUploads() {
	p.t.Helper()
	p.grant("refs/for/refs/*", "push", "global:Registered-Users", "BLOCK")
}

// NewChange uploads a branch of the repository for review.
func (p *Project) NewChange(branch string) *Change {
	p.t.Helper()
	id := make([]byte, 20)
	_, _ = rand.Read(id)
	change := &Change{Project: p, branch: branch, id: fmt.Sprintf("I%x", id)}
	change.Upload()
	var found []struct {
		Number int `json:"_number"`
	}
	p.call(Author, http.MethodGet, "/changes/?q="+change.id, nil, &found)
	change.Number = found[0].Number
	return change
}

// escape encodes a part of a path, in which Gerrit takes a plus sign for a space.
func escape(part string) string { return strings.ReplaceAll(url.PathEscape(part), "+", "%2B") }
