package java

import (
	"slices"

	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
)

// JDKException returns the simple name of the exception of the JDK that a type names. It is empty for any other.
func JDKException(n *syntax.Node) string {
	if class := jdk.Find(ClassWritten(n)); class.Is("java.lang.Throwable") {
		return SimpleName(class.Name)
	}
	return ""
}

// Extends tells whether one type of exception is, or is a subclass of, another.
func Extends(exception, superclass *syntax.Node) Verdict {
	target := ClassWritten(superclass)
	for seen := map[*syntax.Node]bool{}; exception != nil && !seen[exception]; {
		if Same(exception, superclass) || target == "java.lang.Throwable" {
			return Yes
		}
		name := ClassWritten(exception)
		if verdict := Subclass(exception.Tree, name, target); verdict != Maybe {
			return verdict
		}
		if class := jdk.Find(name); class != nil {
			// The other is of no known package, but it is not among the JDK's unless it has the name of one.
			isNamesake := func(super string) bool { return SimpleName(super) == SimpleName(superclass.Text()) }
			return min(Maybe, verdictOf(isNamesake(name) || slices.ContainsFunc(class.Supertypes, isNamesake)))
		}
		seen[exception] = true
		exception = First(TypeNamed(exception.Tree, SimpleName(exception.Text())).Child("superclass"))
	}
	return Maybe
}

// IsUnchecked reports whether a type is known to be a RuntimeException or an Error.
func IsUnchecked(exception *syntax.Node) bool {
	is := func(super string) bool {
		if declared := TypeNamed(exception.Tree, SimpleName(exception.Text())); declared != nil {
			return Implements(declared, super) == Yes
		}
		return Subclass(exception.Tree, ClassWritten(exception), super) == Yes
	}
	return is("java.lang.RuntimeException") || is("java.lang.Error")
}

// SurelyThrows reports whether the body of a try statement is known to throw a class, so that a clause
// for it compiles: the body throws a new one, or calls a method that declares it, a subclass or a superclass.
func SurelyThrows(statement, class *syntax.Node) bool {
	var throws func(n *syntax.Node) bool
	throws = func(n *syntax.Node) bool {
		switch {
		case n.Is("lambda_expression", "class_body", "try_statement", "try_with_resources_statement"):
			return false
		case n.Is("throw_statement") && First(n).Is("object_creation_expression") && Extends(First(n).Child("type"), class) == Yes:
			return true
		case n.Is("method_invocation") && slices.ContainsFunc(Callee(n).ChildOfKind("throws").NamedChildren(),
			func(declared *syntax.Node) bool {
				return Extends(declared, class) == Yes || TypeWritten(declared).Is("Exception", "Throwable") && isThrown(class)
			}):
			return true
		case n.Is("method_invocation", "object_creation_expression") && declaresToThrow(n, ClassWritten(class)):
			return true
		}
		return slices.ContainsFunc(n.Children, throws)
	}
	return throws(statement.Child("body"))
}

// declaresToThrow reports whether the compiler knows that a call declares a class, a subclass or a superclass.
func declaresToThrow(call *syntax.Node, class string) bool {
	callee := FactOf(call).Symbol
	if callee == nil || Subclass(call.Tree, class, "java.lang.Throwable") != Yes {
		return false
	}
	return slices.ContainsFunc(callee.Throws, func(declared string) bool {
		return max(Subclass(call.Tree, declared, class), Subclass(call.Tree, class, declared)) == Yes
	})
}

// isThrown reports whether the type in a test is known to be a class of exceptions, and no interface.
func isThrown(class *syntax.Node) bool {
	return JDKException(class) != "" || slices.ContainsFunc(MentionsIn(Member(class), SimpleName(class.Text())),
		func(mention *syntax.Node) bool {
			return mention.Parent.Is("throws") || mention.Parent.Parent.Is("throw_statement")
		})
}

// IsCaught reports whether a node stands in the body of a try statement, of the same function, that has a catch clause.
func IsCaught(n *syntax.Node) bool {
	for ; n != nil && !n.Is(FunctionKinds...); n = Climb(n) {
		if n.Field == "body" && n.Parent.ChildOfKind("catch_clause") != nil {
			return true
		}
	}
	return false
}
