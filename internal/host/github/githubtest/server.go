// Package githubtest is a stand-in for GitHub, with one pull request backed by a git repository.
// It refuses what GitHub refuses, and checks all traffic against GitHub's OpenAPI description and GraphQL schema.
package githubtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"reviewfix/internal/host/hosttest"
)

// The pull request, and the people on it.
const (
	Repository = "acme/shop"
	Number     = 7
	Branch     = "feature"
	Token      = "token-of-the-stand-in"

	Author   = "author"   // Opened it, and has write access.
	Reviewer = "reviewer" // Has write access, but as a private member shows as an outsider.
	Reader   = "reader"   // A member who may only read.
	Actions  = "github-actions[bot]"
)

// Server is the stand-in. Its fields may be set between runs.
type Server struct {
	URL string
	// Account is whom the token belongs to.
	Account              string
	ReadOnly, MayResolve bool
	// MayCommit stands for `contents: write`. Fork puts the branch into another repository, and Protected forbids pushes to it.
	MayCommit, Fork, Protected bool
	// Merged implies Closed.
	Closed, Merged bool
	// Pending is the text of an unsubmitted review of Account, if there is one.
	Pending *string
	// NoPatches leaves the patches out of the list of files, as GitHub does in a very large change.
	NoPatches bool
	// Before is called ahead of each request with its route, such as "POST /graphql". If it answers, it returns true.
	Before func(route string, w http.ResponseWriter) bool
	// BeforeCommit is called once, ahead of the next request for a commit.
	BeforeCommit func()

	Comments []*Comment
	Notes    []*Comment
	Reviews  int
	// Calls holds the route of each request.
	Calls []string
	// Busy is the time spent on answering them.
	Busy time.Duration
	// Handler serves the same API, for a test that needs another listener.
	Handler http.Handler

	t     testing.TB
	mutex sync.Mutex
	repo  *repository
	// refused holds "path:line" of anchors that are refused although the diff shows them.
	refused         []string
	failAfterSaving int
	lastID          int64
	clock           hosttest.Clock
}

type object = map[string]any

// call is a request whose handler returns a status and what to send as JSON.
type call struct {
	*http.Request
	body   []byte
	header http.Header
}

// New serves the branch "feature" of the repository in dir as a pull request against "main".
// The addresses are those of an Enterprise Server.
func New(t testing.TB, dir string) *Server {
	s := &Server{t: t, Account: Actions, MayResolve: true, repo: &repository{t: t, dir: dir, outputs: map[string]string{}}, lastID: 1 << 33}
	s.Push()
	mux := http.NewServeMux()
	for route, handler := range s.routes() {
		method, path, _ := strings.Cut(route, " ")
		pattern := method + " /api/v3" + strings.Replace(path, "{path}", "{path...}", 1)
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, route, handler) })
	}
	mux.HandleFunc("POST /api/graphql", func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, GraphQLRoute, (*Server).graphQL) })
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("GitHub has no %s %s", r.Method, r.URL)
		http.NotFound(w, r)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL, s.Handler = server.URL, mux
	return s
}

// Routes that tests name.
const (
	repoPath     = "/repos/{owner}/{repo}"
	pullPath     = repoPath + "/pulls/{pull_number}"
	GraphQLRoute = "POST /graphql"
	AccessRoute  = "GET " + repoPath + "/collaborators/{username}/permission"
	ReviewRoute  = "POST " + pullPath + "/reviews"
	ContentRoute = "GET " + repoPath + "/contents/{path}"
	FilesRoute   = "GET " + pullPath + "/files"
	NoteRoute    = "POST " + repoPath + "/issues/{issue_number}/comments"
	EditRoute    = "PATCH " + repoPath + "/pulls/comments/{comment_id}"
)

type handler func(*Server, call) (int, any)

func (*Server) routes() map[string]handler {
	return map[string]handler{
		"GET /user":                    (*Server).user,
		"GET " + repoPath + "/pulls":   (*Server).listPulls,
		"GET " + pullPath:              (*Server).getPull,
		"GET " + repoPath + "/commits": (*Server).listCommits,
		FilesRoute:                     (*Server).listFiles,
		ContentRoute:                   (*Server).content,
		AccessRoute:                    (*Server).permission,
		"GET " + repoPath + "/compare/{basehead}": (*Server).compare,

		"GET " + pullPath + "/comments":                       (*Server).listComments,
		"POST " + pullPath + "/comments/{comment_id}/replies": (*Server).reply,
		EditRoute: (*Server).editComment,
		"DELETE " + repoPath + "/pulls/comments/{comment_id}": (*Server).deleteComment,
		ReviewRoute:                    (*Server).createReview,
		"GET " + pullPath + "/reviews": (*Server).listReviews,
		"GET " + pullPath + "/reviews/{review_id}/comments": func(*Server, call) (int, any) { return http.StatusOK, []any{} },
		"DELETE " + pullPath + "/reviews/{review_id}":       (*Server).deletePending,

		"GET " + repoPath + "/issues/{issue_number}/comments": (*Server).listNotes,
		NoteRoute: (*Server).createNote,
		"PATCH " + repoPath + "/issues/comments/{comment_id}":  (*Server).editNote,
		"DELETE " + repoPath + "/issues/comments/{comment_id}": (*Server).deleteNote,
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, route string, handle handler) {
	if s.Before != nil && s.Before(route, w) {
		return
	}
	body, _ := io.ReadAll(r.Body)
	if act := s.BeforeCommit; act != nil && bytes.Contains(body, []byte("createCommitOnBranch")) {
		s.BeforeCommit = nil
		act()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer func(start time.Time) { s.Busy += time.Since(start) }(time.Now())
	s.Calls = append(s.Calls, route)
	status, answer := s.answer(call{r, body, w.Header()}, route, handle)
	if raw, isRaw := answer.([]byte); isRaw {
		_, _ = w.Write(raw)
		return
	}
	if route != GraphQLRoute {
		var err error
		if answer, err = conform(route, r, body, status, answer); err != nil {
			s.t.Errorf("%s breaks GitHub's OpenAPI description: %v", route, err)
		}
	}
	w.Header().Set("Content-Type", "application/json")
	if w.WriteHeader(status); answer != nil {
		_ = json.NewEncoder(w).Encode(answer)
	}
}

func (s *Server) answer(c call, route string, handle handler) (int, any) {
	writes := c.Method != http.MethodGet && route != GraphQLRoute
	number := c.PathValue("pull_number") + c.PathValue("issue_number")
	switch {
	case c.Header.Get("Authorization") != "Bearer "+Token:
		return refusal(http.StatusUnauthorized, "Bad credentials")
	case c.PathValue("owner") != "" && c.PathValue("owner")+"/"+c.PathValue("repo") != Repository,
		number != "" && number != strconv.Itoa(Number):
		return refusal(http.StatusNotFound, "Not Found")
	case writes && s.ReadOnly:
		return refusal(http.StatusForbidden, "Resource not accessible by integration")
	}
	status, answer := handle(s, c)
	if writes && status < http.StatusBadRequest && s.failAfterSaving > 0 {
		s.failAfterSaving--
		return refusal(http.StatusBadGateway, "Server Error")
	}
	return status, answer
}

func refusal(status int, message string, problems ...string) (int, any) {
	answer := object{"message": message, "documentation_url": "https://docs.github.com/rest", "status": strconv.Itoa(status)}
	if len(problems) > 0 {
		answer["errors"] = problems
	}
	return status, answer
}

func (c call) decode(into any) { _ = json.NewDecoder(bytes.NewReader(c.body)).Decode(into) }

// page sends a part of a list. GitHub's link to the next names the repository by number.
func (s *Server) page(c call, items []any) (int, any) {
	size, err := strconv.Atoi(c.URL.Query().Get("per_page"))
	if err != nil {
		size = 30
	}
	number, _ := strconv.Atoi(c.URL.Query().Get("page"))
	size, number = min(size, 100), max(number, 1)
	if number*size < len(items) {
		path := strings.Replace(c.URL.Path, "/repos/"+Repository, "/repositories/1", 1)
		c.header.Set("Link", fmt.Sprintf(`<%s%s?per_page=%d&page=%d>; rel="next"`, s.URL, path, size, number+1))
	}
	return http.StatusOK, append([]any{}, items[min((number-1)*size, len(items)):min(number*size, len(items))]...)
}

// Environment is what a runner sets for this server, and the token.
func (s *Server) Environment() []string {
	return []string{
		"GITHUB_ACTIONS=true", "GITHUB_REPOSITORY=" + Repository, "GITHUB_TOKEN=" + Token,
		"GITHUB_API_URL=" + s.URL + "/api/v3", "GITHUB_GRAPHQL_URL=" + s.URL + "/api/graphql",
	}
}

// RefuseAnchor makes a review fail that has a comment ending on a line.
func (s *Server) RefuseAnchor(path string, line int) {
	s.refused = append(s.refused, fmt.Sprintf("%s:%d", path, line))
}

// FailAfterSaving answers the next writes with a 502, although they are saved.
func (s *Server) FailAfterSaving(writes int) { s.failAfterSaving = writes }

// Break answers every request on a route with a status.
func (s *Server) Break(route string, status int) {
	s.Before = func(asked string, w http.ResponseWriter) bool {
		if asked == route {
			http.Error(w, `{"message": "Out of order"}`, status)
		}
		return asked == route
	}
}

// LimitRate turns away the first request on each of the routes, for a secondary rate limit.
func (s *Server) LimitRate(routes ...string) {
	s.Before = func(route string, w http.ResponseWriter) bool {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		index := slices.Index(routes, route)
		if index >= 0 {
			routes = slices.Delete(routes, index, index+1)
			w.Header().Set("Retry-After", "1")
			http.Error(w, `{"message": "You have exceeded a secondary rate limit."}`, http.StatusForbidden)
		}
		return index >= 0
	}
}
