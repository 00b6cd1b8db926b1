package result

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// severities are GitLab's, by priority.
var severities = map[int]string{1: "critical", 2: "major", 3: "minor", 4: "info", 5: "info"}

// notReported are the reasons of skipped findings that are not the change's concern, or have no true place.
var notReported = []repair.Reason{
	repair.OutsideChange, repair.Excluded, repair.Ignored, repair.Generated, repair.Stale,
	repair.NoLocation, repair.NoFile, repair.AmbiguousPath, repair.OutsideRepository,
}

type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// CodeQuality returns the findings, with a fix or without, as a GitLab Code Quality report.
func (r Result) CodeQuality() ([]byte, error) {
	issues, seen := []codeQualityIssue{}, map[string]int{}
	for _, fix := range r.reportedFindings() {
		finding := fix.Defect
		issue := codeQualityIssue{CheckName: cmp.Or(finding.Rule, finding.Tool), Severity: cmp.Or(severities[finding.Priority], "minor")}
		issue.Description = cmp.Or(finding.Message, issue.CheckName)
		if fix.Candidate.Summary != "" { // The format has no place for a fix.
			issue.Description += " (Fix: " + fix.Candidate.Summary + ")"
		}
		issue.Location.Path, issue.Location.Lines.Begin = finding.Path, max(finding.StartLine, 1)
		// GitLab compares fingerprints between branches, and merges equal ones: so no line number, but a count.
		identity := fmt.Sprintf("%q %q %q %s", finding.Tool, finding.Rule, finding.Path, CodeHash(finding.Code))
		seen[identity]++
		issue.Fingerprint = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "1 %s %d", identity, seen[identity])))
		issues = append(issues, issue)
	}
	report, err := json.MarshalIndent(issues, "", " ")
	return append(report, '\n'), err
}

// reportedFindings are in the order of their places. One without a suggestion has no candidate.
func (r Result) reportedFindings() []repair.Fix {
	var fixes []repair.Fix
	for _, suggestion := range r.Suggestions {
		fixes = append(fixes, suggestion.Fixes...)
	}
	for _, skip := range r.Skipped {
		if !slices.Contains(notReported, skip.Reason) {
			fixes = append(fixes, repair.Fix{Defect: skip.Defect})
		}
	}
	fixes = slices.DeleteFunc(fixes, func(fix repair.Fix) bool {
		return fix.Defect.Origin != repair.Checker || !text.IsLocal(fix.Defect.Path)
	})
	slices.SortStableFunc(fixes, func(a, b repair.Fix) int {
		return cmp.Or(cmp.Compare(a.Defect.Path, b.Defect.Path), a.Defect.StartLine-b.Defect.StartLine, a.Defect.Start-b.Defect.Start)
	})
	return fixes
}
