package prompt

import (
	"math"
	"slices"
)

// unbalancedCost outweighs any difference in words.
const unbalancedCost = 1 << 20

// place finds the lines that an answer stands for, when it is not a whole function. They are the fix range, widened over
// the lines that the answer repeats around it. Unless the model was held to the range, they may be just a part of it.
// old is the prompt's code.
func (p *Prompt) place(old, answer []line, heldToRange bool) Range {
	index := func(number int) int { return number - p.shown.First }
	outer, inner := p.fixRange, p.fixRange
	if !heldToRange && outer.overlaps(p.marked) {
		inner = p.marked.within(outer)
	}
	starts := edges(old, answer, index(outer.First), index(inner.First))
	mirrored := func(i int) int { return len(old) - 1 - i }
	ends := edges(reversed(old), reversed(answer), mirrored(index(outer.Last)), mirrored(index(inner.Last)))

	best, bestCost := p.fixRange, math.MaxInt
	for _, start := range starts {
		for _, end := range ends {
			if cost := changeCost(old[start:mirrored(end)+1], answer); cost < bestCost {
				best, bestCost = Range{p.shown.First + start, p.shown.First + mirrored(end)}, cost
			}
		}
	}
	return best
}

// maxEdges bounds the search in code that repeats one line many times.
const maxEdges = 12

// edges returns the indexes of old at which an answer may start, the likeliest first.
// The range starts at outer, and the lines that the answer must cover at inner.
func edges(old, answer []line, outer, inner int) []int {
	result := []int{outer}
	first := slices.IndexFunc(answer, func(l line) bool { return !l.blank() && !isElision(l) })
	if first < 0 {
		return result
	}
	opening := answer[max(slices.IndexFunc(answer, line.hasCode), first)]
	if isElision(answer[0]) || opensAlike(old, opening) && slices.IndexFunc(old, line.hasCode) < outer {
		result = append(result, 0)
	}
	for i := inner; i >= 0 && len(result) < maxEdges; i-- {
		starts := old[i].key() == answer[first].key() || old[i].key() == opening.key() || resembles(old[i].words, opening.words)
		if i == inner || starts && (i >= outer || covers(answer, old[i:outer], old[outer:])) {
			result = append(result, i)
		}
	}
	return result
}

// covers reports whether an answer stands for lines outside the range too: it repeats most of them, or has a version of each.
// On less evidence, a new block that looks like its neighbour would take the neighbour's place.
func covers(answer, outside, rest []line) bool {
	outside = withWords(outside)
	if 2*shared(keysOf(outside), keysOf(answer)) > len(outside) {
		return true
	}
	written, restWords, restKeys := wordsOf(answer), wordsOf(rest), keysOf(rest)
	dropped := func(word string) bool { return !slices.Contains(written, word) && slices.Contains(restWords, word) }
	return !slices.ContainsFunc(outside, func(old line) bool {
		return !slices.ContainsFunc(answer, func(l line) bool {
			return l.key() == old.key() || resembles(old.words, l.words) && !slices.Contains(restKeys, l.key()) && revises(l, old, dropped)
		})
	})
}

// revises reports whether a line is an edited old one, and not its new sibling:
// it only adds words or only takes some away, apart from names that the fix dropped elsewhere too.
func revises(changed, old line, dropped func(word string) bool) bool {
	kept := slices.DeleteFunc(slices.Clone(old.words), dropped)
	return len(old.words) > 1 && (shared(kept, changed.words) == len(kept) || shared(old.words, changed.words) == len(changed.words))
}

// doubles reports whether an answer in the place of span would repeat several lines that stay in the file.
// Then it was written for more than the span, and it is not known for how much.
func doubles(old, span, answer []line) bool {
	written := keysOf(withWords(answer))
	return shared(keysOf(old), written)-shared(keysOf(span), written) >= 3
}

// opensAlike reports whether a line is a version of the block's header that old starts with.
func opensAlike(old []line, first line) bool {
	at := slices.IndexFunc(old, line.hasCode)
	return at >= 0 && (old[at].code == first.code || old[at].opens > 0 && first.opens > 0 && resembles(old[at].words, first.words))
}

// changeCost rates how unlikely it is that answer was written for old. A name from nowhere is less likely than one dropped.
func changeCost(old, answer []line) int {
	before, after := wordsOf(old), wordsOf(answer)
	known := map[string]bool{}
	for _, word := range before {
		known[word] = true
	}
	common, cost := shared(before, after), 0
	if !slices.ContainsFunc(answer, isElision) {
		cost = 2 * (len(before) - common)
	}
	for _, word := range after {
		if !known[word] {
			known[word], cost = true, cost+4
		}
	}
	if balance(old) != balance(answer) {
		cost += unbalancedCost
	}
	return cost - 3*shared(slices.DeleteFunc(keysOf(old), isBlank), keysOf(answer))
}

func reversed(lines []line) []line {
	lines = slices.Clone(lines)
	slices.Reverse(lines)
	return lines
}
