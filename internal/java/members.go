package java

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Hold is an edit that changes nothing. It keeps out the fixes that would change or remove a node which a fix relies on.
func Hold(n *syntax.Node) repair.Edit { return Replace(n, n.Text()) }

// IsInterface reports whether a node declares an interface, an annotation's too.
func IsInterface(n *syntax.Node) bool {
	return n.Is("interface_declaration", "annotation_type_declaration")
}

// Member returns the member of a named type that is or holds a node. Local and anonymous classes are part of it.
func Member(n *syntax.Node) *syntax.Node {
	member := n
	for ; n.Parent != nil; n = n.Up() {
		if IsTypeBody(n.Parent) && !n.Is(TypeKinds...) && !n.Is("enum_body_declarations") {
			member = n
		}
	}
	return member
}

// Parameters returns those of a method or constructor, without an explicit this.
func Parameters(function *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(function.Child("parameters").NamedChildren(), func(n *syntax.Node) bool { return n.Is("receiver_parameter") })
}

// Constructors returns those that a type declares.
func Constructors(owner *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(Members(owner), func(n *syntax.Node) bool { return !n.Is("constructor_declaration") })
}

// MethodsOf returns the methods that a type itself declares under a name.
func MethodsOf(owner *syntax.Node, name string) []*syntax.Node {
	inside := Within(Methods(owner.Tree, name), owner.Start, owner.End)
	return slices.DeleteFunc(slices.Clone(inside), func(method *syntax.Node) bool { return Owner(method) != owner })
}

// Ancestors returns the supertypes of a type that the file declares, direct or not, and whether it has no others but Object.
func Ancestors(owner *syntax.Node) (ancestors []*syntax.Node, complete bool) {
	seen, complete := []*syntax.Node{owner}, true
	for i := 0; i < len(seen); i++ {
		complete = complete && !seen[i].Is("enum_constant", "enum_declaration", "record_declaration", "annotation_type_declaration")
		for _, supertype := range Supertypes(seen[i]) {
			switch declared := TypeNamed(owner.Tree, SimpleName(supertype.Text())); {
			case declared == nil, declared == seen[i]:
				complete = complete && Refers(supertype, "java.lang.Object")
			case !slices.Contains(seen, declared):
				seen = append(seen, declared)
			}
		}
	}
	return seen[1:], complete
}

// MayHaveDefaultSerialVersion reports whether a class's members and modifiers may decide which serialized objects it can read.
func MayHaveDefaultSerialVersion(owner *syntax.Node) bool {
	if !owner.Is("class_declaration", "object_creation_expression") || FieldNamed(owner, "serialVersionUID") != nil {
		return false
	}
	return Implements(owner, "java.io.Serializable") != No
}

// HasDefaultSerialVersion is MayHaveDefaultSerialVersion for a class that the file shows to be serializable.
func HasDefaultSerialVersion(owner *syntax.Node) bool {
	return MayHaveDefaultSerialVersion(owner) && IsSerializable(owner)
}

// Calls reports whether a file calls a method with one of the names.
func Calls(tree *syntax.Tree, names ...string) bool {
	called := syntax.Derived(tree.Root, func(root *syntax.Node) calledNames {
		called := calledNames{}
		for n := range root.All() {
			if n.Is("method_invocation") {
				called[Name(n)] = true
			}
		}
		return called
	})
	return slices.ContainsFunc(names, func(name string) bool { return called[name] })
}

type calledNames map[string]bool

// IsReflectedOn reports whether a file lists fields by reflection, or looks up one whose name is in a string.
func IsReflectedOn(field *Variable) bool {
	tree := field.Name.Tree
	return Calls(tree, "getDeclaredFields", "getFields") ||
		InString(tree, field.Name.Text()) && Calls(tree, "getDeclaredField", "getField", "findVarHandle", "findSetter", "findGetter")
}

// IsCommented reports whether a comment stands in a member, before it or at the end of its line.
func IsCommented(member *syntax.Node) bool {
	tree, from := member.Tree, member.Parent.Start
	if previous := member.Previous(); previous != nil {
		from = min(tree.Lines.End(previous.EndLine()), member.Start)
	}
	return slices.ContainsFunc(tree.CommentsIn(from, tree.Lines.End(member.EndLine())), func(comment *syntax.Node) bool {
		return comment.EndLine() >= member.StartLine()-1 || strings.HasPrefix(comment.Text(), "/**")
	})
}

// DeleteMember is Delete that also takes the blank line after a member, if another one or the type's head is before it.
func DeleteMember(member *syntax.Node) repair.Edit {
	edit, lines := Delete(member), member.Tree.Lines
	isBlank := func(line int) bool { return line <= lines.Count() && text.Squeeze(lines.Text(line)) == "" }
	switch first, last := member.StartLine(), member.EndLine(); {
	case edit.Start != lines.Start(first):
	case isBlank(last+1) && (isBlank(first-1) || member.Previous().Is("{")):
		edit.End = lines.Start(last + 2)
	case isBlank(first-1) && (member.Next() == nil || member.Next().Is("}")) &&
		!member.Previous().Is("{", "method_declaration", "constructor_declaration"):
		edit.Start = lines.Start(first - 1)
	}
	return edit
}

// InString reports whether a name is a word in one of the file's strings, as it would be for reflection.
func InString(tree *syntax.Tree, name string) bool {
	return syntax.Derived(tree.Root, func(root *syntax.Node) stringWords {
		words := stringWords{}
		for n := range root.All() {
			if !n.Is("string_literal") {
				continue
			}
			for word := range strings.FieldsFuncSeq(n.Text(), func(r rune) bool { return r <= unicode.MaxASCII && !isWordByte(byte(r)) }) {
				words[word] = true
			}
		}
		return words
	})[name]
}

type stringWords map[string]bool

// HasNativeMethods reports whether a file declares one. Native code finds fields and methods by name.
func HasNativeMethods(tree *syntax.Tree) bool {
	return bool(syntax.Derived(tree.Root, func(root *syntax.Node) hasNative {
		for n := range root.All() {
			if n.Is("native") {
				return true
			}
		}
		return false
	}))
}

type hasNative bool

var reserved = strings.Fields(`abstract assert boolean break byte case catch char class const continue default do double else enum
	extends false final finally float for goto if implements import instanceof int interface java long native new null package private
	protected public record return short static strictfp super switch synchronized this throw throws transient true try var void
	volatile while yield`)

// IsFreeName reports whether a new local variable at a node can have a name, or one that is now called current.
// Names that differ only by case and underscores count as taken, since another fix may rename their variables.
func IsFreeName(at *syntax.Node, name, current string) bool {
	if name == "" || !unicode.IsLetter([]rune(name)[0]) || slices.Contains(reserved, name) {
		return false
	}
	similar := syntax.Derived(Member(at), spellingsIn)[bareName(name)]
	return !slices.ContainsFunc(similar, func(other string) bool { return other != current })
}

// spellings maps a bareName to the names that have it.
type spellings map[string][]string

func spellingsIn(member *syntax.Node) spellings {
	found := spellings{}
	for n := range member.All() {
		if !n.Is("identifier") || n.Field == "name" && n.Parent.Is("method_invocation", "method_declaration") {
			continue
		}
		name := n.Text()
		if isTypeOrConstant := unicode.IsUpper([]rune(name)[0]) && !Resolve(n).IsLocal(); !isTypeOrConstant &&
			!slices.Contains(found[bareName(name)], name) {
			found[bareName(name)] = append(found[bareName(name)], name)
		}
	}
	return found
}

func bareName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
