package cli

import (
	"github.com/spf13/pflag"

	"reviewfix/internal/plain"
	"reviewfix/internal/rules"
	"reviewfix/repair"
)

// engineFlags choose and set up the engines.
type engineFlags struct {
	concurrency int
	noPlain     bool
	model       modelFlags
	localModel  localModelFlags
}

func (f *engineFlags) add(flags *pflag.FlagSet) {
	flags.IntVar(&f.concurrency, "concurrency", 4, "model calls at once")
	flags.BoolVar(&f.noPlain, "no-plain", false, "do not carry out comments that say exactly what to do; leave them to a model")
	f.model.add(flags)
	f.localModel.add(flags)
}

// engines returns them in the order in which they are asked. The slow ones are the models.
func (f *engineFlags) engines(app *App, config Config) (quick, slow []repair.Engine, err error) {
	quick = []repair.Engine{rules.Engine{}}
	if !f.noPlain {
		quick = append(quick, plain.Engine{})
	}
	quick = append(quick, app.Extra...)
	if slow, err = f.localModel.engines(); err != nil {
		return nil, nil, err
	}
	remote, err := f.model.engines(f.concurrency, config)
	return quick, append(slow, remote...), err
}
