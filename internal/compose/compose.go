// Package compose puts fixes together: it makes the suggestions of any set of them, and the overlay of those.
package compose

import (
	"slices"

	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Suggest is repair.SuggestFiles for fixes in a workspace.
func Suggest(w *workspace.Workspace, fixes []repair.Fix) (suggestions []repair.Suggestion, leftOut []int) {
	sources := map[string][]byte{}
	for _, fix := range fixes {
		for path := range fix.Files() {
			sources[path], _ = w.Read(path) // A fix in a file without text is left out.
		}
	}
	return repair.SuggestFiles(sources, fixes)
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
