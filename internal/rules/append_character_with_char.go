package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var appendCharacterWithChar = rule{
	Doc: Doc{
		PMD:     []string{"AppendCharacterWithChar"},
		Summary: "Appends a character instead of a string of one character.",
		Before: `
void end(StringBuilder line) {
    line.append(";");
}`,
		After: `
void end(StringBuilder line) {
    line.append(';');
}`,
		Safety:   Safe,
		Declines: "The text is not a single `char`.",
	},
	shape:   func(n *syntax.Node) bool { return java.IsCall(n, 1, "append") && java.Argument(n).Is("string_literal") },
	rebinds: []string{"append"},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		char, ok := java.CharLiteral(java.Argument(call))
		if !ok || !mayBeBuilder(builderOf(call)) {
			return decline(falsePositive, "no single char is appended to a builder")
		}
		return safe("Append a `char` instead of a string of one character.", java.Replace(java.Argument(call), char))
	},
}
