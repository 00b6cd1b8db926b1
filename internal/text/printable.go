package text

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable makes untrusted text one line that a terminal or a CI runner shows and does not obey.
// GitHub's runner takes a line that starts with "::", or holds "##[" anywhere, for a command.
func Printable(untrusted string) string {
	line := strings.Map(func(char rune) rune {
		if char != '\t' && (unicode.IsControl(char) || unicode.In(char, unicode.Zl, unicode.Zp)) {
			return ' '
		}
		return char
	}, untrusted)
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", ": :", 1)
	}
	return strings.ReplaceAll(line, "##[", "## [")
}

// Shorten cuts text to at most limit characters, and marks the cut.
func Shorten(text string, limit int) string {
	if chars := []rune(text); len(chars) > limit {
		return string(chars[:limit-1]) + "…"
	}
	return text
}

// Count writes a number with its noun, as in "1 file" and "2 files".
func Count(number int, noun string) string {
	switch {
	case number == 1:
	case strings.HasSuffix(noun, "x"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}
