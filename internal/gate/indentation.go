package gate

import (
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// addedIndentationError finds what Python refuses and tree-sitter lets pass.
func addedIndentationError(before, after *syntax.Tree) string {
	known, found := misindented(before), misindented(after)
	if len(found) <= len(known) {
		return ""
	}
	isNew := func(line int) bool {
		return !slices.ContainsFunc(known, func(old int) bool { return before.Lines.Text(old) == after.Lines.Text(line) })
	}
	line := found[max(slices.IndexFunc(found, isNew), 0)]
	return fmt.Sprintf("indentation error at line %d: %s", line, text.Shorten(strings.TrimSpace(after.Lines.Text(line)), 200))
}

// misindented lists the lines of Python that open an empty block, or are out of step with their block or statement.
func misindented(tree *syntax.Tree) (lines []int) {
	indentOf := func(node *syntax.Node) string {
		return text.Indent(strings.TrimPrefix(tree.Lines.Text(node.StartLine()), text.ByteOrderMark))
	}
	for node := range tree.Root.All() {
		if node.Is("elif_clause", "else_clause", "except_clause", "finally_clause") && indentOf(node) != indentOf(node.Parent) {
			lines = append(lines, node.StartLine())
		}
		if !node.Is("module", "block") {
			continue
		}
		isNoCode := func(child *syntax.Node) bool { return child.Is("comment", "line_continuation") }
		statements := slices.DeleteFunc(slices.Clone(node.NamedChildren()), isNoCode)
		if node.Is("block") && len(statements) == 0 {
			lines = append(lines, node.Parent.StartLine())
		}
		for i, statement := range statements {
			// One that follows a semicolon has no indentation of its own.
			if i > 0 && statement.StartLine() > statements[i-1].EndLine() && indentOf(statement) != indentOf(statements[0]) ||
				i == 0 && node.Is("module") && indentOf(statement) != "" {
				lines = append(lines, statement.StartLine())
			}
		}
	}
	return lines
}
