package java

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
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
