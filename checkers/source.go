package checkers

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"reviewfix/internal/text"
	"reviewfix/sarif"
)

// source is a file of the checkout, or why it cannot be read.
type source struct {
	bytes []byte
	// text shares the memory of bytes, which never change.
	text  string
	lines *text.Lines
	err   error
	// marks holds, for each unit, places from which to count on. They are set at first use.
	marks map[sarif.Unit][]mark
	// quoted holds the lines that defects keep, so that they neither each copy a long line nor hold on to the whole text.
	quoted map[int]string
	// These two serve files with CRLF, and are set at first use.
	converted *source
	trueEnds  map[int]span
}

// mark is an offset in bytes, and how many units lie before it.
type mark struct{ offset, count int }

// markEvery is the distance between marks, in bytes. It keeps the cost of a column or a character offset
// from growing with the length of the line or the file.
const markEvery = 512

func (c *checkout) source(name string) *source {
	if c.sources[name] == nil {
		c.sources[name] = newSource(c.reader.Read(name))
	}
	return c.sources[name]
}

func newSource(content []byte, err error) *source {
	return &source{
		bytes: content, text: unsafe.String(unsafe.SliceData(content), len(content)), lines: text.NewLines(content), err: err,
		marks: map[sarif.Unit][]mark{}, quoted: map[int]string{},
	}
}

func (s *source) line(number int) string {
	if _, isQuoted := s.quoted[number]; !isQuoted {
		s.quoted[number] = s.lines.Text(number)
	}
	return s.quoted[number]
}

// span is a region in bytes.
type span struct{ start, end int }

// span converts a region as the standard defines it. If the file has no such place, it gives the nearest, and fits is false.
func (s *source) span(region sarif.Region) (at span, fits bool) {
	if region.ByOffset {
		start, startFits := s.advance(s.firstCharacter(region.Unit), region.Offset, region.Unit)
		end, endFits := s.advance(start, region.Length, region.Unit)
		return span{start, end}, startFits && endFits
	}
	endLine := max(region.EndLine, region.StartLine)
	start, startFits := s.offset(region.StartLine, region.StartColumn, region.Unit)
	end, endFits := s.lines.End(min(endLine, s.lines.Count()+1)), endLine <= s.lines.Count()
	if region.EndColumn > 0 {
		end, endFits = s.offset(endLine, region.EndColumn, region.Unit)
	}
	return span{start, max(start, end)}, region.StartLine > 0 && startFits && endFits && start <= end
}

func (s *source) offset(line, column int, unit sarif.Unit) (offset int, fits bool) {
	if line > s.lines.Count() {
		return len(s.bytes), line == s.lines.Count()+1 && column <= 1
	}
	start, end := s.lines.Start(line), s.lines.End(line)
	switch {
	case column <= 1 || unit == sarif.ExpandedTabs: // The width of a tab is a guess.
		return s.lines.Offset(line, column, text.Unit(unit)), true
	case column <= markEvery && s.lines.Offset(line, column-1, text.Unit(unit)) < end:
		return s.lines.Offset(line, column, text.Unit(unit)), true
	}
	offset, fits = s.advance(max(start, s.firstCharacter(unit)), column-1, unit)
	if !fits || offset > end {
		return end, false
	}
	return offset, true
}

// firstCharacter is where offsets start. Only those in bytes count a byte order mark.
func (s *source) firstCharacter(unit sarif.Unit) int {
	if unit != sarif.Bytes && bytes.HasPrefix(s.bytes, []byte(text.ByteOrderMark)) {
		return len(text.ByteOrderMark)
	}
	return 0
}

func (s *source) advance(offset, count int, unit sarif.Unit) (reached int, fits bool) {
	if unit == sarif.Bytes {
		return offset + min(max(count, 0), len(s.bytes)-offset), count >= 0 && count <= len(s.bytes)-offset
	}
	if count < 0 || count > len(s.bytes) {
		return offset, false
	}
	marks := s.marksOf(unit)
	at := marks[sort.Search(len(marks), func(i int) bool { return marks[i].offset > offset })-1]
	for at.offset < offset {
		at = s.next(at, unit)
	}
	wanted := at.count + count
	at = marks[sort.Search(len(marks), func(i int) bool { return marks[i].count > wanted })-1]
	for at.count < wanted && at.offset < len(s.bytes) {
		at = s.next(at, unit)
	}
	return at.offset, at.count == wanted
}

func (s *source) marksOf(unit sarif.Unit) []mark {
	if s.marks[unit] == nil {
		marks := []mark{{}}
		for at := (mark{}); at.offset < len(s.bytes); at = s.next(at, unit) {
			if at.offset >= len(marks)*markEvery {
				marks = append(marks, at)
			}
		}
		s.marks[unit] = marks
	}
	return s.marks[unit]
}

// next steps over one character.
func (s *source) next(at mark, unit sarif.Unit) mark {
	char, size := utf8.DecodeRune(s.bytes[at.offset:])
	if unit == sarif.UTF16 {
		return mark{at.offset + size, at.count + utf16.RuneLen(char)}
	}
	return mark{at.offset + size, at.count + 1}
}

// splitsCharacter reports whether an offset lies inside a UTF-8 sequence or a line ending.
func (s *source) splitsCharacter(offset int) bool {
	for start := max(offset-utf8.UTFMax+1, 0); start < offset; start++ {
		if _, size := utf8.DecodeRune(s.bytes[start:]); start+size > offset {
			return true
		}
	}
	return offset > 0 && strings.HasPrefix(s.text[offset-1:], "\r\n")
}

// isPlaceholder recognizes what stands for the code that Semgrep and secret scanners hold back.
func isPlaceholder(snippet string) bool {
	return snippet == "requires login" || strings.Contains(snippet, "REDACTED")
}

// shows reports whether the lines first to last are the code that an analyzer quotes.
// Some quote only the region, and some the lines around it too.
func (s *source) shows(snippet string, first, last int) bool {
	if snippet == "" || isPlaceholder(snippet) {
		return true
	}
	here, quoted := asciiOf(strings.Join(s.lines.Slice(first, last), "")), asciiOf(snippet)
	hasSeveralLines := strings.Contains(strings.TrimSpace(snippet), "\n")
	return strings.Contains(here, quoted) || hasSeveralLines && here != "" && strings.Contains(quoted, here)
}

// asciiOf keeps what neither layout nor encoding changes.
func asciiOf(code string) string {
	return strings.Map(func(char rune) rune {
		if char <= ' ' || char >= utf8.RuneSelf {
			return -1
		}
		return char
	}, code)
}
