package refactor

import (
	"bytes"
	"iter"
	"slices"
	"unicode/utf8"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

func holdsAny(pieces ...string) func(source []byte) bool {
	return func(source []byte) bool {
		return slices.ContainsFunc(pieces, func(piece string) bool { return bytes.Contains(source, []byte(piece)) })
	}
}

// hasWord tests for a whole word, and for the text that follows it.
func hasWord(word string, fits func(rest []byte) bool) func(source []byte) bool {
	return func(source []byte) bool {
		for word != "" {
			before, rest, found := bytes.Cut(source, []byte(word))
			if !found {
				break
			}
			if !joins(before[max(len(before)-1, 0):]) && !joins(rest) && fits(rest) {
				return true
			}
			source = rest
		}
		return false
	}
}

func joins(next []byte) bool {
	return len(next) > 0 && next[0] < utf8.RuneSelf && syntax.IsWordCharacter(rune(next[0]))
}

func anything([]byte) bool { return true }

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
func mentionsElsewhere(own *syntax.Tree, name string, tests ...func(source []byte) bool) iter.Seq[*syntax.Node] {
	return func(yield func(*syntax.Node) bool) {
		if workspace.Of(own) == nil {
			return
		}
		for tree := range java.TreesWith(workspace.Of(own).Workspace, name, append(tests, hasWord(name, anything))...) {
			for _, mention := range java.Mentions(tree, name) {
				if tree != own && !yield(mention) {
					return
				}
			}
		}
	}
}

// foreignUser is a file of another package that names a class. It holds no node, which would keep the file's tree alive.
type foreignUser struct {
	*workspace.File
	extends bool
}

func usersInOtherPackages(class *syntax.Node) (users []foreignUser) {
	for mention := range mentionsElsewhere(class.Tree, java.Name(class)) {
		if java.Package(mention.Tree) == java.Package(class.Tree) {
			continue
		}
		if file := workspace.Of(mention.Tree); len(users) == 0 || users[len(users)-1].File != file {
			users = append(users, foreignUser{File: file})
		}
		users[len(users)-1].extends = users[len(users)-1].extends || isExtended(mention)
	}
	return users
}

func (u foreignUser) mentions(name string) bool {
	if !hasWord(name, anything)(u.Source) {
		return false
	}
	tree, err := u.Tree()
	return err == nil && len(java.Mentions(tree, name)) > 0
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
