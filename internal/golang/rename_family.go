package golang

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"reviewfix/repair"
)

// discoveredMethods are those that the standard library looks for in any value.
var discoveredMethods = strings.Fields(`As Error Format GoString GobDecode GobEncode Is LogValue ReadFrom Scan String
	Timeout Unwrap Value WriteTo AppendBinary AppendText IsZero MarshalBinary MarshalJSON MarshalText MarshalXML MarshalXMLAttr MarshalYAML
	UnmarshalBinary UnmarshalJSON UnmarshalText UnmarshalXML UnmarshalXMLAttr UnmarshalYAML`)

// holder is a type that has a method of the old name.
type holder struct {
	name        string
	method      types.Object
	isInterface bool
	// signatures holds those of all its methods, by name. The types come from several runs of go/types, which cannot compare them.
	signatures map[string]string
}

// addFamily takes in the methods that must keep one name with the renamed one, because a type implements an interface.
// Whether a value is ever used as that interface does not matter: a type assertion may ask at run time.
func (r *renaming) addFamily() error {
	if method, is := r.object.(*types.Func); !is || method.Signature().Recv() == nil {
		return nil
	}
	if slices.Contains(discoveredMethods, r.from) {
		return repair.Framework.Because("libraries look for a method by the name " + r.from)
	}
	holders, err := r.holders()
	for size := 0; err == nil && size < len(r.targets); {
		size = len(r.targets)
		for _, contract := range holders {
			for _, other := range holders {
				if contract.isInterface && err == nil {
					err = r.couple(contract, other)
				}
			}
		}
	}
	return err
}

func (r *renaming) couple(contract, other holder) error {
	isRenamed := func(h holder) bool { return r.targets[r.declared(h.method)] != nil }
	if isRenamed(contract) == isRenamed(other) || !other.implements(contract) {
		return nil
	}
	for _, one := range []holder{contract, other} {
		if place := r.declared(one.method); place.Path == "" || !isOwn(place.Path) {
			return repair.WouldBreak.Because(other.name + " implements " + contract.name + ", and one has " + r.from + " from a library")
		}
		r.targets[r.declared(one.method)] = one.method
	}
	return nil
}

func (h holder) implements(contract holder) bool {
	for name, wanted := range contract.signatures {
		got, has := h.signatures[name]
		isOpen := strings.Contains(wanted+got, anyType) || strings.Contains(wanted+got, unknownType)
		if !has || got != wanted && !isOpen {
			return false
		}
	}
	return true
}

// holders lists the project's types that have the method, the interfaces that its code handles, and those of the libraries that it imports.
func (r *renaming) holders() ([]holder, error) {
	found := map[string]holder{}
	for _, checked := range r.units {
		for _, failure := range checked.errors {
			if r.object.Exported() && strings.Contains(failure.Msg, missing) {
				return nil, repair.UnknownType.Because("a library's interface may ask for " + r.from + ": " + failure.Msg)
			}
		}
		for candidate := range checked.typesInSight() {
			name := types.TypeString(candidate, nil)
			if one, has := r.holderOf(candidate, checked.types); has {
				found[name+" "+r.positions.Position(one.method.Pos()).String()] = one
			}
		}
	}
	var holders []holder
	for _, key := range slices.Sorted(maps.Keys(found)) {
		holders = append(holders, found[key])
	}
	return holders, nil
}

func (u *unit) typesInSight() map[types.Type]bool {
	all := map[types.Type]bool{}
	addInterface := func(t types.Type) {
		if t != nil && types.IsInterface(t) {
			all[t] = true
		}
	}
	for _, object := range u.info.Defs {
		if declared, is := object.(*types.TypeName); is {
			all[declared.Type()] = true
		}
	}
	for _, known := range u.info.Types {
		addInterface(known.Type)
		if signature, is := known.Type.(*types.Signature); is {
			for parameter := range signature.Params().Variables() {
				addInterface(parameter.Type())
			}
		}
	}
	for _, imported := range u.types.Imports() {
		for _, name := range imported.Scope().Names() {
			if declared, is := imported.Scope().Lookup(name).(*types.TypeName); is && token.IsExported(name) {
				addInterface(declared.Type())
			}
		}
	}
	return all
}

func (r *renaming) holderOf(t types.Type, from *types.Package) (found holder, hasMethod bool) {
	member, _, _ := types.LookupFieldOrMethod(t, true, from, r.from)
	if _, hasMethod = member.(*types.Func); !hasMethod {
		return found, false
	}
	found = holder{types.TypeString(t, (*types.Package).Name), member, types.IsInterface(t), map[string]string{}}
	if !found.isInterface {
		t = types.NewPointer(t)
	}
	for method := range types.NewMethodSet(t).Methods() {
		found.signatures[method.Obj().Id()] = typeKey(method.Type(), func(declared types.Object) string {
			return r.positions.PositionFor(declared.Pos(), false).String() + declared.Name()
		})
	}
	return found, true
}
