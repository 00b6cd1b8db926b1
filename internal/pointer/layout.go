package pointer

import (
	"strings"

	"reviewfix/internal/text"
)

// layout spells line breaks relative to the marked line, so that what the network
// learns from one file holds for a file that is indented otherwise.
type layout struct {
	base string // The marked line's indentation.
	unit string // One level of indentation.
}

func layoutOf(code, markedLine string) layout {
	width, previous := 0, ""
	for line := range strings.Lines(code) {
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '*' { // A block comment's stars are aligned, not indented.
			continue
		}
		indent := text.Indent(line)
		if strings.HasPrefix(indent, "\t") {
			return layout{text.Indent(markedLine), "\t"}
		}
		if step := max(len(indent)-len(previous), len(previous)-len(indent)); step > 1 && (width == 0 || step < width) {
			width = step
		}
		previous = indent
	}
	if width == 0 {
		width = 4
	}
	return layout{text.Indent(markedLine), strings.Repeat(" ", width)}
}

// word replaces the indentation that ends a line break: each > is a level more than the marked line has,
// each < a level less, and = stands before an indentation that is unrelated to it.
func (l layout) word(token string) string {
	if !breaksLine(token) {
		return token
	}
	breaks, indent := cutLastLine(strings.ReplaceAll(token, "\r\n", "\n"))
	if extra, deeper := strings.CutPrefix(indent, l.base); deeper {
		return breaks + strings.ReplaceAll(extra, l.unit, ">")
	}
	if missing, shallower := strings.CutPrefix(l.base, indent); shallower && strings.ReplaceAll(missing, l.unit, "") == "" {
		return breaks + strings.ReplaceAll(missing, l.unit, "<")
	}
	return breaks + "=" + indent
}

// text is the inverse of word.
func (l layout) text(word string) string {
	if !breaksLine(word) {
		return word
	}
	breaks, indent := cutLastLine(word)
	switch {
	case strings.HasPrefix(indent, "="):
		return breaks + indent[1:]
	case strings.HasPrefix(indent, "<"):
		return breaks + l.base[:max(0, len(l.base)-len(indent)*len(l.unit))]
	}
	return breaks + l.base + strings.ReplaceAll(indent, ">", l.unit)
}

func cutLastLine(text string) (before, last string) {
	at := strings.LastIndexByte(text, '\n') + 1
	return text[:at], text[at:]
}
