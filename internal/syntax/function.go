package syntax

// Function returns the innermost named function that holds the lines first to last, or nil.
// A lambda is part of the function around it, and a Python function includes its decorators.
func (t *Tree) Function(first, last int) *Node {
	start, end := t.Lines.Start(first), t.Lines.End(last)
	for start < end && t.Source[start] <= ' ' {
		start++
	}
	for _, comment := range t.CommentsIn(t.Lines.Start(last), end) {
		if comment.End >= end && comment.Start > start {
			end = comment.Start
		}
	}
	for end > start && t.Source[end-1] <= ' ' {
		end--
	}
	for node := t.Root.Covering(start, end); node != nil; node = node.Parent {
		switch {
		case node.Is("function_definition") && node.Parent.Is("decorated_definition"):
			return node.Parent
		case node.Is("method_declaration", "constructor_declaration", "compact_constructor_declaration", "function_definition", "FuncDecl"),
			node.Is("decorated_definition") && node.Child("definition").Is("function_definition"):
			return node
		}
	}
	return nil
}
