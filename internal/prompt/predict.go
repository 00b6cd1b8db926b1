package prompt

import (
	"reviewfix/internal/rules"
	"reviewfix/repair"
)

// PredictRange returns the lines that a fix for the defect is likely to change.
func PredictRange(defect repair.Defect, source []byte) Range {
	marked, found := markedLines(defect, source)
	if !found {
		return Range{1, 1}
	}
	return newExcerpt(defect, source, marked).predict(defect)
}

func (e *excerpt) predict(defect repair.Defect) Range {
	if first, last, found := rules.FixRange(e.source, defect); found && e.shown.holds(Range{first, last}) {
		return Range{first, last}
	}
	return Range{e.marked.First - 2, e.marked.Last + 2}.within(e.shown)
}
