package gate

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func newTrials(count int) []*Trial {
	trials := make([]*Trial, count)
	for i := range trials {
		trials[i] = &Trial{}
	}
	return trials
}

func TestOneBadTrialInAHundredCostsNineRunsAtMost(t *testing.T) {
	for bad := range 100 {
		trials, runs := newTrials(100), 0
		s := sieve{check: func(_ context.Context, tried []*Trial) (*failure, error) {
			if runs++; slices.Contains(tried, trials[bad]) {
				return &failure{}, nil
			}
			return nil, nil
		}}
		if err := s.sift(t.Context(), trials); err != nil || runs > 9 || len(s.passed) != 99 || trials[bad].Refusal == nil {
			t.Errorf("trial %d: %d passed in %d runs: %v", bad, len(s.passed), runs, err)
		}
	}
}

func TestSiftRefusesExactlyTheBadTrialsWhateverTheOutputHints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trials := newTrials(rapid.IntRange(1, 30).Draw(t, "count"))
		bad, hints := map[*Trial]bool{}, map[*Trial]suspicion{}
		for _, trial := range trials {
			bad[trial] = rapid.IntRange(0, 4).Draw(t, "bad") == 0
			if rapid.Bool().Draw(t, "suspected") {
				hints[trial] = suspicion{sure: bad[trial] && rapid.Bool().Draw(t, "sure")}
			}
		}
		s := sieve{check: func(_ context.Context, tried []*Trial) (*failure, error) {
			if slices.ContainsFunc(tried, func(trial *Trial) bool { return bad[trial] }) {
				return &failure{suspects: hints}, nil
			}
			return nil, nil
		}}
		if err := s.sift(context.Background(), trials); err != nil {
			t.Fatal(err)
		}
		for i, trial := range trials {
			if (trial.Refusal != nil) != bad[trial] || slices.Contains(s.passed, trial) == bad[trial] {
				t.Fatalf("trial %d is misjudged", i)
			}
		}
	})
}
