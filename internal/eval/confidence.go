package eval

import (
	"fmt"
	"io"
	"math"
	"slices"
)

// fewestAnswers is how many a threshold must leave to be recommended.
const fewestAnswers = 10

// Threshold is what a model gives with a value of --min-confidence, on the records that were put to it.
type Threshold struct {
	MinConfidence float64 `json:"min_confidence"`
	Answered      Share   `json:"answered"`
	AnswersExact  Share   `json:"answers_exact"`
}

// thresholds has an entry for each confidence that an answer had, the lowest first.
func thresholds(outcomes []Outcome) (all []Threshold) {
	asked := slices.DeleteFunc(slices.Clone(outcomes), func(outcome Outcome) bool { return outcome.Confidence == nil })
	answered := slices.DeleteFunc(slices.Clone(asked), func(outcome Outcome) bool { return len(outcome.Candidates) == 0 })
	// Rounded down, so that the value as it is printed still takes those answers.
	level := func(outcome Outcome) float64 { return math.Floor(*outcome.Confidence*100) / 100 }
	slices.SortStableFunc(answered, func(a, b Outcome) int { return int(math.Round(100 * (level(b) - level(a)))) })
	exact := 0
	for i, outcome := range answered {
		if outcome.rank() == 1 {
			exact++
		}
		if i == len(answered)-1 || level(answered[i+1]) < level(outcome) {
			all = append(all, Threshold{level(outcome), Share{i + 1, len(asked)}, Share{exact, i + 1}})
		}
	}
	slices.Reverse(all)
	return all
}

func writeThresholds(table io.Writer, all []Threshold) {
	if len(all) == 0 {
		return
	}
	fmt.Fprintln(table, "\n--min-confidence\tanswered\tanswers exact")
	for _, each := range all {
		fmt.Fprintf(table, "%g\t%s\t%s\n", each.MinConfidence, each.Answered, each.AnswersExact)
	}
	at := slices.IndexFunc(all, func(each Threshold) bool {
		return each.AnswersExact.Of >= fewestAnswers && 2*each.AnswersExact.Count >= each.AnswersExact.Of
	})
	if at < 0 {
		fmt.Fprintf(table, "\nNo threshold leaves %d answers of which half are exact.\n", fewestAnswers)
		return
	}
	fmt.Fprintf(table, "\nThe lowest threshold at which half of the answers are exact: --min-confidence %g\n", all[at].MinConfidence)
}
