package java

import (
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// Compiler answers what one file cannot show. Places are bytes of the workspace's files. Goroutines may share it.
// Once it has failed it knows nothing, and says so like for a name that it cannot resolve.
type Compiler interface {
	// Fact tells of the expression, written type, or name in a use or a declaration, that fills exactly a place.
	// For a call or a creation, the Symbol is the method or constructor. It is zero if nothing is known.
	Fact(workspace.Place) Fact
	// Uses returns the names in the whole project that mean a symbol, those in imports and Javadoc included.
	// It is not complete if a name that is spelled the same could not be resolved.
	Uses(*Symbol) (uses []workspace.Place, complete bool)
	// Family returns a method, and all that override it, are overridden by it, and so on.
	// It is not complete if one of their classes has a supertype that could not be resolved.
	Family(method *Symbol) (methods []*Symbol, complete bool)
	// Readers returns the files that can see a symbol and have a word in their code. It analyzes none of them.
	Readers(of *Symbol, word string) []string
	// Expect names files that will be asked about, so that they are analyzed together at the next question.
	Expect(paths []string)
	// Class returns a class by its qualified name, as the file with a path sees it, or nil.
	Class(from, name string) *Class
	// Level is the language level of the file with a path, such as 17, or 0 if its build does not tell.
	Level(path string) int
}

// CompilerOf returns the compiler behind a tree. It is nil if there is none.
func CompilerOf(tree *syntax.Tree) Compiler {
	if file := workspace.Of(tree); file != nil {
		return workspace.Service[Compiler](file.Workspace)
	}
	return nil
}

// FactOf returns what the compiler knows of a node.
func FactOf(n *syntax.Node) Fact {
	if n == nil || CompilerOf(n.Tree) == nil {
		return Fact{}
	}
	return CompilerOf(n.Tree).Fact(workspace.Place{Path: workspace.Of(n.Tree).Path, Start: n.Start, End: n.End})
}

// Fact is what the compiler knows of a piece of code.
type Fact struct {
	// Type is qualified and has its arguments, as in "java.util.List<java.lang.String>". It is empty if it was not resolved.
	Type string
	// Symbol is what a name or a call means, or nil.
	Symbol *Symbol
	// Constant is set for a constant expression.
	Constant bool
	// Overrides is set at the name of a method's declaration. It holds all the methods that it overrides or implements.
	Overrides []*Symbol
}

// Symbol is a declaration, in the project or in a library.
type Symbol struct {
	// ID is the same for all uses of one declaration, and for no other.
	ID string
	// Kind is the name of javax.lang.model's ElementKind, such as "METHOD" or "LOCAL_VARIABLE".
	Kind string
	// Name is simple. Owner is the qualified name of the class around it, if any.
	Name, Owner string
	// Type is as declared: a variable's, a method's result, or a class itself. It may be a type variable.
	Type                               string
	Parameters, TypeParameters, Throws []string
	Varargs                            bool
	// Modifiers include the implicit ones. Annotations are qualified.
	Modifiers, Annotations []string
	// Declared is the place of its name. It is zero outside the project's sources.
	Declared workspace.Place
}

// Class is a class or an interface.
type Class struct {
	*Symbol
	// Supertypes holds them all, qualified and without arguments. Members holds the inherited ones too.
	Supertypes []string
	Members    []*Symbol
	// Complete is false if a supertype was not resolved, or Lombok writes members that cannot be seen.
	Complete bool
}
