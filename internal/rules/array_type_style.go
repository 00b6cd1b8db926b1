package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

var arrayTypeStyle = rule{
	Doc: Doc{
		Checkstyle: []string{"ArrayTypeStyle"},
		Summary:    "Moves an array's brackets from the name to the type.",
		Before:     "String names[];",
		After:      "String[] names;",
		Safety:     Safe,
		Declines: "The declaration has variables of different dimensions, or annotated brackets. The project asks for brackets " +
			"after the name.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("dimensions") && !n.Parent.Is("array_type", "array_creation_expression")
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(brackets *syntax.Node, _ repair.Defect) repair.Answer {
		declaration, holders := brackets.Parent, []*syntax.Node{brackets.Parent}
		if declaration.Is("variable_declarator") {
			declaration = declaration.Parent
			holders = java.Declarators(declaration)
		}
		written, element := text.Squeeze(brackets.Text()), declaration.Child("type")
		if declaration.Is("catch_formal_parameter", "spread_parameter") || element == nil || len(brackets.NamedChildren()) > 0 {
			return decline(noMechanicalFix, "the brackets would mean something else beside the type")
		}
		edits := []repair.Edit{java.Insert(element.End, written)}
		for _, holder := range holders {
			own := holder.ChildOfKind("dimensions")
			if text.Squeeze(own.Text()) != written {
				return decline(noMechanicalFix, "the variables of the declaration differ in their dimensions")
			}
			edits = append(edits, repair.Edit{Start: layout.Previous(own).End, End: own.End})
		}
		return safe("Put the brackets after the type.", edits...)
	},
}
