package java

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// Erased is a type without its type arguments.
func Erased(name string) string {
	if !strings.Contains(name, "<") {
		return name
	}
	depth := 0
	return strings.Map(func(char rune) rune {
		switch {
		case char == '<':
			depth++
		case char == '>':
			depth--
		case depth == 0:
			return char
		}
		return -1
	}, name)
}

// TypeArguments returns those of a type as the compiler writes it.
func TypeArguments(name string) (arguments []string) {
	depth, start := 0, 0
	for i, char := range name {
		switch {
		case char == '<' && depth == 0:
			arguments, start, depth = nil, i+1, 1
		case char == '<':
			depth++
		case (char == ',' || char == '>') && depth == 1:
			arguments, start = append(arguments, strings.TrimSpace(name[start:i])), i+1
		}
		if char == '>' {
			depth--
		}
	}
	return arguments
}

// TypeAsCode writes a type of the compiler's for a place. It is empty if code cannot name the type there.
func TypeAsCode(at *syntax.Node, name string) string {
	index := namesOf(at.Tree)
	for _, word := range typeWords(name) {
		if index.typeParam[word] && typeParametersAround(at, word) != 1 {
			return ""
		}
	}
	return denotable(name)
}

func typeParametersAround(n *syntax.Node, name string) (count int) {
	for n = TypeParameterOf(n, name); n != nil; n = TypeParameterOf(n.Parent, name) {
		count++
	}
	return count
}

func typeWords(name string) []string {
	return strings.FieldsFunc(name, func(char rune) bool { return strings.ContainsRune("<>[], ", char) })
}

func denotable(name string) string {
	if strings.ContainsAny(name, "&#@|") || strings.Contains(name, "capture") || strings.IndexAny(name, "<?") == 0 {
		return ""
	}
	return strings.ReplaceAll(strings.ReplaceAll(name, ", ", ","), ",", ", ")
}

// IsType reports whether the symbol is a class or an interface of any sort.
func (s *Symbol) IsType() bool {
	return s != nil && slices.Contains([]string{"CLASS", "INTERFACE", "ENUM", "RECORD", "ANNOTATION_TYPE"}, s.Kind)
}

// IsVariable reports whether the symbol is a field, an enum constant, a parameter or a local variable of any sort.
func (s *Symbol) IsVariable() bool {
	return s != nil && (s.Kind == "FIELD" || s.Kind == "ENUM_CONSTANT" || s.Kind == "PARAMETER" || s.Kind == "EXCEPTION_PARAMETER" ||
		strings.HasSuffix(s.Kind, "_VARIABLE"))
}

// Has reports whether the symbol has a modifier.
func (s *Symbol) Has(modifier string) bool { return s != nil && slices.Contains(s.Modifiers, modifier) }

// maxNameLength keeps a long expression from being read as a name.
const maxNameLength = 200

// ClassWritten is the qualified name of the class that a written type or a qualifier names. It is empty if that is not known.
// Without a compiler, only an import or the JDK's table tells it.
func ClassWritten(n *syntax.Node) string {
	if n.Is("generic_type") || n.Is("catch_type") && len(n.Children) == 1 {
		return ClassWritten(First(n))
	}
	isName := n.Is("identifier", "type_identifier", "scoped_identifier", "scoped_type_identifier", "field_access")
	if !isName || n.End-n.Start > maxNameLength {
		return ""
	}
	if symbol := FactOf(n).Symbol; symbol.IsType() {
		return Erased(symbol.Type)
	} else if symbol.IsVariable() || Resolve(n) != nil {
		return ""
	}
	name := Erased(text.Squeeze(n.Text()))
	first, _, isQualified := strings.Cut(name, ".")
	if class := namesOf(n.Tree).classNamed(first); class != "" {
		return class + name[len(first):]
	}
	if isQualified && unicode.IsLower(rune(first[0])) && (!n.Is("field_access") || jdk.Find(name) != nil) {
		return name
	}
	return ""
}

// classNamed is the class that a file's imports, or java.lang, give a simple name to.
func (index *names) classNamed(simple string) string {
	switch {
	case len(index.types[simple]) > 0, index.typeParam[simple]:
		return ""
	case len(index.imports[simple]) > 0:
		return index.imports[simple][0].Path
	case jdk.Find("java.lang."+simple) != nil:
		return "java.lang." + simple
	}
	for _, imported := range index.imports["*"] {
		if class := jdk.Find(imported.Path + "." + simple); class != nil {
			return class.Name
		}
	}
	return ""
}

// ClassOf is the qualified name of the class that is an expression's static type. It is empty if that is not known.
func ClassOf(n *syntax.Node) string {
	switch n = Unwrap(n); {
	case n == nil, TypeOf(n).IsArray(), TypeOf(n).IsPrimitive():
		return ""
	case TypeOf(n) == "String":
		return "java.lang.String"
	case n.Is("cast_expression", "object_creation_expression"):
		return ClassWritten(n.Child("type"))
	case compiledType(n) != "":
		return Erased(denotable(compiledType(n)))
	case Field(n) != nil && Field(n).Type.Text() != "var":
		return ClassWritten(Field(n).Type)
	case n.Is("method_invocation") && Callee(n) != nil:
		return ClassWritten(Callee(n).Child("type"))
	}
	return jdkType(n)
}

// JDKMembers returns the members of the JDK that a call, a creation or a field access may mean, going by its class
// and the number of its arguments.
func JDKMembers(n *syntax.Node) []jdk.Member {
	class, name := "", Name(n)
	switch receiver := Receiver(n); {
	case n.Is("object_creation_expression"):
		class, name = ClassWritten(n.Child("type")), jdk.Constructor
	case !n.Is("method_invocation", "field_access"):
		return nil
	case jdk.Find(ClassWritten(receiver)) != nil:
		class = ClassWritten(receiver)
	default:
		class = ClassOf(receiver)
	}
	if n.Is("field_access") {
		return slices.DeleteFunc(jdk.Find(class).Members(n.Child("field").Text()), func(member jdk.Member) bool { return !member.Field })
	}
	members := jdk.Find(class).Members(name)
	return slices.DeleteFunc(members, func(member jdk.Member) bool { return !member.Takes(ArgumentCount(n)) })
}

type jdkResult string

// jdkType is the type of a call or a field access, if all the JDK's members that it may mean agree on it.
func jdkType(n *syntax.Node) string {
	if !n.Is("method_invocation", "field_access") {
		return ""
	}
	return string(syntax.Derived(n, func(n *syntax.Node) jdkResult {
		members := JDKMembers(n)
		if len(members) == 0 || slices.ContainsFunc(members, func(member jdk.Member) bool { return member.Type != members[0].Type }) {
			return ""
		}
		return jdkResult(members[0].Type)
	}))
}

// CompiledClass returns a class by its qualified name, as the compiler sees it from a file. It is nil if there is no compiler.
func CompiledClass(tree *syntax.Tree, name string) *Class {
	if compiler := CompilerOf(tree); compiler != nil && name != "" {
		return compiler.Class(workspace.Of(tree).Path, name)
	}
	return nil
}

// ClassDeclared is CompiledClass for a type of the file, as Owner returns it.
func ClassDeclared(owner *syntax.Node) *Class {
	if symbol := FactOf(owner.Child("name")).Symbol; symbol.IsType() {
		return CompiledClass(owner.Tree, Erased(symbol.Type))
	}
	return nil
}

// Subclass tells whether one class is, or is a subtype of, another. Both names are qualified.
func Subclass(tree *syntax.Tree, name, super string) Verdict {
	if name == "" || super == "" {
		return Maybe
	}
	if class := jdk.Find(name); class != nil || name == super {
		return verdictOf(name == super || class.Is(super))
	}
	switch class := CompiledClass(tree, name); {
	case class == nil:
	case slices.Contains(class.Supertypes, super):
		return Yes
	case class.Complete:
		return No
	}
	return Maybe
}

// Implements tells whether a type of the file, as Owner returns it, is a subtype of a class with a qualified name.
func Implements(owner *syntax.Node, super string) Verdict {
	ancestors, _ := Ancestors(owner)
	verdict := No
	for _, class := range append(ancestors, owner) {
		for _, supertype := range Supertypes(class) {
			if declared := TypeNamed(owner.Tree, SimpleName(supertype.Text())); declared == nil || declared == class {
				verdict = max(verdict, Subclass(owner.Tree, ClassWritten(supertype), super))
			}
		}
	}
	return verdict
}

func verdictOf(holds bool) Verdict {
	if holds {
		return Yes
	}
	return No
}
