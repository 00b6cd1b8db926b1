package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	levels = "trace debug info warn warning error"
	level  = "(?:an? )?(?:level )?`?(?:\\w*log\\w*\\.)?(?P<level>trace|debug|info|warn(?:ing)?|error)(?:\\(\\))?`?(?P<said>(?: log(?:ging)?)?(?:[- ]level)?(?: logs?| message)?)"
)

var logLevel = kind{forms(becomes(level), either(`use `+level, `(?:log|print)(?: it| this)? (?:at|as|on|with|in) `+level,
	`(?:lower|raise|reduce|demote|downgrade|change|set)(?: it| this|(?: the)?(?: log(?:ging)?)? level)? to `+level, `(?:the )?(?:log )?level should be `+level, level)),
	func(s *site, w words) (repair.Candidate, error) {
		// "Debug" alone may call the line a leftover, and "error" alone a mistake.
		if isNoLevel().MatchString(w.text) && !strings.HasSuffix(w.word("said"), "level") {
			return refuse(errOtherKind)
		}
		method, err := only(s, slices.DeleteFunc(slices.Clone(s.codeIn(s.marked)), func(token syntax.Token) bool {
			dot := s.before(token.Start)
			return !among(strings.ToLower(strings.TrimSuffix(token.Text, "f")), levels) || dot.Text != "." || s.after(token.End).Text != "(" ||
				!isLogging(s.codeIn(extent{s.lines.Start(s.lines.At(token.Start)), token.Start}))
		}), extentOfToken)
		if err != nil {
			return refuse(err)
		}
		line := s.lines.At(method.Start)
		if levelGuard().MatchString(s.text(extent{s.lines.Start(line - 2), method.Start})) {
			return refuse(wouldBreak("a test of the old level guards the call"))
		}
		name := strings.TrimSuffix(w.word("level"), "ing")
		if name == "warn" && s.language == syntax.Python {
			name = "warning"
		}
		if isCapitalized(method.Text) {
			name = strings.ToUpper(name[:1]) + name[1:]
		}
		if strings.HasSuffix(method.Text, "f") {
			name += "f"
		}
		return offer("Log at level "+w.word("level")+".", extentOfToken(method).with(name))
	}}

var (
	isNoLevel  = lazily(`(?i)^(?:debug\b.*|(?:(?:.* )?(?:can|could|may) be an? |an? )?(?:error|warning))$`)
	levelGuard = lazily(`(?i)is\w+Enabled|isLoggable`)
	loggerName = lazily(`(?i)^(?:\w*log(?:ger|ging|cat)?|(?:s?log|timber)_?\w*|console|f?print(?:ln|f)?|puts|printStackTrace|cout|var_dump)$`)
)

func isLogging(code []syntax.Token) bool {
	return slices.ContainsFunc(code, func(token syntax.Token) bool { return loggerName().MatchString(token.Text) })
}
