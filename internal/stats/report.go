package stats

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"

	"reviewfix/internal/eval"
	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

const (
	// A rule is worth quieting if more than half of its suggestions, and at least fewestDismissed, were dismissed.
	fewestDismissed = 3
	longestQuote    = 120

	// reviewers stands for the rule of a reviewer's comment, and unknown for the engine in a comment of the first release.
	reviewers = "comment"
	unknown   = "unknown"
)

// Tally counts suggestions by their Outcome.
type Tally [4]int

// Offered is the number of all of them.
func (t Tally) Offered() int { return t[Applied] + t[Fixed] + t[Dismissed] + t[Ignored] }

func (t Tally) share(outcome Outcome) eval.Share {
	return eval.Share{Count: t[outcome], Of: t.Offered()}
}

// MarshalJSON gives the counts, and under "rates" each one's share with its interval.
func (t Tally) MarshalJSON() ([]byte, error) {
	fields, rates := map[string]any{"offered": t.Offered()}, map[string]eval.Share{}
	for outcome, name := range outcomeNames {
		fields[name], rates[name] = t[outcome], t.share(Outcome(outcome))
	}
	fields["rates"] = rates
	return json.Marshal(fields)
}

var outcomeNames = []string{"applied", "fixed", "dismissed", "ignored"}

// Report is the outcome of many suggestions. One that holds several rules or engines counts once for each.
type Report struct {
	Project string           `json:"project"`
	Since   string           `json:"since"`
	Changes int              `json:"changes"`
	Total   Tally            `json:"total"`
	Rules   map[string]Tally `json:"rules"`
	Engines map[string]Tally `json:"engines"`
	Months  map[string]Tally `json:"months"`
	Quiet   []Quiet          `json:"quiet"`
}

// Quiet is a rule that people keep dismissing, with one of those threads: one in which somebody said why, if there is one.
type Quiet struct {
	Rule    string `json:"rule"`
	URL     string `json:"url,omitempty"`
	Comment string `json:"comment,omitempty"`
}

// Summarize counts the suggestions of some changes.
func Summarize(project, since string, changes int, suggestions []Suggestion) Report {
	r := Report{project, since, changes, Tally{}, map[string]Tally{}, map[string]Tally{}, map[string]Tally{}, []Quiet{}}
	examples := map[string]Suggestion{}
	for _, suggestion := range suggestions {
		var rules, engines []string
		for _, subject := range suggestion.Subjects {
			rules, engines = append(rules, cmp.Or(subject.Rule, reviewers)), append(engines, cmp.Or(subject.Engine, unknown))
			if suggestion.Outcome == Dismissed && subject.Rule != "" && examples[subject.Rule].Objection == "" {
				examples[subject.Rule] = suggestion
			}
		}
		r.Total[suggestion.Outcome]++
		count(r.Rules, rules, suggestion.Outcome)
		count(r.Engines, engines, suggestion.Outcome)
		count(r.Months, []string{suggestion.Merged.UTC().Format("2006-01")}, suggestion.Outcome)
	}
	for _, rule := range mostOfferedFirst(r.Rules) {
		example, found := examples[rule]
		if tally := r.Rules[rule]; found && tally[Dismissed] >= fewestDismissed && 2*tally[Dismissed] > tally.Offered() {
			r.Quiet = append(r.Quiet, Quiet{rule, example.URL, text.Shorten(proc.Redact(example.Objection), longestQuote)})
		}
	}
	return r
}

func count(tallies map[string]Tally, names []string, outcome Outcome) {
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		tally := tallies[name]
		tally[outcome]++
		tallies[name] = tally
	}
}

func mostOfferedFirst(tallies map[string]Tally) []string {
	return slices.SortedFunc(maps.Keys(tallies), func(a, b string) int {
		return cmp.Or(tallies[b].Offered()-tallies[a].Offered(), cmp.Compare(a, b))
	})
}

// WriteJSON writes the report for programs.
func (r Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}
