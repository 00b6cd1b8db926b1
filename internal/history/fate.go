package history

import (
	"slices"
	"strings"

	"reviewfix/internal/git"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Fate is what a later version of a file has made of a suggested change.
type Fate int

// The fates of a change.
const (
	// Standing means that something which it would change is still as it was.
	Standing Fate = iota
	// Rewritten means that all of that has changed, but not as suggested.
	Rewritten
	// Applied means that the later version holds its lines.
	Applied
)

// FateOf follows hunks, which count in then, to a later version of their file. White space within lines does not count,
// unless it is all that they change.
func FateOf(hunks []repair.Hunk, then, later []byte) Fate {
	lines := text.NewLines(then)
	var edits []repair.Edit
	for _, hunk := range hunks {
		edits = append(edits, review.EditOf(lines, hunk))
	}
	fixed, err := repair.Apply(then, edits)
	if err != nil {
		return Standing
	}
	if bareThen, bareFixed := squeezed(then), squeezed(fixed); string(bareThen) != string(bareFixed) {
		then, fixed, later = bareThen, bareFixed, squeezed(later)
	}
	fromThen, fromFixed := follow(then, fixed, later), follow(fixed, then, later)
	fate, shift := Applied, 0
	for _, difference := range Differences(then, fixed) {
		isOld, isNew := fromThen.holds(difference.Line, len(difference.Old)), fromFixed.holds(difference.Line+shift, len(difference.New))
		// Of two equal lines side by side, either may be taken for the one that is left. Their neighbours tell.
		if isOld && isNew {
			isOld = fromThen.holds(difference.Line-1, len(difference.Old)+2) ||
				!fromFixed.holds(difference.Line+shift-1, len(difference.New)+2)
		}
		switch {
		case isOld:
			return Standing
		case !isNew:
			fate = Rewritten
		}
		shift += len(difference.New) - len(difference.Old)
	}
	return fate
}

func squeezed(source []byte) (bare []byte) {
	for line := range strings.Lines(string(source)) {
		bare = append(append(bare, text.Squeeze(line)...), '\n')
	}
	return bare
}

// trail tells where each line of a text stands in a later one, also if it has moved past others.
// It has one more line at each end, so that the ends are neighbours too.
type trail []int

func framed(source []byte) []string {
	lines := text.NewLines(source)
	return slices.Concat([]string{"\x00start"}, lines.Slice(1, lines.Count()), []string{"\x00end"})
}

// follow starts from the lines that each text has once, takes in the equal lines around those, and leaves each gap to a diff.
// twin is from with the fix made, or undone. A line of the fix is no place to start: the same fix may have been made elsewhere.
func follow(from, twin, to []byte) trail {
	a, b := framed(from), framed(to)
	t, taken := slices.Repeat(trail{-1}, len(a)), make([]bool, len(b))
	pair := func(i, j int) {
		if j >= 0 && j < len(b) && t[i] < 0 && !taken[j] && a[i] == b[j] {
			t[i], taken[j] = j, true
		}
	}
	inA, inTwin, inB := git.OnlyIndexes(a), git.OnlyIndexes(framed(twin)), git.OnlyIndexes(b)
	for i, line := range a {
		j, isKept := inB[line]
		if _, isShared := inTwin[line]; isKept && isShared && inA[line] >= 0 {
			pair(i, j)
		}
	}
	t.widen(pair)
	for above, i := 0, 1; i < len(a); i++ {
		if t[i] < 0 {
			continue
		}
		if i > above+1 && t[i] > t[above]+1 {
			gap := func(lines []string) []byte { return []byte(strings.Join(lines, "\n") + "\n") }
			for index, line := range git.MapLines(gap(a[above+1:i]), gap(b[t[above]+1:t[i]])) {
				pair(above+1+index, t[above]+line)
			}
		}
		above = i
	}
	return t
}

// widen offers to pair the lines below each paired line, and then those above.
func (t trail) widen(pair func(from, to int)) {
	for i := 1; i < len(t); i++ {
		if t[i-1] >= 0 {
			pair(i, t[i-1]+1)
		}
	}
	for i := len(t) - 2; i >= 0; i-- {
		if t[i+1] >= 0 {
			pair(i, t[i+1]-1)
		}
	}
}

// holds reports whether count lines from first on are there, one after another. For none, the lines around that gap must be.
func (t trail) holds(first, count int) bool {
	if count == 0 {
		first, count = first-1, 2
	}
	for i := range count {
		if first+i >= len(t) || t[first+i] < 0 || t[first+i] != t[first]+i {
			return false
		}
	}
	return true
}
