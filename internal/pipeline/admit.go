package pipeline

import (
	"errors"
	"maps"
	"slices"

	"reviewfix/internal/compose"
	"reviewfix/internal/gate"
	goimports "reviewfix/internal/golang/imports"
	"reviewfix/repair"
)

// admit completes a fix, and makes the checks that need no other program.
func (r *run) admit(fix repair.Fix) (repair.Fix, *repair.Refusal) {
	refusal := r.offLimits(fix)
	if refusal == nil {
		fix.Checks, refusal = gate.Screen(r.Workspace, fix)
	}
	if refusal == nil && len(fix.Candidate.Imports) > 0 && r.changesNothing(compose.Short(r.Workspace, fix)) {
		refusal = repair.WouldBreak.Because("the name cannot be imported, as it already means something here")
	}
	if refusal != nil || r.Workspace.Root == "" && !r.hasWholeFiles { // The imports of a fragment cannot be known.
		return fix, refusal
	}
	fix, err := goimports.Complete(r.Workspace, fix)
	errors.As(err, &refusal)
	return fix, refusal
}

func (r *run) changesNothing(fix repair.Fix) bool {
	for path, edits := range fix.Files() {
		source, _ := r.Workspace.Read(path) // The screen has read it.
		if slices.ContainsFunc(edits, func(edit repair.Edit) bool { return string(source[edit.Start:edit.End]) != edit.Text }) {
			return false
		}
	}
	return len(fix.Candidate.Imports) == 0
}

// offLimits refuses a fix that reaches into another file which is to be left alone.
func (r *run) offLimits(fix repair.Fix) *repair.Refusal {
	for _, path := range slices.Sorted(maps.Keys(fix.Candidate.Elsewhere)) {
		other, err := r.Workspace.File(path)
		if err != nil {
			continue // The screen says why.
		}
		there := fix.Defect
		there.Path = path
		if _, listed := slices.BinarySearch(r.Workspace.Paths(), path); !listed || r.Exclude(there) != "" {
			return repair.Excluded.Because("the fix has to change " + path + ", which is excluded or ignored")
		}
		regions := generatedRegions(other)
		if slices.ContainsFunc(fix.Candidate.Elsewhere[path], func(edit repair.Edit) bool { return regions.holds(edit.Start, edit.End) }) {
			return repair.Generated.Because("the fix has to change generated code in " + path)
		}
	}
	return nil
}
