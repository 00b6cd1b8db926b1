package layout

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// IsBlock reports whether a node is a list of statements, cases or members in braces.
func IsBlock(n *syntax.Node) bool { return java.IsBody(n) && n.ChildOfKind("{") != nil }

// IsCrowded reports whether a block has code on the line of its opening brace.
func IsCrowded(block *syntax.Node) bool {
	return IsBlock(block) && len(block.Children) > 2 && block.Children[1].StartLine() == block.StartLine()
}

// IndentOf is the indentation that a block's braces have on lines of their own.
func IndentOf(block *syntax.Node) string {
	if java.IsBody(block.Parent) {
		return java.Indent(block)
	}
	return java.Indent(block.Parent)
}

// Expand gives each statement of a block, and its closing brace, a line. It starts from the outermost crowded block
// on the line and takes in those inside, so that all findings on such a line get the same edits.
// It fails where it would have to move a statement that has several lines.
func Expand(block *syntax.Node) (edits []repair.Edit, ok bool) {
	for outer := block.Parent; outer != nil && outer.StartLine() == block.StartLine(); outer = outer.Parent {
		if IsCrowded(outer) {
			block = outer
		}
	}
	e := expansion{unit: java.StyleOf(block.Tree).Unit}
	if padding := Before(block); len(padding.Text()) > 1 && !padding.Breaks() {
		e.edits = append(e.edits, padding.Set(" "))
	}
	e.block(block, IndentOf(block))
	return e.edits, !e.failed && len(e.edits) > 0
}

type expansion struct {
	unit   string
	edits  []repair.Edit
	failed bool
}

func (e *expansion) block(block *syntax.Node, indent string) {
	last := len(block.Children) - 1
	inner := indent + e.unit
	// Where a block has lines already, the new ones join them.
	if i := slices.IndexFunc(block.Children[1:last], java.OpensLine); i >= 0 {
		inner = java.Indent(block.Children[i+1])
	}
	e.items(block.Children[1:last], inner)
	if !java.OpensLine(block.Children[last]) {
		e.edits = append(e.edits, Break(block.Children[last], indent))
	}
}

func (e *expansion) items(items []*syntax.Node, indent string) {
	for _, item := range items {
		switch {
		case item.Is("enum_body_declarations"):
			e.items(item.Children, indent)
		case item.Is(",", ";", ":", "switch_label"), java.OpensLine(item):
		default:
			e.failed = e.failed || item.StartLine() != item.EndLine()
			e.edits = append(e.edits, Break(item, indent))
			e.inside(item, indent)
		}
	}
}

func (e *expansion) inside(n *syntax.Node, indent string) {
	switch {
	case IsCrowded(n):
		e.block(n, indent)
	case n.Is("switch_block_statement_group"):
		e.items(n.Children, indent+e.unit)
	default:
		for _, child := range n.Children {
			e.inside(child, indent)
		}
	}
}
