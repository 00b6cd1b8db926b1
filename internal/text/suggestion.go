package text

import (
	"regexp"
	"strconv"
)

// suggestionFence opens a suggestion block, with GitLab's offsets if it has them. One in a quotation is somebody else's.
var suggestionFence = regexp.MustCompile("(?im)^[ \t]*(?:[^>\\s].*?)?(?:```|~~~)[ \t]*suggestion\\b(?::-(\\d+)\\+(\\d+))?")

// HasSuggestion reports whether a comment holds a suggestion block.
func HasSuggestion(comment string) bool { return suggestionFence.MatchString(comment) }

// SuggestionOffsets tells how many lines above and below its own the first block of a GitLab note replaces, if it says so.
func SuggestionOffsets(comment string) (above, below int, found bool) {
	match := suggestionFence.FindStringSubmatch(comment)
	if match == nil || match[1] == "" {
		return 0, 0, false
	}
	above, _ = strconv.Atoi(match[1])
	below, _ = strconv.Atoi(match[2])
	return above, below, true
}
