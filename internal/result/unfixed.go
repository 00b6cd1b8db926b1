package result

import (
	"slices"

	"reviewfix/repair"
)

// Unfixed returns the findings of the change that got no suggestion, in the order of their places.
func (r Result) Unfixed() (findings []repair.Defect) {
	r.Suggestions = nil
	for _, fix := range r.reportedFindings() {
		findings = append(findings, fix.Defect)
	}
	// Two reports may hold the same finding.
	return slices.CompactFunc(findings, func(a, b repair.Defect) bool {
		return a.Path == b.Path && a.StartLine == b.StartLine && a.Tool == b.Tool && a.Rule == b.Rule && a.Message == b.Message
	})
}
