package pipeline

import (
	"context"
	"maps"
	"slices"

	"reviewfix/internal/compose"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Candidates takes one defect through the engines as Run does, up to the screen. Where Run stops at the first candidate
// that passes, it returns all of that answer's. Without any, it gives the reason if there is one.
// If the file is whole, each comes with its imports.
func Candidates(
	ctx context.Context, engines []repair.Engine, in *workspace.File, defect repair.Defect, isWhole bool,
) ([]repair.Fix, repair.Refusal, error) {
	r := &run{hasWholeFiles: isWhole, engines: engines, failures: map[string]error{}}
	r.Workspace, r.Exclude = in.Workspace, func(repair.Defect) repair.Reason { return "" }
	a := &attempt{file: &file{path: in.Path, File: in}, defect: defect}
	r.advance(ctx, a, len(engines))
	if failed := slices.Sorted(maps.Keys(r.failures)); len(failed) > 0 {
		return nil, repair.Refusal{}, r.failure(failed[0])
	}
	if a.trial == nil {
		return nil, a.skip, nil
	}
	fixes := []repair.Fix{a.trial.Fix}
	for len(a.queue) > 0 {
		a.trial = nil
		if r.screen(a); a.trial != nil {
			fixes = append(fixes, a.trial.Fix)
		}
	}
	for i := 0; isWhole && i < len(fixes); i++ {
		if suggestions, _ := compose.Suggest(r.Workspace, fixes[i:i+1]); len(suggestions) > 0 {
			fixes[i] = fixes[i].WithFiles(compose.Overlay(suggestions))
		}
	}
	return fixes, repair.Refusal{}, nil
}
