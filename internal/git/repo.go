// Package git reads diffs and commits, and maps lines between two versions of a file.
package git

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"reviewfix/internal/proc"
)

// Repo is the top folder of a checkout.
type Repo string

// Find returns the checkout that holds dir, or dir itself and false if there is none. It needs no git program.
func Find(dir string) (Repo, bool) {
	for top := dir; ; top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return Repo(top), true
		}
		if top == filepath.Dir(top) {
			return Repo(dir), false
		}
	}
}

func (r Repo) command(ctx context.Context, args ...string) proc.Cmd {
	command := proc.Command(ctx, string(r), "git", args...)
	// git is ours to run, and CI systems configure it through the environment.
	command.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_LITERAL_PATHSPECS=1")
	return command
}

// Output runs git and returns what it printed. An error holds git's own message.
func (r Repo) Output(ctx context.Context, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	command := r.command(ctx, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("git: %s (%w)", proc.Redact(strings.TrimSpace(stderr.String())), err)
	}
	return stdout.Bytes(), nil
}

// Resolve returns the id of a commit that the checkout has.
func (r Repo) Resolve(ctx context.Context, revision string) (string, error) {
	id, err := r.Output(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	return strings.TrimSpace(string(id)), err
}

// MergeBase returns the commit at which two histories parted. A shallow checkout may lack it.
func (r Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := r.Output(ctx, "merge-base", "--end-of-options", a, b)
	return strings.TrimSpace(string(id)), err
}

// Show returns a file as a commit has it.
func (r Repo) Show(ctx context.Context, commit, path string) ([]byte, error) {
	return r.Output(ctx, "cat-file", "blob", "--end-of-options", commit+":"+path)
}
