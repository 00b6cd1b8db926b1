package golang

import (
	"fmt"
	"go/types"
	"iter"
	"strings"
)

// What a type's key holds in the place of a type that could not be resolved, and of a type parameter.
const (
	unknownType = "<unknown>"
	anyType     = "<parameter>"
)

// typeKey is equal for the same type from two runs of go/types, however it is spelled. identify tells declared types apart.
func typeKey(t types.Type, identify func(types.Object) string) string {
	key := func(t types.Type) string { return typeKey(t, identify) }
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Kind() != types.Invalid {
			return types.Typ[t.Kind()].Name()
		}
	case *types.Named:
		return identify(t.Obj()) + joinKeys(t.TypeArgs().Types(), key)
	case *types.TypeParam:
		return anyType
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), key(t.Elem()))
	case *types.Map:
		return "map[" + key(t.Key()) + "]" + key(t.Elem())
	case interface{ Elem() types.Type }:
		return fmt.Sprintf("%T %s", t, key(t.Elem()))
	case *types.Tuple:
		return joinKeys(t.Variables(), func(one *types.Var) string { return key(one.Type()) })
	case *types.Signature:
		return fmt.Sprint("func", key(t.Params()), t.Variadic(), key(t.Results()))
	case *types.Struct:
		return "struct" + joinKeys(t.Fields(), func(one *types.Var) string { return key(one.Type()) })
	case *types.Interface: // Its methods may lead back to it.
		return fmt.Sprint("interface", t.NumMethods())
	}
	return unknownType
}

func joinKeys[T any](parts iter.Seq[T], key func(T) string) string {
	var keys []string
	for part := range parts {
		keys = append(keys, key(part))
	}
	return "(" + strings.Join(keys, ",") + ")"
}

// hasUnknownType reports whether the type of a variable, constant, function or type could not be resolved.
func hasUnknownType(object types.Object) bool {
	switch object.(type) {
	case *types.Var, *types.Const, *types.Func, *types.TypeName:
		key := typeKey(object.Type(), types.Object.Name)
		return strings.Contains(key, unknownType) || object.Type().Underlying() == types.Typ[types.Invalid]
	}
	return false
}
