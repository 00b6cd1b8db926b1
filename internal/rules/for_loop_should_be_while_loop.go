package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var forLoopShouldBeWhileLoop = rule{
	Doc: Doc{
		PMD:     []string{"ForLoopShouldBeWhileLoop"},
		Summary: "Writes a `for` loop that has only a condition as a `while` loop.",
		Before: `
void drain(Iterator<String> lines) {
    for (; lines.hasNext();) {
        lines.next();
    }
}`,
		After: `
void drain(Iterator<String> lines) {
    while (lines.hasNext()) {
        lines.next();
    }
}`,
		Safety: Safe,
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("for_statement") && n.Child("init") == nil && n.Child("update") == nil
	},
	certain: always,
	fix: func(loop *syntax.Node, _ repair.Defect) repair.Answer {
		const summary = "Write the loop with `while`."
		keyword, opening, closing := java.Replace(loop.Children[0], "while"), loop.ChildOfKind("("), loop.ChildOfKind(")")
		condition := loop.Child("condition")
		if condition == nil {
			return safe(summary, keyword, repair.Edit{Start: opening.End, End: closing.Start, Text: "true"})
		}
		return safe(summary, keyword, repair.Edit{Start: opening.End, End: condition.Start},
			repair.Edit{Start: condition.End, End: closing.Start})
	},
}
