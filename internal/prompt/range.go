package prompt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"reviewfix/internal/text"
)

// Range is a run of lines. They count from 1, inclusive.
type Range struct{ First, Last int }

// Size is the number of lines.
func (r Range) Size() int { return r.Last - r.First + 1 }

// Union is the smallest range that holds both.
func (r Range) Union(other Range) Range {
	return Range{min(r.First, other.First), max(r.Last, other.Last)}
}

func (r Range) within(bounds Range) Range {
	return Range{max(r.First, bounds.First), min(r.Last, bounds.Last)}
}

func (r Range) holds(other Range) bool { return r.First <= other.First && other.Last <= r.Last }

func (r Range) overlaps(other Range) bool { return r.First <= other.Last && other.First <= r.Last }

// Contains reports whether all that differs between two versions of a file, white space apart, lies in these lines of the first.
func (r Range) Contains(before, after []byte) bool {
	_, contains := r.replacement(before, after)
	return contains
}

// replacement returns the lines of after that stand where the range stood in before.
func (r Range) replacement(before, after []byte) ([]string, bool) {
	lines := text.NewLines(before)
	head, tail := text.Squeeze(string(before[:lines.Start(r.First)])), text.Squeeze(string(before[lines.Start(r.Last+1):]))
	rest, found := strings.CutPrefix(text.Squeeze(string(after)), head)
	if !found || !strings.HasSuffix(rest, tail) {
		return nil, false
	}
	start := skipVisible(after, len(head))
	end := skipVisible(after, len(head)+len(rest)-len(tail))
	return trimBlank(splitLines(string(after[start:end]))), true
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

// KnownRange is the smallest range that contains a change, as the published figures assume.
// An insertion takes the line above it. If only white space changed, it is the lines that differ.
func KnownRange(before, after []byte) Range {
	old, changed := splitLines(string(before)), splitLines(string(after))
	key := text.Squeeze
	if key(string(before)) == key(string(after)) {
		key = func(line string) string { return line + "\n" }
	}
	var joined strings.Builder
	for _, line := range changed {
		joined.WriteString(key(line))
	}
	rest, first, last := joined.String(), 0, len(old)
	for ; first < last && strings.HasPrefix(rest, key(old[first])); first++ {
		rest = rest[len(key(old[first])):]
	}
	for ; first < last && strings.HasSuffix(rest, key(old[last-1])); last-- {
		rest = rest[:len(rest)-len(key(old[last-1]))]
	}
	if first < last {
		return Range{first + 1, last}
	}
	for first > 1 && isBlank(old[first-1]) {
		first--
	}
	return Range{max(first, 1), max(first, 1)}
}

func splitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func trimBlank(lines []string) []string {
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}
