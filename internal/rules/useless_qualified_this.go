package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var uselessQualifiedThis = rule{
	Doc: Doc{
		PMD:     []string{"UselessQualifiedThis"},
		Summary: "Drops the name of the nearest class from before `this`.",
		Before: `
Object self() {
    return Example.this;
}`,
		After: `
Object self() {
    return this;
}`,
		Safety:   Safe,
		Declines: "The nearest class is another one, or the qualifier lets an initializer mention a final field before it is assigned.",
	},
	shape:   func(n *syntax.Node) bool { return n.Is("field_access") && n.Child("field").Is("this") },
	certain: always,
	fix: func(n *syntax.Node, _ repair.Defect) repair.Answer {
		if owner := java.Owner(n); !owner.Is(java.TypeKinds...) || java.Name(owner) != java.Receiver(n).Text() {
			return decline(falsePositive, "the qualifier names another class than the nearest")
		}
		if field := java.FieldNamed(java.Owner(n), n.Parent.Child("field").Text()); field.IsFinal() && field.Value == nil &&
			!java.Member(n).Is("method_declaration") {
			return decline(falsePositive, "without the qualifier, the compiler may hold that the field is not assigned yet")
		}
		return safe("Use `this` alone.", java.Replace(n, "this"))
	},
}
