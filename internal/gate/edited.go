package gate

import (
	"sort"

	"reviewfix/repair"
)

// Trial is a fix that has passed Screen, and the gate's verdict on it.
type Trial struct {
	repair.Fix
	Source []byte
	// Refusal is set if the fix is withheld.
	Refusal *Refusal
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

// edit applies compatible trials.
func edit(trials []*Trial) (map[string]*editedFile, error) {
	files := map[string]*editedFile{}
	for _, trial := range trials {
		if files[trial.Defect.Path] == nil {
			files[trial.Defect.Path] = &editedFile{before: trial.Source}
		}
		files[trial.Defect.Path].trials = append(files[trial.Defect.Path].trials, trial)
	}
	for _, file := range files {
		if err := file.apply(); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (f *editedFile) apply() (err error) {
	var fixes []repair.Fix
	// Suggest copies a fix but not its edits, so their address leads back to the trials.
	owners := map[*repair.Edit][]*Trial{}
	for _, trial := range f.trials {
		fixes = append(fixes, trial.Fix)
		owners[&trial.Candidate.Edits[0]] = append(owners[&trial.Candidate.Edits[0]], trial)
	}
	suggestions, _ := repair.Suggest(f.before, fixes)
	var edits []repair.Edit
	for _, suggestion := range suggestions {
		edits = append(edits, suggestion.Edits...)
		var trials []*Trial
		for _, fix := range suggestion.Fixes {
			trials = append(trials, owners[&fix.Candidate.Edits[0]]...)
		}
		for _, hunk := range suggestion.Hunks {
			f.regions = append(f.regions, region{hunk.StartLine, hunk.EndLine, hunk.StartLine, hunk.StartLine + len(hunk.Lines) - 1, trials})
		}
	}
	sort.Slice(f.regions, func(i, j int) bool { return f.regions[i].first < f.regions[j].first })
	shift := 0
	for i := range f.regions {
		r := &f.regions[i]
		r.newFirst, r.newLast = r.newFirst+shift, r.newLast+shift
		shift = r.newLast - r.last
	}
	f.after, err = repair.Apply(f.before, edits)
	return err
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
