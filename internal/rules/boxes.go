package rules

import (
	"cmp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// wrapperName is the class in new Integer(x) or Integer.valueOf(x).
func wrapperName(box *syntax.Node) *syntax.Node { return cmp.Or(box.Child("type"), java.Receiver(box)) }

// boxedClass is the wrapper that an expression such as new Integer(x) or Integer.valueOf(x) makes. For any other it is empty.
func boxedClass(n *syntax.Node) java.Type {
	if !java.IsCall(n, 1, "valueOf") && (!n.Is("object_creation_expression") || len(java.Arguments(n)) != 1) {
		return ""
	}
	class := java.Type(java.SimpleName(wrapperName(n).Text()))
	if class.Unboxed() == class || !java.Refers(wrapperName(n), "java.lang."+string(class)) {
		return ""
	}
	return class
}

// unboxedBy is the primitive that a call such as intValue() returns. For any other node it is empty.
func unboxedBy(n *syntax.Node) java.Type {
	if name, found := strings.CutSuffix(java.Name(n), "Value"); found && java.IsCall(n, 0, name+"Value") && java.Type(name).IsPrimitive() {
		return java.Type(name)
	}
	return ""
}

// unboxingCall returns the call such as intValue() that is made on an expression, or nil.
func unboxingCall(n *syntax.Node) *syntax.Node {
	if n = java.Wrapped(n); n.Field == "object" && unboxedBy(n.Parent) != "" {
		return n.Parent
	}
	return nil
}

// unboxed puts a primitive in the place of an unboxing call, with the cast that the call amounts to.
func unboxed(call *syntax.Node, value java.Code, from java.Type, summary string) repair.Answer {
	if to := unboxedBy(call); to != from {
		value = cast(to, value)
	}
	if java.ValueIsDropped(call) && value.Precedence != java.Primary {
		return decline(noMechanicalFix, "only a call may stand here")
	}
	return safe(summary, java.ReplaceExpression(call, value))
}

func cast(to java.Type, value java.Code) java.Code {
	return java.Code{Text: "(" + string(to) + ") " + value.At(java.Unary), Precedence: java.Unary}
}
