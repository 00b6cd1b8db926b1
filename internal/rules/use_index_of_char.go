package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useIndexOfChar = rule{
	Doc: Doc{
		PMD:     []string{"UseIndexOfChar"},
		Summary: "Searches for a character instead of a string of one character.",
		Before: `
int colon(String header) {
    return header.indexOf(":");
}`,
		After: `
int colon(String header) {
    return header.indexOf(':');
}`,
		Safety:   Safe,
		Declines: "The text is not a single `char`, as an emoji is not, or the receiver is no `String`.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, -1, "indexOf", "lastIndexOf") && java.Unwrap(java.Argument(n)).Is("string_literal")
	},
	certain: func(call *syntax.Node, _ repair.Defect) bool { return java.TypeOf(java.Receiver(call)) == "String" },
	rebinds: []string{"indexOf", "lastIndexOf"},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		if !java.TypeOf(java.Receiver(call)).Is("String", "") || java.Receiver(call) == nil {
			return decline(falsePositive, "only String can search for a char")
		}
		literal := java.Unwrap(java.Argument(call))
		char, ok := java.CharLiteral(literal)
		if !ok {
			return decline(falsePositive, "the text is not a single char")
		}
		return safe("Search for a `char` instead of a string of one character.", java.Replace(literal, char))
	},
}
