package review

import (
	"fmt"
	"strings"
)

// File is a file that the change touches.
type File struct {
	// OldPath differs from Path after a rename. A Host may leave it empty otherwise; Place and Write get it filled.
	Path, OldPath  string
	Added, Deleted bool
	// Patch holds unified hunks with three lines of context, from the first "@@". A Host leaves it empty
	// if it has none at hand, and it is then worked out from git or from the two texts.
	Patch string
	// Blob is git's name for the head's content, if the host tells. It saves fetching that content.
	Blob string
}

// InOneHunk reports whether one hunk of the diff shows the head's lines first to last, as changes or context.
func (f File) InOneHunk(first, last int) bool {
	for line := range strings.Lines(f.Patch) {
		if _, start, count, ok := hunkHeader(line); ok && start <= first && last < start+count {
			return true
		}
	}
	return false
}

// OldLine returns the number that a line of the head has on the diff's old side.
// An added line has none, and gets that of the old line which follows it.
func (f File) OldLine(line int) (old int, added bool) {
	old, at := 1, 1
	for row := range strings.Lines(f.Patch) {
		if _, start, count, ok := hunkHeader(row); ok {
			if count == 0 {
				start++
			}
			if start > line {
				break
			}
			old, at = old+start-at, start
			continue
		}
		switch {
		case row[0] == '\\':
		case row[0] == '-':
			old++
		case at == line:
			return old, row[0] == '+'
		case row[0] == '+':
			at++
		default:
			old, at = old+1, at+1
		}
	}
	return old + line - at, false
}

func hunkHeader(row string) (old string, start, count int, ok bool) {
	if !strings.HasPrefix(row, "@@ ") {
		return "", 0, 0, false
	}
	count = 1
	scanned, _ := fmt.Sscanf(row, "@@ %s +%d,%d", &old, &start, &count)
	return old, start, count, scanned >= 2
}
