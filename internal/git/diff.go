package git

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Change holds the files that a change adds or modifies, by their new path.
type Change map[string]File

// File is what a change did to one file. Lines are those of the new version, unless a name says "old".
type File struct {
	// OldPath differs from Path for a renamed file.
	Path, OldPath string
	// Hunks include their lines of context, as a host shows them.
	Hunks []Hunk
	// Added is in ascending order.
	Added   []int
	Removed []Removal
	// Untracked marks a file that git does not know yet. All of it is new, and it has no hunks.
	Untracked bool
}

// Hunk is a run of lines, inclusive.
type Hunk struct{ First, Last int }

// Removal is a line that is gone. After is the line that it would now follow, or 0.
type Removal struct {
	After int
	Text  string
}

// Diff compares two commits or, if to is empty, a commit and the files on disk.
func (r Repo) Diff(ctx context.Context, from, to string) (Change, error) {
	// Each option overrides a setting with which a user's git would print something else.
	args := []string{
		"-c", "diff.suppressBlankEmpty=false", "-c", "diff.autoRefreshIndex=false", "diff", "--no-color", "--no-ext-diff",
		"--no-textconv", "--no-relative", "--ignore-submodules", "--find-renames", "-l10000", "--unified=3",
		"--inter-hunk-context=0", "--diff-algorithm=myers", "--diff-filter=d", "--src-prefix=a/", "--dst-prefix=b/",
		"--end-of-options", from,
	}
	if to != "" {
		args = append(args, to)
	}
	output, err := r.Output(ctx, append(args, "--")...)
	if err != nil {
		return nil, err
	}
	files, _, err := gitdiff.Parse(bytes.NewReader(output))
	if err != nil {
		return nil, fmt.Errorf("reading git's diff: %w", err)
	}
	change := Change{}
	for _, file := range files {
		if !file.IsDelete {
			change[file.NewName] = newFile(file.NewName, file.OldName, file.TextFragments)
		}
	}
	if to != "" {
		return change, nil
	}
	untracked, err := r.Output(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for path := range strings.FieldsFuncSeq(string(untracked), func(char rune) bool { return char == 0 }) {
		change[path] = File{Path: path, OldPath: path, Untracked: true}
	}
	return change, err
}

// ParsePatch reads one file's hunks as a host gives them, without file headers. oldPath may be empty.
func ParsePatch(path, oldPath, patch string) (File, error) {
	fragments, err := fragmentsOf(patch)
	if err != nil {
		return File{}, fmt.Errorf("reading the patch of %s: %w", path, err)
	}
	return newFile(path, oldPath, fragments), nil
}

// NewSide returns as much of a file's new text as its patch shows, up to the last hunk.
// Each line that it does not show is a zero byte, which matches no line of source.
func NewSide(patch string) (content []byte) {
	fragments, _ := fragmentsOf(patch)
	count := int64(0)
	for _, fragment := range fragments {
		for ; count+1 < fragment.NewPosition; count++ {
			content = append(content, "\x00\n"...)
		}
		for _, line := range fragment.Lines {
			if line.New() {
				content, count = append(content, line.Line...), count+1
			}
		}
	}
	return content
}

func fragmentsOf(patch string) ([]*gitdiff.TextFragment, error) {
	if patch == "" {
		return nil, nil
	}
	files, _, err := gitdiff.Parse(strings.NewReader("diff --git a/f b/f\n--- a/f\n+++ b/f\n" + strings.TrimSuffix(patch, "\n") + "\n"))
	if err != nil {
		return nil, err
	}
	return files[0].TextFragments, nil
}

func newFile(path, oldPath string, fragments []*gitdiff.TextFragment) File {
	if oldPath == "" {
		oldPath = path
	}
	file := File{Path: path, OldPath: oldPath}
	for _, fragment := range fragments {
		line := int(fragment.NewPosition)
		if fragment.NewLines > 0 {
			file.Hunks = append(file.Hunks, Hunk{line, line + int(fragment.NewLines) - 1})
			line--
		}
		for _, diffLine := range fragment.Lines {
			if diffLine.Op == gitdiff.OpDelete {
				file.Removed = append(file.Removed, Removal{line, strings.TrimRight(diffLine.Line, "\r\n")})
				continue
			}
			if line++; diffLine.Op == gitdiff.OpAdd {
				file.Added = append(file.Added, line)
			}
		}
	}
	return file
}

// Adds reports whether any of the lines first to last is new.
func (f File) Adds(first, last int) bool {
	index, _ := slices.BinarySearch(f.Added, first)
	return f.Untracked || index < len(f.Added) && f.Added[index] <= last
}

// RemovedAfter returns the removed lines that would follow one of the lines first to last.
func (f File) RemovedAfter(first, last int) []Removal {
	index := func(line int) int {
		i, _ := slices.BinarySearchFunc(f.Removed, line, func(removal Removal, line int) int { return removal.After - line })
		return i
	}
	return f.Removed[index(first):index(max(first, last+1))]
}

// InOneHunk reports whether the lines first to last lie in one hunk.
func (f File) InOneHunk(first, last int) bool {
	return slices.ContainsFunc(f.Hunks, func(hunk Hunk) bool { return hunk.First <= first && last <= hunk.Last })
}

// OldLine returns the number that an unchanged line had before the change, or false for an added line.
func (f File) OldLine(line int) (int, bool) {
	addedBefore, added := slices.BinarySearch(f.Added, line)
	return line - addedBefore + len(f.RemovedAfter(0, line-1)), !added
}

// Moved renumbers the added and removed lines for another version of the file, as from a head to its merge.
func (f File) Moved(lines LineMap) File {
	moved := File{Path: f.Path, OldPath: f.OldPath, Untracked: f.Untracked}
	for _, line := range f.Added {
		if to, kept := lines.Line(line); kept {
			moved.Added = append(moved.Added, to)
		}
	}
	for _, removal := range f.Removed {
		moved.Removed = append(moved.Removed, Removal{lines.AtOrBefore(removal.After), removal.Text})
	}
	return moved
}
