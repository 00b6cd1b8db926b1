// Command fit-ranges fits the model that predicts fix ranges, and prints it. Give it splits for training, never a test split:
//
//	go run ./tools/fit-ranges review-dev.jsonl mined/train.jsonl >fitted.json && mv fitted.json internal/fixrange/range_model.json
package main

import (
	"encoding/json"
	"flag"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"

	"reviewfix/internal/dataset"
	"reviewfix/internal/fixrange"
)

const (
	epochs       = 4
	learningRate = 0.08
	// Each step pulls the weights that it touches towards 0, and those that end up near it are left out.
	decay, smallestWeight = 0.03, 0.1
)

type example struct {
	dataset.Problem
	reaches fixrange.Reaches
	// up and down are how far the known fix reached.
	up, down int
}

func main() {
	log.SetFlags(0)
	linePrice := flag.Float64("line-price", 0.045, "the chance of holding the whole fix that one more line must add")
	flag.Parse()
	var examples []example
	for _, file := range flag.Args() {
		examples = append(examples, examplesIn(file)...)
	}
	if len(examples) == 0 {
		log.Fatal("usage: fit-ranges [-line-price P] DATASET...: no record has a change within reach")
	}
	model := fit(examples, *linePrice)
	log.Printf("%d weights from %d records", len(model.Weights), len(examples))
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(model); err != nil {
		log.Fatal(err)
	}
}

// examplesIn leaves out the fixes that no range can hold. They would teach that the farthest reach is right.
func examplesIn(file string) (examples []example) {
	records, err := dataset.ReadFile(file)
	if err != nil {
		log.Fatal(err)
	}
	for _, record := range records {
		if record.Partial || record.ChangesOthers() {
			continue
		}
		if e := newExample(record.Problem()); e.holds(e.reaches.Range(e.up, e.down)) {
			examples = append(examples, e)
		}
	}
	return examples
}

func newExample(problem dataset.Problem) example {
	e := example{Problem: problem, reaches: fixrange.ReachesOf(problem.Request.Defect, problem.Request.Source)}
	e.up, e.down = len(e.reaches.Up)-1, len(e.reaches.Down)-1
	for e.up > 0 && e.holds(e.reaches.Range(e.up-1, e.down)) {
		e.up--
	}
	for e.down > 0 && e.holds(e.reaches.Range(e.up, e.down-1)) {
		e.down--
	}
	return e
}

func (e example) holds(lines fixrange.Range) bool { return lines.Contains(e.Request.Source, e.Fixed) }

// fit maximizes the likelihood of the known reaches with AdaGrad.
func fit(examples []example, linePrice float64) fixrange.Model {
	model, squares := fixrange.Model{Version: 1, LinePrice: linePrice, Weights: map[string]float64{}}, map[string]float64{}
	random := rand.New(rand.NewPCG(1, 1))
	for range epochs {
		for _, index := range random.Perm(len(examples)) {
			for feature, slope := range gradient(model, examples[index]) {
				slope -= decay * model.Weights[feature]
				squares[feature] += slope * slope
				model.Weights[feature] += learningRate * slope / math.Sqrt(1+squares[feature])
			}
		}
	}
	maps.DeleteFunc(model.Weights, func(_ string, weight float64) bool { return math.Abs(weight) < smallestWeight })
	for feature, weight := range model.Weights {
		model.Weights[feature] = math.Round(100*weight) / 100
	}
	return model
}

func gradient(model fixrange.Model, e example) map[string]float64 {
	slopes := map[string]float64{}
	add := func(features []string, slope float64) {
		for _, feature := range features {
			slopes[feature] += slope
		}
	}
	chances := model.Chances(e.reaches)
	chances[e.up][e.down]--
	downs := make([]float64, len(e.reaches.Down))
	for up, row := range chances {
		sum := 0.0
		for down, excess := range row {
			sum, downs[down] = sum+excess, downs[down]+excess
			add(e.reaches.Both[up][down], -excess)
		}
		add(e.reaches.Up[up], -sum)
	}
	for down, excess := range downs {
		add(e.reaches.Down[down], -excess)
	}
	return slopes
}
