package gate

import (
	"context"
	"slices"

	"reviewfix/repair"
)

// failure is a check that did not pass with some trials applied.
type failure struct {
	repair.Refusal
	// suspects are the trials that the check's output points to.
	suspects map[*Trial]suspicion
	// clearsOthers means that the suspects are all sure, and that the same run showed the other trials to be sound.
	clearsOthers bool
}

// convict fails some trials for a fault of their own. It is nil if there are none.
func convict(trials []*Trial, refusal *repair.Refusal) *failure {
	if len(trials) == 0 {
		return nil
	}
	failed := &failure{Refusal: *refusal, suspects: map[*Trial]suspicion{}, clearsOthers: true}
	for _, trial := range trials {
		failed.suspects[trial] = suspicion{*refusal, true}
	}
	return failed
}

// suspicion is a sign against a trial. It is sure if no other trial can have caused it.
type suspicion struct {
	repair.Refusal
	sure bool
}

// check tries trials together. An error means that no verdict can be had, for these or any others.
type check func(context.Context, []*Trial) (*failure, error)

// sieve finds the trials that fail a check, in few runs of it.
type sieve struct {
	check check
	// passed is the largest set that has passed together.
	passed []*Trial
}

// sift moves each trial to passed or refuses it, until the check can no longer be run.
func (s *sieve) sift(ctx context.Context, trials []*Trial) error {
	for len(trials) > 0 {
		failed, err := s.try(ctx, trials)
		if failed == nil {
			return err
		}
		suspects, others := split(trials, func(trial *Trial) bool { _, found := failed.suspects[trial]; return found })
		sure, unsure := split(suspects, func(trial *Trial) bool { return failed.suspects[trial].sure })
		if failed.clearsOthers && len(sure) == len(failed.suspects) {
			s.passed = append(s.passed, others...)
		} else if len(suspects) > 0 && len(others) > 0 {
			if err := s.sift(ctx, others); err != nil {
				return err
			}
			if trials = suspects; slices.ContainsFunc(others, isRefused) {
				continue // The errors on the suspects' lines may have been that other trial's doing.
			}
		}
		if len(sure) == 0 {
			if trials, err = s.halve(ctx, trials, failed); err != nil {
				return err
			}
			continue
		}
		failed.refuse(sure)
		trials = unsure
	}
	return nil
}

func isRefused(trial *Trial) bool { return trial.Refusal != nil }

func (f *failure) refuse(suspects []*Trial) {
	for _, trial := range suspects {
		trial.Refusal = new(f.suspects[trial].Refusal)
	}
}

// halve refuses the first of some failing trials that fails the check, and returns those after it.
func (s *sieve) halve(ctx context.Context, trials []*Trial, failed *failure) ([]*Trial, error) {
	failing := len(trials)
	for failing > 1 {
		half := failing / 2
		again, err := s.try(ctx, trials[:half])
		switch {
		case err != nil:
			return nil, err
		case again == nil:
			trials, failing = trials[half:], failing-half
		default:
			failed, failing = again, half
		}
	}
	trials[0].Refusal = &failed.Refusal
	if sign, found := failed.suspects[trials[0]]; found {
		trials[0].Refusal = &sign.Refusal
	}
	return trials[1:], nil
}

func (s *sieve) try(ctx context.Context, trials []*Trial) (*failure, error) {
	together := slices.Concat(s.passed, trials)
	failed, err := s.check(ctx, together)
	if err != nil {
		return nil, err
	}
	if failed == nil {
		s.passed = together
	}
	return failed, nil
}

func split(trials []*Trial, matches func(*Trial) bool) (matching, others []*Trial) {
	for _, trial := range trials {
		if matches(trial) {
			matching = append(matching, trial)
		} else {
			others = append(others, trial)
		}
	}
	return matching, others
}
