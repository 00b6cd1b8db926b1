package pointer

import (
	"math"
	"slices"
)

// Change replaces the input from position From up to To with Words.
// An insertion has From equal to To, and a deletion has no words.
type Change struct {
	From  int      `json:"from"`
	To    int      `json:"to"`
	Words []string `json:"words"`
}

// What align minimizes: the network's steps, of which a change takes two and a word one.
// The surcharge joins changes that are two tokens apart.
const (
	wordCost   = 100
	changeCost = 2*wordCost + 50
)

// cutCost settles ties between equally short scripts, such as the ways to delete one of two similar statements.
// Without it, like fixes would get unlike targets.
func (w *window) cutCost(i int) int {
	switch {
	case i == w.focusStart || i == w.focusEnd:
		return 0
	case i == 0 || i == len(w.code) || slices.Contains([]string{";", "{", "}"}, w.code[i-1].word) || breaksLine(w.code[i].word):
		return 4
	case breaksLine(w.code[i-1].word):
		return 9
	case i > w.focusStart && i < w.focusEnd:
		return 12
	}
	return 14
}

// align returns the cheapest changes that turn the window's code into fixed.
func (w *window) align(fixed []string) []Change {
	// keeping[i][j] and changing[i][j] are the costs of turning code[i:] into fixed[j:], outside and inside a change.
	const impossible = math.MaxInt32 / 2
	n, m := len(w.code), len(fixed)
	keeping, changing := costTable(n+2, m+2, impossible), costTable(n+2, m+2, impossible)
	keep := func(i, j int) int {
		switch {
		case i == n && j == m:
			return 0
		case i < n && j < m && w.code[i].word == fixed[j]:
			return keeping[i+1][j+1]
		}
		return impossible
	}
	for i := n; i >= 0; i-- {
		cut := w.cutCost(i)
		for j := m; j >= 0; j-- {
			changing[i][j] = min(cut+keep(i, j), changing[i+1][j], wordCost+changing[i][j+1])
			keeping[i][j] = min(keep(i, j), changeCost+cut+changing[i][j])
		}
	}

	positions, changes := w.positions(), []Change{}
	for i, j := 0, 0; i < n || j < m; i, j = i+1, j+1 {
		if keeping[i][j] == keep(i, j) {
			continue
		}
		from, firstWord := i, j
		for changing[i][j] != w.cutCost(i)+keep(i, j) {
			if changing[i][j] == changing[i+1][j] {
				i++
			} else {
				j++
			}
		}
		changes = append(changes, Change{positions[from], positions[i], append([]string{}, fixed[firstWord:j]...)})
	}
	return changes
}

func costTable(rows, columns, cost int) [][]int {
	table := make([][]int, rows)
	for i := range table {
		table[i] = slices.Repeat([]int{cost}, columns)
	}
	return table
}
