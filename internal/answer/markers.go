package answer

import (
	"regexp"
	"strconv"
	"strings"
)

// The words by which the prompts p1 to p7 mark their parts, and by which an answer declines.
const (
	BuggyMarker    = "<Buggy Code>"
	FixedMarker    = "<Fixed Code>"
	FailedMarker   = "<Failed Fix>"
	ErrorMarker    = "<Error>"
	CommentMarker  = "//<Comment>"
	LocationMarker = "[BUG_LOCATION]"
	StartMarker    = "[FIX_START]"
	EndMarker      = "[FIX_END]"
	DeleteMarker   = "[DELETE]"
	DeclineMarker  = "NO_CHANGE"
	MistakenMarker = "FALSE_POSITIVE"
)

var markerPattern = regexp.MustCompile(`(<(?:Buggy Code|Fixed Code|Failed Fix|Comment)|` +
	`\[(?:BUG_LOCATION|FIX_START|FIX_END|DELETE)|NO_CHANGE)(\d*)([>\]]|\b)`)

// Markers is the number that this prompt's markers carry. It is empty unless the code or the comment
// holds a marker's text, which then stays text: [FIX_START2] cannot be confused with it.
type Markers string

// MarkersFor returns those that cannot be confused with a text.
func MarkersFor(untrusted string) Markers {
	taken := map[string]bool{}
	for _, match := range markerPattern.FindAllStringSubmatch(untrusted, -1) {
		taken[match[2]] = true
	}
	number := ""
	for next := 2; taken[number]; next++ {
		number = strconv.Itoa(next)
	}
	return Markers(number)
}

// In numbers the markers in a text of ours.
func (m Markers) In(text string) string {
	return markerPattern.ReplaceAllString(text, "${1}"+string(m)+"${3}")
}

// remove takes the markers that a model copied out of its answer, even those that it turned into comments.
func (m Markers) remove(lines []string) (kept []string, hadRange bool) {
	place := regexp.MustCompile(`(?:(?://|#|/\*|<!--)\s*)?\[/?(?:BUG_LOCATION|FIX_START|FIX_END|DELETE)` + string(m) + `\] ?(?:\*/|-->)?`)
	comment := regexp.MustCompile(`(?://|#)\s*<Comment` + string(m) + `>.*|</?(?:Buggy|Fixed) Code` + string(m) + `>`)
	for _, line := range lines {
		hadRange = hadRange || strings.Contains(line, m.In(EndMarker)) || strings.Contains(line, m.In(DeleteMarker))
		rest := place.ReplaceAllString(comment.ReplaceAllString(line, ""), "")
		switch {
		case rest == line:
			kept = append(kept, line)
		case strings.TrimSpace(rest) != "":
			kept = append(kept, strings.TrimRight(rest, " \t"))
		}
	}
	return kept, hadRange
}
