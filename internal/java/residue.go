package java

import (
	"slices"

	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
)

// Residue is what must stay of an expression whose value is not needed.
type Residue struct {
	// Effect is the part that has to be kept as a statement, or nil.
	Effect *syntax.Node
	// Exact is false if what is dropped could have thrown.
	Exact bool
}

// Statement is the code that keeps the effect, or empty.
func (r Residue) Statement() string {
	if r.Effect == nil {
		return ""
	}
	return r.Effect.Text() + ";"
}

// ResidueOf reduces an expression, which was unboxed or not, to its effect. It fails if there are several effects or
// a conditional one, or if the code may be there for an exception that would be lost.
func ResidueOf(n *syntax.Node, unboxed bool) (residue Residue, ok bool) {
	n = Unwrap(n)
	switch {
	case IsInert(n), CreatesEmpty(n):
		residue.Exact = true
	case HasSideEffects(n):
		if residue.Effect = soleEffect(n); residue.Effect == nil {
			return residue, false
		}
		residue.Exact = residue.Effect == n ||
			TypeOf(residue.Effect).IsPrimitive() && Wrapped(residue.Effect).Parent == n && cannotThrow(n, residue.Effect)
	}
	residue.Exact = residue.Exact && (!unboxed || TypeOf(n).IsPrimitive())
	return residue, residue.Exact || residue.Effect == n || !IsCaught(n) && !checksSomething(n, residue.Effect)
}

// CreatesEmpty reports whether a node makes an empty builder or collection of the JDK, which has no effect.
func CreatesEmpty(n *syntax.Node) bool {
	if !n.Is("object_creation_expression") || ArgumentCount(n) > 0 || n.ChildOfKind("class_body") != nil {
		return false
	}
	class := jdk.Find(ClassWritten(n.Child("type")))
	return class.Is("java.util.Collection") || class.Is("java.util.Map") || class.Is("java.lang.CharSequence") ||
		IsNew(n, "java.lang.Object")
}

// soleEffect finds the one call, creation or assignment that is always evaluated and holds all the effects.
func soleEffect(n *syntax.Node) *syntax.Node {
	switch n = Unwrap(n); {
	case IsCallLike(n):
		return n
	case !n.Is("unary_expression", "binary_expression", "cast_expression", "instanceof_expression", "field_access", "array_access"):
		return nil
	}
	parts := slices.DeleteFunc(n.NamedChildren(), func(part *syntax.Node) bool { return !HasSideEffects(part) })
	if len(parts) != 1 || parts[0].Field == "right" && IsBinary(n, "&&", "||") {
		return nil
	}
	return soleEffect(parts[0])
}

// cannotThrow reports whether an operation, of which one operand is a primitive effect, is otherwise inert.
func cannotThrow(n, effect *syntax.Node) bool {
	return n.Is("unary_expression", "binary_expression") && !IsBinary(n, "/", "%") &&
		!slices.ContainsFunc(n.NamedChildren(),
			func(operand *syntax.Node) bool { return !Contains(operand, effect) && !isInertValue(operand) })
}

// checksSomething reports whether what would be dropped has a cast or a division, which code may run only to see it fail.
func checksSomething(n, kept *syntax.Node) bool {
	if n == kept || IsInert(n) {
		return false
	}
	return n.Is("cast_expression") && !TypeOf(n).IsPrimitive() || IsBinary(n, "/", "%") && !IsLiteral(n.Child("right")) ||
		slices.ContainsFunc(n.Children, func(child *syntax.Node) bool { return checksSomething(child, kept) })
}
