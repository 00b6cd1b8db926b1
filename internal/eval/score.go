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
}

// Tokens is what an endpoint counted.
type Tokens struct {
	Prompt int `json:"prompt"`
	Answer int `json:"answer"`
}

// Score sums up a group of outcomes.
type Score struct {
	Count int `json:"count"`
	// Exact holds, for each depth k, how many records have an exact code match among their top k candidates.
	Exact map[int]int `json:"exact"`
	// Strict is the same for the match in which comments count.
	Strict   map[int]int `json:"strict"`
	Answered int         `json:"answered"`
	// Within counts the first candidates that lie within the author's change.
	Within int `json:"within"`
	// Shares holds those counts as shares with their intervals. Those named "answers_" are of the first candidates given.
	Shares  map[string]Share `json:"shares"`
	Tokens  Tokens           `json:"tokens"`
	Seconds float64          `json:"seconds"`
}

func (s Score) with(outcome Outcome, found verdict) Score {
	s.Count++
	if len(outcome.Candidates) > 0 {
		s.Answered++
	}
	if found.isWithin {
		s.Within++
	}
	s.Tokens = Tokens{s.Tokens.Prompt + outcome.Tokens.Prompt, s.Tokens.Answer + outcome.Tokens.Answer}
	s.Seconds = rounded(s.Seconds + outcome.Seconds)
	s.Exact, s.Strict = counted(s.Exact, found.exact), counted(s.Strict, found.strict)
	s.Shares = map[string]Share{"answered": {s.Answered, s.Count}, "answers_within": {s.Within, s.Answered}}
	for match, counts := range map[string]map[int]int{"exact": s.Exact, "strict": s.Strict} {
		s.Shares["answers_"+match] = Share{counts[1], s.Answered}
		for _, depth := range depths {
			s.Shares[fmt.Sprint(match, "_", depth)] = Share{counts[depth], s.Count}
		}
	}
	return s
}

// counted adds a match at a rank, or none at 0, to the counts for each depth.
func counted(counts map[int]int, rank int) map[int]int {
	more := map[int]int{}
	for _, depth := range depths {
		if more[depth] = counts[depth]; rank > 0 && rank <= depth {
			more[depth]++
		}
	}
	return more
}

// Report is the score of all outcomes, and of each group of them.
type Report struct {
	Version int `json:"version"`
	Score
	// Failed counts the records that are in no score, because an engine failed or the run was stopped.
	Failed     int              `json:"failed"`
	ByOrigin   map[string]Score `json:"by_origin"`
	ByRule     map[string]Score `json:"by_rule"`
	ByEngine   map[string]Score `json:"by_engine"`
	ByLanguage map[string]Score `json:"by_language"`
	// Thresholds is empty unless answers have a confidence.
	Thresholds  []Threshold `json:"thresholds,omitempty"`
	Recommended *Threshold  `json:"recommended,omitempty"`
}

// NewReport scores the outcomes of a run over total records.
func NewReport(outcomes []Outcome, total int) Report {
	report := Report{
		Version: 1, Failed: total - len(outcomes), Score: Score{Exact: counted(nil, 0), Strict: counted(nil, 0)},
		ByOrigin: map[string]Score{}, ByRule: map[string]Score{}, ByEngine: map[string]Score{}, ByLanguage: map[string]Score{},
	}
	var rated []rating
	for _, outcome := range outcomes {
		found := judge(outcome.Record)
		add := func(groups map[string]Score, name string) {
			if name != "" {
				groups[name] = groups[name].with(outcome, found)
			}
		}
		report.Score = report.with(outcome, found)
		add(report.ByOrigin, string(outcome.Origin))
		add(report.ByRule, outcome.Rule)
		add(report.ByEngine, outcome.Engine)
		add(report.ByLanguage, outcome.Language)
		if outcome.Confidence != nil {
			rated = append(rated, rating{*outcome.Confidence, len(outcome.Candidates) > 0, found.strict == 1})
		}
	}
	report.Thresholds = thresholds(rated)
	report.Recommended = recommended(report.Thresholds)
	return report
}

// eachRow visits the score of all, and then those of the groups, the largest of each kind first.
func (r Report) eachRow(visit func(name string, s Score)) {
	rows := func(kind string, groups map[string]Score) {
		for _, name := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int {
			return cmp.Or(groups[b].Count-groups[a].Count, cmp.Compare(a, b))
		}) {
			visit(text.Printable(kind+" "+name), groups[name])
		}
	}
	visit("all", r.Score)
	rows("origin", r.ByOrigin)
	if len(r.ByLanguage) > 1 {
		rows("language", r.ByLanguage)
	}
	rows("engine", r.ByEngine)
	rows("rule", r.ByRule)
}

// WriteText writes the report as a table for each kind of match.
func (r Report) WriteText(output io.Writer) error {
	table := tabwriter.NewWriter(output, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "code alone\trecords\tanswered\tanswers exact\ttop 1\ttop 5\ttop 10\ttokens in\ttokens out\tseconds")
	r.eachRow(func(name string, s Score) {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t%s\t%s\t%.0f\t%.0f\t%.3f\n", name, s.Count,
			s.Shares["answered"], s.Shares["answers_exact"], s.Shares["exact_1"], s.Shares["exact_5"], s.Shares["exact_10"],
			mean(float64(s.Tokens.Prompt), s.Count), mean(float64(s.Tokens.Answer), s.Count), mean(s.Seconds, s.Count))
	})
	fmt.Fprintln(table, "\nstrict: with comments\tanswers within the change\tanswers exact\ttop 1\ttop 5\ttop 10")
	r.eachRow(func(name string, s Score) {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\t%s\n", name,
			s.Shares["answers_within"], s.Shares["answers_strict"], s.Shares["strict_1"], s.Shares["strict_5"], s.Shares["strict_10"])
	})
	fmt.Fprintln(table, "\nIn brackets: the 95% confidence interval. Tokens and seconds are means for one record.")
	if r.Failed > 0 {
		fmt.Fprintf(table, "Records left out because the run failed or was stopped: %d.\n", r.Failed)
	}
	writeThresholds(table, r.Thresholds, r.Recommended)
	return table.Flush()
}

// WriteJSON writes a report for programs.
func WriteJSON(output io.Writer, report any) error {
	encoder := json.NewEncoder(output)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
