package cli

import (
	"context"

	"reviewfix/repair"
)

// guardedEngine is asked only the requests that pass a check, which may also narrow them.
type guardedEngine struct {
	repair.Engine
	check func(*repair.Request) *repair.Refusal
}

func guarded(engines []repair.Engine, check func(*repair.Request) *repair.Refusal) (all []repair.Engine) {
	for _, engine := range engines {
		all = append(all, guardedEngine{engine, check})
	}
	return all
}

func (e guardedEngine) Propose(ctx context.Context, request repair.Request) (repair.Answer, error) {
	refusal := e.check(&request)
	if refusal == nil {
		return e.Engine.Propose(ctx, request)
	}
	return repair.Decline(refusal.Reason, refusal.Detail), nil
}
