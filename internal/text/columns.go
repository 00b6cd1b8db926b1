package text

import (
	"bytes"
	"sort"
	"unicode/utf16"
	"unicode/utf8"
)

// Unit is what a tool counts in a column.
type Unit int

// The column units of analyzers and hosts.
const (
	UTF16 Unit = iota
	CodePoints
	Bytes
	ExpandedTabs // Code points, with a tab stop at every eighth column.
)

// Offset converts a line and a column, both from 1. A column past the line's end gives its end.
func (l *Lines) Offset(line, column int, unit Unit) int {
	at, end := l.firstColumn(line), l.End(line)
	if unit == Bytes {
		return l.Start(line) + min(max(column, 1)-1, end-l.Start(line))
	}
	if long := l.longLine(line); long != nil {
		marks := long.marks[unit]
		at = marks[max(sort.Search(len(marks), func(i int) bool { return marks[i].column > column })-1, 0)]
	}
	for at.column < column && at.offset < end {
		at = at.next(l.source[:end], unit)
	}
	return at.offset
}

// position is a character of a line.
type position struct{ offset, column int }

func (l *Lines) firstColumn(line int) position {
	if l.Start(line) == 0 && bytes.HasPrefix(l.source, []byte(ByteOrderMark)) {
		return position{len(ByteOrderMark), 1}
	}
	return position{l.Start(line), 1}
}

func (p position) next(source []byte, unit Unit) position {
	char, size := utf8.DecodeRune(source[p.offset:])
	width := 1
	switch {
	case unit == UTF16:
		width = utf16.RuneLen(char)
	case unit == ExpandedTabs && char == '\t':
		width = 8 - (p.column-1)%8
	}
	return position{p.offset + size, p.column + width}
}

// longLine keeps a thousand findings on one line from copying and counting it a thousand times.
type longLine struct {
	text string
	// marks holds, for each unit, a position in every stretch of the line.
	marks map[Unit][]position
}

const stretch = 512

// longLine is nil for a line of the usual length.
func (l *Lines) longLine(line int) *longLine {
	if l.Start(line+1)-l.Start(line) <= 2*stretch {
		return nil
	}
	if known, found := l.long.Load(line); found {
		return known.(*longLine)
	}
	end := l.End(line)
	long := &longLine{string(l.source[l.Start(line):end]), map[Unit][]position{}}
	for _, unit := range []Unit{UTF16, CodePoints, ExpandedTabs} {
		for at, due := l.firstColumn(line), 0; at.offset < end; at = at.next(l.source[:end], unit) {
			if at.offset >= due {
				long.marks[unit], due = append(long.marks[unit], at), at.offset+stretch
			}
		}
	}
	l.long.Store(line, long)
	return long
}
