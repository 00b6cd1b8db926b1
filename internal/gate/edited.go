package gate

import (
	"cmp"
	"sort"

	"reviewfix/internal/compose"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Trial is a fix that has passed Screen, and the gate's verdict on it.
type Trial struct {
	repair.Fix
	// File is the defect's.
	File *workspace.File
	// Refusal is set if the fix is withheld.
	Refusal *repair.Refusal
}

// editedFile is a file with the fixes of some trials applied.
type editedFile struct {
	before, after []byte
	trials        []*Trial
	regions       []region
}

// region is a run of lines that fixes replaced: first to last before, and newFirst to newLast after.
type region struct {
	first, last, newFirst, newLast int
	trials                         []*Trial
}

// suggestionsOf puts compatible trials together, with the imports that they need.
func suggestionsOf(trials []*Trial) []repair.Suggestion {
	if len(trials) == 0 {
		return nil
	}
	fixes := make([]repair.Fix, len(trials))
	for i, trial := range trials {
		fixes[i] = trial.Fix
	}
	suggestions, _ := compose.Suggest(trials[0].File.Workspace, fixes)
	return suggestions
}

// edit applies the suggestions that were made of some trials.
func edit(trials []*Trial, suggestions []repair.Suggestion) (map[string]*editedFile, error) {
	files, byID := map[string]*editedFile{}, map[int]*Trial{}
	for _, trial := range trials {
		byID[trial.ID] = trial
	}
	for _, suggestion := range suggestions {
		var writers []*Trial
		for _, fix := range suggestion.Fixes {
			writers = append(writers, byID[fix.ID])
		}
		for path := range suggestion.Files() {
			files[path] = cmp.Or(files[path], &editedFile{})
			files[path].trials = append(files[path].trials, writers...)
		}
		for _, hunk := range suggestion.Hunks {
			newLast := hunk.StartLine + len(hunk.Lines) - 1
			changed := region{hunk.StartLine, hunk.EndLine, hunk.StartLine, newLast, writers}
			files[hunk.Path].regions = append(files[hunk.Path].regions, changed)
		}
	}
	overlay := compose.Overlay(suggestions)
	for path, edited := range files {
		file, err := trials[0].File.Workspace.File(path)
		if err == nil {
			edited.before = file.Source
			edited.after, err = file.Text(overlay)
		}
		if err != nil {
			return nil, err
		}
		edited.shiftRegions()
	}
	return files, nil
}

func (f *editedFile) shiftRegions() {
	sort.Slice(f.regions, func(i, j int) bool { return f.regions[i].first < f.regions[j].first })
	shift := 0
	for i := range f.regions {
		r := &f.regions[i]
		r.newFirst, r.newLast = r.newFirst+shift, r.newLast+shift
		shift = r.newLast - r.last
	}
}

// placeAfter gives a line of the edited file a place that placeBefore gives too: its number in the checkout
// or, in a region, that of the region's first line. It also returns the trials that wrote the line.
func (f *editedFile) placeAfter(line int) (int, []*Trial) {
	if f == nil {
		return line, nil
	}
	index := sort.Search(len(f.regions), func(i int) bool { return f.regions[i].newFirst > line })
	if index == 0 {
		return line, nil
	}
	r := f.regions[index-1]
	if line <= r.newLast {
		return r.first, r.trials
	}
	return line - r.newLast + r.last, nil
}

func (f *editedFile) placeBefore(line int) int {
	if f != nil {
		if i := sort.Search(len(f.regions), func(i int) bool { return f.regions[i].last >= line }); i < len(f.regions) {
			return min(line, f.regions[i].first)
		}
	}
	return line
}
