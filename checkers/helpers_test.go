package checkers_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"reviewfix/checkers"
	"reviewfix/repair"
)

type files = map[string]string

func write(t testing.TB, root string, contents files) string {
	t.Helper()
	for name, content := range contents {
		file := filepath.Join(root, name)
		check(t, os.MkdirAll(filepath.Dir(file), 0o755))
		check(t, os.WriteFile(file, []byte(content), 0o644))
	}
	return root
}

func content(t testing.TB, path ...string) string {
	t.Helper()
	bytes, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(bytes)
}

// copyOf copies a project of testdata.
func copyOf(t testing.TB, project string) string {
	t.Helper()
	root := t.TempDir()
	check(t, os.CopyFS(root, os.DirFS(filepath.Join("testdata", project))))
	return root
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

// readAt saves a report in the checkout and reads it.
func readAt(t testing.TB, root, name, report string) checkers.Report {
	t.Helper()
	reports, err := checkers.Read(root, filepath.Join(write(t, root, files{name: report}), name))
	check(t, err)
	return reports[0]
}

func read(t testing.TB, root, report string) checkers.Report {
	t.Helper()
	return readAt(t, root, "report", report)
}

func quote(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// sarifOf is a report of one run. Each result is JSON.
func sarifOf(tool, version string, results ...string) string {
	raw := make([]json.RawMessage, len(results))
	for i, result := range results {
		raw[i] = json.RawMessage(result)
	}
	return fmt.Sprintf(`{"version":"2.1.0","runs":[{"tool":{"driver":{"name":%q,"version":%q}},"results":%s}]}`, tool, version, quote(raw))
}

// resultAt is a result of the rule R. region holds the properties of its region, and rest any others of its own.
func resultAt(uri, region, rest string) string {
	return fmt.Sprintf(`{"ruleId":"R","message":{"text":"m"},
		"locations":[{"physicalLocation":{"artifactLocation":{"uri":%s},"region":{%s}}}]%s}`, quote(uri), region, rest)
}

// outline lists a report's findings, the placed ones first.
func outline(reports ...checkers.Report) []string {
	var lines []string
	for _, report := range reports {
		for _, defect := range report.Defects {
			lines = append(lines, fmt.Sprintf("%s:%d %s", defect.Path, defect.StartLine, defect.Rule))
		}
		for _, unplaced := range report.Unplaced {
			lines = append(lines, unplaced.Reason)
		}
	}
	return lines
}

// fixed is a source after a defect's first fix, or "withheld".
func fixed(t testing.TB, source string, defect repair.Defect) string {
	t.Helper()
	if len(defect.Fixes) == 0 {
		return "withheld"
	}
	result, err := repair.Apply([]byte(source), defect.Fixes[0].Edits)
	check(t, err)
	return string(result)
}
