// Command fit-ranges fits the model that predicts fix ranges, and prints it. Give it a development split, never a test split:
//
//	go run ./tools/fit-ranges review-dev.jsonl >fitted.json && mv fitted.json internal/prompt/range_model.json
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
	epochs       = 8
	learningRate = 0.08
	folds        = 5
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
	meanLines := flag.Float64("mean-lines", 4, "the mean size of a range to aim for")
	flag.Parse()
	records, err := dataset.ReadFile(flag.Arg(0))
	if err != nil || len(records) < folds {
		log.Fatalf("usage: fit-ranges [-mean-lines N] DATASET: read %d records, error %v", len(records), err)
	}
	var examples []example
	for _, record := range records {
		examples = append(examples, newExample(record.Problem()))
	}
	model := fit(examples, *meanLines)
	log.Printf("%d weights; in cross-validation %.1f%% of the ranges hold the whole change",
		len(model.Weights), 100*crossValidate(examples, *meanLines))
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(model); err != nil {
		log.Fatal(err)
	}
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

// fit maximizes the likelihood of the known reaches with AdaGrad, then prices a line so that ranges have the wanted size.
func fit(examples []example, meanLines float64) fixrange.Model {
	model, squares := fixrange.Model{Version: 1, Weights: map[string]float64{}}, map[string]float64{}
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
	for step := 512; step > 0; step /= 2 {
		dearer := model
		dearer.LinePrice = math.Round(1e4*model.LinePrice+float64(step)) / 1e4
		if meanSize(dearer, examples) >= meanLines {
			model = dearer
		}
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

func meanSize(model fixrange.Model, examples []example) float64 {
	lines := 0
	for _, e := range examples {
		lines += model.Choose(e.reaches).Size()
	}
	return float64(lines) / float64(len(examples))
}

func crossValidate(examples []example, meanLines float64) float64 {
	contained := 0
	for fold := range folds {
		from, to := fold*len(examples)/folds, (fold+1)*len(examples)/folds
		model := fit(append(examples[:from:from], examples[to:]...), meanLines)
		for _, e := range examples[from:to] {
			if e.holds(model.Choose(e.reaches)) {
				contained++
			}
		}
	}
	return float64(contained) / float64(len(examples))
}
