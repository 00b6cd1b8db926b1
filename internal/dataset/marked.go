package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// ReadMarked reads reviewers' comments on Java in the form of the abstracted data set of Tufano et al.:
// JSON Lines of "id", "comment", "after" and "marked", the code with <START> and <END> around the commented span.
func ReadMarked(input io.Reader, name string) ([]Record, error) {
	var records []Record
	for decoder := json.NewDecoder(text.Decoded(input)); ; {
		var line markedLine
		err := decoder.Decode(&line)
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		var record Record
		if err == nil {
			record, err = line.record()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: record %d: %w", name, len(records)+1, err)
		}
		records = append(records, record)
	}
}

type markedLine struct{ ID, Comment, Marked, After string }

func (l markedLine) record() (Record, error) {
	head, rest, _ := strings.Cut(l.Marked, "<START>")
	span, tail, found := strings.Cut(rest, "<END>")
	if !found || l.After == "" {
		return Record{}, errors.New(`it needs "after", and "marked" with <START> and then <END> in it`)
	}
	// A few published records have more <END>s further on.
	before := head + span + strings.ReplaceAll(tail, "<END>", "")
	record := Record{ID: l.ID, Language: "java", Origin: repair.Reviewer, Comment: l.Comment, Before: before, After: l.After}
	record.StartLine, record.StartColumn = placeAfter(head)
	record.EndLine, record.EndColumn = placeAfter(head + span)
	return record, nil
}

func placeAfter(code string) (line, column int) {
	return 1 + strings.Count(code, "\n"), 1 + utf8.RuneCountInString(code[strings.LastIndexByte(code, '\n')+1:])
}
