// Package patch reads a unified diff, and parts it into the changes that can be made alone.
package patch

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// File is what a diff does to one file.
type File struct {
	// Paths holds the ways to read its name, the likeliest first.
	Paths []string
	// IsEdit is false if the file is made, deleted, renamed or binary.
	IsEdit bool
	Runs   []*Run
}

// Run replaces adjacent lines. Lines have no endings.
type Run struct {
	File *File
	// Line is the first of the Old lines, from 1. If there are none, the New ones go above it.
	Line     int
	Old, New []string
	Hunk     *Hunk

	// imports lists those that it needs, once the diff's own edits of them are left out.
	imports []string
}

// Hunk is the lines that a diff expects around some runs, with theirs.
type Hunk struct {
	Line int
	Old  []string
}

var header = regexp.MustCompile(`(?m)^(diff --git |--- .*\n\+\+\+ )`)

// Opens reports whether a text starts like a diff. Other lines may come first, as in a commit.
func Opens(head []byte) bool { return header.Match(head) }

// Parse reads a diff of git's or of any other program.
func Parse(diff []byte) ([]*File, error) {
	diff = bytes.ReplaceAll(diff, []byte("\r\n"), []byte("\n"))
	if !bytes.HasSuffix(diff, []byte("\n")) {
		diff = append(diff, '\n')
	}
	parsed, _, err := gitdiff.Parse(bytes.NewReader(diff))
	var files []*File
	for _, one := range parsed {
		name := strings.ReplaceAll(one.OldName, `\`, "/")
		file := &File{Paths: []string{name}, IsEdit: !one.IsNew && !one.IsDelete && !one.IsRename && !one.IsCopy && !one.IsBinary}
		if one.IsNew {
			file.Paths = []string{one.NewName}
		} else if first, rest, hasFolder := strings.Cut(name, "/"); hasFolder && first != "" && first != ".." {
			file.Paths = append(file.Paths, rest) // As "patch -p1" reads it.
		}
		for _, fragment := range one.TextFragments {
			file.add(fragment)
		}
		files = append(files, file)
	}
	return files, err
}

func (f *File) add(fragment *gitdiff.TextFragment) {
	hunk := &Hunk{Line: max(int(fragment.OldPosition), 1)}
	if fragment.OldLines == 0 { // It then names the line above.
		hunk.Line = int(fragment.OldPosition) + 1
	}
	var run *Run
	for _, line := range fragment.Lines {
		content := strings.TrimSuffix(strings.TrimSuffix(line.Line, "\n"), "\r")
		if line.Op == gitdiff.OpContext {
			run = nil
		} else if run == nil {
			run = &Run{File: f, Line: hunk.Line + len(hunk.Old), Hunk: hunk}
			f.Runs = append(f.Runs, run)
		}
		switch line.Op {
		case gitdiff.OpAdd:
			run.New = append(run.New, content)
		case gitdiff.OpDelete:
			run.Old = append(run.Old, content)
			fallthrough
		default:
			hunk.Old = append(hunk.Old, content)
		}
	}
}
