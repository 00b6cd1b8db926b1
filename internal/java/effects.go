package java

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
)

// HasSideEffects reports whether evaluating an expression may change anything. Every call and creation may, whatever its name,
// except the JDK's queries. It may still throw: see IsInert.
func HasSideEffects(n *syntax.Node) bool {
	if n != n.ChainHead() { // Each link would look at all those before it.
		return bool(syntax.Derived(n, hasSideEffects))
	}
	return bool(hasSideEffects(n))
}

type effect bool

func hasSideEffects(n *syntax.Node) effect {
	switch {
	case n == nil, n.Is("lambda_expression"):
		return false
	case n.Is("assignment_expression", "update_expression", "object_creation_expression", "switch_expression"),
		n.Is("method_invocation") && !IsQuery(n):
		return true
	case IsBinary(n, "+") && TypeOf(n) == "String" && MayCallToString(n):
		return true
	case n.Is("field_access") && Field(n).IsStatic() && !Contains(Field(n).Scope, n) && !IsConstant(n) && mayRunCode(Field(n)):
		return true // It may initialize another class of the file.
	}
	return effect(slices.ContainsFunc(n.Children, HasSideEffects))
}

// queries are the methods that only read their object, in whichever class of the JDK declares them. Those that check
// their arguments, such as parseInt and get, are left out: code calls them for the exception too.
var queries = strings.Fields(`size isEmpty length contains containsKey containsValue indexOf lastIndexOf keySet values entrySet
	isPresent ordinal name getClass getSimpleName getKey getValue getMessage getCause
	booleanValue byteValue shortValue intValue longValue floatValue doubleValue charValue`)

// IsQuery reports whether a call is of a method of the JDK that changes nothing. Its receiver and arguments may.
func IsQuery(call *syntax.Node) bool {
	receiver, name := Receiver(call), Name(call)
	switch {
	case TypeOf(receiver) == "String":
		return !IsCall(call, -1, "getChars", "getBytes", "wait", "notify", "notifyAll", "transform", "formatted")
	case Refers(receiver, "java.lang.Math"):
		return name != "random" && !strings.HasSuffix(name, "Exact")
	case Refers(receiver, "java.lang.System"):
		return IsCall(call, 0, "currentTimeMillis", "nanoTime", "lineSeparator")
	case !slices.Contains(queries, name):
		return false
	}
	owner := ""
	if symbol := FactOf(call).Symbol; symbol != nil && (receiver == nil || !IsInJDK(ClassOf(receiver))) {
		owner = symbol.Owner
	} else if members := JDKMembers(call); len(members) > 0 {
		owner = members[0].Owner
	}
	class := jdk.Find(owner)
	return class != nil && (class.Package == "java.lang" || strings.HasPrefix(class.Package, "java.util"))
}

// mayRunCode is false for a constant of an enum that has nothing else, whose initialization nobody can notice.
func mayRunCode(field *Variable) bool {
	return !field.Declaration.Is("enum_constant") || First(field.Scope.ChildOfKind("enum_body_declarations")) != nil
}

// MayCallToString reports whether a node is a + or += that may run the toString method of a class outside the JDK.
func MayCallToString(n *syntax.Node) bool {
	isObject := func(operand *syntax.Node) bool {
		kind := TypeOf(operand)
		return !kind.Unboxed().IsPrimitive() && !kind.Is("String", "StringBuilder", "StringBuffer", "null") && !kind.IsArray() &&
			!MayBeConstant(operand)
	}
	return (IsBinary(n, "+") || Operator(n) == "+=") && (isObject(n.Child("left")) || isObject(n.Child("right")))
}

// IsInert reports whether evaluating an expression can neither change anything nor throw, so that it can be dropped.
// A field of another class, such as Limits.MAX, is not, unless it is known to be a constant: reading it may initialize the class.
func IsInert(n *syntax.Node) bool {
	switch n = Unwrap(n); {
	case n == nil:
		return false
	case IsLiteral(n), n.Is("identifier", "this", "class_literal", "lambda_expression"):
		return true
	case n.Is("field_access"):
		return Receiver(n).Is("this", "super") || IsConstant(n)
	case n.Is("instanceof_expression"):
		return IsInert(n.Child("left"))
	case n.Is("unary_expression"):
		return isInertValue(n.Child("operand"))
	case n.Is("cast_expression"):
		return TypeOf(n).IsPrimitive() && isInertValue(n.Child("value"))
	case n.Is("ternary_expression"):
		return isInertValue(n.Child("condition")) && IsInert(n.Child("consequence")) && IsInert(n.Child("alternative")) && TypeOf(n) != ""
	case n.Is("array_creation_expression"):
		return !slices.ContainsFunc(n.Children, func(part *syntax.Node) bool {
			return part.Is("dimensions_expr") && !First(part).Is("decimal_integer_literal") ||
				part.Is("array_initializer") && !IsInert(part)
		})
	case n.Is("array_initializer"):
		return !slices.ContainsFunc(n.NamedChildren(),
			func(element *syntax.Node) bool { return !isInertValue(element) && !IsLiteral(element) })
	case n.Is("binary_expression"):
		return isInertOperation(n)
	}
	return false
}

// isInertValue is IsInert for an operand that would be unboxed.
func isInertValue(n *syntax.Node) bool { return TypeOf(n).IsPrimitive() && IsInert(n) }

func isInertOperation(n *syntax.Node) bool {
	left, right := Operands(n)
	plain := func(operand *syntax.Node) bool {
		return (TypeOf(operand).IsPrimitive() || IsBinary(n, "+") && TypeOf(operand) == "String") && IsInert(operand)
	}
	switch divisor, _ := IntValue(right); {
	case IsBinary(n, "/", "%") && divisor == 0 && !TypeOf(n).Is("float", "double"):
		return false
	case IsBinary(n, "==", "!=") && (TypeOf(left) == "null" || TypeOf(right) == "null"):
		return IsInert(left) && IsInert(right)
	}
	return plain(left) && plain(right)
}

// IsTypeName reports whether a qualifier is a type and no variable. Without the compiler it goes by Java's naming customs.
func IsTypeName(n *syntax.Node) bool {
	if !n.Is("identifier", "field_access") || Field(n) != nil {
		return false
	}
	if symbol := FactOf(n).Symbol; symbol != nil {
		return symbol.IsType()
	}
	name := SimpleName(n.Text())
	return TypeNamed(n.Tree, name) != nil || name != "" && unicode.IsUpper([]rune(name)[0]) && strings.ToUpper(name) != name
}

// NeverNull reports whether the file shows that an expression cannot be null.
func NeverNull(n *syntax.Node) bool {
	switch n = Unwrap(n); {
	case n == nil, n.Is("null_literal"):
		return false
	case IsLiteral(n), TypeOf(n).IsPrimitive(),
		n.Is("this", "object_creation_expression", "array_creation_expression", "binary_expression", "class_literal"):
		return true
	case n.Is("method_invocation"):
		return TypeOf(n) == "String" && TypeOf(Receiver(n)).Is("String", "StringBuilder", "StringBuffer")
	}
	return IsConstant(n) || isGuarded(n)
}

// isGuarded reports whether a local variable that is never assigned is only reached after a test that it is not null.
func isGuarded(use *syntax.Node) bool {
	variable := Resolve(use)
	if !variable.IsLocal() || len(variable.Writes) > 0 {
		return false
	}
	return syntax.Derived(variable.Name, findGuardedUses)[use]
}

type guardedUses map[*syntax.Node]bool

func findGuardedUses(name *syntax.Node) guardedUses {
	uses, guarded, seen := Resolve(name).Uses, guardedUses{}, map[*syntax.Node]bool{}
	guard := func(code *syntax.Node) {
		if code != nil {
			for _, use := range Within(uses, code.Start, code.End) {
				guarded[use] = true
			}
		}
	}
	for _, use := range uses {
		test := Wrapped(use).Parent
		if guarded[use] || !comparesWithNull(test) {
			continue
		}
		joiner, branch := "&&", "consequence"
		if IsBinary(test, "==") {
			joiner, branch = "||", "alternative"
		}
		for ; !seen[test] && (test.Parent.Is("parenthesized_expression") || IsBinary(test.Parent, joiner)); test = test.Parent {
			if seen[test] = true; test.Field == "left" {
				guard(test.Parent.Child("right"))
			}
		}
		if test.Field == "condition" {
			guard(test.Parent.Child(branch))
		}
	}
	return guarded
}

func comparesWithNull(test *syntax.Node) bool {
	left, right := Operands(test)
	return IsBinary(test, "==", "!=") && (left.Is("null_literal") || right.Is("null_literal"))
}

// IsConstant reports whether an expression is known to be a constant expression.
func IsConstant(n *syntax.Node) bool { return isConstant(n, false, new(int)) }

// MayBeConstant also counts names in upper case that other files declare.
func MayBeConstant(n *syntax.Node) bool { return isConstant(n, true, new(int)) }

// maxConstantSteps bounds how many names are followed, since constants may be defined in a circle.
const maxConstantSteps = 100

func isConstant(n *syntax.Node, unknown bool, steps *int) bool {
	switch n = Unwrap(n); {
	case n == nil, n.Is("null_literal"):
		return false
	case IsLiteral(n):
		return true
	case n.Is("cast_expression"):
		return (TypeOf(n).IsPrimitive() || TypeOf(n) == "String") && isConstant(n.Child("value"), unknown, steps)
	case n.Is("unary_expression", "binary_expression", "ternary_expression"):
		return !slices.ContainsFunc(n.Children, func(child *syntax.Node) bool { return child.Named && !isConstant(child, unknown, steps) })
	case n.Is("identifier"), n.Is("field_access") && IsTypeName(Receiver(n)):
		if fact := FactOf(n); fact.Symbol.IsVariable() && fact.Type != "" && (fact.Constant || Field(n) == nil) {
			return fact.Constant
		}
		variable, name := Field(n), SimpleName(n.Text())
		if members := JDKMembers(n); len(members) > 0 {
			return members[0].Constant
		}
		if *steps++; variable == nil || *steps > maxConstantSteps {
			return unknown && strings.ToUpper(name) == name
		}
		return variable.IsFinal() && (variable.Declared().IsPrimitive() || variable.Declared() == "String") &&
			isConstant(variable.Value, unknown, steps)
	}
	return false
}
