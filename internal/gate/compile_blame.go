package gate

import (
	"cmp"
	"context"
	"slices"

	"reviewfix/repair"
)

// settle refuses trials of a round until the rest passes. After a refusal only the code around it is compiled again.
func (l *language) settle(ctx context.Context, tried *round) (err error) {
	for all := tried.trials; ; {
		faults := l.faultsOf(tried)
		if len(faults) > 0 && len(standing(tried.trials)) == len(tried.trials) {
			if err = l.blame(ctx, tried, faults); err != nil {
				return err
			}
		}
		refused, _ := split(tried.trials, isRefused)
		if len(refused) == 0 {
			return nil
		}
		var paths []string
		for _, f := range faults {
			paths = append(paths, f.path)
		}
		if tried, err = l.try(ctx, l.around(refused, standing(all), paths...)); err != nil {
			return err
		}
	}
}

// blame refuses at least one trial of a round that has faults, and none on suspicion alone.
func (l *language) blame(ctx context.Context, tried *round, faults []fault) error {
	if len(tried.trials) == 1 {
		tried.trials[0].Refusal = faults[0].refusal
		return nil
	}
	// The culprit is nearly always among the first suspects, and those of all faults can be tried at once.
	const quickTries = 3
	for rank := range quickTries {
		var suspects, pairs []*Trial
		for _, f := range faults {
			involved := l.involved(f, tried)
			if rank >= len(involved) || len(standing(involved)) < len(involved) {
				continue
			}
			if l.alone[involved[rank]] == nil {
				suspects = append(suspects, involved[rank])
			} else if rank > 0 && l.alone[involved[0]] != nil {
				pairs = append(pairs, involved[0], involved[rank])
			}
		}
		if err := cmp.Or(l.isolate(ctx, distinct(suspects)), l.separate(ctx, distinct(pairs))); err != nil {
			return err
		}
	}
	if len(standing(tried.trials)) < len(tried.trials) {
		return nil
	}
	f := faults[0]
	for _, suspects := range [][]*Trial{l.involved(f, tried), l.around(nil, tried.trials, f.path), tried.trials} {
		if found, err := l.bisect(ctx, l.ranked(suspects)); found || err != nil {
			return err
		}
	}
	l.ranked(tried.trials)[len(tried.trials)-1].Refusal = f.refusal // The compiler did not say the same twice.
	return nil
}

// involved returns a fault's suspects, and then their neighbours in a round.
func (l *language) involved(f fault, tried *round) []*Trial {
	var neighbours []*Trial
	for _, suspect := range f.suspects {
		for neighbour := range l.neighbours[suspect] {
			if tried.has[neighbour] {
				neighbours = append(neighbours, neighbour)
			}
		}
	}
	return distinct(slices.Concat(f.suspects, l.ranked(neighbours)))
}

// separate takes trials that are right alone. Where just two are involved in a fault, it refuses the lesser.
func (l *language) separate(ctx context.Context, trials []*Trial) error {
	tried, err := l.try(ctx, trials)
	if err != nil {
		return err
	}
	for _, f := range l.faultsOf(tried) {
		if pair := l.ranked(l.involved(f, tried)); len(pair) == 2 && len(standing(pair)) == 2 {
			pair[1].Refusal = inConflict(f)
		}
	}
	return nil
}

func inConflict(f fault) *repair.Refusal {
	return repair.Conflict.Because("it is right alone, but not beside another fix of this run: " + f.refusal.Detail)
}

// isolate refuses those of some trials that fail by themselves.
func (l *language) isolate(ctx context.Context, trials []*Trial) error {
	tried, err := l.try(ctx, trials)
	if err != nil {
		return err
	}
	isUnclear := false
	for _, f := range l.faultsOf(tried) {
		switch {
		case len(trials) == 1:
			trials[0].Refusal = cmp.Or(trials[0].Refusal, f.refusal)
		case len(l.involved(f, tried)) == 1:
			f.suspects[0].Refusal = cmp.Or(f.suspects[0].Refusal, f.refusal)
		default:
			isUnclear = true
		}
	}
	if !isUnclear {
		return nil
	}
	rest := standing(trials)
	if err := l.isolate(ctx, rest[:len(rest)/2]); err != nil {
		return err
	}
	return l.isolate(ctx, rest[len(rest)/2:])
}

// bisect refuses the first of some ranked trials that fails, alone or beside those before it.
func (l *language) bisect(ctx context.Context, ranked []*Trial) (found bool, err error) {
	faultsWith := func(trials []*Trial) (faults []fault) {
		var tried *round
		if err == nil {
			if tried, err = l.try(ctx, trials); err == nil {
				faults = l.faultsOf(tried)
			}
		}
		return faults
	}
	faults := faultsWith(ranked)
	if len(faults) == 0 {
		return false, err
	}
	passing, failing := 0, len(ranked)
	for failing-passing > 1 {
		middle := (passing + failing) / 2
		if again := faultsWith(ranked[:middle]); len(again) > 0 {
			faults, failing = again, middle
		} else {
			passing = middle
		}
	}
	refusal := inConflict(faults[0])
	if failing == 1 {
		refusal = faults[0].refusal
	} else if own := faultsWith(ranked[failing-1 : failing]); len(own) > 0 {
		refusal = own[0].refusal
	}
	if err == nil {
		ranked[failing-1].Refusal = refusal
	}
	return true, err
}

// ranked puts first the trials that win a conflict: a reviewer's request, then what has passed before, then the graver finding.
func (l *language) ranked(trials []*Trial) []*Trial {
	tier := func(trial *Trial) int {
		rank := 0
		if trial.Defect.Origin != repair.Reviewer {
			rank += 2
		}
		if !l.earlier[trial] {
			rank++
		}
		return rank
	}
	return slices.SortedFunc(slices.Values(trials), func(a, b *Trial) int {
		return cmp.Or(tier(a)-tier(b), a.Defect.Priority-b.Defect.Priority,
			cmp.Compare(a.Defect.Path, b.Defect.Path), a.Defect.Start-b.Defect.Start, a.ID-b.ID)
	})
}
