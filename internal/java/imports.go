package java

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/syntax"
)

// javaLang holds the common types that need no import. JDKException knows the exceptions.
var javaLang = strings.Fields(`Object String StringBuilder StringBuffer CharSequence Number Boolean Byte Short Character Integer Long Float Double
	Void Math StrictMath System Runtime Thread ThreadLocal Runnable Class ClassLoader Enum Record Comparable Iterable Cloneable AutoCloseable
	Appendable Process ProcessBuilder StackTraceElement Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface`)

// Unexplained holds, of the names in a file that it neither declares nor imports by name, the first type and the first member.
// They come from its package, a supertype or an import on demand.
type Unexplained struct{ Type, Member string }

// UnexplainedIn returns the names that an import on demand may be needed for.
func UnexplainedIn(tree *syntax.Tree) Unexplained { return syntax.Derived(tree.Root, findUnexplained) }

func findUnexplained(root *syntax.Node) (found Unexplained) {
	index := namesOf(root.Tree)
	for name, mentions := range index.mentions {
		if name == "var" || len(index.imports[name]) > 0 || len(index.types[name]) > 0 || index.typeParam[name] ||
			slices.Contains(javaLang, name) || jdkExceptions[name].class == "java.lang."+name {
			continue
		}
		for _, mention := range mentions {
			if !MayBeImported(mention) || IsCall(mention.Parent, -1, name) && Callee(mention.Parent) != nil {
				continue
			}
			first := &found.Member
			isQualifier := mention.Next().Is(".", "::") || mention.Parent.Is("record_pattern")
			if isQualifier && unicode.IsUpper([]rune(name)[0]) || !isQualifier && mention.Is("type_identifier") || mention.Parent.Is("annotation", "marker_annotation") {
				first = &found.Type
			}
			if *first == "" || name < *first {
				*first = name
			}
		}
	}
	return found
}

// IsInJDK reports whether a qualified name is one that every analyzer knows, with or without a class path.
func IsInJDK(name string) bool {
	parts := strings.Split(name+".", ".")
	return parts[0] == "java" || parts[0] == "javax" && slices.Contains(jdkExtensions, parts[1])
}

var jdkExtensions = strings.Fields("accessibility crypto imageio lang management naming net print script sound sql swing tools")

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

// InheritsFromLibrary reports whether a type has a supertype that is neither the file's nor the JDK's.
// An analyzer without a class path takes that one to have no members.
func InheritsFromLibrary(owner *syntax.Node) bool {
	ancestors, _ := Ancestors(owner)
	return slices.ContainsFunc(append(ancestors, owner), func(class *syntax.Node) bool {
		return slices.ContainsFunc(Supertypes(class), func(supertype *syntax.Node) bool {
			first, _, _ := strings.Cut(supertype.Text(), ".")
			first = SimpleName(first)
			if imports := Imports(owner.Tree, first); len(imports) > 0 {
				return !IsInJDK(imports[0].Path)
			}
			declared := TypeNamed(owner.Tree, SimpleName(supertype.Text()))
			return (declared == nil || declared == class) && !IsInJDK(supertype.Text()) && !slices.Contains(javaLang, first) && JDKException(supertype) == ""
		})
	})
}
