package syntax

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"reflect"
)

// parseGo builds the tree from go/ast. Its kinds are that package's type names, and it has no nodes for punctuation.
func parseGo(tree *Tree) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", tree.Source, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	tree.Root = &Node{Kind: "File", Named: true, End: len(tree.Source), Tree: tree}
	convert := func(node ast.Node, parent *Node) *Node {
		offset := func(position token.Pos) int { return min(max(int(position-file.FileStart), 0), len(tree.Source)) }
		kind, start := reflect.TypeOf(node).Elem().Name(), offset(node.Pos())
		return &Node{Kind: kind, Named: true, Start: start, End: max(start, offset(node.End())), Parent: parent, Tree: tree}
	}

	var problems scanner.ErrorList
	errors.As(err, &problems)
	for _, problem := range problems {
		offset := problem.Pos.Offset
		tree.Errors = append(tree.Errors, &Node{Kind: "ERROR", Start: offset, End: offset, Parent: tree.Root, Tree: tree})
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			tree.Comments = append(tree.Comments, convert(comment, tree.Root))
		}
	}

	parent, depth, tooDeep := tree.Root, 0, false
	for _, declaration := range file.Decls {
		ast.Inspect(declaration, func(node ast.Node) bool {
			switch node.(type) {
			case nil:
				parent, depth = parent.Parent, depth-1
				return false
			case *ast.CommentGroup:
				return false
			}
			if tooDeep = tooDeep || depth >= MaxDepth; tooDeep {
				return false
			}
			child := convert(node, parent)
			parent.Children = append(parent.Children, child)
			parent, depth = child, depth+1
			return true
		})
	}
	if tooDeep {
		return ErrTooDeep
	}
	return nil
}
