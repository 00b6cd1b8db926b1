package repair

import (
	"slices"
)

// Fix is the candidate that was chosen for a defect.
type Fix struct {
	Defect    Defect
	Candidate Candidate
	// Engine is the name of the engine that proposed it.
	Engine string
	// Checks lists what it passed: "parse", "build", "analyze".
	Checks []string
}

// Hunk replaces whole lines of a file. The lines count from 1, inclusive, and have no endings.
type Hunk struct {
	Path               string
	StartLine, EndLine int
	Old, Lines         []string
}

// Suggestion is what an author accepts or not, whatever they do with the others.
// With one hunk it is a host's suggested change. With several it is a patch, to be applied whole.
type Suggestion struct {
	// Fixes has several entries if they touch the same lines.
	Fixes []Fix
	Hunks []Hunk
	// Edits are the same change in bytes of the checkout.
	Edits []Edit
}

// Safe reports whether every fix keeps the program's behaviour.
func (s Suggestion) Safe() bool {
	return !slices.ContainsFunc(s.Fixes, func(fix Fix) bool { return !fix.Candidate.Safe })
}

// Checks lists the checks that every fix passed.
func (s Suggestion) Checks() []string {
	checks := []string{}
	for i, fix := range s.Fixes {
		if i == 0 {
			checks = append(checks, fix.Checks...)
		}
		checks = slices.DeleteFunc(checks, func(check string) bool { return !slices.Contains(fix.Checks, check) })
	}
	return checks
}
