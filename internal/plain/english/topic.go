package english

import (
	"regexp"
	"strings"
)

// topics are the requests that need judgement or knowledge, the most telling first.
var topics = []struct {
	says func() *regexp.Regexp
	why  string
}{
	{lazily(`^\W*(?:nit\W+)?(?:same|ditto|likewise|see (?:my|the|above|below|comment)|as (?:above|before)|here too)\b`),
		"the comment refers to another one, and does not repeat what to do"},
	{lazily(`\b(?:unrelated|revert|undo|separate (?:change|commit|cl|pr)|another (?:change|commit|cl|pr))\b`),
		"the comment asks to take back a part of the change"},
	{lazily(`\b(?:add|needs?|missing|write)\b.*\btests?\b`), "the comment asks for a test, which has to be written"},
	{lazily(`\b(?:document|javadoc|godoc|docstrings?|doc comment|explain|clarify|describe|mention|rephrase|reword|licen[sc]e header)\b|` +
		`\badd an? (?:\w+ )?(?:comment|todo|note)\b`), "the comment asks for text, and does not give the words"},
	{lazily(`\b(?:indent\w*|align\w*|wrap\w*|(?:re)?formatting|too (?:long|wide)|long lines?)\b`),
		"the comment is about layout, which is a formatter's job"},
	{lazily(`\b(?:rename|(?:better|longer|shorter|clearer) name|naming)\b`), "the comment is about a name, and gives no single new one"},
	{lazily(`\b(?:move|extract|factor|split|reuse|refactor)\b`), "the comment asks to move or share code"},
	{lazily("`"), "the comment has code, but no instruction that ties it to one place in the marked lines"},
	{lazily(`\?`), "the comment asks a question, and names no edit"},
}

// WhyNot tells what keeps a comment that was not understood from being an instruction.
func WhyNot(comment string) string {
	if len(comment) > maxCommentSize {
		return "the comment is a discussion"
	}
	prose := strings.ToLower(masked(quoteCode(quotedLines().ReplaceAllString(typography.Replace(comment), ""))))
	for _, topic := range topics {
		if topic.says().MatchString(prose) {
			return topic.why
		}
	}
	return "the comment does not say exactly what to write or remove"
}
