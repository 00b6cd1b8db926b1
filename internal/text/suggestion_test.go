package text

import "testing"

func TestSuggestionBlocks(t *testing.T) {
	for comment, want := range map[string]bool{
		"```suggestion\nx\n```": true, "So:\r\n  ````Suggestion\r\n": true, "Like so: ~~~ suggestion x ~~~": true,
		"> ```suggestion\n> x\n> ```\nNo, rename it.": false, "A suggestion:\n```\nx\n```": false, "```suggestions": false,
	} {
		if HasSuggestion(comment) != want {
			t.Errorf("%q: want %v", comment, want)
		}
	}
	if above, below, found := SuggestionOffsets("So:\n````suggestion:-2+10\nx\n````"); above != 2 || below != 10 || !found {
		t.Errorf("the offsets are %d and %d", above, below)
	}
}
