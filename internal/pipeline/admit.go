package pipeline

import (
	"errors"
	"maps"
	"regexp"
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
	if refusal == nil && len(fix.Candidate.Imports) > 0 && r.shortensToNothing(fix) {
		refusal = repair.WouldBreak.Because("the name cannot be imported, as it already means something here")
	}
	if refusal != nil || r.Workspace.Root == "" && !r.hasWholeFiles { // The imports of a fragment cannot be known.
		return fix, refusal
	}
	fix, err := goimports.Complete(r.Workspace, fix)
	errors.As(err, &refusal)
	return fix, refusal
}

var qualifier = regexp.MustCompile(`[\pL\pN_$]+\.`)

// shortensToNothing works out the imports only for the rare fix that changes no more than qualifiers.
func (r *run) shortensToNothing(fix repair.Fix) bool {
	if r.changes(fix, func(code string) string { return qualifier.ReplaceAllString(code, "") }) {
		return false
	}
	short := compose.Short(r.Workspace, fix)
	return len(short.Candidate.Imports) == 0 && !r.changes(short, func(code string) string { return code })
}

// changes reports whether an edit's text differs from what it replaces, in what a view keeps of the two.
func (r *run) changes(fix repair.Fix, view func(code string) string) bool {
	for path, edits := range fix.Files() {
		source, _ := r.Workspace.Read(path) // The screen has read it.
		if slices.ContainsFunc(edits, func(edit repair.Edit) bool { return view(string(source[edit.Start:edit.End])) != view(edit.Text) }) {
			return true
		}
	}
	return false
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
