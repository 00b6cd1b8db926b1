package rules

import (
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var upperEll = rule{
	Doc: Doc{
		Checkstyle: []string{"UpperEll"},
		Summary:    "Ends a `long` literal with `L`, which cannot be read as a one.",
		Before:     "long limit = 10l;",
		After:      "long limit = 10L;",
		Safety:     Safe,
	},
	shape: func(n *syntax.Node) bool {
		return strings.HasSuffix(n.Kind, "_integer_literal") && strings.HasSuffix(n.Text(), "l")
	},
	certain: always,
	fix: func(literal *syntax.Node, _ repair.Defect) repair.Answer {
		return safe("End the literal with `L`.", repair.Edit{Start: literal.End - 1, End: literal.End, Text: "L"})
	},
}
