package sarif

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"

	"reviewfix/internal/analyzer"
)

// maxMessage bounds, in bytes, what a template and its arguments may grow to.
const maxMessage = 16 << 10

var (
	placeholder = regexp.MustCompile(`\{\{|\}\}|\{[0-9]+\}`)
	// A link to a related location, such as CodeQL's "[here](1)".
	locationLink = regexp.MustCompile(`\[((?:[^\[\]\\]|\\.)*)\]\([0-9]+\)`)
)

func (r *run) message(written gosarif.Message, rule *rule) string {
	id := value(written.ID)
	template := cmp.Or(value(rule.MessageStrings[id].Text), value(r.driver.messages[id].Text))
	message := cmp.Or(value(written.Text), template, value(written.Markdown))
	// Against the standard, SpotBugs' text is generic and its template holds the specific sentence.
	if r.tool == analyzer.SpotBugs && template != "" {
		message = strings.TrimSuffix(template, ".")
	}
	// Tools that use no arguments do not double their braces either.
	if len(written.Arguments) > 0 || written.Text == nil {
		message = fill(message[:min(len(message), maxMessage)], written.Arguments)
	}
	if r.tool == analyzer.CodeQL {
		message = locationLink.ReplaceAllString(message, "$1")
	}
	return strings.TrimSpace(message)
}

func fill(template string, arguments []string) string {
	room := maxMessage
	return placeholder.ReplaceAllStringFunc(template, func(match string) string {
		if match[0] == match[1] || match[0] == '}' {
			return match[:1]
		}
		index, err := strconv.Atoi(match[1 : len(match)-1])
		if err != nil || index >= len(arguments) || len(arguments[index]) > room {
			return match
		}
		room -= len(arguments[index])
		return arguments[index]
	})
}
