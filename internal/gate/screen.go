// Package gate checks candidates: that they parse, that the project still builds, and that the finding is gone.
package gate

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Refusal is why a candidate is withheld. Detail goes back to the engine that proposed it.
type Refusal struct{ Reason, Detail string }

// Screen makes the checks that need no other program, and lists those that the candidate passed.
// lines indexes source. Its cost follows the size of the edits, not of the file.
func Screen(source []byte, lines *text.Lines, defect repair.Defect, candidate repair.Candidate) ([]string, *Refusal) {
	if len(candidate.Edits) == 0 {
		return nil, &Refusal{"unchanged", "the answer changes nothing"}
	}
	from, to := extent(candidate.Edits)
	if from < 0 || to < from || to > len(source) {
		return nil, &Refusal{"invalid-edit", "an edit lies outside the file"}
	}
	start, end := lines.Start(lines.At(from)), lines.Start(lines.At(to)+1)
	before := source[start:end]
	after, err := repair.Apply(before, shifted(candidate.Edits, -start))
	switch {
	case err != nil:
		return nil, &Refusal{"invalid-edit", err.Error()}
	case bytes.Equal(before, after):
		return nil, &Refusal{"unchanged", "the answer changes nothing"}
	case corrupts(source, before, after):
		return nil, &Refusal{"not-utf8", "the fix would mix two encodings in the file"}
	case silences(defect, before, after):
		return nil, &Refusal{"suppression", "the fix silences the analyzer instead of repairing the code"}
	}
	if refusal := Parse(defect.Path, source, candidate.Edits); refusal != nil || syntax.LanguageOf(defect.Path) == "" {
		return nil, refusal
	}
	return []string{"parse"}, nil
}

func extent(edits []repair.Edit) (from, to int) {
	from, to = edits[0].Start, edits[0].End
	for _, edit := range edits {
		from, to = min(from, edit.Start), max(to, edit.End)
	}
	return from, to
}

func shifted(edits []repair.Edit, by int) []repair.Edit {
	moved := make([]repair.Edit, len(edits))
	for i, edit := range edits {
		moved[i] = repair.Edit{Start: edit.Start + by, End: edit.End + by, Text: edit.Text}
	}
	return moved
}

var nonASCII = regexp.MustCompile(`[^\x00-\x7f]+`)

// corrupts reports whether an edit breaks a UTF-8 file, or writes characters of its own into a file in another encoding.
func corrupts(source, before, after []byte) bool {
	for _, run := range nonASCII.FindAll(after, -1) {
		if !bytes.Contains(before, run) && (!utf8.Valid(run) || !utf8.Valid(source)) {
			return true
		}
	}
	return utf8.Valid(before) && !utf8.Valid(after)
}
