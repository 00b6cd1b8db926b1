package rules

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"reviewfix/repair"
)

// trial is a version of a trap, and whether it must also keep the corner cases.
type trial struct {
	label  string
	sample *sample
	safe   bool
}

// TestTraps runs the programs of testdata/traps, which hold mistakes that automatic fixers make, under all rules.
// Each prints its results from main, and given an argument also the corner cases that only a safe fix must keep.
// The output must stay the same with each suggestion alone, with the safe ones together, and with all together.
//
//	go test ./internal/rules -run TestTraps/NAME -v
func TestTraps(t *testing.T) {
	files, _ := filepath.Glob("testdata/traps/*.java")
	// These two would add a trial for nearly every variable.
	rules := slices.DeleteFunc(slices.Clone(list), func(r *rule) bool {
		return r == &localVariableCouldBeFinal || r == &methodArgumentCouldBeFinal
	})
	var traps []*sample
	trials, printed := map[*sample][]trial{}, map[trial]string{}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".java"), func(t *testing.T) {
			trap := &sample{name: filepath.Base(file), source: read(t, file), rules: rules}
			traps = append(traps, trap)
			t.Parallel()
			checkTrap(t, trap, trials[trap], printed)
		})
	}
	analyze(t, traps)
	var all []trial
	for _, trap := range traps {
		trials[trap] = trialsOf(t, trap)
		all = append(all, trials[trap]...)
	}
	for i, output := range runTrials(t, all) {
		printed[all[i]] = output
	}
}

// trialsOf starts with the trap itself, without and with its corner cases.
func trialsOf(t *testing.T, trap *sample) []trial {
	trials := []trial{{"as it is", trap, false}, {"as it is", trap, true}}
	proposed := propose(t, trap)
	suggestions := proposed.suggestions
	for _, suggestion := range slices.Concat(suggestions, proposed.rivals) {
		label := fmt.Sprintf("line %d, %s", suggestion.Hunks[0].StartLine, suggestion.Fixes[0].Defect.Rule)
		trials = append(trials, trial{label, accept(t, trap, suggestion), suggestion.Safe()})
	}
	safeOnes := slices.DeleteFunc(slices.Clone(suggestions), func(s repair.Suggestion) bool { return !s.Safe() })
	return append(trials, trial{"the safe ones together", accept(t, trap, safeOnes...), true},
		trial{"all together", accept(t, trap, suggestions...), false})
}

func checkTrap(t *testing.T, trap *sample, trials []trial, printed map[trial]string) {
	if len(printed) == 0 {
		return // The batch has failed.
	}
	if len(trap.findings) == 0 {
		t.Error("the trap has no finding")
	}
	for _, tried := range trials {
		want := printed[trial{"as it is", trap, tried.safe}]
		if got := printed[tried]; got != want || got == "" || strings.Contains(got, "TRAP FAILED") {
			t.Errorf("%s: printed\n%s\nbut was\n%s", tried.label, got, want)
		}
		checkComments(t, trap, tried.sample)
	}
	if testing.Verbose() {
		t.Log(udiff.Unified("trap", "fixed", string(trap.source), string(trials[len(trials)-1].sample.source)))
	}
}

// runTrials returns what each trial prints, from one JVM.
func runTrials(t *testing.T, trials []trial) []string {
	if len(trials) == 0 {
		return nil
	}
	dir := t.TempDir()
	samples := []*sample{{name: "RunTraps.java", source: read(t, "testdata/RunTraps.java")}}
	for _, trial := range trials {
		samples = append(samples, trial.sample)
	}
	packages := compile(t, dir, samples)
	var plan strings.Builder
	for i, trial := range trials {
		fmt.Fprintf(&plan, "%s.%s %t\n", packages[i+1], strings.TrimSuffix(trial.sample.name, ".java"), trial.safe)
	}
	write(t, filepath.Join(dir, "plan"), []byte(plan.String()))
	execute(t, dir, "java", "-cp", "classes", packages[0]+".RunTraps", "plan", "printed")
	outputs := strings.Split(string(read(t, filepath.Join(dir, "printed"))), "\x1e")[:len(trials)]
	for i := range outputs {
		outputs[i] = strings.ReplaceAll(outputs[i], packages[i+1]+".", "")
	}
	return outputs
}
