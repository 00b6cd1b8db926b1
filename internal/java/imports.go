package java

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
)

// Unexplained holds, of the names in a file that it neither declares nor imports by name, the first type and the first member.
// They come from its package, a supertype or an import on demand.
type Unexplained struct{ Type, Member string }

// UnexplainedIn returns the names that an import on demand may be needed for.
func UnexplainedIn(tree *syntax.Tree) Unexplained { return syntax.Derived(tree.Root, findUnexplained) }

func findUnexplained(root *syntax.Node) (found Unexplained) {
	index := namesOf(root.Tree)
	for name, mentions := range index.mentions {
		if name == "var" || len(index.imports[name]) > 0 || len(index.types[name]) > 0 || index.typeParam[name] ||
			jdk.Find("java.lang."+name) != nil {
			continue
		}
		for _, mention := range mentions {
			if !MayBeImported(mention) || IsCall(mention.Parent, -1, name) && Callee(mention.Parent) != nil {
				continue
			}
			first := &found.Member
			if namesType(mention, name) {
				first = &found.Type
			}
			if *first == "" || name < *first {
				*first = name
			}
		}
	}
	return found
}

// namesType tells a type from a member by where the name stands, and before a dot by its capital.
func namesType(mention *syntax.Node, name string) bool {
	switch {
	case mention.Parent.Is("annotation", "marker_annotation"):
		return true
	case mention.Next().Is(".", "::") || mention.Parent.Is("record_pattern"):
		return unicode.IsUpper([]rune(name)[0])
	}
	return mention.Is("type_identifier")
}

// IsInJDK reports whether a package or a qualified name is one that every analyzer knows, with or without a class path.
func IsInJDK(name string) bool {
	if class := strings.IndexFunc(name, unicode.IsUpper); class > 0 {
		name = name[:class-1]
	}
	return jdk.IsPackage(name) || strings.HasPrefix(name, "java.")
}

// NeedsWildcard tells whether a name in the code has its meaning from an import on demand. Only the compiler can tell,
// unless the import is of a package of the JDK.
func NeedsWildcard(imported Import) Verdict { return syntax.Derived(imported.Node, needsWildcard) }

func needsWildcard(declaration *syntax.Node) Verdict {
	imported, index, verdict := ImportOf(declaration), namesOf(declaration.Tree), No
	isOfJDK := !imported.Static && jdk.IsPackage(imported.Path)
	for name, mentions := range index.mentions {
		if name == "var" || slices.ContainsFunc(index.imports[name], func(other Import) bool { return !other.Static }) {
			continue
		}
		if isOfJDK && jdk.Find(imported.Path+"."+name) == nil {
			continue
		}
		for _, mention := range mentions {
			if verdict != Yes && MayBeImported(mention) {
				verdict = max(verdict, comesFrom(mention, imported))
			}
		}
	}
	return verdict
}

func comesFrom(mention *syntax.Node, imported Import) Verdict {
	symbol := FactOf(mention).Symbol
	switch {
	case symbol == nil && !imported.Static && ClassWritten(mention) == imported.Path+"."+mention.Text():
		return Yes
	case symbol == nil:
		return Maybe
	case !imported.Static:
		return verdictOf(symbol.IsType() && Erased(symbol.Type) == imported.Path+"."+mention.Text())
	case !symbol.Has("static"):
		return No
	}
	return Subclass(mention.Tree, imported.Path, symbol.Owner)
}

// MayBeImported reports whether an identifier is a simple name that an import could give its meaning to.
func MayBeImported(mention *syntax.Node) bool {
	switch parent := mention.Parent; {
	case mention.Previous().Is(".", "::"), mention.Field == "key", Resolve(mention) != nil,
		parent.Is("labeled_statement", "break_statement", "continue_statement"):
		return false
	case mention.Field == "name":
		return parent.Is("annotation", "marker_annotation") || parent.Is("method_invocation") && Receiver(parent) == nil
	}
	return true
}

// InheritsFromLibrary reports whether a type has a supertype that is neither the file's nor the JDK's, nor seen by the compiler.
// An analyzer without a class path takes that one to have no members.
func InheritsFromLibrary(owner *syntax.Node) bool {
	if class := ClassDeclared(owner); class != nil && class.Complete {
		return false
	}
	ancestors, _ := Ancestors(owner)
	return slices.ContainsFunc(append(ancestors, owner), func(class *syntax.Node) bool {
		return slices.ContainsFunc(Supertypes(class), func(supertype *syntax.Node) bool {
			declared := TypeNamed(owner.Tree, SimpleName(supertype.Text()))
			return (declared == nil || declared == class) && !IsInJDK(ClassWritten(supertype))
		})
	})
}
