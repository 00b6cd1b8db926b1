package refactor

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"reviewfix/internal/java"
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

// treesWith yields the project's Java files that hold a piece of text. Tests of the text spare parsing the others.
func treesWith(project *workspace.Workspace, piece string, tests ...func(source []byte) bool) iter.Seq[*syntax.Tree] {
	return func(yield func(*syntax.Tree) bool) {
		for file := range filesWith(project, piece, func(path string) bool { return strings.HasSuffix(path, ".java") }) {
			if slices.ContainsFunc(tests, func(passes func([]byte) bool) bool { return !passes(file.Source) }) {
				continue
			}
			if tree, err := file.Tree(); err == nil && !yield(tree) {
				return
			}
		}
	}
}

func holdsAny(pieces ...string) func(source []byte) bool {
	return func(source []byte) bool {
		return slices.ContainsFunc(pieces, func(piece string) bool { return bytes.Contains(source, []byte(piece)) })
	}
}

func mayQuote(word string) func(source []byte) bool {
	return func(source []byte) bool {
		for line := range bytes.Lines(source) {
			_, quoted, found := bytes.Cut(line, []byte{'"'})
			if opensTextBlock := bytes.Contains(line, []byte(`"""`)); found && (opensTextBlock || bytes.Contains(quoted, []byte(word))) {
				return true
			}
		}
		return false
	}
}

// mentionsElsewhere yields the identifiers with a name in the other Java files of a tree's project, whatever they mean.
func mentionsElsewhere(own *syntax.Tree, name string) iter.Seq[*syntax.Node] {
	return func(yield func(*syntax.Node) bool) {
		if workspace.Of(own) == nil {
			return
		}
		for tree := range treesWith(workspace.Of(own).Workspace, name) {
			for _, mention := range java.Mentions(tree, name) {
				if tree != own && !yield(mention) {
					return
				}
			}
		}
	}
}

type foreignMentions []*syntax.Node

func mentionsInOtherPackages(class *syntax.Node) (found foreignMentions) {
	for mention := range mentionsElsewhere(class.Tree, java.Name(class)) {
		if java.Package(mention.Tree) != java.Package(class.Tree) {
			found = append(found, mention)
		}
	}
	return found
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
