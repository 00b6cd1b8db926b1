// Package result holds what a run produced, and writes it in each output format.
package result

import (
	"slices"
	"unicode/utf8"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Result is the outcome of a run. Its places are those of the checkout.
type Result struct {
	// Suggestions are in the order of their paths and lines. Those with several hunks are patches.
	Suggestions []repair.Suggestion
	// Skipped holds every defect that is in no suggestion, those outside the change too.
	Skipped []Skip
	// Covered tells which files were analyzed, and so where a missing finding means a mended one.
	Covered []Coverage
	// Root is the checkout.
	Root text.Root
	// Sources holds the text of each file that has a suggestion.
	Sources map[string][]byte
	// HadModel tells that a model was there to take what the other engines declined.
	HadModel bool
}

// Skip is a defect that got no suggestion.
type Skip struct {
	Defect repair.Defect
	Reason repair.Reason
	// Detail is for people, and may hold untrusted text.
	Detail string
}

// Coverage says that a tool analyzed the files below a folder, except those that it failed on.
type Coverage struct {
	Tool string `json:"tool"`
	// Dir is relative to the repository root, which is ".".
	Dir    string   `json:"dir"`
	Except []string `json:"except,omitempty"`
}

// Without moves the suggestions that match to Skipped.
func (r Result) Without(matches func(repair.Suggestion) bool, reason repair.Reason, detail string) Result {
	all := r.Suggestions
	r.Suggestions, r.Skipped = nil, slices.Clip(r.Skipped)
	for _, suggestion := range all {
		if !matches(suggestion) {
			r.Suggestions = append(r.Suggestions, suggestion)
			continue
		}
		for _, fix := range suggestion.Fixes {
			r.Skipped = append(r.Skipped, Skip{fix.Defect, reason, detail})
		}
	}
	return r
}

// OnlyUTF8 skips the suggestions that JSON or a comment would garble.
func (r Result) OnlyUTF8() Result {
	return r.Without(func(suggestion repair.Suggestion) bool {
		return slices.ContainsFunc(suggestion.Hunks, func(hunk repair.Hunk) bool {
			return slices.ContainsFunc(slices.Concat(hunk.Old, hunk.Lines), func(line string) bool { return !utf8.ValidString(line) })
		})
	}, repair.NotUTF8, "the lines are not UTF-8; `reviewfix fix --write` can repair them")
}
