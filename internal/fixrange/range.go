// Package fixrange finds the code around a defect, and the lines that its fix is likely to change.
package fixrange

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"reviewfix/internal/outline"
	"reviewfix/internal/text"
)

// Range is a run of lines. They count from 1, inclusive.
type Range struct{ First, Last int }

// Of returns the lines from first to last.
func Of(first, last int) Range { return Range{first, last} }

// Size is the number of lines.
func (r Range) Size() int { return r.Last - r.First + 1 }

// Union is the smallest range that holds both.
func (r Range) Union(other Range) Range {
	return Range{min(r.First, other.First), max(r.Last, other.Last)}
}

// Within is the part that lies in bounds.
func (r Range) Within(bounds Range) Range {
	return Range{max(r.First, bounds.First), min(r.Last, bounds.Last)}
}

// Holds reports whether all of another range lies in this one.
func (r Range) Holds(other Range) bool { return r.First <= other.First && other.Last <= r.Last }

// Overlaps reports whether two ranges share a line.
func (r Range) Overlaps(other Range) bool { return r.First <= other.Last && other.First <= r.Last }

// Contains reports whether all that differs between two versions of a file, white space apart, lies in these lines of the first.
func (r Range) Contains(before, after []byte) bool {
	_, _, contains := r.counterpart(before, after)
	return contains
}

// Replacement returns the lines of after that stand where the range stood in before.
// It reports false unless they are whole lines, and hold the whole change.
func (r Range) Replacement(before, after []byte) ([]string, bool) {
	start, end, contains := r.counterpart(before, after)
	endsLine := func(offset int) bool {
		rest, _, _ := bytes.Cut(after[offset:], []byte("\n"))
		return offset == 0 || len(bytes.TrimSpace(rest)) == 0
	}
	if !contains || !endsLine(start) || !endsLine(end) {
		return nil, false
	}
	return outline.TrimBlank(outline.SplitLines(string(after[start:end]))), true
}

// counterpart returns the offsets in after between all that stood above the range and all that stood below it.
func (r Range) counterpart(before, after []byte) (start, end int, found bool) {
	lines := text.NewLines(before)
	head, tail := text.Squeeze(string(before[:lines.Start(r.First)])), text.Squeeze(string(before[lines.Start(r.Last+1):]))
	rest, found := strings.CutPrefix(text.Squeeze(string(after)), head)
	if !found || !strings.HasSuffix(rest, tail) {
		return 0, 0, false
	}
	return skipVisible(after, len(head)), skipVisible(after, len(head)+len(rest)-len(tail)), true
}

// skipVisible returns the offset after so many bytes that are not white space.
func skipVisible(source []byte, count int) (offset int) {
	for count > 0 {
		char, size := utf8.DecodeRune(source[offset:])
		if offset += size; !unicode.IsSpace(char) {
			count -= size
		}
	}
	return offset
}

// Known runs from the first changed line to the last, as the published figures assume.
// An insertion takes the line above it. White space counts only if nothing else changed.
func Known(before, after []byte) Range {
	key := text.Squeeze
	if key(string(before)) == key(string(after)) {
		key = func(line string) string { return line + "\n" }
	}
	var rest []string
	for _, line := range outline.SplitLines(string(after)) {
		if key(line) != "" {
			rest = append(rest, key(line))
		}
	}
	old := outline.SplitLines(string(before))
	first, last := 0, len(old)
	for ; first < last; first++ {
		if line := key(old[first]); len(rest) > 0 && line == rest[0] {
			rest = rest[1:]
		} else if line != "" {
			break
		}
	}
	for ; first < last; last-- {
		if line := key(old[last-1]); len(rest) > 0 && line == rest[len(rest)-1] {
			rest = rest[:len(rest)-1]
		} else if line != "" {
			break
		}
	}
	if first < last {
		return Range{first + 1, last}
	}
	for first > 1 && outline.IsBlank(old[first-1]) {
		first--
	}
	return Range{max(first, 1), max(first, 1)}
}
