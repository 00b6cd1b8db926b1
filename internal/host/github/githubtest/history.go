package githubtest

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// History is a stand-in for a public repository with closed pull requests, whose commits are in a git repository.
type History struct {
	// URL is the root of the API.
	URL    string
	server *Server
	pulls  []*PastPull
}

// PastPull is a pull request of a History. It counts as closed from the start, and as merged after Merge.
type PastPull struct {
	history  *History
	fields   object
	comments []any
}

// NewHistory serves the repository in dir through wrap.
func NewHistory(t testing.TB, dir string, wrap func(http.Handler) http.Handler) *History {
	h := &History{server: &Server{t: t, repo: &repository{t: t, dir: dir, outputs: map[string]string{}}, lastID: 1 << 33}}
	mux := http.NewServeMux()
	for route, handle := range map[string]handler{
		"GET " + repoPath + "/pulls": h.listPulls, "GET " + pullPath + "/comments": h.listComments,
		ContentRoute: (*Server).content, "GET " + repoPath + "/compare/{basehead}": h.compare,
	} {
		pattern := strings.NewReplacer(" ", " /api/v3", "{path}", "{path...}").Replace(route)
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { h.serve(w, r, route, handle) })
	}
	server := httptest.NewServer(wrap(mux))
	t.Cleanup(server.Close)
	h.server.URL, h.URL = server.URL, server.URL+"/api/v3"
	return h
}

func (h *History) serve(w http.ResponseWriter, r *http.Request, route string, handle handler) {
	h.server.mutex.Lock()
	defer h.server.mutex.Unlock()
	status, answer := refusal(http.StatusNotFound, "Not Found")
	if r.PathValue("owner")+"/"+r.PathValue("repo") == Repository {
		status, answer = handle(h.server, call{Request: r, header: w.Header()})
	}
	answer, err := conform(route, r, nil, status, answer)
	if err != nil {
		h.server.t.Errorf("%s breaks GitHub's OpenAPI description: %v", route, err)
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer)
}

// Open adds a pull request by Author.
func (h *History) Open() *PastPull {
	h.server.mutex.Lock()
	defer h.server.mutex.Unlock()
	pull := &PastPull{history: h, fields: object{"number": len(h.pulls) + 1, "state": "closed", "user": account(Author)}}
	h.pulls = append(h.pulls, pull)
	return pull
}

// Push sets the head, and the commit that the target branch has at that time.
func (p *PastPull) Push(base, head string) {
	p.history.server.mutex.Lock()
	defer p.history.server.mutex.Unlock()
	p.fields["base"], p.fields["head"] = object{"sha": base}, object{"sha": head}
}

// Merge marks the pull request as merged.
func (p *PastPull) Merge() {
	p.history.server.mutex.Lock()
	defer p.history.server.mutex.Unlock()
	p.fields["merged_at"] = "2026-01-02T00:00:00Z"
}

// Comment opens a thread on a line of the head, with replies by the same account. Later pushes make it outdated.
func (p *PastPull) Comment(author, path string, line int, bodies ...string) {
	s := p.history.server
	s.mutex.Lock()
	defer s.mutex.Unlock()
	root := s.lastID + 1
	for _, body := range bodies {
		s.lastID++
		comment := object{
			"id": s.lastID, "user": account(author), "body": body, "path": path, "side": "RIGHT", "line": nil, "original_line": line,
			"original_commit_id": p.fields["head"].(object)["sha"], "created_at": time.Unix(s.lastID/5, 0).UTC().Format(time.RFC3339),
		}
		if s.lastID != root {
			comment["in_reply_to_id"] = root
		}
		p.comments = append(p.comments, comment)
	}
}

func (h *History) listPulls(s *Server, c call) (int, any) {
	var items []any
	for _, pull := range slices.Backward(h.pulls) {
		if state := c.URL.Query().Get("state"); state == "closed" || state == "all" {
			items = append(items, maps.Clone(pull.fields))
		}
	}
	return s.page(c, items)
}

func (h *History) listComments(s *Server, c call) (int, any) {
	number, _ := strconv.Atoi(c.PathValue("pull_number"))
	if number < 1 || number > len(h.pulls) {
		return refusal(http.StatusNotFound, "Not Found")
	}
	return s.page(c, h.pulls[number-1].comments)
}

// compare takes any base, as each pull request has its own.
func (*History) compare(s *Server, c call) (int, any) {
	s.repo.base, _, _ = strings.Cut(c.PathValue("basehead"), "...")
	return s.compare(c)
}
