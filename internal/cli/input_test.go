package cli

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"reviewfix/repair"
)

const (
	sampleComment = `{"path": "src/A.java", "start_line": 3, "end_line": 3, "body": "why?"}`
	sampleConfig  = "version: 1\nrules:\n  include: [pmd:*]\n  exclude: [GodClass]\n" +
		"paths:\n  include: [src]\n  exclude: ['**/legacy']\nmax-suggestions: 5\nmax-model-calls: 0\n"
)

func TestCommentsAsPeopleSaveThem(t *testing.T) {
	want := []repair.Defect{{Origin: repair.Reviewer, Path: "src/A.java", StartLine: 3, EndLine: 3, Message: "why?"}}
	for _, content := range []string{
		sampleComment,
		"\uFEFF\r\n" + sampleComment + "\r\n \r\n",
		strings.Replace(sampleComment, "src/", `.\\src\\`, 1),
		strings.Replace(sampleComment, "src/", "/repo/src/", 1),
		strings.Replace(sampleComment, `"start_line": 3`, `"start_line": null, "id": 7`, 1),
		strings.Replace(sampleComment, "path", "Path", 1),
	} {
		if got, err := readComments("f", strings.NewReader(content), "/repo"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", content, got, err)
		}
	}
}

func TestACommentMayGiveItsColumns(t *testing.T) {
	read := func(fields string) ([]repair.Defect, error) {
		return readComments("f", strings.NewReader(`{"path": "A.java", "body": "x", "start_line": 3, `+fields+"}"), "/repo")
	}
	got, err := read(`"end_line": 4, "start_column": 9, "end_column": 2`)
	if err != nil || !reflect.DeepEqual(got[0].Selection, &repair.Columns{Start: 9, End: 2}) {
		t.Errorf("got %+v, %v", got, err)
	}
	for fields, want := range map[string]string{
		`"start_column": 9`:                  "f:1: start_column and end_column go together",
		`"start_column": 0, "end_column": 4`: "must be 1 or more",
		`"start_column": 9, "end_column": 9`: "end_column must be after start_column",
	} {
		if _, err := read(fields); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}

func TestVersion1OfTheConfiguration(t *testing.T) {
	config, err := ParseConfig([]byte("\uFEFF" + strings.ReplaceAll(sampleConfig, "\n", "\r\n")))
	if err != nil || *config.MaxSuggestions != 5 || *config.MaxModelCalls != 0 {
		t.Fatalf("got %+v, %v", config, err)
	}
	for defect, want := range map[[3]string]bool{
		{"src/A.java", "pmd", "UselessParentheses"}:          false,
		{"src/A.java", "", ""}:                               false,
		{"src/A.java", "pmd", "GodClass"}:                    true,
		{"src/A.java", "spotbugs", "DM_EXIT"}:                true,
		{"srcs/A.java", "pmd", "UselessParentheses"}:         true,
		{"src/a/legacy/A.java", "pmd", "UselessParentheses"}: true,
		{"src/legacy/A.java", "", ""}:                        true,
	} {
		origin := repair.Checker
		if defect[1] == "" {
			origin = repair.Reviewer
		}
		if got := config.excludes(repair.Defect{Origin: origin, Path: defect[0], Tool: defect[1], Rule: defect[2]}); got != want {
			t.Errorf("%v: excluded is %v", defect, got)
		}
	}
}

func FuzzComments(f *testing.F) {
	f.Add([]byte(sampleComment + "\n\n" + sampleComment))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, content []byte) {
		comments, _ := readComments("f", bytes.NewReader(content), "/repo")
		for _, comment := range comments {
			if comment.StartLine < 1 || comment.EndLine < comment.StartLine || comment.Path == "" {
				t.Errorf("%+v has no place", comment)
			}
		}
	})
}

func FuzzConfig(f *testing.F) {
	f.Add([]byte(sampleConfig))
	f.Add([]byte("paths: &a {include: ['{a,b}/[x-z]*']}\nrules: *a\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		config, err := ParseConfig(content)
		if err != nil && !strings.Contains(err.Error(), ConfigFile) {
			t.Errorf("the error does not name the file: %v", err)
		}
		config.excludes(repair.Defect{Origin: repair.Checker, Path: "src/A.java", Rule: "R"})
	})
}
