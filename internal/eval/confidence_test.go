package eval

import (
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/dataset"
)

func TestThresholdsTradeAnswersForExactOnes(t *testing.T) {
	some := func(count int, confidence float64, candidates ...string) []Outcome {
		record := dataset.Record{Language: "java", After: "right();", Candidates: candidates, Confidence: &confidence}
		return slices.Repeat([]Outcome{{Record: record}}, count)
	}
	outcomes := slices.Concat(some(20, 0, "wrong();"), some(6, 2.0/3, "wrong();", "right();"), some(8, 1, "right();"), some(6, 0))
	report := NewReport(append(outcomes, Outcome{}), 41)
	want := []Threshold{{0, Share{34, 40}, Share{8, 34}}, {0.66, Share{14, 40}, Share{8, 14}}, {1, Share{8, 40}, Share{8, 8}}}
	var text strings.Builder
	if err := report.WriteText(&text); err != nil || !slices.Equal(report.Thresholds, want) || *report.Recommended != want[1] {
		t.Fatalf("got %v, %v", report.Thresholds, err)
	}
	if !strings.HasSuffix(text.String(), "are exact: --min-confidence 0.66\n") {
		t.Error(text.String())
	}
}
