package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidNestedBlocks = rule{
	Doc: Doc{
		Checkstyle: []string{"AvoidNestedBlocks"},
		Summary:    "Removes the braces of a block that stands alone, and declares nothing.",
		Before: `
void greet() {
    {
        System.out.println("hello");
    }
}`,
		After: `
void greet() {
    System.out.println("hello");
}`,
		Safety:   Safe,
		Declines: "The block is the scope of a variable or a class, or has a comment above it, and so marks a section.",
	},
	shape: func(n *syntax.Node) bool { return n.Is("block") && java.IsStatementList(n.Parent) },
	span:  wholeNode,
	fix: func(block *syntax.Node, _ repair.Defect) repair.Answer {
		edit, ok := unwrapped(block, block)
		if !ok || len(block.Tree.CommentsIn(block.Previous().End, block.Start)) > 0 {
			return decline(noMechanicalFix, "the block is a scope or a section")
		}
		return safe("Remove the needless braces.", edit)
	},
}

// unwrapped puts the lines of a block in the place of a statement. It fails if a name of the block would get a wider scope.
func unwrapped(statement, block *syntax.Node) (edit repair.Edit, ok bool) {
	tree, inner := block.Tree, java.Statements(block)
	declares := func(n *syntax.Node) bool {
		return n.Is("local_variable_declaration") || n.Is(java.TypeKinds...) || java.DeclaresPattern(n.Child("condition"))
	}
	if len(inner) == 0 || slices.ContainsFunc(inner, declares) || !java.IsStatementList(statement.Parent) ||
		!java.OpensLine(inner[0]) || !java.OpensLine(block.Children[len(block.Children)-1]) {
		return edit, false
	}
	start, end := inner[0].Start, inner[len(inner)-1].End
	if comments := tree.CommentsIn(block.Start, block.End); len(comments) > 0 {
		start, end = min(start, comments[0].Start), max(end, comments[len(comments)-1].End)
	}
	edit, indent := java.Replace(statement, ""), java.Indent(statement)
	if colon := statement.Previous(); colon.Is(":") && len(tree.CommentsIn(colon.End, statement.Start)) == 0 {
		indent = java.Indent(colon) + java.StyleOf(tree).Unit
		edit.Start, edit.Text = colon.End, "\n"+indent
	} else if !java.OpensLine(statement) {
		return edit, false
	}
	edit.Text += java.Shifted(tree, start, end, java.Indent(inner[0]), indent)
	return edit, tokenAfter(statement).StartLine() > statement.EndLine()
}
