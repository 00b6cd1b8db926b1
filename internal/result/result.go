// Package result holds what a run produced, and writes it in each output format.
package result

import "reviewfix/repair"

// Result is the outcome of a run. Its places are those of the checkout.
type Result struct {
	// Suggestions are in the order of their paths and lines. Those with several hunks are patches.
	Suggestions []repair.Suggestion
	// Skipped holds every defect that is in no suggestion, those outside the change too.
	Skipped []Skip
	// Covered tells which files were analyzed, and so where a missing finding means a mended one.
	Covered []Coverage
}

// Skip is a defect that got no suggestion.
type Skip struct {
	Defect repair.Defect
	// Reason is a code such as "outside-change". Detail is for people, and may hold untrusted text.
	Reason, Detail string
}

// Coverage says that a tool analyzed the files below a folder, except those that it failed on.
type Coverage struct {
	Tool string `json:"tool"`
	// Dir is relative to the repository root, which is ".".
	Dir    string   `json:"dir"`
	Except []string `json:"except,omitempty"`
}
