package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var singularField = rule{
	Doc: Doc{
		PMD:     []string{"SingularField"},
		Summary: "Turns a private field that one method assigns and then reads into a local variable.",
		Before: `
private int sum;

int twice(int a, int b) {
    sum = a + b;
    return sum * 2;
}`,
		After: `
int twice(int a, int b) {
    int sum = a + b;
    return sum * 2;
}`,
		Safety: Unsafe,
		Changes: "Reflection no longer finds the field, it no longer keeps its value from the garbage collector, and nested calls " +
			"no longer share it.",
		Declines: "The first use is not an assignment in a block that holds all others, or the field is never read. " +
			"For the same reasons as UnusedPrivateField, the field cannot be removed.",
	},
	shape:   isFieldDeclarator,
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == java.Name(n) },
	fix: func(declarator *syntax.Node, defect repair.Defect) repair.Answer {
		if !isNamedPrivateField(declarator, defect) {
			return declineOtherField()
		}
		return refactored(refactor.MakeLocal(java.Resolve(declarator), defect.Origin))
	},
	span: func(declarator *syntax.Node) (first, last *syntax.Node) {
		if uses := java.Resolve(declarator).Uses; len(uses) > 0 && uses[0].Start > declarator.Start {
			return declarator.Parent, uses[0]
		}
		return declarator.Parent, declarator.Parent
	},
}
