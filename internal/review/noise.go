package review

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// Quotations, mentions, emoji codes and addresses say nothing of their own.
	asides = regexp.MustCompile(`(?m)^\s*>.*$|@[\w/-]+|:[a-z0-9_+-]+:|https?://\S+|\b[0-9a-f]{7,40}\b`)

	pleasantries = regexp.MustCompile(`^(?:(?:` + strings.Join([]string{
		`lgtm|sgtm|wfm|ack|acked|acknowledged|approved?|ship it|plus one|1|noted|understood|got it|i see|will do|on it`,
		`(?:(?:this|that|it|all|everything) )?(?:looks?|sounds?|seems?|is|s) (?:\w+ly |very |much )?` +
			`(?:good|great|fine|nice|right|correct|ok|okay|better|reasonable)(?: to me)?`,
		`(?:(?:this|that) )?makes sense(?: to me)?|works for me|fair(?: enough| point)?|(?:i )?agreed?|` +
			`(?:you re|you are) right|no problem|np`,
		`(?:(?:very|really) )?(?:good|nice|great|cool|neat|awesome|perfect|excellent|beautiful|clever)` +
			`(?: (?:catch|point|idea|call|find|job|work|one|fix|change|cleanup|refactor|refactoring|test|tests))?|well done`,
		`(?:i )?(?:love|like) (?:it|this)`,
		`(?:many )?(?:thanks?|thx|ty|cheers)(?: you)?(?: (?:a lot|so much|very much|again))?(?: for(?: \w+){1,5})?`,
		`done|fixed|addressed|resolved|updated|changed|removed|added|applied|corrected|reverted`,
		`ok|okay|k|yes|yeah|yep|yup|sure|right|true|indeed|oh|ah|oops|whoops|sorry|my bad|wow|lol|haha|hmm+|never ?mind|nvm`,
		`now|too|and|all|in|in the (?:latest|last|next) (?:commit|push|patch ?set)`,
	}, "|") + `) )*$`)
)

// IsNoise reports whether a comment only approves, thanks or says that something is done.
func IsNoise(comment string) bool {
	words := strings.FieldsFunc(asides.ReplaceAllString(strings.ToLower(comment), " "), func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char)
	})
	if len(words) == 0 {
		// Code alone, such as `!=`, is a request.
		return !strings.Contains(comment, "`")
	}
	return !strings.Contains(comment, "`") && pleasantries.MatchString(strings.Join(words, " ")+" ")
}
