package rules

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unnecessaryCast = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryCast"},
		Summary: "Removes a cast to a type that the value has.",
		Before: `
CharSequence text(String name) {
    return (CharSequence) name;
}`,
		After: `
CharSequence text(String name) {
    return name;
}`,
		Safety: Safe,
		Declines: "The cast converts a number, gives a lambda, a generic call or a `var` its type, or may choose an overload. " +
			"Its variable suppresses a warning for it.",
	},
	shape: ofKind("cast_expression"),
	fix: func(cast *syntax.Node, _ repair.Defect) repair.Answer {
		value := java.Unwrap(cast.Child("value"))
		from, to := java.TypeOf(value), java.TypeOf(cast)
		isAssigned := java.TargetType(cast) != "" && !java.Wrapped(cast).Parent.Is("cast_expression")
		switch {
		case value.Is("lambda_expression", "method_reference") && !isAssigned, java.InfersResult(value) == java.Yes && !isAssigned:
			return decline(noMechanicalFix, "the cast gives the value its type")
		case isCastOnPurpose(cast):
			return decline(noMechanicalFix, "the cast gives the variable its type, or has a warning suppressed for it")
		case java.Wrapped(cast).Parent.Is("ternary_expression") && from != to && (from == "" || from.Unboxed() != from):
			return decline(noMechanicalFix, "the cast may keep the conditional expression from unboxing the value")
		case (to.IsPrimitive() || from.IsPrimitive()) && from != to && !isWidenedAnyway(cast, from):
			return decline(falsePositive, "the cast converts the value")
		case java.Subclass(cast.Tree, java.ClassOf(value), java.ClassOf(cast)) == java.No && !to.IsPrimitive():
			return decline(falsePositive, "the value may be of another class")
		}
		unseen := ""
		if from != to || !to.IsPrimitive() {
			unseen = unlessResolved(value, "the value has the type of the cast")
		}
		return relyingOn(unseen, safe("Remove the needless cast.", java.ReplaceExpression(cast, java.CodeOf(value))))
	},
}

func isCastOnPurpose(cast *syntax.Node) bool {
	variable := java.Resolve(java.Wrapped(cast).Parent)
	if !variable.IsLocal() {
		return false
	}
	isSameType := java.FactOf(cast).Type != "" && java.FactOf(cast).Type == java.FactOf(java.Unwrap(cast.Child("value"))).Type
	return variable.Type.Text() == "var" && !isSameType || slices.Contains(java.Annotations(variable.Declaration), "SuppressWarnings")
}

// isWidenedAnyway reports whether the place of a cast converts a narrower number to the same type.
func isWidenedAnyway(cast *syntax.Node, from java.Type) bool {
	order := []java.Type{"byte", "short", "int", "long", "float", "double"}
	to, place := java.TypeOf(cast), java.Wrapped(cast)
	if from == "char" && to != "short" {
		from = "short"
	}
	if narrow := slices.Index(order, from); narrow < 0 || narrow >= slices.Index(order, to) {
		return false
	}
	left, right := java.Operands(place.Parent)
	if place == right {
		right = left
	}
	if place.Parent.Is("binary_expression") {
		// The other operand's cast could go by another fix.
		return java.PrecedenceOf(place.Parent) != java.Shift && java.TypeOf(right) == to && !java.Unwrap(right).Is("cast_expression")
	}
	return java.TargetType(cast) == to && !place.Parent.Is("cast_expression")
}

var unnecessaryBoxing = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryBoxing"},
		Summary: "Leaves boxing and unboxing to the compiler, where that does the same.",
		Before: `
Integer boxed(int count) {
    return Integer.valueOf(count);
}`,
		After: `
Integer boxed(int count) {
    return count;
}`,
		Safety:   Safe,
		Declines: "The call also converts the value, or stands in a comparison, a conditional expression or a call that has overloads.",
	},
	shape: func(n *syntax.Node) bool {
		return boxedClass(n) != "" && n.Is("method_invocation") || unboxedBy(n) != "" && java.Receiver(n) != nil
	},
	hasOtherForms: true,
	fix: func(call *syntax.Node, defect repair.Defect) repair.Answer {
		value, primitive, wanted := java.Argument(call), boxedClass(call).Unboxed(), boxedClass(call).Unboxed()
		if primitive == "" {
			value, primitive = java.Receiver(call), unboxedBy(call)
			wanted = primitive.Boxed()
		}
		parent := java.Wrapped(call).Parent
		switch {
		case java.TypeOf(value) == "String" && boxedPrimitiveForParsing.shape(call):
			return boxedPrimitiveForParsing.fix(call, defect)
		case java.TypeOf(value) != wanted:
			return decline(unknownType, "the call may also convert the value")
		case java.TargetType(call).Unboxed() == primitive && !parent.Is("cast_expression"),
			java.IsUnboxed(call) && !parent.Is("cast_expression"):
		case !parent.Is("argument_list") || !hasNoRival(parent.Parent, java.ArgumentCount(parent.Parent)):
			return decline(noMechanicalFix, "the type of the value may decide what the code around it means")
		}
		return safe("Leave the conversion to the compiler.", java.ReplaceExpression(call, java.CodeOf(java.Unwrap(value))))
	},
}

// hasNoRival reports whether a call is known to have no other overload for a number of arguments.
func hasNoRival(call *syntax.Node, arguments int) bool {
	callee := java.FactOf(call).Symbol
	if callee == nil {
		return len(java.JDKMembers(call)) == 1 && arguments == java.ArgumentCount(call)
	}
	class := java.CompiledClass(call.Tree, cmp.Or(java.ClassOf(java.Receiver(call)), callee.Owner))
	if class == nil || !class.Complete {
		return false
	}
	return !slices.ContainsFunc(class.Members, func(other *java.Symbol) bool {
		fits := other.Varargs || len(other.Parameters) == arguments
		return other.Name == callee.Name && other.ID != callee.ID && fits
	})
}
