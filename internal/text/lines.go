// Package text handles lines, columns and the files of a checkout.
package text

import (
	"bytes"
	"slices"
	"strings"
	"sync"
)

// ByteOrderMark may open a UTF-8 file. It takes no column.
const ByteOrderMark = "\uFEFF"

// Lines indexes a text by line. Lines count from 1 and end at a line feed, as in git.
type Lines struct {
	source []byte
	starts []int32 // One more than there are lines: the last is the text's length.
	// long holds a *longLine for each long line that was asked about.
	long sync.Map
}

// NewLines indexes source, which must not change afterwards.
func NewLines(source []byte) *Lines {
	starts := make([]int32, 1, bytes.Count(source, []byte{'\n'})+2)
	for line := range bytes.Lines(source) {
		starts = append(starts, starts[len(starts)-1]+int32(len(line)))
	}
	return &Lines{source: source, starts: starts}
}

// Count is the number of lines. A final line ending starts no line.
func (l *Lines) Count() int { return len(l.starts) - 1 }

// Start is the offset of a line. Past the last line it is the text's length.
func (l *Lines) Start(line int) int { return int(l.starts[min(max(line, 1), len(l.starts))-1]) }

// End is the offset of a line's ending.
func (l *Lines) End(line int) int { return l.Start(line+1) - len(l.ending(line)) }

// Text is a line without its ending.
func (l *Lines) Text(line int) string {
	if long := l.longLine(line); long != nil {
		return long.text
	}
	return string(l.source[l.Start(line):l.End(line)])
}

// Slice returns the lines first to last, inclusive, without their endings.
func (l *Lines) Slice(first, last int) []string {
	lines := []string{}
	for line := max(first, 1); line <= min(last, l.Count()); line++ {
		lines = append(lines, l.Text(line))
	}
	return lines
}

// At is the line that holds an offset. The text's end belongs to the last line.
func (l *Lines) At(offset int) int {
	index, found := slices.BinarySearch(l.starts, int32(min(offset, len(l.source))))
	if found {
		index++
	}
	return max(min(index, l.Count()), 1)
}

// Newline is the ending that new text on a line should have.
func (l *Lines) Newline(line int) string {
	if l.ending(line) == "\r\n" || l.ending(line) == "" && l.ending(line-1) == "\r\n" {
		return "\r\n"
	}
	return "\n"
}

func (l *Lines) ending(line int) string {
	whole := l.source[l.Start(line):l.Start(line+1)]
	switch {
	case bytes.HasSuffix(whole, []byte("\r\n")):
		return "\r\n"
	case bytes.HasSuffix(whole, []byte("\n")):
		return "\n"
	}
	return ""
}

// Indent is the white space that opens a line.
func Indent(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// Squeeze drops all white space, to compare code apart from its layout.
func Squeeze(code string) string { return strings.Join(strings.Fields(code), "") }
