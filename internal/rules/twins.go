package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// These rules of PMD are about the same code as a pattern of SpotBugs.

var relianceOnDefaultCharset = twinOf(defaultEncoding, Doc{PMD: []string{"RelianceOnDefaultCharset"}})

var methodReturnsInternalArray = twinOf(exposedField, Doc{
	PMD:     []string{"MethodReturnsInternalArray"},
	Summary: "Copies an array that a class returns from a private field.",
})

var arrayIsStoredDirectly = twinOf(exposedField, Doc{
	PMD:     []string{"ArrayIsStoredDirectly"},
	Summary: "Copies an array that a class stores in a private field.",
	Before: `
private String[] names;

public void setNames(String[] names) {
    this.names = names;
}`,
	After: `
private String[] names;

public void setNames(String[] names) {
    this.names = names == null ? null : names.clone();
}`,
})

var compareObjectsWithEquals = func() rule {
	twin := twinOf(wrapperIdentity, Doc{PMD: []string{"CompareObjectsWithEquals"}})
	twin.Declines = "A side is no wrapper, string or other value of the JDK, so that its identity may be meant. " + twin.Declines
	twin.shape = func(n *syntax.Node) bool {
		return java.IsBinary(n, "==", "!=") && isValueObject(n.Child("left")) && isValueObject(n.Child("right"))
	}
	twin.fix = func(comparison *syntax.Node, defect repair.Defect) repair.Answer {
		if java.TypeOf(comparison.Child("left")) == "String" {
			return useEqualsToCompareStrings.fix(comparison, defect)
		}
		return wrapperIdentity.fix(comparison, defect)
	}
	return twin
}()

// isValueObject reports whether an expression is of a class of the JDK whose identity means nothing.
func isValueObject(n *syntax.Node) bool {
	class := jdk.Find(java.ClassOf(n))
	return isWrapper(n) || class != nil && !class.Is("java.lang.Enum") &&
		(class.Package == "java.time" || class.Package == "java.math" || class.Is("java.lang.String") || class.Is("java.util.UUID"))
}
