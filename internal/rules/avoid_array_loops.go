package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidArrayLoops = rule{
	Doc: Doc{
		PMD:     []string{"AvoidArrayLoops"},
		Summary: "Copies an array into a new one with `System.arraycopy`.",
		Before: `
int[] longer(int[] values) {
    int[] copy = new int[values.length + 1];
    for (int i = 0; i < values.length; i++) {
        copy[i] = values[i];
    }
    return copy;
}`,
		After: `
int[] longer(int[] values) {
    int[] copy = new int[values.length + 1];
    System.arraycopy(values, 0, copy, 0, values.length);
    return copy;
}`,
		Safety:   Unsafe,
		Changes:  "A negative count throws, and an array that is too short does so before any element is copied.",
		Declines: "The loop does not count from 0, the arrays differ in type, or the indexes are shifted.",
	},
	shape: ofKind("for_statement"),
	span:  wholeNode,
	fix: func(loop *syntax.Node, _ repair.Defect) repair.Answer {
		index, count := countedFromZero(loop)
		copying := java.First(java.OnlyStatement(loop.Child("body")))
		target, source := java.Operands(copying)
		to, from := target.Child("array"), source.Child("array")
		isElement := func(n *syntax.Node) bool {
			return n.Is("array_access") && java.Resolve(n.Child("index")) == index && n.Child("array").Is("identifier", "field_access") &&
				!java.HasSideEffects(n)
		}
		switch {
		case index == nil || !isPlainAssignment(copying) || !isElement(target) || !isElement(source) || len(index.Uses) != 4:
			return decline(noMechanicalFix, "the loop is no plain copy from the first element on")
		case java.TypeOf(to) == "" || java.TypeOf(to) != java.TypeOf(from):
			return decline(unknownType, "the loop may convert the elements")
		}
		return unsafe("Copy with `System.arraycopy`; a negative count then throws.",
			java.Replace(loop, "System.arraycopy("+from.Text()+", 0, "+to.Text()+", 0, "+count.Text()+");"))
	},
}

// countedFromZero reads for (int index = 0; index < count; index++), where no pass can change the count.
func countedFromZero(loop *syntax.Node) (index *java.Variable, count *syntax.Node) {
	declarators, test, step := java.Declarators(loop.Child("init")), loop.Child("condition"), loop.Child("update")
	if len(declarators) != 1 || !java.IsBinary(test, "<") || step.ChildOfKind("++") == nil || !step.Next().Is(")") {
		return nil, nil
	}
	index, count = java.Resolve(declarators[0]), test.Child("right")
	first, isNumber := java.IntValue(index.Value)
	isFixed := count.Is("identifier", "decimal_integer_literal") || count.Is("field_access") && !java.HasSideEffects(count)
	if !isNumber || first != 0 || java.Resolve(test.Child("left")) != index || java.Resolve(java.First(step)) != index ||
		!isFixed || java.TypeOf(count) != "int" {
		return nil, nil
	}
	return index, count
}
