package layout

import (
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// A unit is what a formatter lays out as one: a statement or a declaration, without the statements in its blocks.

var (
	bodies = []string{
		"program", "module", "block", "class_body", "constructor_body", "interface_body", "enum_body", "enum_body_declarations",
		"annotation_type_body", "module_body", "switch_block", "switch_block_statement_group",
		"File", "BlockStmt", "CaseClause", "CommClause", "GenDecl", "FieldList",
	}
	// closures hold statements inside an expression, whose layout sets their indentation.
	closures = []string{"lambda_expression", "object_creation_expression", "switch_expression", "FuncLit"}
)

// unitOf is nil for a node that holds units, and is not part of one.
func unitOf(n *syntax.Node) *syntax.Node {
	for ; n != nil && !n.Is(bodies...); n = n.Parent {
		if n.Parent.Is(bodies...) || strings.HasSuffix(n.Kind, "_statement") || strings.HasSuffix(n.Kind, "_clause") || n.Is("IfStmt") {
			return n
		}
	}
	return nil
}

// outerUnits lists the units that hold a node inside a closure.
func outerUnits(n *syntax.Node) (units []*syntax.Node) {
	for ; n != nil; n = n.Parent {
		if !n.Is(closures...) {
			continue
		}
		// The grammar calls a switch statement an expression too.
		if unit := unitOf(n); unit != nil && unit != n {
			units = append(units, unit)
		}
	}
	return units
}

// nodeAt is the smallest node around what an edit really changes. It is nil without a tree.
func nodeAt(tree *syntax.Tree, edit repair.Edit) *syntax.Node {
	if tree == nil {
		return nil
	}
	source, text := tree.Source, edit.Text
	for edit.Start < edit.End && text != "" && source[edit.Start] == text[0] {
		edit.Start, text = edit.Start+1, text[1:]
	}
	for edit.Start < edit.End && text != "" && source[edit.End-1] == text[len(text)-1] {
		edit.End, text = edit.End-1, text[:len(text)-1]
	}
	return tree.Root.Covering(edit.Start, edit.End)
}

// endOfImports is where the first declaration starts.
func endOfImports(tree *syntax.Tree) int {
	if tree == nil {
		return 0
	}
	for _, n := range tree.Root.Children {
		isGoImport := n.Is("GenDecl") && n.ChildOfKind("ImportSpec") != nil
		if !isGoImport && !n.Is("package_declaration", "expression_statement") && !strings.Contains(n.Kind, "import_") {
			return n.Start
		}
	}
	return len(tree.Source)
}
