package java

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// FilesWith yields the project's files that pass a test of their path and hold a piece of text.
func FilesWith(project *workspace.Workspace, piece string, passes func(path string) bool) iter.Seq[*workspace.File] {
	return func(yield func(*workspace.File) bool) {
		for _, path := range project.Paths() {
			if !passes(path) {
				continue
			}
			if file, err := project.File(path); err == nil && bytes.Contains(file.Source, []byte(piece)) && !yield(file) {
				return
			}
		}
	}
}

// TreesWith yields the project's Java files that hold a piece of text. Tests of the text spare parsing the others.
func TreesWith(project *workspace.Workspace, piece string, tests ...func(source []byte) bool) iter.Seq[*syntax.Tree] {
	return func(yield func(*syntax.Tree) bool) {
		for file := range FilesWith(project, piece, isSource) {
			if slices.ContainsFunc(tests, func(passes func([]byte) bool) bool { return !passes(file.Source) }) {
				continue
			}
			if tree, err := file.Tree(); err == nil && !yield(tree) {
				return
			}
		}
	}
}

func isSource(path string) bool { return strings.HasSuffix(path, ".java") }
