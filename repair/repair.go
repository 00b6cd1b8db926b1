// Package repair holds what the parts of reviewfix exchange: defects, the engines that propose
// candidates for them, and the suggestions made from the candidates that pass the checks.
package repair

import "context"

// Origin tells who reported a defect.
type Origin string

// The origins of a defect.
const (
	Checker  Origin = "checker"
	Reviewer Origin = "reviewer"
)

// Defect is an analyzer's finding or a reviewer's comment.
type Defect struct {
	Origin  Origin
	Message string

	// Path is relative to the repository root, with forward slashes.
	Path string
	// StartLine and EndLine count from 1, inclusive. They are 0 if only the file or a Symbol is known.
	StartLine, EndLine int
	// Start and End are byte offsets, End exclusive. They are equal if only a start is known.
	// Without columns they span the lines, from the first line's start to the last line's ending.
	Start, End int
	// Code is the text of StartLine. It identifies a finding after its lines have moved.
	Code string

	// Tool is the analyzer's name in lower case, such as "pmd". It is empty for a comment.
	Tool    string
	Rule    string
	RuleURL string
	// Priority runs from 1, the highest, to 5. It is 0 for a comment.
	Priority int
	// Symbol is the declaration that a finding is about, if the tool names one:
	// "a.Outer$Inner", "a.Outer#field" or "a.Outer#method()".
	Symbol string
	// Fixes are the analyzer's own.
	Fixes []Candidate
	// Explanation is the analyzer's own description of the rule, if its report has one. It is untrusted, as Message is.
	Explanation string
	// Related lists the other places that the analyzer names, such as where a value came from.
	Related []Location

	// Thread identifies a comment's thread, as of its last human comment.
	Thread string
	// Replies are the thread's later comments, oldest first.
	Replies []string
	// Selection is the part of its lines that a comment is on, if the host tells.
	Selection *Columns
}

// Columns are where something starts in its first line, and ends in its last. They count UTF-16 units from 1, and End is exclusive.
type Columns struct{ Start, End int }

// Location is a place in the checkout, and what an analyzer says about it.
type Location struct {
	Path               string
	StartLine, EndLine int
	Message            string
}

// Edit replaces the bytes from Start up to End with Text. Line feeds in Text take the file's line ending.
// Two fixes whose edits overlap are never both suggested, so an edit should span what it relies on and no more.
type Edit struct {
	Start, End int
	Text       string
}

// Candidate is one way to repair a defect. Its edits do not overlap, and are applied all or none.
type Candidate struct {
	Edits []Edit
	// Summary is one sentence that says what the edits do.
	Summary string
	// Safe promises the same behaviour for every input.
	Safe bool

	// Elsewhere holds the edits in files other than the defect's, by path. The files must exist.
	Elsewhere map[string][]Edit
	// Imports lists the Java classes that the edits write qualified, such as "java.util.Objects", and static members as
	// "static org.junit.Assert.assertNull". Each is imported and written short, in the files where its simple name is free.
	// For Go it offers import paths, each alone or after a name, for the package names that the edits bring.
	Imports []string
	// Rebinds lists the simple names that the fix keeps, and means to give another declaration, overload or type.
	Rebinds []string
	// Unseen says what the fix relies on that its engine could not see, if anything.
	Unseen string
}

// Files reads the checkout. Paths are as in a Defect, and what it returns must not be changed.
type Files interface {
	Read(path string) ([]byte, error)
	// Paths lists the checkout's files in order, without those that git ignores.
	Paths() []string
}

// Request asks an engine to repair one defect.
type Request struct {
	Defect Defect
	// Source is the whole file. It is shared, and must not be changed.
	Source []byte
	// Previous and Failure are set on a retry: the refused candidate, and the error that it caused.
	Previous *Candidate
	Failure  string
	// Files gives the other files, for a fix that spans several. It is nil if there is no checkout.
	Files Files
}

// Answer holds an engine's candidates, best first. An answer with none declines.
type Answer struct {
	Candidates []Candidate
	// Reason says why the engine declined: a lower-case code such as "side-effects", then optionally
	// a colon, a space and details. It is empty if the defect is not of the engine's kind. See Decline.
	Reason string
}

// Engine proposes repairs. It writes no file, touches no host, and is called concurrently.
// An error means that the engine failed, not that it has no fix.
type Engine interface {
	Name() string
	Propose(context.Context, Request) (Answer, error)
}
