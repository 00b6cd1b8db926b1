package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unboxingImmediatelyReboxed = rule{
	Doc: Doc{
		SpotBugs: []string{"BX_UNBOXING_IMMEDIATELY_REBOXED"},
		Summary:  "Passes a wrapper on, instead of unboxing it and boxing it again.",
		Before: `
Integer limit(Integer given) {
    return given == null ? 10 : given;
}`,
		After: `
Integer limit(Integer given) {
    return given == null ? Integer.valueOf(10) : given;
}`,
		Safety:   Unsafe,
		Changes:  "A null is passed on instead of throwing, and the result is the same object as the wrapper.",
		Declines: "The file does not show that the wrapper, the other value and the result have one type.",
	},
	shape: func(n *syntax.Node) bool {
		if n.Is("ternary_expression") {
			return java.TypeOf(n.Child("consequence")).IsPrimitive() != java.TypeOf(n.Child("alternative")).IsPrimitive() &&
				!java.TargetType(n).IsPrimitive()
		}
		return boxedClass(n) != "" && n.Is("method_invocation") && !java.TypeOf(java.Argument(n)).Is("String") &&
			(!java.TypeOf(java.Argument(n)).IsPrimitive() || unboxedBy(java.Unwrap(java.Argument(n))) != "")
	},
	hasOtherForms: true,
	certain:       func(n *syntax.Node, _ repair.Defect) bool { _, ok := withoutReboxing(n); return ok },
	fix: func(n *syntax.Node, _ repair.Defect) repair.Answer {
		edit, ok := withoutReboxing(n)
		if !ok {
			return decline(unknownType, "the values are not known to have one type")
		}
		return unsafe("Keep the wrapper instead of unboxing and boxing it; a null is then passed on instead of throwing.", edit)
	},
}

func withoutReboxing(n *syntax.Node) (edit repair.Edit, ok bool) {
	if !n.Is("ternary_expression") {
		wrapper := java.Unwrap(java.Argument(n))
		if unboxedBy(wrapper) == boxedClass(n).Unboxed() {
			wrapper = java.Unwrap(java.Receiver(wrapper))
		}
		if java.TypeOf(wrapper) != boxedClass(n) || java.ValueIsDropped(n) {
			return edit, false
		}
		return java.ReplaceExpression(n, java.CodeOf(wrapper)), true
	}
	primitive, wrapper := n.Child("consequence"), n.Child("alternative")
	if !java.TypeOf(primitive).IsPrimitive() {
		primitive, wrapper = wrapper, primitive
	}
	class := java.TypeOf(wrapper)
	if class.Unboxed() != java.TypeOf(primitive) || java.TargetType(n) != class {
		return edit, false
	}
	name := java.ClassName(n.Tree, "java.lang."+string(class))
	if constant := booleanConstant(primitive); constant != "" {
		return java.Replace(primitive, name+"."+constant), true
	}
	return java.Replace(primitive, name+".valueOf("+java.Unwrap(primitive).Text()+")"), true
}
