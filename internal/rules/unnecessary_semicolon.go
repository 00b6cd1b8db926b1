package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessarySemicolon = rule{
	Doc: Doc{
		PMD:  []string{"UnnecessarySemicolon"},
		PMD6: []string{"EmptyStatementNotInLoop"},
		Checkstyle: []string{"EmptyStatement", "UnnecessarySemicolonAfterTypeMemberDeclaration",
			"UnnecessarySemicolonAfterOuterTypeDeclaration"},
		Summary: "Removes a semicolon that ends nothing.",
		Before: `
int one() {
    return 1;
};`,
		After: `
int one() {
    return 1;
}`,
		Safety:   Safe,
		Declines: "The semicolon is the whole body of an `if`, a loop or a label.",
	},
	shape: func(n *syntax.Node) bool {
		endsConstants := n.Parent.Is("enum_body_declarations") && n.Previous() == nil
		return n.Is(";") && (java.IsStatement(n) || java.IsBody(n.Parent) && !endsConstants || afterSwitch(n))
	},
	certain: always,
	fix: func(semicolon *syntax.Node, _ repair.Defect) repair.Answer {
		if !java.IsBody(semicolon.Parent) && !afterSwitch(semicolon) {
			return decline(noMechanicalFix, "the semicolon is the body of a statement")
		}
		return safe("Remove the needless semicolon.", java.Delete(semicolon))
	},
}

// afterSwitch recognizes a semicolon after a switch statement, which the grammar reads as the end of an expression.
func afterSwitch(semicolon *syntax.Node) bool {
	return semicolon.Previous().Is("switch_expression") && java.IsStatement(semicolon.Previous())
}
