package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessaryAnnotationValueElement = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryAnnotationValueElement"},
		Summary: "Drops `value =` from an annotation that has no other element.",
		Before: `
@SuppressWarnings(value = "rawtypes")
List names;`,
		After: `
@SuppressWarnings("rawtypes")
List names;`,
		Safety: Safe,
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("annotation") && len(java.Arguments(n)) == 1 && java.Argument(n).Child("key").Text() == "value"
	},
	certain: always,
	fix: func(annotation *syntax.Node, _ repair.Defect) repair.Answer {
		pair := java.Argument(annotation)
		return safe("Drop `value =`, which is implied.", repair.Edit{Start: pair.Start, End: pair.Child("value").Start})
	},
	span: wholeNode,
}
