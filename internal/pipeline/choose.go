package pipeline

import (
	"cmp"
	"maps"
	"slices"

	"reviewfix/internal/compose"
	"reviewfix/internal/gate"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

var overlap = repair.Refusal{Reason: repair.Overlap, Detail: "another fix changes the same code; apply that one and run again"}

// cluster is files whose fixes can overlap, as some of them span files. Most clusters are one file.
type cluster []*file

// clusters returns those that have a file which is not settled.
func clusters(files []*file) []cluster {
	joined := map[string]string{}
	leader := func(path string) string {
		for joined[path] != "" {
			path = joined[path]
		}
		return path
	}
	for _, f := range files {
		for _, path := range f.reaches {
			if from, to := leader(path), leader(f.path); from != to {
				joined[from] = to
			}
		}
	}
	byLeader := map[string]cluster{}
	for _, f := range files {
		byLeader[leader(f.path)] = append(byLeader[leader(f.path)], f)
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(byLeader)), func(c cluster) bool {
		return !slices.ContainsFunc(c, func(f *file) bool { return !f.settled })
	})
}

// choose makes suggestions of the candidates in hand. Where they overlap, the proved and then the more valuable win.
func (c cluster) choose(w *workspace.Workspace) {
	for rivals := c.rivals(); ; rivals = c.rivals() {
		fixes, byID := make([]repair.Fix, len(rivals)), map[int]*attempt{}
		for i, a := range rivals {
			fixes[i], byID[a.trial.ID], a.chosen = a.trial.Fix, a, true
		}
		suggestions, leftOut := compose.Suggest(w, fixes)
		for _, index := range leftOut {
			rivals[index].chosen = false
		}
		for _, f := range c {
			f.suggestions, f.settled = nil, true
		}
		sound := true
		for _, suggestion := range suggestions {
			home := byID[suggestion.Fixes[0].ID].file
			home.suggestions = append(home.suggestions, suggestion)
			if !parsesMerged(w, suggestion) {
				byID[suggestion.Fixes[len(suggestion.Fixes)-1].ID].close(overlap.Reason, overlap.Detail)
				sound = false
			}
		}
		if sound {
			return
		}
	}
}

func (c cluster) forgetChoices() {
	for _, a := range c.rivals() {
		a.chosen = false
	}
}

// rivals returns the attempts that have a candidate, those first that are to win.
func (c cluster) rivals() (rivals []*attempt) {
	for _, f := range c {
		rivals = append(rivals, slices.DeleteFunc(slices.Clone(f.attempts), func(a *attempt) bool { return a.trial == nil })...)
	}
	rank := func(a *attempt) int {
		if a.proved && a.chosen {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(rivals, func(a, b *attempt) int { return cmp.Or(rank(a)-rank(b), byValue(a, b)) })
	return rivals
}

// parsesMerged is there because fixes that parse apart may not together.
func parsesMerged(w *workspace.Workspace, suggestion repair.Suggestion) bool {
	if len(suggestion.Fixes) == 1 {
		return true
	}
	for path, edits := range suggestion.Files() {
		if file, err := w.File(path); err != nil || gate.Parse(file, edits) != nil {
			return false
		}
	}
	return true
}
