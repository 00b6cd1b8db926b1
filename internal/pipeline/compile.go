package pipeline

import (
	"context"

	"reviewfix/internal/gate"
)

// compile gives the chosen candidates to the compile check, and reports whether it has refused any.
// The defects of those get their next candidates before anything is built.
func (r *run) compile(ctx context.Context, files []*file) (refused bool, err error) {
	if r.Compile == nil {
		return false, nil
	}
	var trials []*gate.Trial
	attempts := map[*gate.Trial]*attempt{}
	for _, f := range files {
		for _, a := range f.attempts {
			if a.trial != nil && a.chosen {
				trials, attempts[a.trial] = append(trials, a.trial), a
			}
		}
	}
	changed, err := r.Compile.Check(ctx, trials)
	for _, trial := range changed {
		a := attempts[trial]
		if a.file.settled = false; trial.Refusal != nil {
			a.refuse(*trial.Refusal)
			refused = true
		}
	}
	return refused, err
}
