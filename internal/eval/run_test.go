package eval

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"reviewfix/internal/dataset"
	"reviewfix/repair"
)

// scripted fails on one comment, and answers the others with code that does not parse until it is told so.
type scripted struct {
	failsOn string
	asked   *[]string
}

func (scripted) Name() string { return "scripted" }

func (e scripted) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	*e.asked = append(*e.asked, request.Defect.Message)
	if request.Defect.Message == e.failsOn {
		return repair.Answer{}, errors.New("down")
	}
	code := "b(;"
	if request.Previous != nil {
		code = "b();"
	}
	edit := repair.Edit{Start: request.Defect.Start, End: request.Defect.End, Text: code}
	return repair.Answer{Candidates: []repair.Candidate{{Edits: []repair.Edit{edit}}}}, nil
}

func TestAFailedRecordIsNotScoredAndIsAskedAgain(t *testing.T) {
	var records []dataset.Record
	for _, comment := range []string{"one", "two"} {
		records = append(records, dataset.Record{
			ID: comment, Language: "java", Origin: repair.Reviewer, Comment: comment,
			Before: "void f() {\na();\n}\n", StartLine: 2, EndLine: 2, After: "void f() {\nb();\n}\n",
		})
	}
	file := filepath.Join(t.TempDir(), "answers.jsonl")
	for _, round := range []struct {
		failsOn       string
		asked         []string
		exact, failed int
	}{
		{"one", []string{"one", "two", "two"}, 1, 1},
		{"", []string{"one", "one"}, 2, 0},
	} {
		answers, err := OpenAnswers(file, "the same")
		if err != nil {
			t.Fatal(err)
		}
		var asked []string
		run := Run{Engines: []repair.Engine{scripted{round.failsOn, &asked}}, Answers: answers, Progress: func() {}}
		outcomes, failure := run.Outcomes(t.Context(), records)
		report := NewReport(outcomes, len(records))
		isCounted := report.Count == round.exact && report.Exact[1] == round.exact && report.Failed == round.failed
		if !slices.Equal(asked, round.asked) || !isCounted || (failure != nil) != (round.failed > 0) {
			t.Errorf("asked %v, with %v: %+v", asked, failure, report)
		}
		if err := answers.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
