package checkers

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"reviewfix/internal/text"
	"reviewfix/sarif"
)

// source is a file of the checkout, or why it cannot be read.
type source struct {
	bytes []byte
	lines *text.Lines
	err   error
}

func (c *checkout) source(name string) *source {
	if c.sources[name] == nil {
		content, err := c.root.Read(name)
		c.sources[name] = &source{content, text.NewLines(content), err}
	}
	return c.sources[name]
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
	offset = s.lines.Offset(line, column, text.Unit(unit))
	return offset, column <= 1 || offset < s.lines.End(line) || s.lines.Offset(line, column-1, text.Unit(unit)) < offset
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
	for count > 0 && offset < len(s.bytes) {
		char, size := utf8.DecodeRune(s.bytes[offset:])
		offset, count = offset+size, count-1
		if unit == sarif.UTF16 && utf16.RuneLen(char) == 2 {
			count--
		}
	}
	return offset, count == 0
}

// shows reports whether the lines first to last are the code that an analyzer quotes.
// Some quote only the region, and some the lines around it too.
func (s *source) shows(snippet string, first, last int) bool {
	// These stand for code that Semgrep and secret scanners hold back.
	if snippet == "" || snippet == "requires login" || strings.Contains(snippet, "REDACTED") {
		return true
	}
	here, quoted := asciiOf(strings.Join(s.lines.Slice(first, last), "")), asciiOf(snippet)
	return strings.Contains(here, quoted) || strings.Contains(strings.TrimSpace(snippet), "\n") && here != "" && strings.Contains(quoted, here)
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
