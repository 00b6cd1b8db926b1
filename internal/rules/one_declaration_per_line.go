package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var oneDeclarationPerLine = rule{
	Doc: Doc{
		PMD:        []string{"OneDeclarationPerLine"},
		Checkstyle: []string{"MultipleVariableDeclarations"},
		Summary:    "Gives each variable of a declaration its own.",
		Before: `
int width = 80, height = 24;`,
		After: `
int width = 80;
int height = 24;`,
		Safety:   Safe,
		Declines: "The declaration is the head of a `for` loop, or has a Javadoc comment that would be left with the first variable only.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("local_variable_declaration", "field_declaration", "constant_declaration") && len(java.Declarators(n)) > 1
	},
	certain: always,
	fix: func(declaration *syntax.Node, _ repair.Defect) repair.Answer {
		switch {
		case !java.IsBody(declaration.Parent):
			return decline(noMechanicalFix, "the head of a loop holds one declaration")
		case !declaration.Is("local_variable_declaration") && java.Javadoc(declaration) != nil:
			return decline(noMechanicalFix, "the Javadoc comment is about all of the fields")
		}
		// A fix that changes the modifiers or the type would reach the first variable only.
		head := repair.Edit{Start: declaration.Start, End: declaration.Child("type").End}
		head.Text = java.Between(declaration.Tree, head.Start, head.End)
		edits := []repair.Edit{head}
		for _, declarator := range java.Declarators(declaration)[1:] {
			comma := declarator.Previous()
			comments := java.Between(comma.Tree, comma.End, lastCommentEnd(comma, declarator))
			edits = append(edits, repair.Edit{Start: comma.Start, End: declarator.Start,
				Text: ";" + comments + separatorAfter(comments, declaration) + head.Text + " "})
		}
		return safe("Declare each variable on its own.", edits...)
	},
}

// lastCommentEnd is the end of the last comment between two nodes, or else of the first node.
func lastCommentEnd(first, second *syntax.Node) int {
	if comments := first.Tree.CommentsIn(first.End, second.Start); len(comments) > 0 {
		last := comments[len(comments)-1]
		return min(last.End, last.Tree.Lines.End(last.EndLine()))
	}
	return first.End
}

func separatorAfter(comments string, n *syntax.Node) string {
	if comments != "" {
		return "\n" + java.Indent(n)
	}
	return java.Separator(n)
}
