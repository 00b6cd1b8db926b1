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

var providing sync.Mutex

func handOversOf(w *workspace.Workspace, method string) handOvers {
	providing.Lock()
	known := workspace.Service[*knownHandOvers](w)
	if known == nil {
		known = new(knownHandOvers)
		workspace.Provide(w, known)
	}
	providing.Unlock()
	find, _ := known.LoadOrStore(method, sync.OnceValue(func() handOvers { return findHandOvers(w, method) }))
	return find.(func() handOvers)()
}

func (h handOvers) reach(name string) bool {
	return slices.ContainsFunc(h.suspects[name], func(handedOver func() map[string]bool) bool { return handedOver()[name] })
}

func findHandOvers(w *workspace.Workspace, method string) handOvers {
	found := handOvers{map[string][]func() map[string]bool{}}
	for file := range FilesWith(w, " "+method+"()", isSource) {
		handedOver := sync.OnceValue(func() map[string]bool { return handedOverIn(file, method) })
		for name := range calledBeforeThis(file.Source) {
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

func handedOverIn(file *workspace.File, method string) map[string]bool {
	tree, err := file.Tree()
	if err != nil {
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
