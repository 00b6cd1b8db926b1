// Package gitlabtest is a stand-in for GitLab with one merge request, backed by a git repository.
// It refuses and clamps what GitLab is documented or reported to.
package gitlabtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"reviewfix/internal/host/hosttest"
)

// The merge request, and the token of the account Bot.
const (
	Project   = "group/sub/shop"
	ProjectID = "42"
	IID       = "7"
	Token     = "glpat-of-the-bot"
)

// The accounts. Author and Reviewer are Developers, Reporter may only read, and Stranger is no member.
const (
	Bot      = "project_42_bot_5f3a"
	Author   = "author"
	Reviewer = "reviewer"
	Reporter = "reporter"
	Stranger = "stranger"
)

var (
	accounts     = []string{Bot, Author, Reviewer, Reporter, Stranger}
	accessLevels = map[string]int{Bot: 30, Author: 30, Reviewer: 30, Reporter: 20}
)

// Server is the stand-in. Its methods act as people on the merge request's page.
type Server struct {
	// URL is the root of the server, below which the API is at /api/v4.
	URL string
	// MaxFiles is the size at which the diff overflows.
	MaxFiles int
	// State is opened, closed or merged.
	State string
	// Fork puts the branch into another project, and Protected keeps Developers from pushing to it. MayNotPush keeps the token from it.
	Fork, Protected, MayNotPush bool

	t            testing.TB
	repo, source string

	mutex       sync.Mutex
	versions    []version
	discussions []*discussion
	lastNote    int
	clock       hosttest.Clock
}

// New opens a merge request from one branch of a repository into another. The API is served through wrap.
func New(t testing.TB, repo, target, source string, wrap func(http.Handler) http.Handler) *Server {
	s := &Server{t: t, repo: repo, source: source, State: "opened", MaxFiles: 1000}
	s.Push(target, source)
	server := httptest.NewServer(wrap(s.handler()))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// reply is a status and what is sent as JSON, or as it is if it is bytes.
type reply struct {
	status int
	body   any
}

func failure(status int, message string) reply {
	return reply{status, map[string]string{"message": fmt.Sprint(status, " ", message)}}
}

var notFound = failure(http.StatusNotFound, "Not found")

type endpoint func(http.Header, *http.Request) reply

func (s *Server) handler() http.Handler {
	const project, request = "/projects/{project}", "/projects/{project}/merge_requests/" + IID
	mux := http.NewServeMux()
	for pattern, serve := range map[string]endpoint{
		"GET /user":                                                 getSelf,
		"GET " + project + "/members/all/{user}":                    s.getMember,
		"GET " + project + "/repository/files/{path}/raw":           s.getFile,
		"GET " + project + "/repository/files/{path}":               s.describeFile,
		"GET " + project + "/repository/branches/{branch}":          s.getBranch,
		"GET " + project + "/repository/commits":                    s.listCommits,
		"POST " + project + "/repository/commits":                   s.createCommit,
		"GET " + request:                                            s.getMergeRequest,
		"GET " + project + "/merge_requests":                        s.listMerged,
		"GET " + request + "/notes/{note}/award_emoji":              s.listAwards,
		"GET " + request + "/versions":                              s.listVersions,
		"GET " + request + "/versions/{version}":                    s.getVersion,
		"GET " + request + "/diffs":                                 s.listDiffs,
		"GET " + request + "/discussions":                           s.listDiscussions,
		"POST " + request + "/discussions":                          s.createDiscussion,
		"PUT " + request + "/discussions/{discussion}":              s.resolveDiscussion,
		"POST " + request + "/discussions/{discussion}/notes":       s.createReply,
		"PUT " + request + "/discussions/{discussion}/notes/{note}": s.updateNote,
		"POST " + request + "/notes":                                s.createNote,
		"PUT " + request + "/notes/{note}":                          s.updateNote,
		"DELETE " + request + "/notes/{note}":                       s.deleteNote,
	} {
		mux.HandleFunc(strings.Replace(pattern, " ", " /api/v4", 1), func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, serve) })
	}
	return mux
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, serve endpoint) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var answer reply
	switch {
	case r.Header.Get("Private-Token") != Token: // A job token ends here too, in either header.
		answer = failure(http.StatusUnauthorized, "Unauthorized")
	case !slices.Contains([]string{"", Project, ProjectID}, r.PathValue("project")):
		answer = failure(http.StatusNotFound, "Project Not Found")
	default:
		answer = serve(w.Header(), r)
	}
	w.WriteHeader(answer.status)
	if content, raw := answer.body.([]byte); raw {
		_, _ = w.Write(content)
	} else if answer.body != nil {
		_ = json.NewEncoder(w).Encode(answer.body)
	}
}

func page[T any](header http.Header, r *http.Request, items []T) reply {
	number, size := max(queryNumber(r, "page", 1), 1), min(queryNumber(r, "per_page", 20), 100)
	header.Set("X-Next-Page", "")
	if number*size < len(items) {
		header.Set("X-Next-Page", strconv.Itoa(number+1))
	}
	return reply{http.StatusOK, append([]T{}, items[min((number-1)*size, len(items)):min(number*size, len(items))]...)}
}

func queryNumber(r *http.Request, name string, otherwise int) int {
	if number, err := strconv.Atoi(r.URL.Query().Get(name)); err == nil {
		return number
	}
	return otherwise
}

type user struct {
	ID       int    `json:"id"`
	Username string `json:"username"`
}

func userOf(name string) user { return user{slices.Index(accounts, name) + 1, name} }

func (s *Server) getMember(_ http.Header, r *http.Request) reply {
	for name, level := range accessLevels {
		if strconv.Itoa(userOf(name).ID) == r.PathValue("user") {
			return reply{http.StatusOK, map[string]any{"username": name, "access_level": level}}
		}
	}
	return notFound
}

func getSelf(http.Header, *http.Request) reply { return reply{http.StatusOK, userOf(Bot)} }
