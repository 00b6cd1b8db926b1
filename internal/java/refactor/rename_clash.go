package refactor

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// clash objects to a new name under which a member would hide, override or be hidden by something else.
func (m member) clash(to string, by repair.Origin) error {
	for _, name := range m.declared {
		if owner := java.Owner(name); m.classHas(owner, to) || m.wouldCapture(owner, to) {
			return taken(to)
		}
	}
	for _, place := range m.places {
		use := m.nodeAt(place)
		if use == nil || slices.Contains(m.declared, use) {
			continue
		}
		if m.wouldBeCaptured(use, to) || m.isHiddenByLocal(use, to) && (by != repair.Reviewer || m.qualifierAt(use) == "") {
			return taken(to)
		}
	}
	if !StaysInFile(declarationOf(m.declared[0])) && m.subclassHas(to) {
		return repair.NameTaken.Because("a subclass has a member named " + to)
	}
	return nil
}

// classOf is what the compiler knows of a type as java.Owner returns it. For an anonymous class, that is its supertype.
func classOf(owner *syntax.Node) *java.Class {
	if owner.Is("object_creation_expression") {
		return java.CompiledClass(owner.Tree, java.ClassWritten(owner.Child("type")))
	}
	return java.ClassDeclared(owner)
}

// classHas reports whether a type declares or inherits a member of the same sort under a name.
func (m member) classHas(owner *syntax.Node, name string) bool {
	if m.isMethod && len(java.MethodsOf(owner, name)) > 0 || !m.isMethod && java.FieldNamed(owner, name) != nil {
		return true
	}
	class := classOf(owner)
	return class != nil && slices.ContainsFunc(class.Members, func(other *java.Symbol) bool {
		return other.Name == name && (other.Kind == "METHOD") == m.isMethod
	})
}

// wouldCapture reports whether a type uses a simple name for something that lies outside it.
func (m member) wouldCapture(owner *syntax.Node, name string) bool {
	return slices.ContainsFunc(java.MentionsIn(owner, name), func(mention *syntax.Node) bool {
		meant := java.Resolve(mention)
		return isSimpleName(mention) && namesMethod(mention) == m.isMethod && (meant == nil || !java.Contains(owner, meant.Name))
	})
}

// wouldBeCaptured reports whether a use of the member would mean something nearer under a new name.
func (m member) wouldBeCaptured(use *syntax.Node, name string) bool {
	if !isSimpleName(use) {
		return false
	}
	for owner := java.Owner(use); owner != nil; owner = java.Owner(owner) {
		if m.classHas(owner, name) {
			return true
		}
		if m.classHas(owner, m.name) {
			break
		}
	}
	isImported := len(java.Imports(use.Tree, m.name)) > 0 || use.Tree != m.declared[0].Tree
	return isImported && len(java.Imports(use.Tree, name)) > 0
}

// qualifierAt is what reaches the field past a local variable. It is empty outside the classes that have the field.
func (m member) qualifierAt(use *syntax.Node) string {
	switch field := java.Resolve(m.declared[0]); {
	case field == nil || !m.classHas(java.Owner(use), m.name):
		return ""
	case !field.IsStatic():
		return "this."
	case java.Owner(use).Is(java.TypeKinds...) && !use.Parent.Is("switch_label") && !field.IsFinal():
		return java.Name(java.Owner(use)) + "."
	}
	return ""
}

// isHiddenByLocal reports whether a local variable or a parameter has a field's new name where the field is used.
func (m member) isHiddenByLocal(use *syntax.Node, name string) bool {
	return !m.isMethod && isSimpleName(use) && slices.ContainsFunc(java.Mentions(use.Tree, name), func(mention *syntax.Node) bool {
		local := java.Resolve(mention)
		return local.IsLocal() && local.Name.Start < use.Start && java.Contains(local.Scope, use)
	})
}

// subclassHas reports whether a class of the project declares a member with a name, and inherits the one that is renamed.
func (m member) subclassHas(name string) bool {
	var owners []string
	for _, declared := range m.declared {
		if class := classOf(java.Owner(declared)); class != nil {
			owners = append(owners, java.Erased(class.Type))
		}
	}
	return slices.ContainsFunc(m.heirsDeclaring(name), func(heir *syntax.Node) bool {
		class := classOf(heir)
		return class != nil && slices.ContainsFunc(owners, func(owner string) bool {
			return owner == java.Erased(class.Type) || slices.Contains(class.Supertypes, owner)
		})
	})
}

// heirsDeclaring returns the types that may inherit the member, and declare one of its sort with a name.
func (m member) heirsDeclaring(name string) (heirs []*syntax.Node) {
	var readers, paths []string
	compiler := java.CompilerOf(m.declared[0].Tree)
	for _, declared := range m.declared {
		if symbol := java.FactOf(declared).Symbol; symbol != nil {
			readers = append(readers, compiler.Readers(symbol, name)...)
		}
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(readers))) {
		tree := java.TreeOf(m.project, path)
		if tree == nil {
			continue
		}
		for _, mention := range java.Mentions(tree, name) {
			if owner := java.Owner(mention); m.isDeclaredLike(mention) && mayInherit(owner) {
				heirs, paths = append(heirs, owner), append(paths, path)
			}
		}
	}
	if len(paths) > 0 {
		compiler.Expect(paths)
	}
	return heirs
}

func (m member) isDeclaredLike(mention *syntax.Node) bool {
	if m.isMethod {
		return mention.Parent.Is("method_declaration")
	}
	field := java.Resolve(mention)
	return field.IsField() && field.Name == mention
}

func mayInherit(owner *syntax.Node) bool {
	return !owner.Is(java.TypeKinds...) || len(java.Supertypes(owner)) > 0
}
