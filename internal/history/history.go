// Package history is what a host tells of merged changes, and how their versions differ.
package history

import (
	"context"
	"iter"

	"reviewfix/internal/review"
)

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
	// Content returns a file's bytes in a version, or an error that wraps fs.ErrNotExist.
	Content(ctx context.Context, version, path string) ([]byte, error)
	// BaseContent returns that file as the target branch had it where the version starts from it, under its old name
	// if the version renames it. The error wraps fs.ErrNotExist for a new file, and may be ErrNoBase.
	BaseContent(ctx context.Context, version, path string) ([]byte, error)
}

// Opening is the comment that started a thread, in the lines of the version that it was written on.
type Opening struct {
	review.Comment
	Version, Path      string
	StartLine, EndLine int
}
