package ownfix

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// A fix that is made from a template of text, as Semgrep's are, does not look at the operator beside it.

var (
	// operations are the nodes of Java, Go and Python whose operands may bind less tightly than they do.
	operations = strings.Fields(`binary_expression unary_expression cast_expression instanceof_expression ternary_expression
		method_invocation field_access array_access BinaryExpr UnaryExpr StarExpr SelectorExpr IndexExpr SliceExpr
		binary_operator boolean_operator comparison_operator unary_operator not_operator conditional_expression attribute subscript`)
	groups = []string{"parenthesized_expression", "ParenExpr"}
)

// keepGrouping puts parentheses around new code that takes the place of an operand, and would not stay one.
func (f *file) keepGrouping(edits []repair.Edit) []repair.Edit {
	edits = slices.Clone(edits)
	for i, edit := range edits {
		if f.fallsApart(edit) {
			edits[i].Text = "(" + edit.Text + ")"
		}
	}
	return edits
}

func (f *file) fallsApart(edit repair.Edit) bool {
	tree, err := f.Tree()
	if err != nil || len(f.dialect.Lex(edit.Text)) < 2 || edit.Start < 0 || edit.End > len(f.Source) || edit.Start >= edit.End {
		return false
	}
	old := tree.Root.Covering(edit.Start, edit.End)
	if old.Start != edit.Start || old.End != edit.End || old.Is(groups...) || !old.Parent.Is(operations...) {
		return false
	}
	if f.nodeOf(edit, strings.TrimSpace(edit.Text)) != nil {
		return false
	}
	group := f.nodeOf(edit, "("+edit.Text+")")
	return group.Is(groups...) && len(group.NamedChildren()) == 1 && !f.chainsOn(group)
}

// nodeOf is the node that some code makes in the place of an edit. It is nil if the code is not one node there.
func (f *file) nodeOf(edit repair.Edit, code string) *syntax.Node {
	tree, err := syntax.Parse(f.Language(), slices.Concat(f.Source[:edit.Start], []byte(code), f.Source[edit.End:]))
	if err != nil {
		return nil
	}
	if node := tree.Root.Covering(edit.Start, edit.Start+len(code)); node.Text() == code && !node.HasError() {
		return node
	}
	return nil
}

// chainsOn reports whether a group only goes on with the operator around it, as in a && (b && c), and so is not needed.
func (f *file) chainsOn(group *syntax.Node) bool {
	operator := operatorOf(group.Parent)
	isAssociative := slices.Contains(connectives, operator) || operator == "+" && f.Language() == syntax.Go
	return isAssociative && operatorOf(group.NamedChildren()[0]) == operator
}

func operatorOf(operation *syntax.Node) string {
	operands := operation.NamedChildren()
	if len(operands) != 2 {
		return ""
	}
	return strings.TrimSpace(string(operation.Tree.Source[operands[0].End:operands[1].Start]))
}
