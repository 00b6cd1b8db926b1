package result

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"reviewfix/repair"
)

type jsonHunk struct {
	Path      string   `json:"path"`
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Lines     []string `json:"lines"`
}

// jsonSuggestion has one hunk in place or, for a patch, a list.
type jsonSuggestion struct {
	*jsonHunk
	Hunks   []jsonHunk `json:"hunks,omitempty"`
	Safe    bool       `json:"safe"`
	Engine  string     `json:"engine"`
	Rules   []string   `json:"rules"`
	Checks  []string   `json:"checks"`
	Summary string     `json:"summary"`
}

type jsonSkip struct {
	Path   string        `json:"path"`
	Line   int           `json:"line"`
	Rule   string        `json:"rule"`
	Reason repair.Reason `json:"reason"`
	Detail string        `json:"detail,omitempty"`
}

// WriteJSON writes the format of `--format json`.
func (r Result) WriteJSON(w io.Writer) error {
	r = r.OnlyUTF8()
	document := struct {
		Version     int              `json:"version"`
		Suggestions []jsonSuggestion `json:"suggestions"`
		Patches     []jsonSuggestion `json:"patches"`
		Skipped     []jsonSkip       `json:"skipped"`
	}{1, []jsonSuggestion{}, []jsonSuggestion{}, []jsonSkip{}}
	for _, suggestion := range r.Suggestions {
		entry := jsonSuggestion{
			Safe: suggestion.Safe(), Engine: engineOf(suggestion), Rules: rulesOf(suggestion),
			Checks: suggestion.Checks(), Summary: summaryOf(suggestion),
		}
		for _, hunk := range suggestion.Hunks {
			entry.Hunks = append(entry.Hunks, jsonHunk{hunk.Path, hunk.StartLine, hunk.EndLine, append([]string{}, hunk.Lines...)})
		}
		if len(entry.Hunks) > 1 {
			document.Patches = append(document.Patches, entry)
			continue
		}
		entry.jsonHunk, entry.Hunks = &entry.Hunks[0], nil
		document.Suggestions = append(document.Suggestions, entry)
	}
	for _, skip := range r.Skipped {
		defect := skip.Defect
		document.Skipped = append(document.Skipped, jsonSkip{defect.Path, defect.StartLine, defect.Rule, skip.Reason, skip.Detail})
	}
	encoder := json.NewEncoder(inertJSON{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(document)
}

// inertJSON respells the one sequence that GitHub's runner obeys inside a JSON string. It must get whole strings.
type inertJSON struct{ io.Writer }

func (w inertJSON) Write(data []byte) (int, error) {
	_, err := w.Writer.Write(bytes.ReplaceAll(data, []byte("##["), []byte(`#\u0023[`)))
	return len(data), err
}

// engineOf names the engine of a suggestion. Of merged fixes, the one that is not from a built-in rule matters most.
func engineOf(suggestion repair.Suggestion) string {
	index := slices.IndexFunc(suggestion.Fixes, func(fix repair.Fix) bool { return fix.Engine != "rule" })
	return suggestion.Fixes[max(index, 0)].Engine
}

func rulesOf(suggestion repair.Suggestion) []string {
	return distinct(suggestion, func(fix repair.Fix) string { return fix.Defect.Rule })
}

func distinct(suggestion repair.Suggestion, of func(repair.Fix) string) []string {
	values, seen := []string{}, map[string]bool{"": true}
	for _, fix := range suggestion.Fixes {
		if value := of(fix); !seen[value] {
			values, seen[value] = append(values, value), true
		}
	}
	return values
}
