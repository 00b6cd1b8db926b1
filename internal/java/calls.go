package java

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// MayRunDuring reports whether a function may run, on or for an object, while that object's method with a name and
// no parameters does. It follows calls by their names: within a file, and to another where the object itself is handed over.
func MayRunDuring(function *syntax.Node, method string) bool {
	if !function.Is("method_declaration") {
		return false
	}
	roots := []string{method}
	if len(Parameters(function)) > 0 {
		roots = slices.AppendSeq(roots, maps.Keys(handedOver(function.Tree, method)))
	}
	return ReachedFrom(function.Tree, roots)[Name(function)]
}

// ReachedFrom returns some names, and those of the methods that a file's methods with these names call, directly or not.
func ReachedFrom(tree *syntax.Tree, names []string) map[string]bool {
	reached := map[string]bool{}
	for len(names) > 0 {
		name := names[0]
		if names = names[1:]; reached[name] {
			continue
		}
		reached[name] = true
		for _, method := range Methods(tree, name) {
			for n := range method.All() {
				if n.Is("method_invocation") && Callee(n) != nil {
					names = append(names, Name(n))
				}
			}
		}
	}
	return reached
}

// handOvers holds, for each method's name, a func() map[string]bool.
type handOvers struct{ sync.Map }

var providing sync.Mutex

// handedOver returns the names of the methods that get this as an argument, while any method of the project with a name runs.
func handedOver(tree *syntax.Tree, method string) map[string]bool {
	file := workspace.Of(tree)
	if file == nil {
		return nil
	}
	providing.Lock()
	known := workspace.Service[*handOvers](file.Workspace)
	if known == nil {
		known = new(handOvers)
		workspace.Provide(file.Workspace, known)
	}
	providing.Unlock()
	find, _ := known.LoadOrStore(method, sync.OnceValue(func() map[string]bool { return findHandOvers(file.Workspace, method) }))
	return find.(func() map[string]bool)()
}

func findHandOvers(w *workspace.Workspace, method string) map[string]bool {
	names := map[string]bool{}
	for _, tree := range TreesWith(w, " "+method+"()") {
		for name := range ReachedFrom(tree, []string{method}) {
			for _, declaration := range Methods(tree, name) {
				for n := range declaration.All() {
					if n.Is("this") && n.Parent.Is("argument_list") {
						names[Name(n.Parent.Parent)] = true
					}
				}
			}
		}
	}
	return names
}

// TreesWith returns the trees of the project's Java files that hold a text.
func TreesWith(w *workspace.Workspace, code string) (trees []*syntax.Tree) {
	for _, path := range w.Paths() {
		if !strings.HasSuffix(path, ".java") {
			continue
		}
		if file, err := w.File(path); err == nil && bytes.Contains(file.Source, []byte(code)) {
			if tree, err := file.Tree(); err == nil {
				trees = append(trees, tree)
			}
		}
	}
	return trees
}

// UsesInProject returns the names that mean a declaration, or a method that overrides it or that it overrides.
// Where the compiler cannot tell them all, they are the file's own mentions of the name, and not complete.
func UsesInProject(name *syntax.Node) (uses []*syntax.Node, complete bool) {
	compiler, symbol := CompilerOf(name.Tree), FactOf(name).Symbol
	if symbol == nil {
		return slices.DeleteFunc(slices.Clone(Mentions(name.Tree, name.Text())), func(n *syntax.Node) bool { return n == name }), false
	}
	family, complete := []*Symbol{symbol}, true
	if symbol.Kind == "METHOD" {
		family, complete = compiler.Family(symbol)
	}
	for _, member := range family {
		places, all := compiler.Uses(member)
		complete = complete && all
		for _, place := range places {
			if use := nodeAt(workspace.Of(name.Tree).Workspace, place); use.Is("identifier") && place != member.Declared {
				uses = append(uses, use)
			}
		}
	}
	return uses, complete
}

// DeclarationInProject returns the method that a call means, in whichever file of the project, or nil.
func DeclarationInProject(call *syntax.Node) *syntax.Node {
	symbol := FactOf(call).Symbol
	if !call.Is("method_invocation") || symbol == nil || symbol.Declared.Path == "" {
		return nil
	}
	return nodeAt(workspace.Of(call.Tree).Workspace, symbol.Declared).Enclosing("method_declaration")
}

func nodeAt(w *workspace.Workspace, place workspace.Place) *syntax.Node {
	file, err := w.File(place.Path)
	if err != nil {
		return nil
	}
	tree, err := file.Tree()
	if err != nil {
		return nil
	}
	return tree.Root.Covering(place.Start, place.End)
}
