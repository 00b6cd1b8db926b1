package java

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Import is an import declaration.
type Import struct {
	Node *syntax.Node
	// Path has no ".*".
	Path             string
	Static, Wildcard bool
}

// ImportOf reads an import declaration.
func ImportOf(n *syntax.Node) Import {
	return Import{n, text.Squeeze(First(n).Text()), n.ChildOfKind("static") != nil, n.ChildOfKind("asterisk") != nil}
}

// names is what a file declares and mentions, by name.
type names struct {
	pkg       string
	imports   map[string][]Import // By simple name, or "*".
	types     map[string][]*syntax.Node
	methods   map[string][]*syntax.Node
	mentions  map[string][]*syntax.Node
	bySymbol  map[string][]*syntax.Node
	typeParam map[string]bool
}

func namesOf(tree *syntax.Tree) *names { return syntax.Derived(tree.Root, indexNames) }

func indexNames(root *syntax.Node) *names {
	index := &names{
		imports: map[string][]Import{}, types: map[string][]*syntax.Node{}, methods: map[string][]*syntax.Node{},
		mentions: map[string][]*syntax.Node{}, bySymbol: map[string][]*syntax.Node{}, typeParam: map[string]bool{},
	}
	for _, top := range root.Children {
		switch top.Kind {
		case "import_declaration":
			imported, key := ImportOf(top), "*"
			if !imported.Wildcard {
				key = SimpleName(imported.Path)
			}
			index.imports[key] = append(index.imports[key], imported)
		case "package_declaration":
			index.pkg = text.Squeeze(top.ChildOfKind("identifier", "scoped_identifier").Text())
			for _, annotation := range top.NamedChildren()[:max(len(top.NamedChildren())-1, 0)] {
				index.add(annotation)
			}
		default:
			index.add(top)
		}
	}
	return index
}

func (index *names) add(top *syntax.Node) {
	symbol := func(n *syntax.Node, member string) {
		key := binaryName(n) + member
		index.bySymbol[key] = append(index.bySymbol[key], n)
	}
	for n := range top.All() {
		switch {
		case n.Is("identifier", "type_identifier"):
			index.mentions[n.Text()] = append(index.mentions[n.Text()], n)
		case len(n.Children) == 0: // Most nodes are tokens.
		case n.Is(TypeKinds...):
			index.types[Name(n)] = append(index.types[Name(n)], n)
			symbol(n, "")
		case n.Is("type_parameter"):
			index.typeParam[n.ChildOfKind("type_identifier").Text()] = true
		case n.Is("method_declaration"):
			index.methods[Name(n)] = append(index.methods[Name(n)], n)
			symbol(n, "#"+Name(n)+"()")
		case n.Is("constructor_declaration"):
			symbol(n, "#<init>()")
			symbol(n, "#"+Name(n)+"()")
		case n.Is("variable_declarator") && IsTypeBody(n.Parent.Parent):
			symbol(n, "#"+Name(n))
		}
	}
}

// binaryName is the name in class files, without the package, of the type that is or holds a node.
// An anonymous class has no number in it.
func binaryName(n *syntax.Node) string {
	if !n.Is(TypeKinds...) {
		n = Owner(n)
	}
	var parts []string
	for ; n != nil; n = Owner(n) {
		parts = append(parts, "")
		if n.Is(TypeKinds...) {
			parts[len(parts)-1] = Name(n)
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, "$")
}

// Declarations returns what a symbol of a finding may name: a type, a field's declarator, or the overloads of a method.
func Declarations(tree *syntax.Tree, symbol string) []*syntax.Node {
	if symbol == "" {
		return nil
	}
	class, member, isMember := strings.Cut(symbol, "#")
	parts := strings.Split(SimpleName(class), "$")
	for i := range parts {
		parts[i] = strings.TrimLeft(parts[i], "0123456789")
	}
	key := strings.Join(parts, "$")
	if name, _, isMethod := strings.Cut(member, "("); isMethod {
		key += "#" + name + "()"
	} else if isMember {
		key += "#" + member
	}
	return namesOf(tree).bySymbol[key]
}

// SimpleName is the last part of a qualified name, without type arguments.
func SimpleName(name string) string {
	name, _, _ = strings.Cut(name, "<")
	return strings.TrimSpace(name[strings.LastIndexByte(name, '.')+1:])
}

// Package is the name of a file's package.
func Package(tree *syntax.Tree) string { return namesOf(tree).pkg }

// Imports returns the imports of a simple name, or for "*" those on demand.
func Imports(tree *syntax.Tree, name string) []Import { return namesOf(tree).imports[name] }

// Mentions returns every identifier with a name, in order, whatever it means. Imports and comments do not count.
func Mentions(tree *syntax.Tree, name string) []*syntax.Node { return namesOf(tree).mentions[name] }

// MentionsIn returns the Mentions that lie in a node.
func MentionsIn(n *syntax.Node, name string) []*syntax.Node {
	return Within(Mentions(n.Tree, name), n.Start, n.End)
}

// Within cuts nodes, which are in order, to those that start in a range of bytes.
func Within(nodes []*syntax.Node, start, end int) []*syntax.Node {
	index := func(offset int) int {
		i, _ := slices.BinarySearchFunc(nodes, offset, func(n *syntax.Node, offset int) int { return n.Start - offset })
		return i
	}
	return nodes[index(start):index(max(start, end))]
}

// Methods returns the methods that a file declares under a name, in any of its types.
func Methods(tree *syntax.Tree, name string) []*syntax.Node { return namesOf(tree).methods[name] }

// TypeNamed returns the declaration of a type, if the file has exactly one with that simple name.
func TypeNamed(tree *syntax.Tree, name string) *syntax.Node {
	if types := namesOf(tree).types[name]; len(types) == 1 {
		return types[0]
	}
	return nil
}

// hides reports whether a file gives the simple name of a class, such as "java.util.List", to another type.
func (index *names) hides(class string) bool {
	simple := SimpleName(class)
	return len(index.types[simple]) > 0 || index.typeParam[simple] ||
		slices.ContainsFunc(index.imports[simple], func(i Import) bool { return i.Path != class })
}

// Refers reports whether a type or a qualifier names a class of the JDK, such as "java.math.BigDecimal".
func Refers(n *syntax.Node, class string) bool {
	if n == nil || n.End-n.Start > maxNameLength && !n.Is("generic_type") {
		return false
	}
	if n.Is("generic_type") {
		n = First(n)
	}
	name, index := text.Squeeze(n.Text()), namesOf(n.Tree)
	if name != SimpleName(class) {
		return name == class
	}
	if symbol := FactOf(n).Symbol; symbol.IsType() {
		return Erased(symbol.Type) == class
	}
	pkg := strings.TrimSuffix(class, "."+name)
	return !index.hides(class) && (!n.Is("identifier") || Resolve(n) == nil) && (pkg == "java.lang" || len(index.imports[name]) > 0 ||
		slices.ContainsFunc(index.imports["*"], func(i Import) bool { return i.Path == pkg }))
}

// ClassName is how to write a class of the JDK, such as "java.util.Objects", without adding an import.
// An import counts only if code uses it, since the author may also accept a fix that removes an unused one.
func ClassName(tree *syntax.Tree, class string) string {
	index, simple := namesOf(tree), SimpleName(class)
	mentions := index.mentions[simple]
	used := len(mentions) > 0 && !mentions[0].Previous().Is(".")
	if !index.hides(class) && !HasVariable(tree, simple) && (class == "java.lang."+simple || len(index.imports[simple]) > 0 && used) {
		return simple
	}
	return class
}

// NamesHiddenPackage reports whether edits write a qualified name whose package a variable or type of the file may hide.
func NamesHiddenPackage(tree *syntax.Tree, edits []repair.Edit) bool {
	return slices.ContainsFunc(edits, func(edit repair.Edit) bool {
		return strings.Count(edit.Text, "java.") > strings.Count(Between(tree, edit.Start, edit.End), "java.") &&
			(HasVariable(tree, "java") || len(namesOf(tree).types["java"]) > 0)
	})
}

// qualifiedClass matches a string too, so that it passes over what stands in one.
var qualifiedClass = regexp.MustCompile(`"(?:\\.|[^"\\])*"|(?:^|[^\w$.])([a-z]\w*(?:\.[a-z]\w*)*\.[A-Z]\w*)`)

// ClassesWritten returns the classes that edits write with their package, apart from those that they only copy.
func ClassesWritten(tree *syntax.Tree, edits []repair.Edit) (classes []string) {
	added := map[string]int{}
	count := func(code string, step int) {
		if !strings.Contains(code, ".") || strings.HasPrefix(strings.TrimSpace(code), "import ") {
			return
		}
		for _, match := range qualifiedClass.FindAllStringSubmatch(code, -1) {
			added[match[1]] += step
		}
	}
	for _, edit := range edits {
		count(edit.Text, 1)
	}
	if delete(added, ""); len(added) == 0 {
		return nil
	}
	for _, edit := range edits {
		count(Between(tree, edit.Start, edit.End), -1)
	}
	for class, times := range added {
		if first, _, _ := strings.Cut(class, "."); times > 0 && !HasVariable(tree, first) && first != "this" && first != "super" {
			classes = append(classes, class)
		}
	}
	slices.Sort(classes)
	return classes
}
