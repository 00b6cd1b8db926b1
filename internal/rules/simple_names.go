package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// meansTheSame reports whether a qualified name keeps its meaning without the qualifier.
// What a supertype in another file declares is left to the analyzer: isResolved says that it found the name in scope.
func meansTheSame(n *syntax.Node, isImported, isResolved bool) bool {
	qualifier, name := qualifiedName(n)
	prefix, simple := text.Squeeze(qualifier.Text()), name.Text()
	if n.Is("field_access") && isLocalName(n, simple) || !n.Is("method_invocation") && isLocalTypeName(n, simple) {
		return false
	}
	inherits := false
	for owner := java.Owner(n); owner != nil; owner = java.Owner(owner) {
		ancestors, complete := java.Ancestors(owner)
		for _, class := range append([]*syntax.Node{owner}, ancestors...) {
			if member := memberNamed(class, n, simple); member != nil {
				return isClassNamed(class, prefix) && (class == owner || isInherited(member)) && !isForwardReference(n, member)
			}
		}
		if !complete && (isClassNamed(owner, prefix) || extendsClassNamed(owner, prefix)) {
			return true
		}
		inherits = inherits || !complete && len(java.Supertypes(owner)) > 0
	}
	return fileGivesTheSame(n.Tree, prefix, simple, isImported, inherits && isResolved)
}

func isClassNamed(class *syntax.Node, name string) bool {
	return class.Is(java.TypeKinds...) && java.Name(class) == java.SimpleName(name)
}

func extendsClassNamed(class *syntax.Node, name string) bool {
	superclass := java.First(class.Child("superclass"))
	return superclass != nil && java.SimpleName(superclass.Text()) == java.SimpleName(name)
}

// fileGivesTheSame is meansTheSame for a name that no class around it is seen to have.
func fileGivesTheSame(tree *syntax.Tree, prefix, simple string, isImported, mayBeInherited bool) bool {
	if declared := java.TypeNamed(tree, simple); declared != nil && declared.Parent.Is("program") {
		return prefix == java.Package(tree)
	}
	imports := java.Imports(tree, simple)
	if mayBeInherited && !isImported && isClassName(prefix) && java.TypeNamed(tree, java.SimpleName(prefix)) == nil {
		return len(imports) == 0
	}
	if slices.ContainsFunc(imports, func(i java.Import) bool { return !strings.HasSuffix(i.Path, prefix+"."+simple) }) {
		return false
	}
	return isImported && !isOnDemandTwice(tree, prefix, simple) || prefix == "java.lang" || prefix == java.Package(tree)
}

// isLocalName reports whether a parameter or local variable near a node has a name.
func isLocalName(n *syntax.Node, name string) bool {
	return slices.ContainsFunc(java.MentionsIn(java.Member(n), name), func(mention *syntax.Node) bool {
		variable := java.Resolve(mention)
		return variable.IsLocal() && java.Contains(variable.Scope, n)
	})
}

// isLocalTypeName reports whether a type parameter or local class around a node has a name.
func isLocalTypeName(n *syntax.Node, name string) bool {
	if java.TypeParameterOf(n, name) != nil {
		return true
	}
	for ; n != nil; n = n.Up() {
		if java.IsStatementList(n) && slices.ContainsFunc(n.Children,
			func(c *syntax.Node) bool { return c.Is(java.TypeKinds...) && java.Name(c) == name }) {
			return true
		}
	}
	return false
}

// memberNamed returns the member of a class that a simple name would mean in the place of n, or nil.
func memberNamed(class, n *syntax.Node, name string) *syntax.Node {
	if n.Is("method_invocation") {
		if methods := java.MethodsOf(class, name); len(methods) > 0 {
			return methods[0]
		}
		return nil
	}
	if field := java.FieldNamed(class, name); field != nil && n.Is("field_access") {
		return field.Declaration
	}
	for _, member := range java.Members(class) {
		if member.Is(java.TypeKinds...) && java.Name(member) == name {
			return member
		}
	}
	return nil
}

func isInherited(member *syntax.Node) bool {
	return !java.HasModifier(member, "private") && (!member.Is("method_declaration") || !java.IsInterface(java.Owner(member)))
}

// isForwardReference reports whether an initializer reads a field that is declared, or assigned, further down.
func isForwardReference(use, member *syntax.Node) bool {
	if member.Is("method_declaration") || member.Is(java.TypeKinds...) {
		return false
	}
	user := use
	for user.Parent != nil && user.Parent != member.Parent {
		user = java.Climb(user)
	}
	isBlankFinal := java.HasModifier(member, "final") &&
		slices.ContainsFunc(java.Declarators(member), func(d *syntax.Node) bool { return d.Child("value") == nil })
	return user.Parent != nil && !user.Is("method_declaration", "constructor_declaration") && !user.Is(java.TypeKinds...) &&
		(use.Start < member.End || isBlankFinal)
}

// isOnDemandTwice reports whether another import on demand brings a class of the same name, which makes that ambiguous.
func isOnDemandTwice(tree *syntax.Tree, pkg, name string) bool {
	return len(java.Imports(tree, name)) == 0 && slices.ContainsFunc(java.Imports(tree, "*"), func(i java.Import) bool {
		return i.Path != pkg && (jdk.Find(i.Path+"."+name) != nil || java.CompiledClass(tree, i.Path+"."+name) != nil)
	})
}

// mayBeHidden reports whether a library's class could hide a member of a class further out, or one that is imported.
func mayBeHidden(n *syntax.Node, isImported bool) bool {
	qualifier, name := qualifiedName(n)
	passed := false
	for owner := java.Owner(n); owner != nil; owner = java.Owner(owner) {
		ancestors, _ := java.Ancestors(owner)
		if slices.ContainsFunc(append(ancestors, owner), func(class *syntax.Node) bool {
			return memberNamed(class, n, name.Text()) != nil ||
				class.Is(java.TypeKinds...) && java.Name(class) == java.SimpleName(qualifier.Text())
		}) {
			return passed
		}
		passed = passed || java.InheritsFromLibrary(owner)
	}
	return passed && isImported
}
