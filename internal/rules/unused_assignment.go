package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unusedAssignment = rule{
	Doc: Doc{
		PMD:     []string{"UnusedAssignment"},
		Summary: "Removes a value that is overwritten before it is read, and keeps the call in it.",
		Before: `
int parse(String text) {
    int value = 0;
    value = Integer.parseInt(text);
    return value;
}`,
		After: `
int parse(String text) {
    int value;
    value = Integer.parseInt(text);
    return value;
}`,
		Safety: Sometimes,
		Changes: "A cast, an index or an unboxing that is dropped can no longer throw. " +
			"Code that runs while an object is made may see another value in its field.",
		Declines: "A statement assigns a field, which another thread or an exception's handler may read. " +
			"The value has effects that cannot be kept.",
	},
	shape:         func(n *syntax.Node) bool { return refactor.StoredIn(n) != nil },
	hasOtherForms: true,
	fits: func(n *syntax.Node, defect repair.Defect) bool {
		return !namesAnother(defect, refactor.StoredIn(n).Name.Text())
	},
	fix: func(store *syntax.Node, defect repair.Defect) repair.Answer {
		switch {
		case store.Is("variable_declarator") && !leavesUselessStatement(store.Child("value")):
			return refactored(refactor.RemoveFirstValue(store, defect.Origin))
		case refactor.StoredIn(store).IsField():
			return decline(noMechanicalFix, "another thread, or the handler of an exception, may read the field")
		}
		return deadLocalStore.fix(store, defect)
	},
}

var unusedFormalParameter = rule{
	Doc: Doc{
		PMD:     []string{"UnusedFormalParameter"},
		Summary: "Removes a parameter that a private method does not use, and its argument from each call.",
		Before: `
private int twice(int count, boolean exact) {
    return count * 2;
}

int four() {
    return twice(2, true);
}`,
		After: `
private int twice(int count) {
    return count * 2;
}

int four() {
    return twice(2);
}`,
		Safety:  Unsafe,
		Changes: "Reflection no longer finds the method by its old parameters. That it ignores one may also be the real fault.",
		Declines: "The method is a constructor, is overloaded, annotated or passed as a reference, or its Javadoc names the parameter. " +
			"An argument may have an effect, or is the only use of a variable.",
	},
	shape:   isParameterName,
	certain: func(name *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == name.Text() },
	fix: func(name *syntax.Node, defect repair.Defect) repair.Answer {
		return refactored(refactor.Remove(name, defect.Origin))
	},
	span: func(name *syntax.Node) (first, last *syntax.Node) { return wholeNode(java.Resolve(name).Scope) },
}

func isParameterName(n *syntax.Node) bool {
	return declaresLocal(n) && java.Resolve(n).Scope.Is("method_declaration", "constructor_declaration")
}
