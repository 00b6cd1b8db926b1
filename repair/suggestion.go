package repair

import (
	"maps"
	"slices"
)

// Fix is the candidate that was chosen for a defect.
type Fix struct {
	Defect    Defect
	Candidate Candidate
	// Engine is the name of the engine that proposed it.
	Engine string
	// Checks lists what it passed: "parse", "compile", "build", "analyze".
	Checks []string
	// ID tells the fixes of one run apart.
	ID int
}

// Files returns all of the fix's edits, by path.
func (f Fix) Files() map[string][]Edit {
	return byPath(f.Defect.Path, f.Candidate.Edits, f.Candidate.Elsewhere)
}

// WithFiles returns the fix with other edits, given as by Files.
func (f Fix) WithFiles(files map[string][]Edit) Fix {
	f.Candidate.Edits, f.Candidate.Elsewhere = files[f.Defect.Path], nil
	for path, edits := range files {
		if path != f.Defect.Path {
			f.Candidate.Elsewhere = byPath(path, edits, f.Candidate.Elsewhere)
		}
	}
	return f
}

func byPath(path string, edits []Edit, others map[string][]Edit) map[string][]Edit {
	files := make(map[string][]Edit, 1+len(others))
	maps.Copy(files, others)
	if len(edits) > 0 {
		files[path] = slices.Concat(edits, files[path])
	}
	return files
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
	// Hunks are in the order of their paths and lines.
	Hunks []Hunk
	// Edits are the same change in bytes of the checkout, in the first hunk's file. Elsewhere holds those in the others.
	Edits     []Edit
	Elsewhere map[string][]Edit
	// Alternatives is set for a patch that has to add imports. They make the same fixes with qualified names instead,
	// so that a host which cannot apply a patch can still offer them with one click.
	Alternatives []Suggestion
}

// Files returns all of the suggestion's edits, by path.
func (s Suggestion) Files() map[string][]Edit { return byPath(s.Hunks[0].Path, s.Edits, s.Elsewhere) }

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
