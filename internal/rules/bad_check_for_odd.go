package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var badCheckForOdd = rule{
	Doc: Doc{
		SpotBugs: []string{"IM_BAD_CHECK_FOR_ODD"},
		Summary:  "Tests for an odd number in a way that holds for negative ones too.",
		Before: `
public boolean isOdd(int number) {
    return number % 2 == 1;
}`,
		After: `
public boolean isOdd(int number) {
    return number % 2 != 0;
}`,
		Safety:   Unsafe,
		Changes:  "Negative odd numbers now count as odd.",
		Declines: "The 2 or the 1 is not a literal.",
	},
	shape: func(n *syntax.Node) bool {
		remainder := java.Unwrap(n.Child("left"))
		return java.IsBinary(n, "==", "!=") && n.Child("right").Text() == "1" && java.IsBinary(remainder, "%") &&
			remainder.Child("right").Text() == "2" &&
			mayBeAnyOf(remainder.Child("left"), "byte", "short", "int", "long")
	},
	hasOtherForms: true,
	certain:       func(n *syntax.Node, _ repair.Defect) bool { return java.TypeOf(n.Child("left")) != "" },
	fix: func(test *syntax.Node, _ repair.Defect) repair.Answer {
		opposite := map[string]string{"==": "!=", "!=": "=="}[java.Operator(test)]
		return unsafe("Compare the remainder with 0; negative odd numbers then count as odd.",
			java.Replace(test.Child("operator"), opposite), java.Replace(test.Child("right"), "0"))
	},
}
