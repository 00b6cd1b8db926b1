package java

import (
	"bytes"
	"slices"
	"sync"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// handOvers knows which methods get this as an argument, while any method of the project with some name runs.
type handOvers struct {
	// suspects holds the files that may hand this to a name, by their text alone. Each is parsed only if asked.
	suspects map[string][]func() map[string]bool
}

// knownHandOvers holds, for each method's name, a func() handOvers.
type knownHandOvers struct{ sync.Map }

func handOversOf(w *workspace.Workspace, method string) handOvers {
	known := workspace.Derived(w, func() *knownHandOvers { return new(knownHandOvers) })
	find, _ := known.LoadOrStore(method, sync.OnceValue(func() handOvers { return findHandOvers(w, method) }))
	return find.(func() handOvers)()
}

func (h handOvers) reach(name string) bool {
	return slices.ContainsFunc(h.suspects[name], func(handedOver func() map[string]bool) bool { return handedOver()[name] })
}

// findHandOvers reads the project once a run, which costs less than an index of all its words would.
func findHandOvers(w *workspace.Workspace, method string) handOvers {
	found, declaration := handOvers{map[string][]func() map[string]bool{}}, []byte(" "+method+"()")
	for _, path := range w.Paths() {
		if !isSource(path) {
			continue
		}
		source := w.Peek(path)
		if !bytes.Contains(source, declaration) {
			continue
		}
		handedOver := sync.OnceValue(func() map[string]bool { return handedOverIn(TreeOf(w, path), method) })
		for name := range calledBeforeThis(source) {
			found.suspects[name] = append(found.suspects[name], handedOver)
		}
	}
	return found
}

// calledBeforeThis returns the words before the brackets that stand between the start of a statement and a this.
func calledBeforeThis(source []byte) map[string]bool {
	names := map[string]bool{}
	for statement := range bytes.SplitSeq(source, []byte(";")) {
		end := bytes.LastIndex(statement, []byte("this"))
		for call := range bytes.SplitSeq(statement[:max(end, 0)], []byte("(")) {
			call = bytes.TrimSpace(call)
			start := bytes.LastIndexFunc(call, func(char rune) bool { return !syntax.IsWordCharacter(char) })
			names[string(call[start+1:])] = true
		}
	}
	return names
}

func handedOverIn(tree *syntax.Tree, method string) map[string]bool {
	if tree == nil {
		return nil
	}
	names := map[string]bool{}
	for name := range ReachedFrom(tree, []string{method}) {
		for _, declaration := range Methods(tree, name) {
			for n := range declaration.All() {
				if n.Is("this") && n.Parent.Is("argument_list") {
					names[Name(n.Parent.Parent)] = true
				}
			}
		}
	}
	return names
}
