package pointer_test

import (
	"flag"
	"testing"

	"reviewfix/internal/dataset"
	"reviewfix/internal/pointer"
	"reviewfix/repair"
)

var (
	modelFolder = flag.String("model", "", "the trained model that BenchmarkComment runs")
	recordsFile = flag.String("records", "", "the data set whose comments BenchmarkComment answers in turn")
)

// BenchmarkComment times one comment, from the file's text to the candidates. The time depends on how
// soon the beams end, so it takes a trained model:
//
//	go test ./internal/pointer -run - -bench Comment -cpu 1 -benchtime 200x -model DIR -records FILE
func BenchmarkComment(b *testing.B) {
	if *modelFolder == "" {
		b.Skip("needs -model and -records")
	}
	engine, err := pointer.Load(*modelFolder)
	if err != nil {
		b.Fatal(err)
	}
	records, err := dataset.ReadFile(*recordsFile)
	if err != nil {
		b.Fatal(err)
	}
	var requests []repair.Request
	for _, record := range records {
		requests = append(requests, record.Request())
	}
	answer := func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			if _, err := engine.Propose(b.Context(), requests[i%len(requests)]); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.Run("above-threshold", answer)
	engine.Threshold = 0
	b.Run("ten-candidates", answer)
}
