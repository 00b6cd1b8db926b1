package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/pflag"

	"reviewfix/internal/pointer"
	"reviewfix/repair"
)

const maxBeams = 100

// localModelFlags set up the model that runs inside the binary.
type localModelFlags struct {
	folder    string
	beams     int
	threshold float64
	// thresholdFlag tells whether the model's own threshold was overridden.
	thresholdFlag *pflag.Flag
}

func (f *localModelFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.folder, "local-model", "", "answer comments with the trained model in `DIR`")
	flags.IntVar(&f.beams, "local-model-beams", pointer.DefaultWidth, "the local model's beam width")
	flags.Float64Var(&f.threshold, "local-model-threshold", 0,
		"the least `PROBABILITY` of a local model's fix (default: the one chosen in training)")
	f.thresholdFlag = flags.Lookup("local-model-threshold")
}

// engines is empty without --local-model.
func (f *localModelFlags) engines() ([]repair.Engine, error) {
	switch {
	case f.folder == "":
		return nil, nil
	case f.beams < 1 || f.beams > maxBeams:
		return nil, fmt.Errorf("--local-model-beams must be from 1 to %d", maxBeams)
	case f.threshold < 0 || f.threshold > 1 || math.IsNaN(f.threshold):
		return nil, errors.New("--local-model-threshold must be from 0 to 1")
	}
	engine, err := pointer.Load(f.folder)
	if err != nil {
		return nil, fmt.Errorf("--local-model: %w", err)
	}
	engine.Width = f.beams
	if f.thresholdFlag.Changed {
		engine.Threshold = f.threshold
	}
	return []repair.Engine{engine}, nil
}
