package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var extendsObject = rule{
	Doc: Doc{
		PMD:     []string{"ExtendsObject"},
		Summary: "Removes `extends Object`.",
		Before: `
static class Token extends Object { }`,
		After: `
static class Token { }`,
		Safety:   Safe,
		Declines: "The file gives the name `Object` to another class.",
	},
	shape:   func(n *syntax.Node) bool { return n.Is("class_declaration") && n.Child("superclass") != nil },
	certain: always,
	fix: func(class *syntax.Node, _ repair.Defect) repair.Answer {
		clause := class.Child("superclass")
		if !java.Refers(java.First(clause), "java.lang.Object") {
			return decline(falsePositive, "the superclass is not java.lang.Object")
		}
		return safe("Remove `extends Object`, which is implied.", java.Delete(clause))
	},
	span: func(class *syntax.Node) (first, last *syntax.Node) {
		return class.Child("name"), class.Child("superclass")
	},
}
