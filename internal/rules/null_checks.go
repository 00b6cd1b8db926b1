package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/pattern"
)

var brokenNullCheck = rewriting(Doc{
	PMD:     []string{"BrokenNullCheck"},
	Summary: "Mends a test for null that lets exactly the null through.",
	Before: `
boolean hasText(String name) {
    return name != null || !name.isEmpty();
}`,
	After: `
boolean hasText(String name) {
    return name != null && !name.isEmpty();
}`,
	Safety:   Unsafe,
	Changes:  "A null no longer throws, and the second condition now counts.",
	Declines: "The second condition does not tell whether the operator or the test for null is the slip.",
}, "Let the test for null guard the condition after it", "a null then no longer throws, and that condition counts",
	rewrite{from: "$a != null || !$a.isEmpty()", to: "$a != null && !$a.isEmpty()"},
	rewrite{from: "$a != null || !$a.equals($b)", to: "$a != null && !$a.equals($b)"},
	rewrite{from: "$a != null || $count > 0", to: "$a != null && $count > 0", when: usesChecked},
	rewrite{from: "$a == null && $a.isEmpty()", to: "$a == null || $a.isEmpty()"},
	rewrite{from: "$a == null && $count == 0", to: "$a == null || $count == 0", when: usesChecked},
)

func usesChecked(holes pattern.Holes) bool {
	return java.Same(java.Receiver(holes["$count"]), holes["$a"])
}

var misplacedNullCheck = rewriting(Doc{
	PMD:     []string{"MisplacedNullCheck"},
	Summary: "Tests for null before the value is used.",
	Before: `
boolean isShort(String name) {
    return name.length() < 4 && name != null;
}`,
	After: `
boolean isShort(String name) {
    return name != null && name.length() < 4;
}`,
	Safety:   Unsafe,
	Changes:  "A null no longer throws.",
	Declines: "The conditions before the test assign or declare a variable.",
}, "Test for null first", "a null then no longer throws",
	rewrite{from: "$use && $a != null", to: "$a != null && $use", when: onlyReads},
	rewrite{from: "$use || $a == null", to: "$a == null || $use", when: onlyReads},
)

func onlyReads(holes pattern.Holes) bool {
	for n := range holes["$use"].All() {
		if n.Is("assignment_expression", "instanceof_expression") {
			return false
		}
	}
	return holes["$a"].Is("identifier")
}

var unusedNullCheckInEquals = rewriting(Doc{
	PMD:     []string{"UnusedNullCheckInEquals"},
	Summary: "Calls `equals` on the value that was tested for null.",
	Before: `
boolean matches(String name, String other) {
    return name != null && other.equals(name);
}`,
	After: `
boolean matches(String name, String other) {
    return name != null && name.equals(other);
}`,
	Safety:   Unsafe,
	Changes:  "A null on the other side gives false instead of throwing.",
	Declines: "The two values are not of one class, so that their `equals` may differ.",
}, "Call `equals` on the value that is not null", "a null on the other side then gives false instead of throwing",
	rewrite{from: "$a != null && $b.equals($a)", to: "$a != null && $a.equals($b)", when: func(holes pattern.Holes) bool {
		return java.TypeOf(holes["$a"]) != "" && java.TypeOf(holes["$a"]) == java.TypeOf(holes["$b"])
	}},
)
