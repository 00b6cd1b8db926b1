package cli

import (
	"github.com/spf13/pflag"

	"reviewfix/internal/rules"
	"reviewfix/repair"
)

// engineFlags choose and set up the engines.
type engineFlags struct {
	concurrency int
	model       modelFlags
	localModel  localModelFlags
}

func (f *engineFlags) add(flags *pflag.FlagSet) {
	flags.IntVar(&f.concurrency, "concurrency", 4, "model calls at once")
	f.model.add(flags)
	f.localModel.add(flags)
}

// engines returns them in the order in which they are asked. The slow ones are the models.
func (f *engineFlags) engines(app *App, config Config) (quick, slow []repair.Engine, err error) {
	quick = append([]repair.Engine{rules.Engine{}}, app.Extra...)
	if slow, err = f.localModel.engines(); err != nil {
		return nil, nil, err
	}
	remote, err := f.model.engines(f.concurrency, config)
	return quick, append(slow, remote...), err
}
