package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var stringInstantiation = rule{
	Doc: Doc{
		PMD:      []string{"StringInstantiation"},
		SpotBugs: []string{"DM_STRING_CTOR", "DM_STRING_VOID_CTOR"},
		Summary:  "Uses a string itself instead of a copy.",
		Before: `
String greeting() {
    return new String("hello");
}`,
		After: `
String greeting() {
    return "hello";
}`,
		Safety:   Sometimes,
		Changes:  "The string is shared, which `==` and locks can tell, and a null is passed on instead of throwing.",
		Declines: "The file compares or locks the copy, or does not show that the argument is a string or a builder.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsNew(n, "java.lang.String") && len(java.Arguments(n)) <= 1 && !java.TypeOf(java.Argument(n)).IsArray()
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return java.Argument(n) == nil || java.TypeOf(java.Argument(n)) == "String"
	},
	fix: func(creation *syntax.Node, defect repair.Defect) repair.Answer {
		const action = "Use the string itself instead of a copy"
		argument := java.Unwrap(java.Argument(creation))
		switch from := java.TypeOf(argument); {
		case from.Is("StringBuilder", "StringBuffer"):
			return share(creation, "Call the builder's `toString`",
				java.ReplaceExpression(creation, java.CodeOf(argument).Call("toString", "")))
		case java.IsStatementExpression(creation):
			return decline(noMechanicalFix, "the string is not used")
		case argument == nil && java.IsBinary(java.Wrapped(creation).Parent, "+"):
			return offer("Use the empty string", identityChange,
				java.ReplaceExpression(creation, java.Atom(`""`))) // The sum may become a constant.
		case argument == nil:
			return share(creation, "Use the empty string", java.ReplaceExpression(creation, java.Atom(`""`)))
		case from != "String" && (from != "" || !named(defect, "DM_STRING_CTOR")):
			return decline(unknownType, "the argument may be an array or a builder")
		}
		edit := java.ReplaceExpression(creation, java.CodeOf(argument))
		switch {
		case reliesOnIdentity(creation):
		case !java.NeverNull(argument):
			return offer(action, "a null no longer throws here, and "+identityChange, edit)
		case java.IsBinary(java.Wrapped(creation).Parent, "+") && java.MayBeConstant(argument):
			return offer(action, identityChange, edit) // The sum may become a constant.
		}
		return share(creation, action, edit)
	},
}
