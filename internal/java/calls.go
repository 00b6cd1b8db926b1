package java

import (
	"slices"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// MayRunDuring reports whether a function may run, on or for an object, while that object's method with a name and
// no parameters does. It follows calls by their names: within a file, and to another where the object itself is handed over.
func MayRunDuring(function *syntax.Node, method string) bool {
	if !function.Is("method_declaration") {
		return false
	}
	if ReachedFrom(function.Tree, []string{method})[Name(function)] {
		return true
	}
	file := workspace.Of(function.Tree)
	return file != nil && len(Parameters(function)) > 0 &&
		slices.ContainsFunc(leadingTo(function), handOversOf(file.Workspace, method).reach)
}

// leadingTo returns a method's name, and those of its file's methods that call it, directly or not.
func leadingTo(method *syntax.Node) []string {
	names := []string{Name(method)}
	for i := 0; i < len(names); i++ {
		for _, mention := range Mentions(method.Tree, names[i]) {
			if call := mention.Parent; !call.Is("method_invocation") || mention.Field != "name" || Callee(call) == nil {
				continue
			}
			for caller := mention.Enclosing("method_declaration"); caller != nil; caller = caller.Parent.Enclosing("method_declaration") {
				if !slices.Contains(names, Name(caller)) {
					names = append(names, Name(caller))
				}
			}
		}
	}
	return names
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
	if tree := TreeOf(w, place.Path); tree != nil {
		return tree.Root.Covering(place.Start, place.End)
	}
	return nil
}
