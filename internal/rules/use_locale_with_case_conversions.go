package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useLocaleWithCaseConversions = rule{
	Doc: Doc{
		PMD:      []string{"UseLocaleWithCaseConversions"},
		SpotBugs: []string{"DM_CONVERT_CASE"},
		Summary:  "Converts the case of a string by the rules of `Locale.ROOT`.",
		Before: `
boolean isClassFile(String name) {
    return name.toLowerCase().endsWith(".class");
}`,
		After: `
boolean isClassFile(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".class");
}`,
		Safety:   Unsafe,
		Changes:  "The result no longer depends on the default locale. Text for a Turkish reader needs that one.",
		Declines: "The file shows that the receiver is no string.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 0, "toLowerCase", "toUpperCase") && java.Receiver(n) != nil
	},
	certain: func(call *syntax.Node, _ repair.Defect) bool { return java.TypeOf(java.Receiver(call)) == "String" },
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		if !java.TypeOf(java.Receiver(call)).Is("", "String") {
			return decline(falsePositive, "the receiver is no string")
		}
		return unsafe("Convert the case with `Locale.ROOT`, so that the default locale no longer matters.",
			java.Replace(call.Child("arguments"), "("+java.ClassName(call.Tree, "java.util.Locale")+".ROOT)"))
	},
}
