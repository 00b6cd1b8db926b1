package refactor

import (
	"bytes"
	"iter"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// filesWith yields the project's files that pass a test of their path and hold a piece of text.
func filesWith(project *workspace.Workspace, piece string, passes func(path string) bool) iter.Seq[*workspace.File] {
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

// treesWith yields the project's Java files that hold a piece of text.
func treesWith(project *workspace.Workspace, piece string) iter.Seq[*syntax.Tree] {
	return func(yield func(*syntax.Tree) bool) {
		for file := range filesWith(project, piece, func(path string) bool { return strings.HasSuffix(path, ".java") }) {
			if tree, err := file.Tree(); err == nil && !yield(tree) {
				return
			}
		}
	}
}

// treeOf is nil for a file that cannot be read.
func treeOf(project *workspace.Workspace, path string) *syntax.Tree {
	file, err := project.File(path)
	if err != nil {
		return nil
	}
	tree, _ := file.Tree()
	return tree
}
