package result

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"reviewfix/repair"
)

func TestCodeQualityListsTheChangesFindings(t *testing.T) {
	finding := func(path string, line, priority int) repair.Defect {
		return repair.Defect{Origin: repair.Checker, Tool: "pmd", Path: path, StartLine: line, Priority: priority, Code: "f();"}
	}
	report, err := Result{Skipped: []Skip{
		{Defect: finding("b.go", 0, 1), Reason: "no-engine"},
		{Defect: finding("a.go", 7, 5), Reason: "declined"},
		{Defect: finding("a.go", 3, 0), Reason: "no-engine"},
		{Defect: finding("a.go", 9, 1), Reason: "outside-change"},
		{Defect: finding("../c.go", 1, 1), Reason: "no-engine"},
		{Defect: repair.Defect{Origin: repair.Reviewer, Path: "a.go", StartLine: 1}, Reason: "declined"},
	}}.CodeQuality()
	var issues []codeQualityIssue
	if err != nil || json.Unmarshal(report, &issues) != nil {
		t.Fatalf("%v: %s", err, report)
	}
	var got []string
	for _, issue := range issues {
		got = append(got, fmt.Sprintf("%s:%d %s %s %.8s",
			issue.Location.Path, issue.Location.Lines.Begin, issue.Severity, issue.Description, issue.Fingerprint))
	}
	// GitLab keeps the fingerprints.
	if want := []string{"a.go:3 minor pmd 416e7072", "a.go:7 info pmd a44a1d0c", "b.go:1 critical pmd 0489cfa1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
