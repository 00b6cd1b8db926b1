package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useCollectionIsEmpty = rule{
	Doc: Doc{
		PMD:     []string{"UseCollectionIsEmpty"},
		Summary: "Asks a collection whether it is empty, instead of comparing its size.",
		Before: `
boolean hasWork(List<String> jobs) {
    return jobs.size() > 0;
}`,
		After: `
boolean hasWork(List<String> jobs) {
    return !jobs.isEmpty();
}`,
		Safety:   Safe,
		Declines: "The comparison is not a test for emptiness, or is part of the collection's own code, where `isEmpty` may call it.",
	},
	shape: func(n *syntax.Node) bool { return sizeCompared(n) != nil },
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return isCollectionOrMap(n.Tree, java.ClassOf(java.Receiver(sizeCompared(n))))
	},
	fix: func(comparison *syntax.Node, _ repair.Defect) repair.Answer {
		call := sizeCompared(comparison)
		empty, isTest := testsEmptiness(comparison, call)
		receiver := java.Unwrap(java.Receiver(call))
		switch {
		case !isTest:
			return decline(falsePositive, "the comparison is not a test for emptiness")
		case receiver == nil, receiver.Is("this", "super"), mayBeThis(receiver) && java.MayRunDuring(java.Function(call), "isEmpty"):
			return decline(noMechanicalFix, "isEmpty may be built on this very code")
		case countsItsOwnWay(java.TypeNamed(call.Tree, string(java.TypeOf(receiver)))):
			return decline(falsePositive, "the class has a size of its own, and no isEmpty to match")
		}
		code := java.Atom(java.Between(call.Tree, call.Start, call.Child("name").Start) + "isEmpty()")
		return safe("Use `isEmpty()` instead of comparing the size.", java.ReplaceCondition(comparison, code, !empty))
	},
}

// mayBeThis is false for a field of another type, to which a class hands on its work.
func mayBeThis(receiver *syntax.Node) bool {
	return java.TypeOf(receiver) == java.Type(java.Name(java.Owner(receiver))) || mayHoldThis(java.Resolve(receiver)) ||
		receiver.Is("cast_expression") || receiver.Child("field").Is("this")
}

func mayHoldThis(variable *java.Variable) bool {
	return variable.IsLocal() && (len(variable.Writes) > 0 || !variable.Value.Is("object_creation_expression"))
}

// countsItsOwnWay is false for a subclass of AbstractList and the like, whose isEmpty asks size.
func countsItsOwnWay(class *syntax.Node) bool {
	return class.Is("class_declaration", "record_declaration") && len(java.MethodsOf(class, "size")) > 0 &&
		len(java.MethodsOf(class, "isEmpty")) == 0 &&
		!strings.HasPrefix(java.SimpleName(java.First(class.Child("superclass")).Text()), "Abstract")
}

// sizeCompared returns the call of size in a comparison with a number.
func sizeCompared(n *syntax.Node) *syntax.Node { return callCompared(n, "size") }

func callCompared(n *syntax.Node, method string) *syntax.Node {
	if !java.IsBinary(n, "==", "!=", "<", ">", "<=", ">=") {
		return nil
	}
	left, right := java.Operands(n)
	for _, sides := range [][2]*syntax.Node{{left, right}, {right, left}} {
		if _, isNumber := java.IntValue(sides[1]); isNumber && java.IsCall(java.Unwrap(sides[0]), 0, method) {
			return java.Unwrap(sides[0])
		}
	}
	return nil
}

// testsEmptiness tells whether a comparison holds exactly when a count is zero, or exactly when it is not.
func testsEmptiness(comparison, count *syntax.Node) (empty, isTest bool) {
	left, right := java.Operands(comparison)
	operator := java.Operator(comparison)
	if java.Contains(right, count) {
		right, operator = left, java.Mirrored(operator)
	}
	switch bound, _ := java.IntValue(right); {
	case bound == 0 && (operator == "==" || operator == "<="), bound == 1 && operator == "<":
		return true, true
	case bound == 0 && (operator == "!=" || operator == ">"), bound == 1 && operator == ">=":
		return false, true
	}
	return false, false
}

func isCollectionOrMap(tree *syntax.Tree, class string) bool {
	return max(java.Subclass(tree, class, "java.util.Collection"), java.Subclass(tree, class, "java.util.Map")) == java.Yes
}
