package rules

import (
	"slices"

	"reviewfix/internal/java"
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
		Safety:  Unsafe,
		Changes: "Reflection no longer finds the field, it no longer keeps its value from the garbage collector, and nested calls no longer share it.",
		Declines: "The first use is not an assignment in a block that holds all others, or the field is never read. " +
			"For the same reasons as UnusedPrivateField, the field cannot be removed.",
	},
	shape:   isFieldDeclarator,
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == java.Name(n) },
	fix: func(declarator *syntax.Node, defect repair.Defect) repair.Answer {
		if objection := objectionToRemoving(declarator, defect); objection.Reason != "" {
			return objection
		}
		field := java.Resolve(declarator)
		if declarator.Child("dimensions") != nil || !canBeLocal(field) {
			return decline(noMechanicalFix, "no one assignment comes before every other use")
		}
		edits := []repair.Edit{java.DeleteMember(field.Declaration)}
		for i, use := range field.Uses {
			local := use.Text()
			if i == 0 {
				local = field.Type.Text() + " " + local
			}
			if use.Field == "field" {
				use = use.Parent
			}
			edits = append(edits, java.Replace(use, local))
		}
		return unsafe("Make the field a local variable; its value no longer outlives the call.", edits...)
	},
	span: func(declarator *syntax.Node) (first, last *syntax.Node) {
		if uses := java.Resolve(declarator).Uses; len(uses) > 0 && uses[0].Start > declarator.Start {
			return declarator.Parent, uses[0]
		}
		return declarator.Parent, declarator.Parent
	},
}

// canBeLocal reports whether a field's first use is an assignment, and the others follow it in the same block and function.
func canBeLocal(field *java.Variable) bool {
	if len(field.Uses) == len(field.Writes) || java.HasModifier(field.Declaration, "static", "volatile") {
		return false
	}
	first := field.Uses[0]
	statement := java.Statement(first)
	assignment := java.First(statement)
	if !statement.Is("expression_statement") || !statement.Parent.Is("block", "constructor_body") || java.Operator(assignment) != "=" ||
		assignment.Child("left").End != first.End || len(java.MentionsIn(statement, first.Text())) > 1 {
		return false
	}
	// A namesake elsewhere is harmless, unless it may be the same field of another object.
	return !slices.ContainsFunc(java.Mentions(first.Tree, first.Text()), func(n *syntax.Node) bool {
		if java.Resolve(n) != field {
			return n.Field == "field" || java.Resolve(n) != nil && java.Contains(java.Member(first), n)
		}
		return n != field.Name && (!java.Contains(statement.Parent, n) || java.Function(n) != java.Function(first) || java.Owner(n) != java.Owner(field.Name))
	})
}
