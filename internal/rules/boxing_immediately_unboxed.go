package rules

import (
	"cmp"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var boxingImmediatelyUnboxed = rule{
	Doc: Doc{
		SpotBugs: []string{"BX_BOXING_IMMEDIATELY_UNBOXED", "BX_BOXING_IMMEDIATELY_UNBOXED_TO_PERFORM_COERCION"},
		Summary:  "Uses a primitive, or a cast of it, instead of boxing and unboxing it.",
		Before: `
int next(int count) {
    return new Integer(count + 1).intValue();
}`,
		After: `
int next(int count) {
    return count + 1;
}`,
		Safety:   Safe,
		Declines: "The file does not show the value's type, or the result would become a constant expression.",
	},
	shape: func(n *syntax.Node) bool {
		return boxedClass(n) != "" && java.TypeOf(java.Argument(n)) != "String" && (unboxingCall(n) != nil || isUnboxedHere(n))
	},
	hasOtherForms: true,
	certain:       func(n *syntax.Node, _ repair.Defect) bool { return java.TypeOf(java.Argument(n)).IsPrimitive() },
	fix: func(box *syntax.Node, _ repair.Defect) repair.Answer {
		const summary = "Use the primitive without boxing it."
		argument, primitive := java.Unwrap(java.Argument(box)), boxedClass(box).Unboxed()
		value, whole := java.CodeOf(argument), cmp.Or(unboxingCall(box), box)
		switch from := java.TypeOf(argument); {
		case !from.IsPrimitive():
			return decline(unknownType, "the argument may be a string or a wrapper")
		case java.MayBeConstant(argument) && !isPlainValue(whole):
			return decline(noMechanicalFix, "the code around the value could become a constant expression")
		case java.ValueIsDropped(whole), primitive == "boolean" &&
			(java.DeclaresPattern(argument) || java.HasSideEffects(argument) && !argument.Is("method_invocation")):
			return decline(noMechanicalFix, "the bare value may not stand here")
		case from != primitive:
			value = cast(primitive, value) // It may round, as from long to float.
		}
		if whole == box {
			return safe(summary, java.ReplaceExpression(box, value))
		}
		return unboxed(whole, value, primitive, summary)
	},
}

// isPlainValue reports whether it makes no difference to the compiler that an expression is constant.
func isPlainValue(n *syntax.Node) bool {
	parent := java.Wrapped(n).Parent
	return parent.Is("return_statement", "argument_list", "assignment_expression") ||
		parent.Is("variable_declarator") && !java.Resolve(parent).IsFinal()
}
