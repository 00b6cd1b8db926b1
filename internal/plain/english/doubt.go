package english

import (
	"strings"

	"reviewfix/repair"
)

// Why a request that was understood does not stand.
var (
	ErrQuestion        = repair.Reason("question").Because("the comment asks a question")
	ErrSeveralRequests = repair.Reason("several-requests").Because("the comment asks for more than one thing")

	errConditional = repair.Reason("conditional").Because("the comment ties its request to a condition or a later time")
	errQualified   = repair.Reason("unclear-request").Because("the comment qualifies its request")
	errDiscussed   = repair.Reason("discussed").Because("a later reply may have changed or withdrawn the request")
)

const laterWords = `once|until|till|unless|as soon as|later|eventually|` +
	`some ?day|at some point|future|for now|follow[- ]?up|separate\w*|todo|pending|` +
	`(?:next|another|other|previous|its own) (?:pr|mr|cl|patch\w*|commit|change|release|version|sprint)|for (?:the )?(?:release|v?\d)`

var (
	reason = lazily(`(?i)^,? ?(?:since|because) `)
	// harmless phrases have a word that would otherwise raise a doubt.
	harmless = lazily(`(?i)\b(?:(?:the|an|this|that|outer|inner) if|otherwise,? (?:it|this|we|i|the|there)|` +
		`if i (?:understand|read)(?: this| it)? correctly|to keep|(?:used|called|read) (?:only |just )?once)\b`)

	later     = lazily(`(?i)\b(?:` + laterWords + `)\b`)
	condition = lazily(`(?i)\b(?:if|whether|when(?:ever)?|after(?:wards)?|before|as long as|in case|` +
		`provided|assuming|depend\w*|yet|only (?:on|in|for) (?:windows|linux|prod\w*)|` + laterWords + `)\b`)
	retraction = lazily(`(?i)\b(?:never ?mind|nvm|ignore (?:this|that|me|my)|disregard|kidding|jk|` +
		`scratch that|second thought|my (?:bad|mistake)|i was wrong|wrong (?:line|file|place|comment|pr)|` +
		`not sure|unsure|wonder\w*|keep|leave|as[- ]is|but|however|` +
		`although|though|except|said|says|told|bad idea|would break|will break|` +
		`mistaken|at first|out of scope|not (?:now|today|in this \w+)|(?:go|goes) wrong|reflection|on purpose|` +
		`intentional\w*|belongs?|goes (?:in|into|to))\b|\b(?:edit|update|correction):|` +
		`\b(?:it|this|that)(?: is|'s)(?: still| actually)? (?:needed|required|necessary)\b|\b(?:it|this)(?: isn't| is not|'s not)\W*$|` +
		`^[, ]*\(?(?:in|on) (?:the other|another|v?\d|windows|linux|mac|prod|master|main)|\bonly\W*$|` +
		`\b(?:can ?not|can't|won't|shouldn't)\W*$|^\W*(?:only|i meant?)\b|^\W*the \S+(?: \S+)?\W*$|` +
		`^\W*(?:actually|wait|no|nope|not|never|don'?t|do not)\W*$|^\W*(?:actually|wait|never|don'?t|do not)\b`)
	otherRequest = lazily(`(?i)\b(?:should\w*|must|please|let'?s|needs? to|ha(?:ve|s) to|(?:you|we) (?:can|could|may|might)|` +
		`consider|suggest\w*|recommend\w*|` +
		`maybe|perhaps|why not|prefer\w*|better|instead|rather|either|alternativ\w+|otherwise|i'd|i would|` +
		`(?:can|could) be|missing|typo)\b|[-=]>|` +
		`^\W*(?:and|or|then|also|plus|just|` + verbs + `|move|extract|create|check|fix|update|wrap|throw|log|` +
		`pass|set|do|try|handle|write|document|split|merge|` +
		`combine|convert|revert|avoid|ensure|implement|initiali[sz]e|define|close|catch|format|reformat|swap|simplify|refactor)\b`)
	tagQuestion = lazily(`(?i)^\W*(?:right|no\?|ok|wdyt|what do you think|thoughts|isn'?t it)\W*$`)
	namesTypo   = lazily(`(?i)^\W*(?:there is a |small )?typo in (?:the )?\S+(?: name)?$`)
	onlyCode    = lazily("^\\W*`_+`\\W*$")
)

// doubt tells why the rest of a comment, one part of which is given, may not leave its request standing. It is nil for a mere reason.
func doubt(part string) error {
	part = harmless().ReplaceAllString(masked(part), "it")
	switch {
	case reason().MatchString(part) && !later().MatchString(part) && !retraction().MatchString(part) && !strings.Contains(part, " and "):
		return nil
	case condition().MatchString(part):
		return errConditional
	case tagQuestion().MatchString(part) || namesTypo().MatchString(part) || !isStatement(part):
		return nil
	case retraction().MatchString(part):
		return errQualified
	case strings.Contains(part, "?"):
		return ErrQuestion
	case otherRequest().MatchString(part) || onlyCode().MatchString(part):
		return ErrSeveralRequests
	}
	return nil
}

var (
	agreement = lazily(`(?i)^\W*(?:\+1|:\+1:|👍|(?:i )?agreed?|ack|yes|yep|yeah|sure|ok(?:ay)?|right|true|indeed|` +
		`thanks|thank you|thx|(?:good|nice|great) (?:catch|point|idea|call)|` +
		`makes sense|sounds good|sgtm|will (?:do|fix|change|remove)|you(?:'re| are) right|` +
		`same|ping|bump|please(?: do| fix)?)(?:\W|$)`)
	objection = lazily("(?i)n't\\b|[?`]|\\b(?:no|not|never|cannot|need\\w*|used|done|fixed|already|actually|wait|" +
		`instead|rather|prefer|better|or|also|fine|stay\w*|call it|name it|rename|make it|use)\b`)
)

// repliesAgree reports whether every later reply is a plain assent. Any other may have withdrawn or changed the request.
func repliesAgree(replies []string) bool {
	for _, reply := range replies {
		reply = strings.TrimSpace(quotedLines().ReplaceAllString(typography.Replace(reply), ""))
		qualifies := objection().MatchString(reply) || retraction().MatchString(reply) || condition().MatchString(reply)
		if reply != "" && (qualifies || !agreement().MatchString(reply)) {
			return false
		}
	}
	return true
}
