package action_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

const notes = "notes.txt"

// numbered has the lines "line N" from first to last.
func numbered(first, last int) string {
	var text strings.Builder
	for line := first; line <= last; line++ {
		fmt.Fprintf(&text, "line %d\n", line)
	}
	return text.String()
}

// swapCase is a new file with one review comment, which asks to swap one text for another.
type swapCase struct {
	text     string
	line     int
	old, new string
}

// expectSwaps puts the cases into one change, each under its name, and compares the files once the answers are applied.
func expectSwaps(t *testing.T, open func(*world) server, cases map[string]swapCase) *world {
	t.Helper()
	files := map[string]string{}
	for name, c := range cases {
		files[name] = c.text
	}
	w := newWorld(t, open, map[string]string{notes: "base\n"}, files)
	for name, c := range cases {
		w.host.ask(name, c.line, c.line, fmt.Sprintf("Please swap <%s> for <%s>", c.old, c.new))
	}
	output := w.pr()
	applied := w.host.applied()
	for name, c := range cases {
		if want := strings.Replace(c.text, c.old, c.new, 1); applied[name] != want {
			t.Errorf("%s is %q, want %q\n%s", name, applied[name], want, output)
		}
	}
	return w
}

// awkwardFiles hold what every host's anchors must get right.
var awkwardFiles = map[string]swapCase{
	"crlf.txt":            {"one\r\ntwo\r\nthree\r\n", 2, "two", "2"},
	"no newline.txt":      {"one\ntwo 😀 é 😀", 2, "two", "2"},
	"byte order mark.txt": {"\ufeffone\ntwo\n", 1, "one", "1"},
	"last/line+.txt":      {"one\ntwo\n", 2, "two", "2\n3"},
	"deletion é.txt":      {"one\ntwo\nthree\n", 2, "two\n", ""},
	"blank.txt":           {"one\ntwo\nthree\n", 2, "two", ""},
	"around.txt":          {"one\ntwo\nthree\nfour\n", 2, "one\ntwo\nthree", "1\n2"},
	"nearby.txt":          {"one\ntwo\nthree\nfour\n", 1, "three", "3"},
	"fence.md":            {"one\ntwo\n", 1, "one", "```\n1\n```"},
	"command.txt":         {"one\ntwo\n", 1, "one", "/close"},
}

// lintEdit replaces the columns of a line from start up to end, which count UTF-16 units.
type lintEdit struct {
	line, start, end int
	text             string
}

// fixedFinding is a SARIF result with a fix of its own. It lies at the first edit.
func fixedFinding(path, message string, edits ...lintEdit) any {
	type object = map[string]any
	file := object{"uri": path}
	var replacements []object
	for _, edit := range edits {
		region := object{"startLine": edit.line, "startColumn": edit.start, "endLine": edit.line, "endColumn": edit.end}
		replacements = append(replacements, object{"deletedRegion": region, "insertedContent": object{"text": edit.text}})
	}
	return object{
		"ruleId": message, "message": object{"text": message},
		"locations": []any{object{"physicalLocation": object{"artifactLocation": file, "region": replacements[0]["deletedRegion"]}}},
		"fixes": []any{object{"description": object{"text": message},
			"artifactChanges": []any{object{"artifactLocation": file, "replacements": replacements}}}},
	}
}

// lint runs the job with a tool's findings.
func (r run) lint(tool string, findings ...any) string {
	r.t.Helper()
	type object = map[string]any
	report, _ := json.Marshal(object{"version": "2.1.0", "runs": []any{
		object{"tool": object{"driver": object{"name": tool}}, "columnKind": "utf16CodeUnits", "results": findings},
	}})
	writeFiles(r.t, r.dir, map[string]string{"lint.sarif": string(report)})
	return r.expect(0, "pr --report lint.sarif")
}
