// Package compose puts fixes together: it makes the suggestions of any set of them, and the overlay of those.
package compose

import (
	"slices"

	goimports "reviewfix/internal/golang/imports"
	javaimports "reviewfix/internal/java/imports"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Suggest is repair.SuggestFiles for fixes in a workspace, with the imports that they add and leave unused.
func Suggest(w *workspace.Workspace, fixes []repair.Fix) (suggestions []repair.Suggestion, leftOut []int) {
	sources, indexes := map[string][]byte{}, make([]int, len(fixes))
	for i, fix := range fixes {
		indexes[i] = i
		for path := range fix.Files() {
			sources[path], _ = w.Read(path) // A fix in a file without text is left out.
		}
	}
	// The imports must be those of the fixes that stay, so whenever one is left out they are made again.
	for {
		short, shared := withImports(w, fixes)
		suggestions, losers := repair.SuggestFiles(sources, short, shared...)
		if len(losers) == 0 {
			slices.Sort(leftOut)
			return suggestions, leftOut
		}
		for _, loser := range losers {
			leftOut = append(leftOut, indexes[loser])
		}
		fixes, indexes = without(fixes, losers), without(indexes, losers)
	}
}

func withImports(w *workspace.Workspace, fixes []repair.Fix) ([]repair.Fix, []repair.Shared) {
	fixes, inGo := goimports.Share(w, fixes)
	fixes, inJava := javaimports.Share(w, fixes)
	fixes, constants := shareConstants(fixes)
	return fixes, slices.Concat(inGo, inJava, constants)
}

// without leaves out the items at some indexes, which are in order.
func without[T any](items []T, indexes []int) (kept []T) {
	from := 0
	for _, index := range indexes {
		kept, from = append(kept, items[from:index]...), index+1
	}
	return append(kept, items[from:]...)
}

// Short returns a fix with its names as a suggestion of it alone would have them.
func Short(w *workspace.Workspace, fix repair.Fix) repair.Fix {
	short, _ := javaimports.Share(w, []repair.Fix{fix})
	return short[0]
}

// Overlay holds the edits of suggestions that were made together.
func Overlay(suggestions []repair.Suggestion) workspace.Overlay {
	overlay := workspace.Overlay{}
	for _, suggestion := range suggestions {
		for path, edits := range suggestion.Files() {
			overlay[path] = append(overlay[path], edits...)
		}
	}
	for _, edits := range overlay {
		slices.SortStableFunc(edits, func(a, b repair.Edit) int { return a.Start - b.Start })
	}
	return overlay
}
