package gate

import (
	"context"
	"maps"
	"slices"

	"reviewfix/repair"
)

// language is the compile check's work on the fixes in one language.
type language struct {
	Toolchain
	// unresolved trials touch a name that the compiler could not resolve. partial files have one anywhere.
	unresolved map[*Trial]bool
	partial    map[string]bool
	// rebinding trials give a name on their lines another meaning, which their engine may do without saying so.
	rebinding map[*Trial]bool
	// neighbours holds the pairs of which one changes a declaration or an import that the other reads.
	neighbours map[*Trial]map[*Trial]bool
	// reaches holds the files that may use what a trial changes. It is nil if the compiler does not tell.
	reaches map[*Trial]map[string]bool
	// alone holds the trials that have passed without their neighbours, and what the names that they wrote meant then.
	alone map[*Trial]meanings
	// earlier trials passed in an earlier call.
	earlier map[*Trial]bool
}

// meanings holds all that each name means in a fix.
type meanings map[string][]string

func newLanguage(toolchain Toolchain) *language {
	return &language{
		Toolchain: toolchain, unresolved: map[*Trial]bool{}, partial: map[string]bool{}, rebinding: map[*Trial]bool{},
		neighbours: map[*Trial]map[*Trial]bool{}, alone: map[*Trial]meanings{},
	}
}

func (l *language) isPartial(trial *Trial) bool {
	return slices.ContainsFunc(pathsOf(trial), func(path string) bool { return l.partial[path] })
}

func (l *language) unchecked(unseen string) *repair.Refusal {
	if l.Advice == "" {
		return repair.Unchecked.Because(unseen)
	}
	return repair.Unchecked.Because(unseen + "; " + l.Advice)
}

func pathsOf(trial *Trial) []string {
	return slices.AppendSeq([]string{trial.Defect.Path}, maps.Keys(trial.Candidate.Elsewhere))
}

// check refuses trials until any subset of the rest is right. One round compiles all together, and shows which depend on each other.
// Those are given colours so that no two of a colour do, and then a round tries all of one colour alone, or of two in pairs.
// So the number of rounds follows the longest tangle of fixes, and not their number.
func (l *language) check(ctx context.Context, all, fresh []*Trial) error {
	l.earlier = setOf(all)
	for _, trial := range fresh {
		delete(l.earlier, trial)
	}
	together, err := l.try(ctx, l.around(fresh, all))
	if err != nil {
		return err
	}
	// Only now is it known how far the new ones reach.
	if wider := l.around(fresh, all); len(wider) > len(together.trials) {
		if together, err = l.try(ctx, wider); err != nil {
			return err
		}
	}
	for _, trial := range fresh {
		if trial.Candidate.Unseen != "" && trial.Engine == ruleEngine && (l.unresolved[trial] || l.isPartial(trial)) {
			trial.Refusal = l.unchecked(trial.Candidate.Unseen)
		}
	}
	colours := l.colour(standing(together.trials))
	if err := l.tryAlone(ctx, colours); err != nil {
		return err
	}
	if err := l.settle(ctx, together); err != nil {
		return err
	}
	return l.tryPairs(ctx, colours)
}

// around returns those of all that share a file with a seed, or use what it changes, or change what it uses.
func (l *language) around(seeds, all []*Trial, paths ...string) []*Trial {
	if l.reaches == nil {
		return all
	}
	edited, reached := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		edited[path] = true
	}
	for _, seed := range seeds {
		for _, path := range pathsOf(seed) {
			edited[path] = true
		}
		maps.Copy(reached, l.reaches[seed])
	}
	near, _ := split(all, func(trial *Trial) bool {
		for path := range l.reaches[trial] {
			if edited[path] {
				return true
			}
		}
		return slices.ContainsFunc(pathsOf(trial), func(path string) bool { return edited[path] || reached[path] })
	})
	return near
}

// colour groups the trials that may be wrong without another.
func (l *language) colour(trials []*Trial) (colours [][]*Trial) {
	fileMates := fileMatesAmong(trials)
	colourOf := map[*Trial]int{} // From 1.
	for _, trial := range trials {
		others := slices.AppendSeq(fileMates(trial), maps.Keys(l.neighbours[trial]))
		taken := map[int]bool{}
		for _, other := range others {
			if other != trial {
				taken[colourOf[other]] = true
			}
		}
		if len(taken) == 0 {
			continue
		}
		free := 1
		for taken[free] {
			free++
		}
		if colourOf[trial] = free; free > len(colours) {
			colours = append(colours, nil)
		}
		colours[free-1] = append(colours[free-1], trial)
	}
	return colours
}

// fileMatesAmong returns what tells the trials that one may lean on for sharing a file. A rule's edit keeps to its own statement,
// but any other may lean on the flow or the exceptions of the code around it, so it is kept apart from all in its file.
func fileMatesAmong(trials []*Trial) func(*Trial) []*Trial {
	inFile, freehand := map[string][]*Trial{}, map[string][]*Trial{}
	for _, trial := range trials {
		for _, path := range pathsOf(trial) {
			if inFile[path] = append(inFile[path], trial); trial.Engine != ruleEngine {
				freehand[path] = append(freehand[path], trial)
			}
		}
	}
	return func(trial *Trial) (mates []*Trial) {
		for _, path := range pathsOf(trial) {
			if mates = append(mates, freehand[path]...); trial.Engine != ruleEngine {
				mates = append(mates, inFile[path]...)
			}
		}
		return mates
	}
}

func (l *language) tryAlone(ctx context.Context, colours [][]*Trial) error {
	for _, colour := range colours {
		untried, _ := split(colour, func(trial *Trial) bool { return l.alone[trial] == nil })
		tried, err := l.try(ctx, untried)
		if err == nil {
			err = l.settle(ctx, tried)
		}
		if err != nil {
			return err
		}
		written := tried.meanings()
		for _, trial := range untried {
			if l.alone[trial] = written[trial]; written[trial] == nil {
				l.alone[trial] = meanings{}
			}
		}
	}
	return nil
}

// tryPairs tries neighbours without a third that could be mending what they break together.
func (l *language) tryPairs(ctx context.Context, colours [][]*Trial) error {
	colourOf := map[*Trial]int{}
	for colour, trials := range colours {
		for _, trial := range standing(trials) {
			colourOf[trial] = colour + 1
		}
	}
	hasThird := func(trial, partner *Trial) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(l.neighbours[trial])), func(other *Trial) bool {
			return colourOf[other] > 0 && colourOf[other] != colourOf[partner]
		})
	}
	rounds := map[[2]int][]*Trial{}
	for a, first := range colourOf {
		for b := range l.neighbours[a] {
			pair, haveMet := [2]int{first, colourOf[b]}, l.earlier[a] && l.earlier[b]
			if first < pair[1] && !haveMet && (hasThird(a, b) || hasThird(b, a)) {
				rounds[pair] = append(rounds[pair], a, b)
			}
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(rounds), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		tried, err := l.try(ctx, slices.Compact(l.ranked(standing(rounds[pair]))))
		if err == nil {
			err = l.settle(ctx, tried)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
