package refactor

import (
	"iter"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// mentionsElsewhere yields the identifiers with a name in the other Java files of a tree's project, whatever they mean.
func mentionsElsewhere(own *syntax.Tree, name string, marks workspace.Marks) iter.Seq[*syntax.Node] {
	return func(yield func(*syntax.Node) bool) {
		if workspace.Of(own) == nil {
			return
		}
		for tree := range java.TreesWith(workspace.Of(own).Workspace, name, marks) {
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
	for mention := range mentionsElsewhere(class.Tree, java.Name(class), java.AsCode) {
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
	if !java.IndexOf(u.Workspace).Has(u.Path, workspace.Term{Word: name, Marks: java.AsCode}) {
		return false
	}
	tree, err := u.Tree()
	return err == nil && len(java.Mentions(tree, name)) > 0
}

// sourcesWith returns the Java files that have a term and, in their code, any of some other words.
func sourcesWith(project *workspace.Workspace, term workspace.Term, others ...string) (paths []string) {
	for _, other := range others {
		paths = append(paths, java.IndexOf(project).Files(term, workspace.Term{Word: other, Marks: java.AsCode})...)
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}
