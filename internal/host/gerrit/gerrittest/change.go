package gerrittest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Change is a change under review. Its methods act as people on its page.
type Change struct {
	*Project
	Number int
	// Head is the newest patch set, which the repository has as the branch "patch-set".
	Head string

	branch, id, uploaded string
}

func (c *Change) path() string { return fmt.Sprint("/changes/", c.Number) }

// Upload makes one commit of the change's branch and pushes it as a patch set, unless that would be the same again.
func (c *Change) Upload() {
	c.t.Helper()
	tree, parent := c.git("rev-parse", c.branch+"^{tree}"), c.git("merge-base", "main", c.branch)
	if c.uploaded != tree+parent {
		c.uploaded, c.Head = tree+parent, c.git("commit-tree", "-p", parent, "-m", "Change", "-m", "Change-Id: "+c.id, tree)
		c.git("branch", "--force", "patch-set", c.Head)
		c.push(Author, c.Head+":refs/for/main")
	}
}

// Submit approves and merges the change.
func (c *Change) Submit() {
	c.t.Helper()
	c.call(Admin, http.MethodPost, c.path()+"/revisions/current/review", object{"labels": object{"Code-Review": 2}}, nil)
	c.call(Admin, http.MethodPost, c.path()+"/submit", nil, nil)
}

// Comment is a published comment.
type Comment struct {
	ID, Path, Message, Updated string
	Line                       int
	Unresolved                 bool
	InReplyTo                  string `json:"in_reply_to"`
	Commit                     string `json:"commit_id"`
	Range                      struct {
		StartLine int `json:"start_line"`
	}
	// Fixes are as the server keeps them.
	Fixes []struct{ Replacements []map[string]any } `json:"fix_suggestions"`
}

// Comment opens a thread on lines of the newest patch set.
func (c *Change) Comment(account, path string, first, last int, message string) {
	c.t.Helper()
	comment := object{"line": last, "message": message, "unresolved": true}
	if first < last {
		comment["range"] = object{"start_line": first, "start_character": 0, "end_line": last, "end_character": 1}
	}
	c.review(account, c.Head, path, comment)
}

// Reply adds to a thread, and resolves or reopens it.
func (c *Change) Reply(account string, thread []Comment, message string, resolved bool) {
	c.t.Helper()
	last := thread[len(thread)-1]
	reply := object{"line": last.Line, "in_reply_to": last.ID, "message": message, "unresolved": !resolved}
	c.review(account, last.Commit, last.Path, reply)
}

func (c *Change) review(account, commit, path string, comment object) {
	c.t.Helper()
	c.call(account, http.MethodPost, c.path()+"/revisions/"+commit+"/review", object{"comments": object{path: []any{comment}}}, nil)
}

// Threads returns the comments by thread, oldest first.
func (c *Change) Threads() (threads [][]Comment) {
	c.t.Helper()
	var byPath map[string][]Comment
	c.call(Author, http.MethodGet, c.path()+"/comments", nil, &byPath)
	replies := map[string][]Comment{}
	for path, comments := range byPath {
		for _, comment := range comments {
			comment.Path = path
			replies[comment.InReplyTo] = append(replies[comment.InReplyTo], comment)
		}
	}
	for _, root := range replies[""] {
		thread := []Comment{root}
		for i := 0; i < len(thread); i++ {
			thread = append(thread, replies[thread[i].ID]...)
		}
		threads = append(threads, thread)
	}
	// Times are kept to the second, so what people wrote is put before what the bot did.
	slices.SortFunc(threads, func(a, b []Comment) int {
		return cmp.Or(strings.Compare(a[0].Updated, b[0].Updated), len(a[0].Fixes)-len(b[0].Fixes), strings.Compare(a[0].Path, b[0].Path),
			a[0].Line-b[0].Line)
	})
	return threads
}

// Applied has Gerrit apply the fixes of all unresolved threads, and returns the files that change.
func (c *Change) Applied() map[string]string {
	c.t.Helper()
	files := map[string]string{}
	var earlier []Comment
	for _, thread := range c.Threads() {
		for _, comment := range thread {
			switch {
			case len(comment.Fixes) == 0 || !thread[len(thread)-1].Unresolved:
			case comment.Commit != c.Head:
				earlier = append(earlier, comment)
			default:
				c.callWithFix("apply", comment, nil)
				for _, path := range comment.fixedPaths() {
					files[path] = c.content(c.path() + "/edit/" + escape(path))
				}
			}
		}
	}
	if len(files) > 0 {
		c.call(Author, http.MethodDelete, c.path()+"/edit", nil, nil)
	}
	for _, comment := range earlier {
		for _, path := range comment.fixedPaths() {
			files[path] = c.carryOver(comment, path, cmp.Or(files[path], c.contentAt(c.Head, path)))
		}
	}
	return files
}

func (c Comment) fixedPaths() (paths []string) {
	for _, replacement := range c.Fixes[0].Replacements {
		paths = append(paths, replacement["path"].(string))
	}
	return slices.Compact(paths)
}

// callWithFix sends the stored replacements back. The call that takes a fix's id fails in 3.10.0 once a comment has none.
func (c *Change) callWithFix(verb string, comment Comment, output any) {
	c.t.Helper()
	input := object{"fix_replacement_infos": comment.Fixes[0].Replacements}
	c.call(Author, http.MethodPost, c.path()+"/revisions/"+comment.Commit+"/fix:"+verb, input, output)
}

func (c *Change) contentAt(commit, path string) string {
	return c.content(c.path() + "/revisions/" + commit + "/files/" + escape(path) + "/content")
}

func (c *Change) content(path string) string {
	c.t.Helper()
	content, err := base64.StdEncoding.DecodeString(string(c.call(Author, http.MethodGet, path, nil, nil)))
	if err != nil {
		c.t.Fatal(err)
	}
	return string(content)
}

// carryOver merges the server's preview of an earlier patch set's fix into a text, as later versions of Gerrit can.
// This one applies a fix only to the patch set that it was written for.
func (c *Change) carryOver(comment Comment, path, text string) string {
	c.t.Helper()
	var previews map[string]struct{ Content []struct{ AB, B []string } }
	c.callWithFix("preview", comment, &previews)
	var fixed []string
	for _, part := range previews[path].Content {
		fixed = slices.Concat(fixed, part.AB, part.B)
	}
	merge := []string{"merge-file", "--stdout"}
	for _, version := range []string{text, c.contentAt(comment.Commit, path), strings.Join(fixed, "\n")} {
		file := filepath.Join(c.t.TempDir(), "version")
		if err := os.WriteFile(file, []byte(version), 0o600); err != nil {
			c.t.Fatal(err)
		}
		merge = append(merge, file)
	}
	return c.git(merge...) + "\n"
}
