package rules

import (
	"cmp"
	"slices"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// locate returns the nodes of the rule's shape that a finding may mean, in the order of the file.
func (r *rule) locate(tree *syntax.Tree, defect repair.Defect) []*syntax.Node {
	if defect.StartLine > tree.Lines.Count() || defect.Start < 0 || defect.End > len(tree.Source) {
		return nil
	}
	declarations := java.Declarations(tree, defect.Symbol)
	if nodes := r.declared(declarations, defect.StartLine); len(nodes) > 0 {
		return nodes
	}
	switch {
	case defect.StartLine <= 0:
		var nodes []*syntax.Node
		for _, declaration := range declarations {
			nodes = append(nodes, r.within(declaration, declaration.Start, declaration.End)...)
		}
		return nodes
	case defect.Tool == analyzer.SpotBugs && defect.EndLine <= defect.StartLine:
		return r.onCompiledLine(tree, defect.StartLine)
	case hasColumns(tree, defect):
		return r.atBytes(tree, defect.Start, defect.End)
	}
	return r.onLines(tree, defect.StartLine, max(defect.StartLine, defect.EndLine))
}

// hasColumns is false for a place that is whole lines, unless those are exactly a node, as an import is.
func hasColumns(tree *syntax.Tree, defect repair.Defect) bool {
	start, end := tree.Lines.Start(defect.StartLine), tree.Lines.End(max(defect.StartLine, defect.EndLine))
	if defect.Start == start && defect.End >= end {
		node := tree.Root.Covering(start, end)
		return node.Start == start && node.End == end && node.Is("import_declaration", "package_declaration")
	}
	return defect.Start >= start
}

// declared keeps the declarations that are of the rule's shape themselves. The line tells overloads apart.
func (r *rule) declared(declarations []*syntax.Node, line int) []*syntax.Node {
	var nodes []*syntax.Node
	for _, node := range declarations {
		if node.Is("variable_declarator") && !r.shape(node) {
			node = node.Parent
		}
		if r.shape(node) && (len(declarations) == 1 || line == 0 || node.StartLine() <= line && line <= node.EndLine()) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// atBytes serves tools that point at the construct, at a part of it such as its name, or at the statement around it.
func (r *rule) atBytes(tree *syntax.Tree, start, end int) []*syntax.Node {
	covering := tree.Root.Covering(start, end)
	around := r.around(covering)
	if around != nil && (around.Start == start && around.End == end || start == end) {
		return []*syntax.Node{around}
	}
	inside := r.within(covering, start, end)
	if len(inside) > 0 && (inside[0].Start == start || inside[0] == java.Unwrap(covering)) && !java.IsStatement(covering) {
		return inside[:1]
	}
	if around != nil && (len(inside) == 0 || around == covering || around == covering.Parent) {
		return []*syntax.Node{around}
	}
	if start == end && len(inside) == 0 {
		// A start alone may be that of the statement.
		if statement := java.Statement(covering); statement.Start == start {
			return r.inHead(statement)
		}
	}
	return inside
}

// around climbs to the nearest node of the shape, but not out of the body that it starts in.
func (r *rule) around(from *syntax.Node) *syntax.Node {
	links := 0
	for node := from; node != nil; node = node.Parent {
		if node != node.ChainHead() {
			if links++; links > nearLinks {
				node, links = node.ChainHead(), 0
			}
		}
		if r.shape(node) {
			return node
		}
		if node.Start < from.Start && java.IsBody(node) {
			return nil
		}
	}
	return nil
}

const (
	// nearLinks is how far along a chain a finding's construct may be from its place, unless it is the whole chain.
	nearLinks = 4
	// nearLines is how far from its own line a compiler may record an expression.
	nearLines = 20
)

// within returns the nodes of the shape that start in a range of bytes.
func (r *rule) within(node *syntax.Node, start, end int) []*syntax.Node {
	var nodes []*syntax.Node
	if node.Parent == nil {
		node = node.Covering(start, end)
		for node.Parent != nil && node.Parent.Start >= start {
			node = node.Parent
		}
	}
	var visit func(*syntax.Node)
	visit = func(node *syntax.Node) {
		if node.Start >= start && node.Start < end && r.shape(node) {
			nodes = append(nodes, node)
		}
		for _, child := range node.Overlapping(start, end) {
			visit(child)
		}
	}
	visit(node)
	return nodes
}

// onCompiledLine serves a line from a class file. A compiler may record an expression under any line of its statement,
// so what stands on the line is no more likely than the rest of that statement, unless that is a long table.
func (r *rule) onCompiledLine(tree *syntax.Tree, line int) []*syntax.Node {
	nodes := r.onLines(tree, line, line)
	start, end := tree.Lines.Start(line), tree.Lines.End(line)
	// A statement that reaches past the line holds one of its ends.
	for _, offset := range []int{start, end} {
		around := tree.Root.Covering(offset, offset)
		statement := java.Statement(around)
		if !java.IsBody(around) && (len(nodes) == 0 || headEndLine(statement)-statement.StartLine() < nearLines) {
			nodes = append(nodes, r.inHead(statement)...)
		}
	}
	slices.SortStableFunc(nodes, func(a, b *syntax.Node) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	return slices.Compact(nodes)
}

// onLines serves findings without columns, which may name any line of a statement.
func (r *rule) onLines(tree *syntax.Tree, first, last int) []*syntax.Node {
	start, end := tree.Lines.Start(first), tree.Lines.End(last)
	if nodes := r.within(tree.Root, start, end); len(nodes) > 0 {
		return nodes
	}
	for start < end && tree.Source[start] <= ' ' {
		start++
	}
	covering := tree.Root.Covering(start, start)
	if len(covering.Children) > 0 { // A blank line or a comment.
		return nil
	}
	if node := r.around(covering); node != nil {
		return []*syntax.Node{node}
	}
	return r.inHead(java.Statement(covering))
}

// inHead returns the nodes of the shape in a statement, without those in the statements and bodies that it holds.
func (r *rule) inHead(node *syntax.Node) []*syntax.Node {
	var nodes []*syntax.Node
	if r.shape(node) {
		nodes = append(nodes, node)
	}
	if java.IsBody(node) {
		return nodes
	}
	for _, child := range node.Children {
		if !java.IsBody(child) && (!java.IsStatement(child) || child.Field == "init") {
			nodes = append(nodes, r.inHead(child)...)
		}
	}
	return nodes
}

// headEndLine is the last line of a statement or declaration before its body.
func headEndLine(node *syntax.Node) int {
	index := slices.IndexFunc(node.Children, func(child *syntax.Node) bool { return child.Field == "body" || child.Field == "consequence" })
	if index < 1 || node.Is("do_statement") {
		return node.EndLine()
	}
	return node.Children[index-1].EndLine()
}

// holdsCode reports whether a line exists, and has a word or a value outside its comments.
func holdsCode(tree *syntax.Tree, line int) bool {
	if line < 1 || line > tree.Lines.Count() {
		return false
	}
	words := rule{shape: func(n *syntax.Node) bool { return n.Named && len(n.Children) == 0 || java.IsLiteral(n) }}
	return len(words.within(tree.Root, tree.Lines.Start(line), tree.Lines.End(line))) > 0
}
