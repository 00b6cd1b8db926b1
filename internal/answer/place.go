package answer

import (
	"math"
	"slices"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/outline"
)

// unbalancedCost outweighs any difference in words.
const unbalancedCost = 1 << 20

// place finds the lines that an answer stands for, when it is not a whole function. They are the fix range, widened over
// the lines that the answer repeats around it. Unless the model was held to the range, they may be just a part of it.
// old is the code of scope, in which they are looked for.
func (r *reader) place(scope fixrange.Range, old, answer []line, heldToRange bool) fixrange.Range {
	index := func(number int) int { return number - scope.First }
	outer, inner := r.FixRange, r.FixRange
	if !heldToRange && outer.Overlaps(r.Marked) {
		inner = r.Marked.Within(outer)
	}
	starts := edges(old, answer, index(outer.First), index(inner.First))
	mirrored := func(i int) int { return len(old) - 1 - i }
	ends := edges(reversed(old), reversed(answer), mirrored(index(outer.Last)), mirrored(index(inner.Last)))

	best, bestCost := r.FixRange, math.MaxInt
	for _, start := range starts {
		for _, end := range ends {
			if cost := changeCost(old[start:mirrored(end)+1], answer); cost < bestCost {
				best, bestCost = fixrange.Of(scope.First+start, scope.First+mirrored(end)), cost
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
	first := slices.IndexFunc(answer, func(l line) bool { return !l.Blank() && !isElision(l) })
	if first < 0 {
		return result
	}
	opening := answer[max(slices.IndexFunc(answer, line.HasCode), first)]
	if isElision(answer[0]) || opensAlike(old, opening) && slices.IndexFunc(old, line.HasCode) < outer {
		result = append(result, 0)
	}
	for i := inner; i >= 0 && len(result) < maxEdges; i-- {
		starts := old[i].Key() == answer[first].Key() || old[i].Key() == opening.Key() || outline.Resembles(old[i].Words, opening.Words)
		if i == inner || starts && (i >= outer || covers(answer, old[i:outer], old[outer:])) {
			result = append(result, i)
		}
	}
	return result
}

// covers reports whether an answer stands for lines outside the range too: it repeats most of them, or has a version of each.
// On less evidence, a new block that looks like its neighbour would take the neighbour's place.
func covers(answer, outside, rest []line) bool {
	outside = outline.WithWords(outside)
	if 2*outline.Shared(keysOf(outside), keysOf(answer)) > len(outside) {
		return true
	}
	written, restWords, restKeys := outline.WordsOf(answer), outline.WordsOf(rest), keysOf(rest)
	dropped := func(word string) bool { return !slices.Contains(written, word) && slices.Contains(restWords, word) }
	return !slices.ContainsFunc(outside, func(old line) bool {
		return !slices.ContainsFunc(answer, func(l line) bool {
			return l.Key() == old.Key() || outline.Resembles(old.Words, l.Words) && !slices.Contains(restKeys, l.Key()) &&
				revises(l, old, dropped)
		})
	})
}

// revises reports whether a line is an edited old one, and not its new sibling:
// it only adds words or only takes some away, apart from names that the fix dropped elsewhere too.
func revises(changed, old line, dropped func(word string) bool) bool {
	kept := slices.DeleteFunc(slices.Clone(old.Words), dropped)
	return len(old.Words) > 1 &&
		(outline.Shared(kept, changed.Words) == len(kept) || outline.Shared(old.Words, changed.Words) == len(changed.Words))
}

// doubles reports whether an answer in the place of span would repeat several lines that stay in the file.
// Then it was written for more than the span, and it is not known for how much.
func doubles(old, span, answer []line) bool {
	written := keysOf(outline.WithWords(answer))
	return outline.Shared(keysOf(old), written)-outline.Shared(keysOf(span), written) >= 3
}

// opensAlike reports whether a line is a version of the block's header that old starts with.
func opensAlike(old []line, first line) bool {
	at := slices.IndexFunc(old, line.HasCode)
	return at >= 0 && (old[at].Code == first.Code || old[at].Opens > 0 && first.Opens > 0 && outline.Resembles(old[at].Words, first.Words))
}

// changeCost rates how unlikely it is that answer was written for old. A name from nowhere is less likely than one dropped.
func changeCost(old, answer []line) int {
	before, after := outline.WordsOf(old), outline.WordsOf(answer)
	known := map[string]bool{}
	for _, word := range before {
		known[word] = true
	}
	common, cost := outline.Shared(before, after), 0
	if !slices.ContainsFunc(answer, isElision) {
		cost = 2 * (len(before) - common)
	}
	for _, word := range after {
		if !known[word] {
			known[word], cost = true, cost+4
		}
	}
	if outline.Balance(old) != outline.Balance(answer) {
		cost += unbalancedCost
	}
	return cost - 3*outline.Shared(slices.DeleteFunc(keysOf(old), outline.IsBlank), keysOf(answer))
}

func reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}
