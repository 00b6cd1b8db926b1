package java

import (
	"slices"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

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
