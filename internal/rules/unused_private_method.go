package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unusedPrivateMethod = rule{
	Doc: Doc{
		PMD:      []string{"UnusedPrivateMethod"},
		SpotBugs: []string{"UPM_UNCALLED_PRIVATE_METHOD"},
		Summary:  "Removes a private method that nothing calls.",
		Before: `
private int twice(int n) {
    return 2 * n;
}

int count;`,
		After: `
int count;`,
		Safety:  Unsafe,
		Changes: "Reflection from another file no longer finds the method.",
		Declines: "A call or a method reference may mean the method, it has a comment, or it is named in a string. " +
			"Serialization, native code or an annotation may depend on it.",
	},
	shape:   ofKind("method_declaration"),
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == java.Name(n) },
	fix: func(method *syntax.Node, defect repair.Defect) repair.Answer {
		if namesAnother(defect, java.Name(method)) || !java.HasModifier(method, "private") {
			return decline(stale, "this is not the private method that the finding names")
		}
		return refactored(refactor.Remove(method.Child("name"), defect.Origin))
	},
	span: wholeNode,
}
