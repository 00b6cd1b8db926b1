package dataset

import (
	"slices"

	"reviewfix/internal/history"
	"reviewfix/internal/text"
)

// WholeFixes is what it takes to widen a change's records to whole files. It holds each text once, however many comments are on it.
type WholeFixes struct {
	Texts []string            `json:"texts,omitempty"`
	ByID  map[string]wholeFix `json:"fixes,omitempty"`
}

type wholeFix struct {
	// Above is the number of the file's lines before those of the record.
	Above int `json:"above"`
	// Files starts with the record's own.
	Files   []fileFix `json:"files"`
	Partial bool      `json:"partial,omitempty"`
}

type fileFix struct {
	Path string `json:"path"`
	// Text is an index of Texts.
	Text        int                  `json:"text"`
	Differences []history.Difference `json:"differences"`
}

func (w *WholeFixes) fileFix(file *revision, differences []history.Difference) fileFix {
	source := applied(file.lines, nil, allOf(file.lines))
	if !slices.Contains(w.Texts, source) {
		w.Texts = append(w.Texts, source)
	}
	return fileFix{file.path, slices.Index(w.Texts, source), differences}
}

// widen reports false for a record of which it lacks the files.
func (w *WholeFixes) widen(record Record) (Record, bool) {
	if w == nil {
		return record, false
	}
	fix := w.ByID[record.ID]
	var files []File
	for _, file := range fix.Files {
		if file.Text < 0 || file.Text >= len(w.Texts) {
			return record, false
		}
		lines := text.NewLines([]byte(w.Texts[file.Text]))
		files = append(files, File{Path: file.Path, Before: w.Texts[file.Text], After: applied(lines, file.Differences, allOf(lines))})
	}
	if len(files) == 0 {
		return record, false
	}
	record.Before, record.After, record.Others = files[0].Before, files[0].After, files[1:]
	record.StartLine, record.EndLine = record.StartLine+fix.Above, record.EndLine+fix.Above
	record.WholeFile, record.Partial = true, fix.Partial
	return record, true
}
