package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var inefficientEmptyStringCheck = rule{
	Doc: Doc{
		PMD:     []string{"InefficientEmptyStringCheck"},
		Summary: "Tests for a blank string without making a trimmed copy: with `isBlank` if the file already needs Java 11.",
		Before: `
boolean isMissing(String name) {
    return name.trim().isEmpty();
}`,
		After: `
boolean isMissing(String name) {
    return name.chars().allMatch(ch -> ch <= ' ');
}`,
		Safety:   Sometimes,
		Changes:  "`isBlank` counts Unicode spaces as blank, and most control characters as not. The form for Java 8 is safe.",
		Declines: "The comparison is not a test for emptiness.",
	},
	shape:   func(n *syntax.Node) bool { return trimmedIn(n) != nil },
	certain: func(n *syntax.Node, _ repair.Defect) bool { return java.TypeOf(trimmedIn(n)) == "String" },
	fix: func(test *syntax.Node, _ repair.Defect) repair.Answer {
		value, empty, isTest := trimmedIn(test), true, true
		if test.Is("binary_expression") {
			empty, isTest = testsEmptiness(test, value)
		}
		switch {
		case !isTest, !java.TypeOf(value).Is("String", ""):
			return decline(falsePositive, "this is not a test for a blank string")
		case java.Level(test.Tree) >= 11:
			return unsafe("Use `isBlank()`; unlike `trim` it counts Unicode spaces as blank, and most control characters as not.",
				java.ReplaceCondition(test, java.CodeOf(value).Call("isBlank", ""), !empty))
		}
		char := "ch"
		if len(java.MentionsIn(java.Member(test), char)) > 0 {
			char = java.FreeName(test.Tree, char)
		}
		return safe("Look at the characters instead of making a trimmed copy.",
			java.ReplaceCondition(test, java.CodeOf(value).Call("chars", "").Call("allMatch", char+" -> "+char+" <= ' '"), !empty))
	},
}

// trimmedIn returns s in s.trim().isEmpty(), or in a comparison of s.trim().length() with a number.
func trimmedIn(n *syntax.Node) *syntax.Node {
	if !java.IsCall(n, 0, "isEmpty") {
		n = callCompared(n, "length")
	}
	if trim := java.Unwrap(java.Receiver(n)); java.IsCall(trim, 0, "trim") {
		return java.Receiver(trim)
	}
	return nil
}
