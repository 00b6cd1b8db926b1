package repair

import (
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// joinDistance is how many unchanged lines may lie between two edits of one fix in one hunk.
const joinDistance = 3

// Suggest turns the fixes for one file into suggestions that share no line, in the order of the file.
// Of two fixes whose edits overlap, the earlier wins. It also returns the indexes of the fixes left out:
// those that lost, are invalid or change nothing.
func Suggest(source []byte, fixes []Fix) (suggestions []Suggestion, leftOut []int) {
	lines := text.NewLines(source)
	groups := newGroups(len(fixes))
	blocks := blocksOf(source, lines, compatibleEdits(source, lines, fixes, groups), groups)

	byGroup := map[int]int{} // The index of each group's suggestion.
	for _, block := range blocks {
		hunk, changed := block.hunk(source, lines)
		if !changed {
			continue
		}
		group := groups.find(block.fix)
		if _, found := byGroup[group]; !found {
			byGroup[group] = len(suggestions)
			suggestions = append(suggestions, Suggestion{})
		}
		hunk.Path = fixes[block.fix].Defect.Path
		suggestion := &suggestions[byGroup[group]]
		suggestion.Hunks = append(suggestion.Hunks, hunk)
		suggestion.Edits = append(suggestion.Edits, block.edits...)
	}
	for i, fix := range fixes {
		if index, found := byGroup[groups.find(i)]; found {
			suggestions[index].Fixes = append(suggestions[index].Fixes, fix)
		} else {
			leftOut = append(leftOut, i)
		}
	}
	return suggestions, leftOut
}

type ownedEdit struct {
	Edit
	fix int
}

// compatibleEdits returns, in order, the edits of each fix that collides with no earlier one.
// Equal fixes, as for one defect that two tools report, share their edits.
func compatibleEdits(source []byte, lines *text.Lines, fixes []Fix, groups groups) []ownedEdit {
	var kept []ownedEdit
	claims, firstWith := newClaims(len(source)), map[string]int{}
	for i, fix := range fixes {
		edits, err := normalize(source, lines, fix.Candidate.Edits)
		if err != nil || len(source) == 0 {
			continue
		}
		identity := fmt.Sprintf("%#v", edits)
		if twin, found := firstWith[identity]; found {
			groups.join(twin, i)
		} else if !slices.ContainsFunc(edits, claims.collides) {
			firstWith[identity] = i
			for _, edit := range edits {
				claims.add(edit)
				kept = append(kept, ownedEdit{edit, i})
			}
		}
	}
	slices.SortFunc(kept, func(a, b ownedEdit) int { return compareEdits(a.Edit, b.Edit) })
	return kept
}

// claims marks the bytes and gaps that edits have taken. Slot 2n is the gap before byte n, and slot 2n+1 that byte.
type claims []bool

func newClaims(size int) claims { return make(claims, 2*size+1) }

func (c claims) slots(edit Edit) claims {
	if edit.Start == edit.End {
		return c[2*edit.Start : 2*edit.Start+1]
	}
	return c[2*edit.Start+1 : 2*edit.End]
}

func (c claims) collides(edit Edit) bool { return slices.Contains(c.slots(edit), true) }

func (c claims) add(edit Edit) {
	slots := c.slots(edit)
	for i := range slots {
		slots[i] = true
	}
}

// block is a run of whole lines and the edits in it. Its fix is one of those that own them.
type block struct {
	first, last int
	edits       []Edit
	fix         int
}

// blocksOf widens sorted edits to lines, and groups the fixes that come to share a block.
func blocksOf(source []byte, lines *text.Lines, edits []ownedEdit, groups groups) []block {
	var blocks []block
	reached := map[int]int{} // The last line of each fix so far.
	for i := 0; i < len(edits); i++ {
		edit := edits[i]
		// An edit that leaves its line open runs on into one that it touches.
		for i+1 < len(edits) && edits[i+1].Start == edit.End && !endsLine(source, edit.Edit) {
			i++
			groups.join(edit.fix, edits[i].fix)
			edit.End, edit.Text = edits[i].End, edit.Text+edits[i].Text
		}
		next := block{lines.At(edit.Start), lines.At(edit.End), []Edit{edit.Edit}, edit.fix}
		if edit.End > edit.Start && endsLine(source, edit.Edit) {
			next.last = lines.At(edit.End - 1)
		}
		if line, found := reached[edit.fix]; found && next.first-line-1 <= joinDistance {
			next.first = min(next.first, line)
		}
		reached[edit.fix], reached[edits[i].fix] = next.last, next.last
		for len(blocks) > 0 && blocks[len(blocks)-1].last >= next.first {
			previous := blocks[len(blocks)-1]
			groups.join(previous.fix, next.fix)
			next = block{min(previous.first, next.first), max(previous.last, next.last), append(previous.edits, next.edits...), next.fix}
			blocks = blocks[:len(blocks)-1]
		}
		blocks = append(blocks, next)
	}
	return blocks
}

// hunk trims a block to the lines that change. An insertion keeps one line to be anchored on.
func (b block) hunk(source []byte, lines *text.Lines) (hunk Hunk, changed bool) {
	start, end := lines.Start(b.first), lines.Start(b.last+1)
	after := strings.Split(strings.ReplaceAll(string(splice(source, start, end, b.edits)), "\r\n", "\n"), "\n")
	if startsLine(source, end) && after[len(after)-1] == "" {
		after = after[:len(after)-1]
	}
	before, first := lines.Slice(b.first, b.last), b.first
	if slices.Equal(before, after) {
		return Hunk{}, false
	}
	for len(before) > 1 && len(after) > 0 && before[0] == after[0] {
		before, after, first = before[1:], after[1:], first+1
	}
	for len(before) > 1 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return Hunk{StartLine: first, EndLine: first + len(before) - 1, Old: before, Lines: after}, true
}

// groups is a union-find over the indexes of fixes.
type groups []int

func newGroups(size int) groups {
	parents := make(groups, size)
	for i := range parents {
		parents[i] = i
	}
	return parents
}

func (g groups) find(i int) int {
	for g[i] != i {
		g[i], i = g[g[i]], g[g[i]]
	}
	return i
}

func (g groups) join(a, b int) { g[g.find(b)] = g.find(a) }
