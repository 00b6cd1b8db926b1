package java

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// Type is a type's simple name without type arguments, such as "int", "String" or "List[]". It is empty if it
// is not known. A type of the project's own that has the name of one in java.lang is unknown too.
type Type string

var boxes = map[Type]Type{
	"Boolean": "boolean", "Byte": "byte", "Short": "short", "Character": "char", "Integer": "int", "Long": "long", "Float": "float",
	"Double": "double",
}

// Is reports whether the type is one of some.
func (t Type) Is(types ...Type) bool { return slices.Contains(types, t) }

// Unboxed is the primitive type of a wrapper, and any other type itself.
func (t Type) Unboxed() Type {
	if primitive, found := boxes[t]; found {
		return primitive
	}
	return t
}

// Boxed is the wrapper of a primitive type, and any other type itself.
func (t Type) Boxed() Type {
	for wrapper, primitive := range boxes {
		if primitive == t {
			return wrapper
		}
	}
	return t
}

// IsPrimitive reports whether the type is known to be primitive.
func (t Type) IsPrimitive() bool {
	return t.Is("boolean", "byte", "short", "char", "int", "long", "float", "double")
}

// IsIntegral reports whether the type, once unboxed, is known to be a whole number or a char.
func (t Type) IsIntegral() bool { return t.Unboxed().Is("byte", "short", "char", "int", "long") }

// IsArray reports whether the type is known to be an array.
func (t Type) IsArray() bool { return strings.HasSuffix(string(t), "[]") }

// TypeWritten is the type that a node of type syntax names.
func TypeWritten(n *syntax.Node) Type {
	switch {
	case n == nil, n.Is("catch_type") && len(n.Children) > 1, n.Text() == "var":
		return ""
	case n.Is("array_type"):
		return TypeWritten(n.Child("element")).array(n.Child("dimensions"))
	case n.Is("annotated_type"):
		return TypeWritten(n.Children[len(n.Children)-1])
	}
	name := Type(SimpleName(n.Text()))
	if (name == "String" || name.Unboxed() != name) && !Refers(n, "java.lang."+string(name)) {
		return ""
	}
	return name
}

func (t Type) array(dimensions *syntax.Node) Type {
	if t == "" {
		return ""
	}
	return t + Type(strings.Repeat("[]", strings.Count(dimensions.Text(), "[")))
}

// Declared is the variable's type.
func (v *Variable) Declared() Type {
	switch {
	case v == nil:
		return ""
	case v.Declaration.Is("enum_constant"):
		return Type(Name(v.Scope.Parent))
	case v.Declaration.Is("spread_parameter"):
		return TypeWritten(v.Declaration.ChildOfKind("...").Previous()) + "[]"
	case v.Type.Text() == "var" && v.Value != nil && len(Within(v.Uses, v.Value.Start, v.Value.End)) == 0:
		return syntax.Derived(v.Value, TypeOf)
	}
	return TypeWritten(v.Type).array(v.Name.Parent.Child("dimensions"))
}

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
		if n.Child("field").Text() == "length" && TypeOf(Receiver(n)).IsArray() {
			return "int"
		}
		if Field(n) == nil {
			return simpleType(jdkType(n))
		}
		return Field(n).Declared()
	case "this":
		if owner := Owner(n); owner.Is(TypeKinds...) {
			return Type(Name(owner))
		}
	case "cast_expression", "object_creation_expression":
		return TypeWritten(n.Child("type"))
	case "array_creation_expression":
		created := TypeWritten(n.Child("type"))
		for _, child := range n.Children {
			if child.Is("dimensions") {
				created = created.array(child)
			} else if child.Is("dimensions_expr") && created != "" {
				created += "[]"
			}
		}
		return created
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
		return Type(syntax.Derived(n, func(n *syntax.Node) resultType {
			if first := TypeOf(n.Child("consequence")); first == TypeOf(n.Child("alternative")) {
				return resultType(first)
			}
			return ""
		}))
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

// infersResult is true for a method such as <T> T get(String key), whose arguments do not decide its type.
func (s *Symbol) infersResult() bool {
	result := strings.TrimRight(s.Type, "[]")
	return slices.Contains(s.TypeParameters, result) && !slices.ContainsFunc(s.Parameters, func(parameter string) bool {
		return slices.Contains(typeWords(parameter), result)
	})
}

// InfersResult tells whether the type of an expression depends on where it stands, as that of a call of <T> T get() does.
func InfersResult(n *syntax.Node) Verdict {
	switch n = Unwrap(n); {
	case n.Is("ternary_expression"):
		return max(InfersResult(n.Child("consequence")), InfersResult(n.Child("alternative")))
	case !n.Is("method_invocation"), TypeOf(n) != "":
		return No
	case FactOf(n).Symbol != nil:
		return verdictOf(FactOf(n).Symbol.infersResult())
	case slices.ContainsFunc(Methods(n.Tree, Name(n)), func(method *syntax.Node) bool {
		return TypeParameterOf(method, method.Child("type").Text()) == method
	}):
		return Yes
	case Callee(n) != nil, len(JDKMembers(n)) > 0:
		return No
	}
	return Maybe
}

// TypeParameterOf returns the nearest class or method around a node that has a type parameter with a name, or nil.
func TypeParameterOf(n *syntax.Node, name string) *syntax.Node {
	if n == nil || !namesOf(n.Tree).typeParam[name] {
		return nil
	}
	isNamed := func(parameter *syntax.Node) bool { return parameter.ChildOfKind("type_identifier").Text() == name }
	for n != nil && !slices.ContainsFunc(typeParametersOf(n).NamedChildren(), isNamed) {
		n = n.Up()
	}
	return n
}

func typeParametersOf(n *syntax.Node) *syntax.Node {
	if n.Is(TypeKinds...) || n.Is(FunctionKinds...) {
		return n.ChildOfKind("type_parameters")
	}
	return nil
}

// Field returns the variable that a name or a field access means, if the file declares it.
// Unlike Resolve it also follows other.name and Type.name.
func Field(n *syntax.Node) *Variable {
	if n = Unwrap(n); Resolve(n) != nil || !n.Is("field_access") {
		return Resolve(n)
	}
	return FieldNamed(typeBefore(n), n.Child("field").Text())
}

// typeBefore is the declaration of the type in which a call or field access looks for its member.
func typeBefore(n *syntax.Node) *syntax.Node {
	receiver := Receiver(n)
	if receiver.Is("identifier") && Resolve(receiver) == nil {
		return TypeNamed(n.Tree, receiver.Text())
	}
	return TypeNamed(n.Tree, string(TypeOf(receiver)))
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

// Callee returns the declaration of the method that a call means, if the file has it. Without the compiler, that is the only one
// that fits by name, type and number of arguments, and an overload in a superclass can make the answer wrong.
func Callee(call *syntax.Node) *syntax.Node {
	if symbol := FactOf(call).Symbol; symbol != nil && call.Is("method_invocation") {
		if at := symbol.Declared; at.Path == workspace.Of(call.Tree).Path {
			if method := call.Tree.Root.Covering(at.Start, at.End).Parent; method.Is("method_declaration") {
				return method
			}
		}
		return nil
	}
	methods := Methods(call.Tree, Name(call))
	if len(methods) == 0 || len(methods) > 32 {
		return nil
	}
	owner := Owner(call)
	if Receiver(call) != nil {
		owner = typeBefore(call)
	}
	for ; owner != nil; owner = Owner(owner) {
		own := slices.DeleteFunc(slices.Clone(methods), func(method *syntax.Node) bool { return Owner(method) != owner })
		if len(own) == 0 && Receiver(call) == nil && len(Supertypes(owner)) == 0 {
			continue
		}
		own = slices.DeleteFunc(own, func(method *syntax.Node) bool {
			parameters := method.Child("parameters")
			return len(parameters.NamedChildren()) != ArgumentCount(call) && parameters.ChildOfKind("spread_parameter") == nil
		})
		if len(own) == 1 {
			return own[0]
		}
		break
	}
	return nil
}

// MayBeOverloadedHere reports whether the file shows that the type of an argument can decide what a call or creation means:
// it declares several that fit, or a generic one.
func MayBeOverloadedHere(call *syntax.Node) bool {
	declared := Methods(call.Tree, Name(call))
	if !call.Is("method_invocation") {
		declared = Constructors(TypeNamed(call.Tree, SimpleName(call.Child("type").Text())))
	}
	fitting := 0
	for _, function := range declared {
		if function.Child("type_parameters") != nil {
			return true
		}
		if len(Parameters(function)) == ArgumentCount(call) || function.Child("parameters").ChildOfKind("spread_parameter") != nil {
			if fitting++; fitting > 1 {
				return true
			}
		}
	}
	return false
}
