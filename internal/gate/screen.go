// Package gate checks candidates: that they parse, that the project still builds, and that the finding is gone.
package gate

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"unicode/utf8"

	"reviewfix/internal/compose"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Screen makes the checks that need no other program, and lists those that the fix passed.
// Its cost follows the size of the edits, not of the files.
func Screen(w *workspace.Workspace, fix repair.Fix) ([]string, *repair.Refusal) {
	files, changes, parsed := fix.Files(), false, true
	for _, path := range slices.Sorted(maps.Keys(files)) {
		file, err := w.File(path)
		if err != nil {
			return nil, repair.InvalidEdit.Because(err.Error())
		}
		switch refusal := screenFile(file, fix.Defect, files[path]); {
		case refusal == nil:
			changes, parsed = true, parsed && file.Language() != ""
		case refusal != unchanged:
			return nil, refusal
		}
	}
	if !changes && len(fix.Candidate.Imports) > 0 { // Importing a name may be all that it does.
		short := compose.Short(w, fix)
		short.Candidate.Imports = nil
		return Screen(w, short)
	}
	if !changes {
		return nil, unchanged
	}
	if !parsed {
		return nil, nil
	}
	return []string{"parse"}, nil
}

var unchanged = repair.Unchanged.Because("the answer changes nothing")

func screenFile(file *workspace.File, defect repair.Defect, edits []repair.Edit) *repair.Refusal {
	if len(edits) == 0 {
		return unchanged
	}
	from, to := extent(edits)
	if from < 0 || to < from || to > len(file.Source) {
		return repair.InvalidEdit.Because("an edit lies outside the file")
	}
	start, end := surroundings(file, from, to)
	before := file.Source[start:end]
	after, err := repair.Apply(before, shifted(edits, -start))
	switch {
	case err != nil:
		return repair.InvalidEdit.Because(err.Error())
	case bytes.Equal(before, after):
		return unchanged
	case corrupts(file.Source, before, after):
		return repair.NotUTF8.Because("the fix would mix two encodings in the file")
	case silences(defect, before, after):
		return repair.Suppression.Because("the fix silences the analyzer instead of repairing the code")
	}
	return Parse(file, edits)
}

// margin is how much of a long line is looked at on each side of the edits.
const margin = 200

// surroundings widens a range to its lines, or by the margin where those are longer.
func surroundings(file *workspace.File, from, to int) (start, end int) {
	start, end = file.Lines.Start(file.Lines.At(from)), file.Lines.Start(file.Lines.At(to)+1)
	if from-start > margin {
		for start = from - margin; start < from && !utf8.RuneStart(file.Source[start]); {
			start++
		}
	}
	if end-to > margin {
		for end = to + margin/2; end > to && !utf8.RuneStart(file.Source[end]); {
			end--
		}
	}
	return start, end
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
