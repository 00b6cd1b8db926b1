// Package history is what a host tells of merged changes, and how their versions differ.
package history

import (
	"context"
	"iter"
	"time"

	"reviewfix/internal/review"
	"reviewfix/repair"
)

// Archive is the merged changes of one repository or project, with all that was said on them.
type Archive interface {
	// MergedSince yields the changes that were merged at or after a time, roughly the newest first. It ends after an error.
	MergedSince(ctx context.Context, since time.Time) iter.Seq2[Reviewed, error]
}

// Reviewed is a change of an Archive.
type Reviewed struct {
	Number int
	Merged time.Time
	Host   review.Host
	// State has the last version as its Head.
	State review.Change
	// IsVotedDown is set on a host that keeps votes apart from their comments.
	IsVotedDown func(context.Context, review.Comment) (bool, error)
}

// Project is the past reviews of one repository or project.
type Project interface {
	// Merged yields the merged changes, newest first. It ends after an error.
	Merged(ctx context.Context) iter.Seq2[Merged, error]
}

// Merged is a change whose review is over. A change goes through versions, each of which is a commit.
type Merged interface {
	Number() int
	// Author is the name of the account that opened the change, and Final its last version.
	Author() string
	Final() string
	// Openings returns the first comment of each thread on lines of the new side.
	Openings(ctx context.Context) ([]Opening, error)
	// Paths lists the files that a version changes, as far as the host tells.
	Paths(ctx context.Context, version string) ([]string, error)
	// Content returns a file's bytes in a version, or an error that wraps fs.ErrNotExist.
	Content(ctx context.Context, version, path string) ([]byte, error)
	// BaseContent returns that file as the target branch had it where the version starts from it, under its old name
	// if the version renames it. The error wraps fs.ErrNotExist for a new file, and may be ErrNoBase.
	BaseContent(ctx context.Context, version, path string) ([]byte, error)
}

// Opening is the comment that started a thread, on a version.
type Opening struct {
	review.Comment
	Version, Path      string
	StartLine, EndLine int
	Selection          *repair.Columns
	// MovedTo, if set, is the version in which the lines count, for a host that has carried the thread on from Version.
	MovedTo string
	Replies []review.Comment
}
