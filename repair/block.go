package repair

import (
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// joinDistance is how many unchanged lines may lie between two edits of one fix in one hunk.
const joinDistance = 3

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
