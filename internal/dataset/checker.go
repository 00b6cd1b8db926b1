package dataset

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/prompt"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Findings turns checked fixes of analyzers' findings into records.
type Findings struct {
	Project string
	// WholeFiles keeps each record's whole file, which the built-in rules need to decide as they do in use.
	// Without it a record holds what a prompt shows: the function, or the lines around the finding.
	WholeFiles bool
}

// Records makes a record of each fix, apart from the others on its lines. sources holds the text of each file.
// Of records with the same code, finding and fix, it keeps the first.
func (f Findings) Records(suggestions []repair.Suggestion, sources map[string][]byte) []Record {
	type content struct{ comment, before, after string }
	var records []Record
	seen, ids := map[content]bool{}, map[string]int{}
	for _, suggestion := range suggestions {
		for _, fix := range suggestion.Fixes {
			record, ok := f.record(fix, sources[fix.Defect.Path])
			key := content{record.Comment, record.Before, record.After}
			if !ok || seen[key] {
				continue
			}
			seen[key] = true
			if ids[record.ID]++; ids[record.ID] > 1 {
				record.ID += fmt.Sprint("#", ids[record.ID])
			}
			records = append(records, record)
		}
	}
	return records
}

func (f Findings) record(fix repair.Fix, source []byte) (record Record, ok bool) {
	defect, lines := fix.Defect, text.NewLines(source)
	question, _ := prompt.New(prompt.Compact, repair.Request{Defect: defect, Source: source}, nil)
	if question == nil || defect.Origin != repair.Checker {
		return Record{}, false
	}
	kept, edits := question.Shown(), slices.Clone(fix.Candidate.Edits)
	for _, edit := range edits {
		kept = kept.Union(fixrange.Range{First: lines.At(edit.Start), Last: lines.At(max(edit.Start, edit.End-1))})
	}
	if f.WholeFiles {
		kept = fixrange.Range{First: 1, Last: lines.Count()}
	}
	start := lines.Start(kept.First)
	for i := range edits {
		edits[i].Start, edits[i].End = edits[i].Start-start, edits[i].End-start
	}
	before := source[start:lines.Start(kept.Last+1)]
	after, err := repair.Apply(before, edits)
	last := min(max(defect.StartLine, defect.EndLine), kept.Last)
	record = Record{
		ID:       fmt.Sprintf("%s/%s:%d:%s", f.Project, defect.Path, defect.StartLine, defect.Rule),
		Language: LanguageOf(defect.Path), Origin: repair.Checker, Comment: defect.Message,
		Before: string(before), StartLine: defect.StartLine - kept.First + 1, EndLine: last - kept.First + 1, After: string(after),
		Tool: defect.Tool, Rule: defect.Rule, Path: defect.Path, Project: f.Project,
	}
	hasColumns := defect.Start != lines.Start(defect.StartLine) || defect.End < lines.End(last)
	if hasColumns && lines.At(defect.Start) == defect.StartLine {
		record.StartColumn = 1 + utf8.RuneCount(source[lines.Start(defect.StartLine):defect.Start])
		if defect.End > defect.Start && lines.At(defect.End) == last {
			record.EndColumn = 1 + utf8.RuneCount(source[lines.Start(last):defect.End])
		}
	}
	return record, err == nil && utf8.Valid(before)
}
