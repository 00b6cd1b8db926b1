package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var absoluteValueOfHash = rule{
	Doc: Doc{
		SpotBugs: []string{"RV_ABSOLUTE_VALUE_OF_HASHCODE", "RV_ABSOLUTE_VALUE_OF_RANDOM_INT"},
		Summary:  "Takes the remainder before the absolute value, since that of `Integer.MIN_VALUE` is negative.",
		Before: `
int bucket(String key, int buckets) {
    return Math.abs(key.hashCode()) % buckets;
}`,
		After: `
int bucket(String key, int buckets) {
    return Math.abs(key.hashCode() % buckets);
}`,
		Safety:   Unsafe,
		Changes:  "The smallest `int` no longer gives a negative result. Every other value gives the same one.",
		Declines: "No remainder is taken, so that any repair would change other values too.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "abs") && java.Refers(java.Receiver(n), "java.lang.Math")
	},
	hasOtherForms: true,
	certain: func(call *syntax.Node, _ repair.Defect) bool {
		return java.IsCall(java.Unwrap(java.Argument(call)), 0, "hashCode", "nextInt", "nextLong")
	},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		remainder := java.Wrapped(call).Parent
		if !java.IsBinary(remainder, "%") || java.Wrapped(call).Field != "left" {
			return decline(noMechanicalFix, "no remainder is taken of the value")
		}
		inner := java.Binary(java.CodeOf(java.Argument(call)), "%", java.CodeOf(remainder.Child("right")))
		return unsafe("Take the remainder first; the smallest value then no longer gives a negative result.",
			java.ReplaceExpression(remainder, java.CodeOf(java.Receiver(call)).Call("abs", inner.Text)))
	},
}
