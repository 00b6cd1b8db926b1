// Package hosttest holds what the stand-ins for GitHub and GitLab share.
package hosttest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Clock gives each event a later second than the one before.
type Clock struct{ ticks int64 }

// Now returns the time of a new event, as the hosts write it.
func (c *Clock) Now() string {
	c.ticks++
	return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(c.ticks) * time.Second).Format(time.RFC3339)
}

// Repo is a git repository whose branches a host changes. Its work tree is left alone.
type Repo struct {
	T   testing.TB
	Dir string
}

func (r Repo) git(index string, input []byte, args ...string) string {
	command := exec.Command("git", append([]string{"-C", r.Dir, "-c", "user.name=host", "-c", "user.email=host@example.com"}, args...)...)
	command.Env, command.Stdin = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}, bytes.NewReader(input)
	if index != "" {
		command.Env = append(command.Env, "GIT_INDEX_FILE="+index)
	}
	output, err := command.Output()
	if err != nil {
		r.T.Errorf("git %v: %v", args, err)
	}
	return strings.TrimSpace(string(output))
}

// Tip is a branch's newest commit.
func (r Repo) Tip(branch string) string { return r.git("", nil, "rev-parse", branch) }

// LastChange is the newest commit up to a revision that changed a file.
func (r Repo) LastChange(revision, path string) string {
	return r.git("", nil, "log", "-1", "--format=%H", revision, "--", path)
}

// Log returns the id and the message of each commit of a branch, newest first.
func (r Repo) Log(branch string) (commits [][2]string) {
	for entry := range strings.SplitSeq(strings.Trim(r.git("", nil, "log", "-z", "--format=%H %B", branch), "\x00"), "\x00") {
		id, message, _ := strings.Cut(entry, " ")
		commits = append(commits, [2]string{id, message})
	}
	return commits
}

// Commit adds a commit to a branch. The files get the mode 100644.
func (r Repo) Commit(branch, message string, files map[string][]byte) string {
	index := filepath.Join(r.T.TempDir(), "index")
	r.git(index, nil, "read-tree", branch)
	for path, content := range files {
		r.git(index, nil, "update-index", "--add", "--cacheinfo", "100644", r.git("", content, "hash-object", "-w", "--stdin"), path)
	}
	id := r.git("", []byte(message), "commit-tree", "-p", branch, r.git(index, nil, "write-tree"))
	r.git("", nil, "update-ref", "refs/heads/"+branch, id)
	return id
}
