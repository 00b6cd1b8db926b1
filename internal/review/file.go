package review

import "reviewfix/internal/git"

// File is a file that the change touches.
type File struct {
	// OldPath differs from Path after a rename. A Host may leave it empty otherwise; Place and Write get it filled.
	Path, OldPath  string
	Added, Deleted bool
	// Patch holds unified hunks with three lines of context, from the first "@@". A Host leaves it empty if it
	// has none at hand. The methods then answer from local git or from the file's two texts.
	Patch string
	// Blob is git's name for the head's content, if the host tells. It saves fetching that content.
	Blob string
	// CRLF tells that the head's text has such line endings. Only Place and Write get it.
	CRLF bool

	known *git.File
}

// diff is empty for a patch that cannot be read.
func (f File) diff() git.File {
	if f.known != nil {
		return *f.known
	}
	parsed, _ := git.ParsePatch(f.Path, f.OldPath, f.Patch)
	return parsed
}

// InOneHunk reports whether one hunk of the diff shows the head's lines first to last, as changes or context.
func (f File) InOneHunk(first, last int) bool { return f.diff().InOneHunk(first, last) }

// RemovesWithin reports whether the diff shows a removed line between the head's lines first and last.
func (f File) RemovesWithin(first, last int) bool {
	return len(f.diff().RemovedAfter(first, last-1)) > 0
}

// OldLine returns the number that a line of the head has on the diff's old side.
// An added line has none, and gets that of the old line which follows it.
func (f File) OldLine(line int) (old int, added bool) {
	old, unchanged := f.diff().OldLine(line)
	return old, !unchanged
}
