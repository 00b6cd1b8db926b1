package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unsafeGetResource = rule{
	Doc: Doc{
		SpotBugs: []string{"UI_INHERITANCE_UNSAFE_GETRESOURCE"},
		Summary:  "Looks for a resource beside the class that names it, not beside a subclass.",
		Before: `
public InputStream defaults() {
    return getClass().getResourceAsStream("defaults.properties");
}`,
		After: `
public InputStream defaults() {
    return Example.class.getResourceAsStream("defaults.properties");
}`,
		Safety:   Unsafe,
		Changes:  "A subclass in another package no longer supplies its own resource.",
		Declines: "The class is abstract or anonymous, or the name is not a constant, so that the resource may be the subclass's.",
	},
	shape: func(n *syntax.Node) bool {
		class := java.Receiver(n)
		return java.IsCall(n, 1, "getResource", "getResourceAsStream") && java.IsCall(class, 0, "getClass") &&
			(java.Receiver(class) == nil || java.Receiver(class).Is("this"))
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		owner := java.Owner(call)
		if !owner.Is("class_declaration") || java.HasModifier(owner, "abstract") || !java.MayBeConstant(java.Argument(call)) {
			return decline(noMechanicalFix, "the resource may be meant to be the subclass's")
		}
		return unsafe("Look for the resource beside this class; a subclass in another package then no longer supplies its own.",
			java.Replace(java.Receiver(call), java.Name(owner)+".class"))
	},
}
