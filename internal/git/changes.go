package git

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// Changes tells when a checkout's files got their content. The time on a file does not: a clone writes them all anew.
// Where git cannot answer, no file is tracked.
type Changes struct {
	repo    Repo
	answers map[string]map[string]bool
	// moves are the commits that HEAD has been at, the latest first.
	moves []move
}

type move struct {
	commit string
	second int64
}

// Changes asks git nothing yet.
func (r Repo) Changes() *Changes { return &Changes{repo: r, answers: map[string]map[string]bool{}} }

func (c *Changes) ask(ctx context.Context, args ...string) map[string]bool {
	question := strings.Join(args, " ")
	if c.answers[question] == nil {
		c.answers[question], _ = c.repo.names(ctx, args...)
	}
	return c.answers[question]
}

// IsTracked reports whether the index has a file.
func (c *Changes) IsTracked(ctx context.Context, file string) bool {
	return c.ask(ctx, "ls-files", "-z", "--recurse-submodules")[file]
}

// IsModified reports whether a tracked file differs from its last commit.
func (c *Changes) IsModified(ctx context.Context, file string) bool {
	const question = "modified"
	if c.answers[question] == nil {
		c.answers[question] = map[string]bool{}
		// Unlike diff, status compares contents without writing the index.
		for entry := range c.ask(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=no") {
			c.answers[question][entry[min(len("XY "), len(entry)):]] = true
		}
	}
	modified := c.answers[question]
	for end := len(file); end > 0; end = strings.LastIndexByte(file[:end], '/') {
		if modified[file[:end]] { // Of a submodule, only the folder is named.
			return true
		}
	}
	return false
}

// IsCommittedAfter reports whether a commit that was made after a time changes a file.
// Adding it does not count: the oldest commit of a shallow clone adds every file.
func (c *Changes) IsCommittedAfter(ctx context.Context, file string, when time.Time) bool {
	since := fmt.Sprintf("--since=@%d +0000", when.Unix()+1)
	return c.ask(ctx, "log", "-z", "--format=", "--name-only", "--no-renames", "--no-show-signature", "--diff-filter=M", since)[file]
}

// IsReplacedAfter reports whether HEAD has moved, since a time, to a commit with another version of a file:
// by a commit, a pull or a change of branch. That is not so in a checkout that was only made later.
func (c *Changes) IsReplacedAfter(ctx context.Context, file string, when time.Time) bool {
	former := ""
	for _, move := range c.readMoves(ctx) {
		if move.second <= when.Unix() {
			former = move.commit
		}
		if move.second < when.Unix() { // A move in the same second may have been the later.
			break
		}
	}
	return former != "" && c.ask(ctx, "diff-tree", "-r", "-z", "--name-only", former, "HEAD")[file]
}

func (c *Changes) readMoves(ctx context.Context) []move {
	if c.moves != nil {
		return c.moves
	}
	c.moves = []move{}
	output, _ := c.repo.Output(ctx, "log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H %gd", "HEAD", "--")
	for line := range strings.Lines(string(output)) {
		var next move
		if _, err := fmt.Sscanf(line, "%s HEAD@{%d}", &next.commit, &next.second); err == nil {
			c.moves = append(c.moves, next)
		}
	}
	return c.moves
}
