package gitlabtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// collapseSize is the size of a patch that GitLab leaves out of a list.
const collapseSize = 20_000

type version struct {
	Base    string `json:"base_commit_sha"`
	Start   string `json:"start_commit_sha"`
	Head    string `json:"head_commit_sha"`
	ID      int    `json:"id"`
	Created string `json:"created_at"`
}

func (s *Server) newest() version { return s.versions[0] }

func (s *Server) git(args ...string) ([]byte, error) {
	return exec.Command("git", append([]string{"-C", s.repo}, args...)...).Output()
}

func (s *Server) mustGit(args ...string) []byte {
	output, err := s.git(args...)
	if err != nil {
		s.t.Errorf("git %v: %v", args, err)
	}
	return output
}

// Push makes a new version of the merge request, and moves each thread whose line is still there.
func (s *Server) Push(target, source string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.push(target, source)
}

func (s *Server) push(target, source string) {
	id := func(args ...string) string { return strings.TrimSpace(string(s.mustGit(args...))) }
	next := version{id("merge-base", target, source), id("rev-parse", target), id("rev-parse", source), len(s.versions) + 1, s.clock.Now()}
	for _, thread := range s.discussions {
		if at := thread.position; at != nil && at.HeadSHA == s.newest().Head {
			s.trace(at, next)
		}
	}
	s.versions = slices.Insert(s.versions, 0, next)
}

func (s *Server) trace(at *position, next version) {
	path, line := at.NewPath, at.NewLine
	for _, file := range s.compare(at.HeadSHA, next.Head) {
		if file.OldName == at.NewPath {
			path, line = file.NewName, 0
			if index := slices.IndexFunc(linesOf(file), func(pair linePair) bool { return pair.old == at.NewLine }); index >= 0 {
				line = linesOf(file)[index].new
			}
		}
	}
	if moved := s.positionOf(next, path, line); moved != nil {
		moved.LineRange = at.LineRange // GitLab leaves its numbers as they were.
		*at = *moved
	}
}

// compare returns the files that differ, each with all its lines in one fragment.
func (s *Server) compare(from, to string) []*gitdiff.File { return s.diff(from, to, 1_000_000) }

func (s *Server) diff(from, to string, context int) []*gitdiff.File {
	files, _, err := gitdiff.Parse(bytes.NewReader(s.mustGit("diff", "--find-renames", "--unified="+strconv.Itoa(context), from, to)))
	if err != nil {
		s.t.Error(err)
	}
	for _, file := range files {
		if file.IsNew {
			file.OldName = file.NewName
		}
		if file.IsDelete {
			file.NewName = file.OldName
		}
	}
	return files
}

// linePair is a line's number on each side of a diff, or 0 where it has none.
type linePair struct{ old, new int }

func linesOf(file *gitdiff.File) (pairs []linePair) {
	var last linePair
	for _, fragment := range file.TextFragments {
		for _, line := range fragment.Lines {
			var pair linePair
			if line.Old() {
				last.old++
				pair.old = last.old
			}
			if line.New() {
				last.new++
				pair.new = last.new
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

type position struct {
	Type      string `json:"position_type"`
	BaseSHA   string `json:"base_sha"`
	StartSHA  string `json:"start_sha"`
	HeadSHA   string `json:"head_sha"`
	OldPath   string `json:"old_path"`
	NewPath   string `json:"new_path"`
	OldLine   int    `json:"old_line,omitempty"`
	NewLine   int    `json:"new_line,omitempty"`
	LineRange any    `json:"line_range,omitempty"`
}

// positionOf returns the only position that names a line of a version's head, or nil if its diff has no such line.
func (s *Server) positionOf(v version, path string, line int) *position {
	for _, file := range s.compare(v.Base, v.Head) {
		for _, pair := range linesOf(file) {
			if file.NewName == path && pair.new == line && line > 0 {
				return &position{"text", v.Base, v.Start, v.Head, file.OldName, path, pair.old, line, nil}
			}
		}
	}
	return nil
}

func (s *Server) isValid(at position) bool {
	index := slices.IndexFunc(s.versions, func(v version) bool {
		return v.Base == at.BaseSHA && v.Start == at.StartSHA && v.Head == at.HeadSHA
	})
	if index < 0 {
		return false
	}
	right := s.positionOf(s.versions[index], at.NewPath, at.NewLine)
	at.LineRange = nil
	return right != nil && *right == at
}

// Page is the merge request's address in a browser.
func (s *Server) Page() string { return s.URL + "/" + Project + "/-/merge_requests/" + IID }

func (s *Server) getMergeRequest(http.Header, *http.Request) reply {
	v := s.newest()
	count := strconv.Itoa(len(s.diff(v.Base, v.Head, 0)))
	if files, _ := strconv.Atoi(count); files > s.MaxFiles {
		count = fmt.Sprint(s.MaxFiles, "+")
	}
	request := map[string]any{"state": s.State, "sha": v.Head, "author": userOf(Author), "changes_count": count, "diff_refs": nil}
	request["web_url"], request["source_branch"], request["source_project_id"], request["target_project_id"] = s.Page(), s.source, 42, 42
	if s.Fork {
		request["source_project_id"] = 99
	}
	if len(s.versions) > 1 { // They are null for a while after a merge request is opened.
		request["diff_refs"] = map[string]string{"base_sha": v.Base, "start_sha": v.Start, "head_sha": v.Head}
	}
	return reply{http.StatusOK, request}
}

func (s *Server) listMerged(header http.Header, r *http.Request) reply {
	const merged = "2026-01-02T00:00:00Z"
	var requests []any
	if query := r.URL.Query(); s.State == query.Get("state") && query.Get("updated_after") <= merged {
		requests = append(requests, map[string]any{
			"iid": json.Number(IID), "sha": s.newest().Head, "web_url": s.Page(), "merged_at": merged, "author": userOf(Author),
		})
	}
	return page(header, r, requests)
}

func (s *Server) listVersions(header http.Header, r *http.Request) reply {
	return page(header, r, s.versions)
}

func (s *Server) listDiffs(header http.Header, r *http.Request) reply {
	if queryNumber(r, "per_page", 0) > 30 {
		return failure(http.StatusInternalServerError, "Internal Server Error")
	}
	return page(header, r, s.diffsOf(s.newest()))
}

func (s *Server) getVersion(_ http.Header, r *http.Request) reply {
	for _, v := range s.versions {
		if strconv.Itoa(v.ID) == r.PathValue("version") {
			return reply{http.StatusOK, struct {
				version
				Diffs []map[string]any `json:"diffs"`
			}{v, s.diffsOf(v)}}
		}
	}
	return notFound
}

func (s *Server) diffsOf(v version) (entries []map[string]any) {
	for _, file := range s.diff(v.Base, v.Head, 3) {
		var patch strings.Builder
		for _, fragment := range file.TextFragments {
			patch.WriteString(fragment.String())
		}
		collapsed := patch.Len() > collapseSize
		if collapsed {
			patch.Reset()
		}
		entries = append(entries, map[string]any{
			"old_path": file.OldName, "new_path": file.NewName, "diff": patch.String(), "collapsed": collapsed,
			"new_file": file.IsNew, "deleted_file": file.IsDelete, "renamed_file": file.IsRename,
		})
	}
	return entries[:min(len(entries), s.MaxFiles)]
}

func (s *Server) getFile(_ http.Header, r *http.Request) reply {
	content, err := s.git("cat-file", "blob", "--end-of-options", r.URL.Query().Get("ref")+":"+r.PathValue("path"))
	if err != nil {
		return notFound
	}
	return reply{http.StatusOK, content}
}
