package fixrange

import (
	_ "embed" // For the range model.
	"encoding/json"
	"math"
	"sync"

	"reviewfix/internal/rules"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// reach is how many lines above and below the marked ones a fix is looked for.
const reach = 15

// Model rates how far a fix reaches above and below the marked lines. It is log-linear:
// each pair of reaches is as likely as the exponential of its features' weights. tools/fit-ranges fits it.
type Model struct {
	Version int `json:"version"`
	// LinePrice is the chance of holding the whole fix that one more line must add.
	LinePrice float64            `json:"line_price"`
	Weights   map[string]float64 `json:"weights"`
}

//go:embed range_model.json
var rangeModelJSON []byte

var fittedModel = sync.OnceValue(func() (model Model) {
	if err := json.Unmarshal(rangeModelJSON, &model); err != nil {
		panic(err)
	}
	return model
})

// Predict returns the lines that a fix for the defect is likely to change.
func Predict(defect repair.Defect, source []byte) Range {
	excerpt, found := NewExcerpt(defect, workspace.Alone(defect.Path, source))
	if !found {
		return Range{1, 1}
	}
	return excerpt.Predict(defect)
}

// Predict returns the lines of the excerpt that a fix is likely to change.
func (e *Excerpt) Predict(defect repair.Defect) Range {
	if first, last, found := rules.FixRange(e.source, defect); found && e.Shown.Overlaps(Range{first, last}) {
		return Range{first, last}.Within(e.Shown)
	}
	return fittedModel().Choose(e.reaches(defect))
}

// Choose returns the range whose chance of holding the fix most exceeds the price of its lines.
func (m Model) Choose(reaches Reaches) Range {
	held := m.Chances(reaches) // Summed in place, over the smaller ranges.
	best, bestValue := reaches.Marked, math.Inf(-1)
	for up := range held {
		row := 0.0
		for down := range held[up] {
			row += held[up][down]
			if held[up][down] = row; up > 0 {
				held[up][down] += held[up-1][down]
			}
			if value := held[up][down] - m.LinePrice*float64(up+down); value > bestValue {
				best, bestValue = reaches.Range(up, down), value
			}
		}
	}
	return best
}

// Chances gives, for each number of lines up and down, the chance that the fix reaches just so far.
func (m Model) Chances(reaches Reaches) [][]float64 {
	weigh := func(features []string) (sum float64) {
		for _, feature := range features {
			sum += m.Weights[feature]
		}
		return sum
	}
	downs := make([]float64, len(reaches.Down))
	for down, features := range reaches.Down {
		downs[down] = weigh(features)
	}
	chances, total := make([][]float64, len(reaches.Up)), 0.0
	for up, features := range reaches.Up {
		chances[up] = make([]float64, len(downs))
		for down, upWeight := 0, weigh(features); down < len(downs); down++ {
			chances[up][down] = math.Exp(upWeight + downs[down] + weigh(reaches.Both[up][down]))
			total += chances[up][down]
		}
	}
	for _, row := range chances {
		for down := range row {
			row[down] /= total
		}
	}
	return chances
}
