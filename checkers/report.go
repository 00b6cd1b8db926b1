// Package checkers runs analyzers, finds and reads their reports, and places the findings in a checkout.
package checkers

import (
	"fmt"
	"path/filepath"

	"reviewfix/repair"
)

// Report is what one report file says about a checkout.
type Report struct {
	// File is where the report was read from.
	File string
	// Tools names each analyzer that ran, in lower case, whether or not it found anything.
	Tools []string
	// Dir is the module folder that the report covers, relative to the root. It is "." if that is not known.
	Dir string
	// Defects holds the findings that have a place in the checkout, in the report's order.
	Defects  []repair.Defect
	Unplaced []Unplaced
	// Confirmed holds the indexes of the defects whose fixes change only lines that the report quotes, and that are still there.
	Confirmed map[int]bool
	// Failed lists the files of the checkout that the analyzer could not analyze.
	Failed []string
	// Problems holds the analyzer's own errors, and notes on how it was run. The text is untrusted.
	Problems []string
}

// Unplaced is a finding that has no place in the checkout.
type Unplaced struct {
	// Defect has the path that the report gave or, if only the place in the file is wrong, the checkout's.
	Defect repair.Defect
	// Reason is "no-location", "no-file", "ambiguous-path", "outside-repository", "too-large" or "stale".
	// Detail says more, for people.
	Reason, Detail string
}

// Read reads reports about the checkout at root: SARIF, PMD's, SpotBugs' or Checkstyle's XML, golangci-lint's JSON,
// or a unified diff. It tells the format by the content. A relative name in files starts at the working directory.
func Read(root string, files ...string) ([]Report, error) {
	checkout, err := newCheckout(root)
	if err != nil {
		return nil, err
	}
	var reports []Report
	for _, file := range files {
		content, err := decodeFile(file)
		if err != nil {
			return nil, fmt.Errorf("cannot read the report %s: %w", file, err)
		}
		absolute, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		report := content.placeIn(checkout, checkout.originOf(absolute))
		report.File = file
		reports = append(reports, report)
	}
	return reports, nil
}
