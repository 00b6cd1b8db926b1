package prompt

import (
	"regexp"
	"strconv"
	"strings"
)

const (
	buggyMarker    = "<Buggy Code>"
	fixedMarker    = "<Fixed Code>"
	failedMarker   = "<Failed Fix>"
	errorMarker    = "<Error>"
	commentMarker  = "//<Comment>"
	locationMarker = "[BUG_LOCATION]"
	startMarker    = "[FIX_START]"
	endMarker      = "[FIX_END]"
	deleteMarker   = "[DELETE]"
	declineMarker  = "NO_CHANGE"
)

var markerPattern = regexp.MustCompile(`(<(?:Buggy Code|Fixed Code|Failed Fix|Comment)|\[(?:BUG_LOCATION|FIX_START|FIX_END|DELETE)|NO_CHANGE)(\d*)([>\]]|\b)`)

// markers is the number that this prompt's markers carry. It is empty unless the code or the comment
// holds a marker's text, which then stays text: [FIX_START2] cannot be confused with it.
type markers string

func markersFor(untrusted string) markers {
	taken := map[string]bool{}
	for _, match := range markerPattern.FindAllStringSubmatch(untrusted, -1) {
		taken[match[2]] = true
	}
	number := ""
	for next := 2; taken[number]; next++ {
		number = strconv.Itoa(next)
	}
	return markers(number)
}

// in numbers the markers in a text of ours.
func (m markers) in(text string) string {
	return markerPattern.ReplaceAllString(text, "${1}"+string(m)+"${3}")
}

// remove takes the markers that a model copied out of its answer, even those that it turned into comments.
func (m markers) remove(lines []string) (kept []string, hadRange bool) {
	place := regexp.MustCompile(`(?:(?://|#|/\*|<!--)\s*)?\[/?(?:BUG_LOCATION|FIX_START|FIX_END|DELETE)` + string(m) + `\] ?(?:\*/|-->)?`)
	comment := regexp.MustCompile(`(?://|#)\s*<Comment` + string(m) + `>.*|</?(?:Buggy|Fixed) Code` + string(m) + `>`)
	for _, line := range lines {
		hadRange = hadRange || strings.Contains(line, m.in(endMarker)) || strings.Contains(line, m.in(deleteMarker))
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
