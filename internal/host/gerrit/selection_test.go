package gerrit

import (
	"testing"

	"reviewfix/internal/text"
)

func TestAThreadKeepsWhatWasSelected(t *testing.T) {
	const source = "a(\"😀\", count);\nb();\n"
	for want, selected := range map[string]textRange{
		"count":   {StartLine: 1, StartCharacter: 8, EndLine: 1, EndCharacter: 13},
		"count);": {StartLine: 1, StartCharacter: 8, EndLine: 2},
	} {
		thread, lines := threadOf([]commentInfo{{Range: &selected}}, "", commentInfo{}), text.NewLines([]byte(source))
		start := lines.Offset(thread.StartLine, thread.Selection.Start, text.UTF16)
		if got := source[start:lines.Offset(thread.EndLine, thread.Selection.End, text.UTF16)]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
