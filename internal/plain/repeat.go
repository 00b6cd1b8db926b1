package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/repair"
)

// One request may be meant for several lines. It is carried out on each, and counts only where it makes the same change.

const (
	// maxRepeats is the most other lines that "same below" changes. More are likely to reach beyond the pull request.
	maxRepeats = 10
	// maxMarked is the most lines that are tried one by one.
	maxMarked = 40
)

// change is what a candidate does, apart from where.
// Words that are added to a text suit only the word that they stand before, so that is its next.
type change struct{ old, new, next string }

// changeOf is not found for a candidate that does several things, or reaches beyond some lines.
func changeOf(c *marked.Code, candidate repair.Candidate) (one change, found bool) {
	for i, edit := range candidate.Edits {
		this := change{old: strings.TrimSpace(c.Text(marked.OfEdit(edit))), new: strings.TrimSpace(edit.Text)}
		if this.old != "" && strings.Contains(this.new, this.old) && c.IsText(marked.OfEdit(edit)) {
			this.next, _, _ = strings.Cut(strings.TrimSpace(c.Whole[edit.End:max(edit.End, c.Marked.End)]), " ")
		}
		if i > 0 && this != one || edit.Start < c.Marked.Start || edit.End > c.Lines.Start(c.Last+1) {
			return change{}, false
		}
		one = this
	}
	return one, len(candidate.Edits) > 0 && len(candidate.Elsewhere) == 0
}

// onEachMarkedLine serves a request that fits the marked lines in several places, if most of them have one.
func onEachMarkedLine(c *marked.Code, intent english.Intent) (all repair.Candidate, found bool) {
	var first change
	changed, filled := 0, 0
	for number := c.First; number <= c.Last && c.Last-c.First < maxMarked; number++ {
		if c.IsBlank(number) {
			continue
		}
		filled++
		candidate, err := inItsLanguage(c.OnLine(number), intent)
		if fitsNothing(err) {
			continue
		}
		this, isOne := changeOf(c.OnLine(number), candidate)
		if err != nil || !isOne || changed > 0 && this != first {
			return all, false
		}
		all, first, changed = merged(all, candidate), this, changed+1
	}
	all.Summary = "Make the change on each of the marked lines."
	return all, changed > 1 && 2*changed >= filled
}

// repeated adds to a candidate the same change on other lines: those of its function or, if that has none, of its file.
func repeated(c *marked.Code, intent english.Intent, candidate repair.Candidate, reach english.Reach) repair.Candidate {
	wanted, isOne := changeOf(c, candidate)
	if !isOne {
		return candidate
	}
	var others []repair.Candidate
	if c.Root != nil {
		if function := c.Root.Tree.Function(c.First, c.Last); function != nil {
			others = wanted.repeats(c, intent, linesIn(c, function.StartLine(), function.EndLine(), reach))
		}
	}
	if len(others) == 0 && wanted.old != "" { // What is missing is missing from too many lines of a file.
		others = wanted.repeats(c, intent, linesIn(c, 1, c.Lines.Count(), reach))
	}
	if len(others) == 0 || len(others) > maxRepeats {
		candidate.Summary += " The other places that the comment speaks of are not changed."
		return candidate
	}
	candidate.Summary += " The same is done where it recurs."
	for _, other := range others {
		candidate = merged(candidate, other)
	}
	return candidate
}

func linesIn(c *marked.Code, first, last int, reach english.Reach) (numbers []int) {
	for number := first; number <= last; number++ {
		if reach.Above && number < c.First || reach.Below && number > c.Last {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (wanted change) repeats(c *marked.Code, intent english.Intent, numbers []int) (others []repair.Candidate) {
	for _, number := range numbers {
		if !strings.Contains(c.Lines.Text(number), wanted.old) || len(others) > maxRepeats {
			continue
		}
		candidate, err := inItsLanguage(c.OnLine(number), intent)
		if this, isOne := changeOf(c.OnLine(number), candidate); err == nil && isOne && this == wanted {
			others = append(others, candidate)
		}
	}
	return others
}

func merged(all, one repair.Candidate) repair.Candidate {
	all.Edits = slices.Concat(all.Edits, one.Edits)
	all.Imports = slices.Compact(slices.Concat(all.Imports, one.Imports))
	all.Rebinds = slices.Compact(slices.Concat(all.Rebinds, one.Rebinds))
	return all
}
