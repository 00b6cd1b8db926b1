package eval

import (
	"fmt"
	"io"
	"math"
	"slices"
)

// fewestAnswers is how many a threshold must leave to be recommended.
const fewestAnswers = 10

// textSteps is about the most thresholds that the table shows. JSON has them all.
const textSteps = 20

// Threshold is what a model gives with a value of --min-confidence, on the records that were put to it.
type Threshold struct {
	MinConfidence float64 `json:"min_confidence"`
	Answered      Share   `json:"answered"`
	AnswersExact  Share   `json:"answers_exact"`
}

// rating is how sure a model was of a record's answer, and whether that is a strict match.
type rating struct {
	confidence          float64
	isAnswered, isExact bool
}

// thresholds has an entry for each confidence that an answer had, the lowest first.
func thresholds(asked []rating) (all []Threshold) {
	answered := slices.DeleteFunc(slices.Clone(asked), func(outcome rating) bool { return !outcome.isAnswered })
	// Rounded down, so that the value as it is printed still takes those answers.
	level := func(outcome rating) float64 { return math.Floor(outcome.confidence*100) / 100 }
	slices.SortStableFunc(answered, func(a, b rating) int { return int(math.Round(100 * (level(b) - level(a)))) })
	exact := 0
	for i, outcome := range answered {
		if outcome.isExact {
			exact++
		}
		if i == len(answered)-1 || level(answered[i+1]) < level(outcome) {
			all = append(all, Threshold{level(outcome), Share{i + 1, len(asked)}, Share{exact, i + 1}})
		}
	}
	slices.Reverse(all)
	return all
}

// recommended is the lowest threshold at which half of the answers are exact, or nil.
func recommended(all []Threshold) *Threshold {
	for _, each := range all {
		if each.AnswersExact.Of >= fewestAnswers && 2*each.AnswersExact.Count >= each.AnswersExact.Of {
			return &each
		}
	}
	return nil
}

func writeThresholds(table io.Writer, all []Threshold, best *Threshold) {
	if len(all) == 0 {
		return
	}
	fmt.Fprintln(table, "\n--min-confidence\tanswered\tanswers exact (strict)")
	for i, each := range all {
		if i == 0 || best != nil && each == *best || int(each.MinConfidence*textSteps) > int(all[i-1].MinConfidence*textSteps) {
			fmt.Fprintf(table, "%g\t%s\t%s\n", each.MinConfidence, each.Answered, each.AnswersExact)
		}
	}
	if best == nil {
		fmt.Fprintf(table, "\nNo threshold leaves %d answers of which half are exact.\n", fewestAnswers)
		return
	}
	fmt.Fprintf(table, "\nThe lowest threshold at which half of the answers are exact: --min-confidence %g\n", best.MinConfidence)
}
