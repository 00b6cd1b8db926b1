// Package layout gives suggestions the team's format: a formatter's, or else the line length of the file.
// It works on suggestions, not on fixes, because the fixes on one line have one layout between them.
package layout

import (
	"slices"

	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Group is some suggestions whose layout depends on each other, and their edits once they are laid out.
type Group struct {
	// Members are indexes of suggestions.
	Members []int
	Files   map[string][]repair.Edit
}

// Assemble makes a suggestion of each group, or of several that now share a line. A group that changes nothing is left out.
func Assemble(w *workspace.Workspace, suggestions []repair.Suggestion, groups []Group) []repair.Suggestion {
	wholes, sources := make([]repair.Fix, len(groups)), map[string][]byte{}
	for i, group := range groups {
		wholes[i] = repair.Fix{ID: i, Defect: suggestions[group.Members[0]].Fixes[0].Defect}.WithFiles(group.Files)
		for path := range group.Files {
			sources[path], _ = w.Read(path)
		}
	}
	assembled, _ := repair.SuggestFiles(sources, wholes)
	for i, suggestion := range assembled {
		assembled[i].Fixes = nil
		for _, whole := range suggestion.Fixes {
			for _, member := range groups[whole.ID].Members {
				assembled[i].Fixes = append(assembled[i].Fixes, suggestions[member].Fixes...)
			}
		}
	}
	return assembled
}

// Qualified returns the suggestions as a host without patches gets them, or nil if that makes no difference.
func Qualified(suggestions []repair.Suggestion) []repair.Suggestion {
	if !slices.ContainsFunc(suggestions, hasAlternatives) {
		return nil
	}
	var qualified []repair.Suggestion
	for _, suggestion := range suggestions {
		if hasAlternatives(suggestion) {
			qualified = append(qualified, suggestion.Alternatives...)
		} else {
			qualified = append(qualified, suggestion)
		}
	}
	return qualified
}

func hasAlternatives(suggestion repair.Suggestion) bool { return len(suggestion.Alternatives) > 0 }

// WithAlternatives gives laid-out suggestions their alternatives back. qualified is Qualified(raw), laid out too.
func WithAlternatives(laidOut, raw, qualified []repair.Suggestion) []repair.Suggestion {
	homes, needsThem := map[int]int{}, map[int]bool{}
	laidOut = slices.Clone(laidOut)
	for i, suggestion := range laidOut {
		laidOut[i].Alternatives = nil
		for _, fix := range suggestion.Fixes {
			homes[fix.ID] = i
		}
	}
	for _, suggestion := range raw {
		if home, found := homes[suggestion.Fixes[0].ID]; found && hasAlternatives(suggestion) {
			needsThem[home] = true
		}
	}
	for _, alternative := range qualified {
		home, found := homes[alternative.Fixes[0].ID]
		isStray := func(fix repair.Fix) bool { return homes[fix.ID] != home }
		if found && needsThem[home] && !slices.ContainsFunc(alternative.Fixes, isStray) {
			laidOut[home].Alternatives = append(laidOut[home].Alternatives, alternative)
		}
	}
	for home := range needsThem {
		if countFixes(laidOut[home].Alternatives) != len(laidOut[home].Fixes) {
			laidOut[home].Alternatives = nil // Together they must make all of its fixes.
		}
	}
	return laidOut
}

func countFixes(suggestions []repair.Suggestion) (count int) {
	for _, suggestion := range suggestions {
		count += len(suggestion.Fixes)
	}
	return count
}
