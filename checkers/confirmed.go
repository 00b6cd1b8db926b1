package checkers

import (
	"slices"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// isConfirmed reports whether the report itself shows that a fix is for the code as it is now, and has not been made yet.
// A quote of less than whole lines does not: foo is still there in foobar.
func (o *offer) isConfirmed(source *source) bool {
	if o.written == nil {
		return true // A diff, whose hunks were compared.
	}
	first, last := o.Defect.StartLine, o.Defect.EndLine
	start, end := source.lines.Start(max(first, 1)), source.lines.Start(last+1)
	quoted := text.Squeeze(o.quote)
	if first == 0 || quoted == "" || quoted != text.Squeeze(source.text[start:end]) || len(o.Candidate.Elsewhere) > 0 {
		return false
	}
	edits := slices.Clone(o.Candidate.Edits)
	for i := range edits {
		edits[i].Start, edits[i].End = edits[i].Start-start, edits[i].End-start
	}
	fixed, err := repair.Apply([]byte(source.text[start:end]), edits) // It fails on an edit outside the quote.
	return err == nil && !strings.HasPrefix(text.Squeeze(string(fixed)), quoted)
}
