// Package sarif reads and writes SARIF 2.1.0.
//
// Reading evens out the habits of each analyzer, and touches no source file.
// Package checkers places the findings in a checkout.
package sarif

import "reviewfix/internal/text"

// Log is what the runs of a report say.
type Log struct {
	// Tools names each analyzer that ran, in lower case, whether or not it found anything.
	Tools []string
	// Findings leaves out the results that are suppressed, passed or absent.
	Findings []Finding
	Problems []Problem
}

// Finding is one result at one place. The fields that repair.Defect has too mean the same here.
type Finding struct {
	Tool, Rule, RuleURL string
	Message, Symbol     string
	Priority            int
	// Paths holds the ways to read the file's address, the likeliest first. Tools disagree on whether
	// to escape it, and on what it is relative to. It is empty if the result names no file.
	Paths  []string
	Region Region
	// Snippet is the code that the analyzer saw there, if it says.
	Snippet string
	// Fixes holds those that change only the finding's file.
	Fixes []Fix
	// WideFixes holds those that change other files too.
	WideFixes   []WideFix
	Explanation string
	Related     []Location
}

// Location is another place that a result names. Paths is as in a Finding.
type Location struct {
	Paths   []string
	Region  Region
	Message string
}

// Region is a part of a file. Its zero value is the file as a whole.
type Region struct {
	// Lines and columns count from 1, and are 0 if not given. EndColumn is exclusive.
	StartLine, StartColumn, EndLine, EndColumn int
	// ByOffset says that Offset, from 0, and Length give the place instead.
	ByOffset       bool
	Offset, Length int
	Unit           Unit
}

// Unit is what a column or an offset counts.
type Unit int

// The units that analyzers use.
const (
	UTF16        = Unit(text.UTF16)
	CodePoints   = Unit(text.CodePoints)
	Bytes        = Unit(text.Bytes)
	ExpandedTabs = Unit(text.ExpandedTabs) // Code points, with a tab stop at every eighth column.
)

// Fix is an analyzer's own repair.
type Fix struct {
	Description  string
	Replacements []Replacement
}

// WideFix is an analyzer's own repair in several files.
type WideFix struct {
	Description string
	Changes     []Change
}

// Change is what a fix does in one file. Paths is as in a Finding.
type Change struct {
	Paths        []string
	Replacements []Replacement
}

// Replacement puts Text in the place of a region of the unchanged file.
type Replacement struct {
	Region Region
	Text   string
}

// Problem is an analyzer's own error. Paths names the file that it could not analyze, if there is one.
type Problem struct {
	Message string
	Paths   []string
}
