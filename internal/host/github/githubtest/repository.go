package githubtest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"reviewfix/internal/host/hosttest"
)

// repository asks git itself, so that the stand-in shares no code with what it tests.
type repository struct {
	t          testing.TB
	dir        string
	head, base string
	outputs    map[string]string
}

// git remembers its answers, so its arguments name commits and never branches.
func (r *repository) git(args ...string) (string, bool) {
	key := strings.Join(args, " ")
	if output, known := r.outputs[key]; known {
		return output, true
	}
	output, err := exec.Command("git", append([]string{"-C", r.dir, "-c", "core.quotePath=false"}, args...)...).Output()
	if err == nil {
		r.outputs[key] = string(output)
	}
	return string(output), err == nil
}

// Push takes up the newest commits of both branches.
func (s *Server) Push() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	output, err := exec.Command("git", "-C", s.repo.dir, "rev-parse", "feature", "main").Output()
	if _, scanErr := fmt.Sscan(string(output), &s.repo.head, &s.repo.base); err != nil || scanErr != nil {
		s.t.Errorf("the repository lacks a branch: %v", err)
	}
}

// Head is the pull request's newest commit.
func (s *Server) Head() string { return s.repo.head }

// Page is the pull request's address in a browser.
func (s *Server) Page() string { return fmt.Sprintf("%s/%s/pull/%d", s.URL, Repository, Number) }

func (s *Server) branches() hosttest.Repo { return hosttest.Repo{T: s.t, Dir: s.repo.dir} }

func (s *Server) listCommits(c call) (int, any) {
	var items []any
	for _, commit := range s.branches().Log(c.URL.Query().Get("sha")) {
		items = append(items, object{"sha": commit[0], "commit": object{"message": commit[1]}})
	}
	return s.page(c, items)
}

// removesWithin reports whether the pull request's diff shows a removed line between two lines of the head.
func (r *repository) removesWithin(path string, first, last int) bool {
	for _, file := range r.files(r.head) {
		next := 0 // The number of the next line of the new side.
		for line := range strings.Lines(file.patch) {
			switch {
			case strings.HasPrefix(line, "@@"):
				next = hunksOf(line)[0].start
			case line[0] == '-' && file.path == path && first < next && next <= last:
				return true
			case line[0] == '+' || line[0] == ' ':
				next++
			}
		}
	}
	return false
}

type changedFile struct{ path, oldPath, status, blob, patch string }

var (
	hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)
	statuses   = map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed"}
)

// files runs from the merge base to a head.
func (r *repository) files(head string) (files []changedFile) {
	output, _ := r.git("diff", "--find-renames", "--patch-with-raw", "--no-abbrev", r.base+"..."+head)
	sections := strings.Split(output, "\ndiff --git ")
	for i, row := range strings.Split(strings.TrimSpace(sections[0]), "\n")[:len(sections)-1] {
		columns := strings.Split(row, "\t")
		fields := strings.Fields(columns[0])
		file := changedFile{path: columns[len(columns)-1], oldPath: columns[1], status: statuses[fields[4][0]], blob: fields[3]}
		if at := hunkHeader.FindStringIndex(sections[i+1]); at != nil {
			file.patch = strings.TrimSuffix(sections[i+1][at[0]:], "\n")
		}
		files = append(files, file)
	}
	return files
}

type hunk struct{ oldStart, oldCount, start, count int }

func hunksOf(patch string) (hunks []hunk) {
	for _, match := range hunkHeader.FindAllStringSubmatch(patch, -1) {
		numbers := [4]int{0, 1, 0, 1}
		for i := range numbers {
			if number, err := strconv.Atoi(match[i+1]); err == nil {
				numbers[i] = number
			}
		}
		hunks = append(hunks, hunk{numbers[0], numbers[1], numbers[2], numbers[3]})
	}
	return hunks
}

// shift tells how far a comment's lines have moved since its commit, or false if they changed.
func (r *repository) shift(c *Comment) (int, bool) {
	if c.commit == r.head {
		return 0, true
	}
	patch, _ := r.git("diff", "--unified=0", "--no-renames", c.commit, r.head, "--", c.Path)
	shift := 0
	for _, h := range hunksOf(patch) {
		first, last := h.oldStart, h.oldStart+h.oldCount-1
		if h.oldCount == 0 {
			first, last = h.oldStart+1, h.oldStart // It lies between these two lines.
		}
		if last < c.first {
			shift += h.count - h.oldCount
		} else if first <= c.last {
			return 0, false
		}
	}
	return shift, true
}

func (s *Server) pull() object {
	state := "open"
	if s.Closed || s.Merged {
		state = "closed"
	}
	source := Repository
	if s.Fork {
		source = Author + "/shop"
	}
	pull := object{
		"number": Number, "state": state, "user": account(Author), "html_url": s.Page(), "changed_files": len(s.repo.files(s.repo.head)),
		"head": object{"sha": s.repo.head, "ref": Branch, "repo": object{"full_name": source}},
		"base": object{"sha": s.repo.base, "ref": "main", "repo": object{"full_name": Repository}},
	}
	if s.Merged {
		pull["merged_at"], pull["updated_at"] = "2026-01-02T00:00:00Z", "2026-01-02T00:00:00Z"
	}
	return pull
}

func (s *Server) getPull(c call) (int, any) {
	if strings.Contains(c.Header.Get("Accept"), "diff") && len(s.repo.files(s.repo.head)) > 300 {
		return refusal(http.StatusNotAcceptable, "Sorry, the diff exceeded the maximum number of files (300).")
	}
	return http.StatusOK, s.pull()
}

func (s *Server) listPulls(c call) (int, any) {
	query := c.URL.Query()
	if branch := query.Get("head"); cmp.Or(query.Get("state"), "open") != s.pull()["state"] || branch != "" && branch != Author+":feature" {
		return s.page(c, nil)
	}
	return s.page(c, []any{s.pull()})
}

// compare knows only the target branch as a base.
func (s *Server) compare(c call) (int, any) {
	base, head, _ := strings.Cut(c.PathValue("basehead"), "...")
	common, found := s.repo.git("merge-base", base, head)
	if !found || base != s.repo.base {
		return refusal(http.StatusNotFound, "Not Found")
	}
	return http.StatusOK, object{"merge_base_commit": object{"sha": strings.TrimSpace(common)}, "files": s.fileObjects(head)}
}

func (s *Server) listFiles(c call) (int, any) {
	items := s.fileObjects(s.repo.head)
	return s.page(c, items[:min(len(items), 3000)])
}

func (s *Server) fileObjects(head string) []any {
	items := []any{}
	for _, file := range s.repo.files(head) {
		item := object{"filename": file.path, "status": file.status, "sha": file.blob}
		if file.patch != "" && !s.NoPatches {
			item["patch"] = file.patch
		}
		if file.oldPath != file.path {
			item["previous_filename"] = file.oldPath
		}
		items = append(items, item)
	}
	return items
}

func (s *Server) content(c call) (int, any) {
	content, found := s.repo.git("cat-file", "blob", c.URL.Query().Get("ref")+":"+c.PathValue("path"))
	switch {
	case !found:
		return refusal(http.StatusNotFound, "Not Found")
	case strings.Contains(c.Header.Get("Accept"), ".raw"):
		return http.StatusOK, []byte(content)
	case len(content) > 1<<20:
		return http.StatusOK, object{"type": "file", "encoding": "none", "content": ""}
	}
	return http.StatusOK, object{"type": "file", "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(content)) + "\n"}
}

func account(login string) object {
	if strings.HasSuffix(login, "[bot]") {
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}

func (s *Server) user(call) (int, any) {
	if strings.HasSuffix(s.Account, "[bot]") {
		return refusal(http.StatusForbidden, "Resource not accessible by integration")
	}
	return http.StatusOK, object{"login": s.Account, "type": "User", "user_view_type": "private"}
}

func (*Server) permission(c call) (int, any) {
	if name := c.PathValue("username"); name == Author || name == Reviewer {
		return http.StatusOK, object{"permission": "write"}
	}
	return http.StatusOK, object{"permission": "read"}
}
