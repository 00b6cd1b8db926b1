package syntax

import (
	"iter"
	"slices"
	"sort"
	"unsafe"
)

// Node is a part of a tree. Its methods accept a nil node, so that a path can be followed without a test at each step.
type Node struct {
	// Kind is the grammar's name for the node, such as "if_statement". For a token it is the token, such as "==".
	Kind string
	// Field is the node's role in its parent, such as "condition", if the grammar names one.
	Field string
	// Named is false for keywords and punctuation.
	Named bool
	// fieldless is set if no child has a Field, so that Child need not look through a long list.
	fieldless  bool
	Start, End int
	Parent     *Node
	Children   []*Node
	Tree       *Tree

	chainHead *Node
}

// Text is the node's source.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	source := n.Tree.Source[n.Start:n.End]
	return unsafe.String(unsafe.SliceData(source), len(source)) // A tree's source never changes, so it needs no copy.
}

// Is reports whether the node is of one of the kinds.
func (n *Node) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Child returns the first child in a field.
func (n *Node) Child(field string) *Node {
	if n != nil && n.fieldless {
		return nil
	}
	return n.firstChild(func(child *Node) bool { return child.Field == field })
}

// ChildOfKind returns the first child of one of the kinds.
func (n *Node) ChildOfKind(kinds ...string) *Node {
	return n.firstChild(func(child *Node) bool { return child.Is(kinds...) })
}

func (n *Node) firstChild(matches func(*Node) bool) *Node {
	if n != nil {
		if index := slices.IndexFunc(n.Children, matches); index >= 0 {
			return n.Children[index]
		}
	}
	return nil
}

// NamedChildren returns the children that are not keywords or punctuation.
func (n *Node) NamedChildren() []*Node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return !child.Named })
}

// Previous returns the sibling before the node, named or not.
func (n *Node) Previous() *Node { return n.sibling(-1) }

// Next returns the sibling after the node, named or not.
func (n *Node) Next() *Node { return n.sibling(1) }

func (n *Node) sibling(step int) *Node {
	if n == nil || n.Parent == nil {
		return nil
	}
	siblings := n.Parent.Children
	from := sort.Search(len(siblings), func(i int) bool { return siblings[i].Start >= n.Start })
	index := slices.Index(siblings[from:], n)
	if at := from + index + step; index >= 0 && at >= 0 && at < len(siblings) {
		return siblings[at]
	}
	return nil
}

// Enclosing returns the node or its nearest ancestor that is of one of the kinds.
func (n *Node) Enclosing(kinds ...string) *Node {
	for n != nil && !n.Is(kinds...) {
		n = n.Up()
	}
	return n
}

// ChainHead returns the whole of a chain that the node is a link of: the first if of an else-if, all of a + b + c
// for a + b, all of a().b().c() for a().b(). For any other node it is the node itself.
func (n *Node) ChainHead() *Node {
	if n != nil && n.chainHead != nil {
		return n.chainHead
	}
	return n
}

// Up is Parent for a search that no link of a chain can end. It leaves a chain of any length in one step.
func (n *Node) Up() *Node { return n.ChainHead().Parent }

// adopt makes a node the last child of another.
func (n *Node) adopt(child *Node) {
	n.Children, n.fieldless = append(n.Children, child), n.fieldless && child.Field == ""
	if child.Kind == n.Kind && (child.Field == "left" || child.Field == "alternative" || child.Field == "object") {
		child.chainHead = n.ChainHead()
	}
}

// Covering returns the smallest node, at or below this one, that holds a range of bytes.
// For an empty range it prefers the node that starts there.
func (n *Node) Covering(start, end int) *Node {
	if n.Parent == nil && len(n.Tree.nodes) > 0 {
		return n.Tree.covering(start, end)
	}
	for {
		inside := n.Overlapping(start, start+1)
		if len(inside) == 0 || inside[0].End < end {
			return n
		}
		n = inside[0]
	}
}

// Overlapping returns the children that share a byte with a range.
func (n *Node) Overlapping(start, end int) []*Node {
	if n == nil {
		return nil
	}
	rest := n.Children[sort.Search(len(n.Children), func(i int) bool { return n.Children[i].End > start }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Start >= end })]
}

// All yields the node and its descendants in document order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { _ = n == nil || n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// StartLine is the node's first line.
func (n *Node) StartLine() int { return n.Tree.Lines.At(n.Start) }

// EndLine is the node's last line.
func (n *Node) EndLine() int { return n.Tree.Lines.At(max(n.Start, n.End-1)) }

// HasError reports whether the grammar failed anywhere in the node.
func (n *Node) HasError() bool {
	return n != nil && slices.ContainsFunc(n.Tree.Errors, func(e *Node) bool { return e.Start >= n.Start && e.End <= n.End })
}
