// Package eval scores engines and predicted fix ranges on a data set.
package eval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"reviewfix/internal/dataset"
	"reviewfix/internal/text"
)

// depths are the k for which the top k candidates are scored.
var depths = []int{1, 5, 10}

// Outcome is a record with the candidates that it got, and what they cost.
type Outcome struct {
	dataset.Record
	// Engine gave the candidates. Without any, Reason says why.
	Engine string `json:"engine,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Raw is the first answer as an endpoint wrote it.
	Raw     string  `json:"raw,omitempty"`
	Tokens  Tokens  `json:"tokens,omitzero"`
	Seconds float64 `json:"seconds,omitempty"`
	// Confidence is the share of an endpoint's samples that agree with its first answer.
	Confidence *float64 `json:"confidence,omitempty"`
}

// Tokens is what an endpoint counted.
type Tokens struct {
	Prompt int `json:"prompt"`
	Answer int `json:"answer"`
}

// rank is the place of the first exact candidate, from 1. It is 0 if there is none.
func (o Outcome) rank() int {
	if len(o.Candidates) == 0 {
		return 0
	}
	want := o.Code(o.After)
	return 1 + slices.IndexFunc(o.Candidates, func(candidate string) bool { return slices.Equal(o.Code(candidate), want) })
}

// Score sums up a group of outcomes.
type Score struct {
	Count int `json:"count"`
	// Exact holds, for each depth k, how many records have an exact code match among their top k candidates.
	Exact    map[int]int `json:"exact"`
	Answered int         `json:"answered"`
	// Shares holds those counts as shares with their intervals. "answers_exact" is of the first candidates given.
	Shares  map[string]Share `json:"shares"`
	Tokens  Tokens           `json:"tokens"`
	Seconds float64          `json:"seconds"`
}

func (s Score) with(outcome Outcome, rank int) Score {
	s.Count++
	if len(outcome.Candidates) > 0 {
		s.Answered++
	}
	s.Tokens = Tokens{s.Tokens.Prompt + outcome.Tokens.Prompt, s.Tokens.Answer + outcome.Tokens.Answer}
	s.Seconds = rounded(s.Seconds + outcome.Seconds)
	exact, shares := map[int]int{}, map[string]Share{}
	for _, depth := range depths {
		if exact[depth] = s.Exact[depth]; rank > 0 && rank <= depth {
			exact[depth]++
		}
		shares[fmt.Sprint("exact_", depth)] = Share{exact[depth], s.Count}
	}
	shares["answered"], shares["answers_exact"] = Share{s.Answered, s.Count}, Share{exact[1], s.Answered}
	s.Exact, s.Shares = exact, shares
	return s
}

// Report is the score of all outcomes, and of each group of them.
type Report struct {
	Version int `json:"version"`
	Score
	// Failed counts the records that are in no score, because an engine failed or the run was stopped.
	Failed   int              `json:"failed"`
	ByOrigin map[string]Score `json:"by_origin"`
	ByRule   map[string]Score `json:"by_rule"`
	ByEngine map[string]Score `json:"by_engine"`
	// Thresholds is empty unless the model gave samples.
	Thresholds []Threshold `json:"thresholds,omitempty"`
}

// NewReport scores the outcomes of a run over total records.
func NewReport(outcomes []Outcome, total int) Report {
	report := Report{Version: 1, Failed: total - len(outcomes), ByOrigin: map[string]Score{}, ByRule: map[string]Score{}, ByEngine: map[string]Score{}}
	report.Exact = map[int]int{1: 0, 5: 0, 10: 0}
	for _, outcome := range outcomes {
		rank := outcome.rank()
		add := func(groups map[string]Score, name string) {
			if name != "" {
				groups[name] = groups[name].with(outcome, rank)
			}
		}
		report.Score = report.with(outcome, rank)
		add(report.ByOrigin, string(outcome.Origin))
		add(report.ByRule, outcome.Rule)
		add(report.ByEngine, outcome.Engine)
	}
	report.Thresholds = thresholds(outcomes)
	return report
}

// WriteText writes the report as a table.
func (r Report) WriteText(output io.Writer) error {
	table := tabwriter.NewWriter(output, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\trecords\tanswered\tanswers exact\ttop 1\ttop 5\ttop 10\ttokens in\ttokens out\tseconds")
	row := func(name string, s Score) {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t%s\t%s\t%.0f\t%.0f\t%.3f\n", text.Printable(name), s.Count,
			s.Shares["answered"], s.Shares["answers_exact"], s.Shares["exact_1"], s.Shares["exact_5"], s.Shares["exact_10"],
			mean(float64(s.Tokens.Prompt), s.Count), mean(float64(s.Tokens.Answer), s.Count), mean(s.Seconds, s.Count))
	}
	rows := func(kind string, groups map[string]Score) {
		for _, name := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int {
			return cmp.Or(groups[b].Count-groups[a].Count, cmp.Compare(a, b))
		}) {
			row(kind+" "+name, groups[name])
		}
	}
	row("all", r.Score)
	rows("origin", r.ByOrigin)
	rows("engine", r.ByEngine)
	rows("rule", r.ByRule)
	fmt.Fprintln(table, "\nIn brackets: the 95% confidence interval. Tokens and seconds are means for one record.")
	if r.Failed > 0 {
		fmt.Fprintf(table, "Records left out because the run failed or was stopped: %d.\n", r.Failed)
	}
	writeThresholds(table, r.Thresholds)
	return table.Flush()
}

// WriteJSON writes a report for programs.
func WriteJSON(output io.Writer, report any) error {
	encoder := json.NewEncoder(output)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
