package java

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
)

// TypeOf is the static type of an expression, where the compiler or the file shows it. That of null is "null".
func TypeOf(n *syntax.Node) Type {
	switch n = Unwrap(n); {
	case n == nil:
		return ""
	case IsLiteral(n):
		return literalType(n)
	case compiledType(n) != "":
		return simpleType(compiledType(n))
	}
	switch n.Kind {
	case "identifier":
		return Resolve(n).Declared()
	case "field_access":
		return fieldType(n)
	case "this":
		if owner := Owner(n); owner.Is(TypeKinds...) {
			return Type(Name(owner))
		}
	case "cast_expression", "object_creation_expression":
		return TypeWritten(n.Child("type"))
	case "array_creation_expression":
		return createdArrayType(n)
	case "array_access":
		return Type(strings.TrimSuffix(string(TypeOf(n.Child("array"))), "[]"))
	case "instanceof_expression":
		return "boolean"
	case "class_literal":
		return "Class"
	case "assignment_expression", "update_expression":
		return TypeOf(First(n))
	case "unary_expression":
		if IsNot(n) {
			return "boolean"
		}
		return promoted(TypeOf(n.Child("operand")), "int")
	case "binary_expression":
		return syntax.Derived(n, binaryType)
	case "ternary_expression":
		return Type(syntax.Derived(n, ternaryType))
	case "method_invocation":
		return Type(syntax.Derived(n, func(call *syntax.Node) resultType { return resultType(callType(call)) }))
	}
	return ""
}

type resultType Type

// compiledType is the compiler's type of a variable's name or of a call. It is empty if the place of the call decides it.
func compiledType(n *syntax.Node) string {
	if !n.Is("identifier", "field_access", "method_invocation") {
		return ""
	}
	if fact := FactOf(n); fact.Symbol.IsVariable() || n.Is("method_invocation") && fact.Symbol != nil && !fact.Symbol.infersResult() {
		return fact.Type
	}
	return ""
}

// simpleType is the Type of a qualified name.
func simpleType(qualified string) Type {
	name := Erased(qualified)
	if denotable(name) == "" {
		return ""
	}
	simple := Type(SimpleName(name))
	element := Type(strings.TrimRight(string(simple), "[]"))
	if (element == "String" || element.Unboxed() != element) && name != "java.lang."+string(simple) {
		return ""
	}
	return simple
}

func literalType(n *syntax.Node) Type {
	suffix := n.Tree.Source[n.End-1] | 0x20
	switch {
	case n.Is("string_literal"):
		return "String"
	case n.Is("character_literal"):
		return "char"
	case n.Is("null_literal"):
		return "null"
	case isInteger(n) && suffix == 'l':
		return "long"
	case isInteger(n):
		return "int"
	case isFloat(n) && suffix == 'f':
		return "float"
	case isFloat(n):
		return "double"
	}
	return "boolean"
}

func fieldType(access *syntax.Node) Type {
	if access.Child("field").Text() == "length" && TypeOf(Receiver(access)).IsArray() {
		return "int"
	}
	if field := Field(access); field != nil {
		return field.Declared()
	}
	return simpleType(jdkType(access))
}

func createdArrayType(creation *syntax.Node) Type {
	created := TypeWritten(creation.Child("type"))
	for _, child := range creation.Children {
		if child.Is("dimensions") {
			created = created.array(child)
		} else if child.Is("dimensions_expr") && created != "" {
			created += "[]"
		}
	}
	return created
}

func ternaryType(n *syntax.Node) resultType {
	if first := TypeOf(n.Child("consequence")); first == TypeOf(n.Child("alternative")) {
		return resultType(first)
	}
	return ""
}

func binaryType(n *syntax.Node) Type {
	if IsBinary(n, "||", "&&", "==", "!=", "<", ">", "<=", ">=") {
		return "boolean"
	}
	left, right := TypeOf(n.Child("left")), TypeOf(n.Child("right"))
	switch {
	case IsBinary(n, "+") && (left == "String" || right == "String"):
		return "String"
	case left.Unboxed() == "boolean" && !IsBinary(n, "+"):
		return "boolean"
	case PrecedenceOf(n) == Shift:
		return promoted(left, "int")
	}
	return promoted(left, right)
}

func promoted(a, b Type) Type {
	order := []Type{"byte", "short", "char", "int", "long", "float", "double"}
	first, second := slices.Index(order, a.Unboxed()), slices.Index(order, b.Unboxed())
	if first < 0 || second < 0 {
		return ""
	}
	return order[max(first, second, slices.Index(order, "int"))]
}

func callType(call *syntax.Node) Type {
	name := Name(call)
	switch {
	case IsCall(call, 0, "toString"):
		return "String"
	case IsCall(call, 0, "hashCode"):
		return "int"
	case IsCall(call, 0, "byteValue", "shortValue", "intValue", "longValue", "floatValue", "doubleValue", "booleanValue", "charValue") &&
		Callee(call) == nil:
		return Type(strings.TrimSuffix(name, "Value"))
	case IsCall(call, 1, "equals"):
		return "boolean"
	}
	if method := Callee(call); method != nil {
		if result := TypeWritten(method.Child("type")); !namesOf(call.Tree).typeParam[strings.TrimRight(string(result), "[]")] {
			return result.array(method.Child("dimensions"))
		}
		return ""
	}
	return simpleType(jdkType(call))
}
