package text_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"reviewfix/internal/text"
)

func TestColumnsOfALongLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		piece := rapid.StringOfN(rapid.SampledFrom([]rune("a é😀")), 1, 9, -1).Draw(t, "piece")
		head := strings.Repeat(piece, rapid.IntRange(0, 1500).Draw(t, "count"))
		lines := text.NewLines([]byte("first\n" + head + strings.Repeat("x", 1200) + "\r\n"))
		for unit, width := range map[text.Unit]int{text.UTF16: len(utf16.Encode([]rune(head))), text.CodePoints: len([]rune(head))} {
			if got := lines.Offset(2, width+1, unit); got != len("first\n"+head) {
				t.Fatalf("column %d in unit %d is at %d", width+1, unit, got)
			}
		}
	})
}
