package pointer

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"
)

// leastProbability is where the search gives up on a fix.
const leastProbability = 1e-9

// beam is a fix, whole or begun.
type beam struct {
	probability      float64
	changes          []Change
	last, beforeLast step
}

func (b beam) then(next step, probability float64) beam {
	changes := slices.Clone(b.changes)
	switch current := len(changes) - 1; next.kind {
	case stepFrom:
		changes = append(changes, Change{From: next.cut})
	case stepTo:
		changes[current].To = next.cut
	case stepWord:
		changes[current].Words = append(slices.Clip(changes[current].Words), next.word)
	}
	return beam{probability, changes, next, b.last}
}

// search is a beam search for the likeliest distinct fixes.
type search struct {
	width, maxSteps int
	// floor is the least probability of a fix. A beam below it is dropped at once, since it can only fall.
	floor float64
	// usable may refuse a fix. Like one that repeats another or changes nothing, it then takes no place.
	usable func([]Change) bool
}

// run returns up to width fixes, best first.
func (s search) run(ctx context.Context, n *network, example Example) ([]beam, error) {
	decoder, state := newDecoder(n, example)
	live, floor := []beam{{probability: 1}}, max(s.floor, leastProbability)
	seen := map[string]bool{example.apply(nil): true}
	var found []beam
	for steps := 0; steps < s.maxSteps && len(live) > 0; steps++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		state = n.advance(decoder.read(live), state, decoder.memory)
		var survivors []beam
		var parents []int
		places := s.width
		// Each beam can end in one way, so twice the width is enough to fill the places.
		for _, option := range bestOptions(decoder, live, state.output, 2*s.width) {
			if places == 0 || option.probability < floor {
				break
			}
			next := live[option.parent].then(option.step, option.probability)
			if option.kind != stepEnd {
				survivors, parents, places = append(survivors, next), append(parents, option.parent), places-1
			} else if fixed := example.apply(next.changes); !seen[fixed] && s.usable(next.changes) {
				seen[fixed], found, places = true, s.ranked(append(found, next)), places-1
				if len(found) == s.width {
					floor = found[s.width-1].probability
				}
			}
		}
		live, state = survivors, state.pick(parents)
	}
	return found, nil
}

func (s search) ranked(fixes []beam) []beam {
	slices.SortStableFunc(fixes, func(a, b beam) int { return cmp.Compare(b.probability, a.probability) })
	return fixes[:min(len(fixes), s.width)]
}

// option is a step that a beam can take, with the probability of the two together.
type option struct {
	step
	parent      int
	probability float64
}

func bestOptions(d *decoder, beams []beam, outputs matrix, count int) []option {
	var best []option
	scores := d.score(outputs)
	for parent, beam := range beams {
		for step, share := range d.next(beam, scores, parent) {
			if probability := beam.probability * float64(share); len(best) < count || probability > best[count-1].probability {
				at := sort.Search(len(best), func(i int) bool { return best[i].probability < probability })
				best = slices.Insert(best[:min(len(best), count-1)], at, option{step, parent, probability})
			}
		}
	}
	return best
}

// apply returns the code's words after the changes, as one string.
func (e Example) apply(changes []Change) string {
	var words []string
	for position, word := range e.Words {
		if len(changes) > 0 && position == changes[0].To {
			words, changes = append(words, changes[0].Words...), changes[1:]
		}
		if e.Features[position][featurePlace] > placeComment && (len(changes) == 0 || position < changes[0].From) {
			words = append(words, word)
		}
	}
	return strings.Join(words, "\x00")
}
