package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var levelGuard = regexp.MustCompile(`(?i)is\w+Enabled|isLoggable`)

func logAt(c *marked.Code, level string) (repair.Candidate, error) {
	methods := slices.DeleteFunc(slices.Clone(c.MarkedCode()), func(token syntax.Token) bool {
		isLevel := among(strings.ToLower(strings.TrimSuffix(token.Text, "f")), "trace debug info warn warning error")
		lead := c.CodeIn(between(c.Lines.Start(c.Lines.At(token.Start)), token.Start))
		return !isLevel || !isDotted(c.File, token) || !isCalled(c.File, token) || !isLogging(lead)
	})
	method, err := marked.Only(c, methods, marked.OfToken)
	if err != nil {
		return refuse(err)
	}
	if levelGuard.MatchString(c.Text(between(c.Lines.Start(c.Lines.At(method.Start)-2), method.Start))) {
		return refuse(repair.WouldBreak.Because("a test of the old level guards the call"))
	}
	name := strings.TrimSuffix(level, "ing")
	if name == "warn" && c.Language() == syntax.Python {
		name = "warning"
	}
	if marked.IsCapitalized(method.Text) {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	if strings.HasSuffix(method.Text, "f") {
		name += "f"
	}
	if name == method.Text {
		return refuse(marked.ErrAlreadySo)
	}
	return offer("Log at level "+level+".", marked.OfToken(method).With(name))
}
