package eval

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"reviewfix/internal/dataset"
	"reviewfix/internal/fixrange"
	"reviewfix/internal/prompt"
)

// longMethod is the number of lines from which a few around the mark no longer cover most of a method.
const longMethod = 12

// RangeScore says how often fix ranges hold the whole change, white space apart, and how large they are.
type RangeScore struct {
	Count     int     `json:"count"`
	Contained int     `json:"contained"`
	MeanLines float64 `json:"mean_lines"`
	Share     Share   `json:"share"`
	lines     int
}

// guess is a range for a record, and whether it holds the whole change.
type guess struct {
	fixrange.Range
	holds bool
}

func (s RangeScore) with(lines guess) RangeScore {
	s.Count, s.lines = s.Count+1, s.lines+lines.Size()
	if lines.holds {
		s.Contained++
	}
	s.MeanLines, s.Share = rounded(mean(float64(s.lines), s.Count)), Share{s.Contained, s.Count}
	return s
}

// RangeReport scores the predicted fix range, and for comparison the marked lines.
type RangeReport struct {
	Version int `json:"version"`
	RangeScore
	OnePlace    RangeScore            `json:"one_place"`
	LongMethods RangeScore            `json:"long_methods"`
	ByOrigin    map[string]RangeScore `json:"by_origin"`
	MarkedLines RangeScore            `json:"marked_lines"`
}

// NewRangeReport predicts each record's range.
func NewRangeReport(records []dataset.Record) RangeReport {
	report := RangeReport{Version: 1, ByOrigin: map[string]RangeScore{}}
	for _, record := range records {
		problem := record.Problem()
		defect, origin := problem.Request.Defect, string(record.Origin)
		try := func(lines fixrange.Range) guess {
			return guess{lines, !record.ChangesOthers() && lines.Contains(problem.Request.Source, problem.Fixed)}
		}
		predicted := try(fixrange.Predict(defect, problem.Request.Source))
		report.RangeScore, report.ByOrigin[origin] = report.with(predicted), report.ByOrigin[origin].with(predicted)
		report.MarkedLines = report.MarkedLines.with(try(fixrange.Of(defect.StartLine, defect.EndLine)))
		if record.IsInOnePlace() {
			report.OnePlace = report.OnePlace.with(predicted)
		}
		question, _ := prompt.New(prompt.Compact, problem.Request, &predicted.Range)
		if question == nil || question.Shown().Size() >= longMethod {
			report.LongMethods = report.LongMethods.with(predicted)
		}
	}
	return report
}

// WriteText writes the report as a table.
func (r RangeReport) WriteText(output io.Writer) error {
	table := tabwriter.NewWriter(output, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\trecords\thold the whole change\tmean lines")
	row := func(name string, s RangeScore) {
		fmt.Fprintf(table, "%s\t%d\t%s\t%.2f\n", name, s.Count, s.Share, s.MeanLines)
	}
	row("predicted range", r.RangeScore)
	row("  changes in one place", r.OnePlace)
	row(fmt.Sprintf("  methods of %d lines or more", longMethod), r.LongMethods)
	for _, origin := range slices.Sorted(maps.Keys(r.ByOrigin)) {
		row("  origin "+origin, r.ByOrigin[origin])
	}
	row("marked lines", r.MarkedLines)
	fmt.Fprintln(table, "\nIn brackets: the 95% confidence interval.")
	return table.Flush()
}
