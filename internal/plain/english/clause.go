package english

import (
	"regexp"
	"strings"
	"sync"
)

// clause is a request in its plainest words: "Nit: could you maybe remove this?" is "remove this".
type clause struct {
	text string
	// asked is set if the sentence is a question, and requested if its words show it to be a polite request.
	asked, requested bool
	// alone is set if the comment says nothing else. follows is set if it says something before, which was not understood.
	alone, follows bool
	// adds is set by "also" and its like, and simplifies by "just" and its like. The text has lost both.
	adds, simplifies bool
}

// isOpenQuestion reports whether the reviewer may want an answer, not an edit.
func (c clause) isOpenQuestion() bool { return c.asked && !c.requested }

const (
	labels = `(?:(?:super|tiny|small|very|micro|style|minor)[- ]?)*(?:nit(?:[- ]?pick(?:ing|y)?)?s?|` +
		`minor|style|trivial|optional|suggestion|` +
		`typo|spelling|cosmetic|clean-?up|issue|chore|non-blocking)`
	openers = `again|same(?: here)?|ditto|likewise|similarly|btw|fyi|im[h]?o|ok(?:ay)?|so|well|hm+|oops|and|but|` +
		`fwiw|afaict|personally|presumably|surely|(?:i'm )?pretty sure|as far as i can (?:tell|see)|in passing|` +
		`while (?:you|we)(?:'re| are) (?:here|at it)|for consistency|` +
		`i (?:think|believe|guess|feel|suppose)(?: that)?|(?:it )?(?:seems|looks) (?:like|that)|it seems`
	requests = `(?:can|could|would|will|can'?t|couldn'?t|shouldn'?t|cannot) (?:you|we)(?: mind)?|(?:do you )?mind|` +
		`(?:you|we)(?: (?:can|could|should|may|might|must|need|have|ought)|'ll|'d)(?: want| need| be able| better)?(?: to)?|let'?s|` +
		`i(?:'d| would)(?: rather| (?:like|prefer) to| suggest| recommend)?|(?:i )?(?:suggest|recommend)|` +
		`consider|why not|why don'?t (?:you|we)|` +
		`(?:it(?:'s| is| would be| might be) |would be )?(?:better|best|good|nice|safe) to|` +
		`need to|feel free to|don'?t forget to|remember to`
	verbs = `remove|delete|drop|use|make|add|rename|change|replace|inline|mark|declare|call|return|import|put|get rid`
)

var (
	adding  = lazily(`(?i)^\W*and\b|\balso\b|\b(?:too|as well)\W*$`)
	easing  = lazily(`(?i)\b(?:just|simply|directly|instead|we|you)\b`)
	fillers = lazily(`(?i)\b(?:please|pls|plz|kindly|maybe|perhaps|probably|possibly|just|simply|really|also|safely|strictly|` +
		`definitely|explicitly)\b,?`)
	opening = lazily(`(?i)^(?:[\s,;:.-]+|[\[(]` + labels + `[\])]|(?:` + labels + `|` + openers + `)(?:[\s,:.!-]|$))`)
	request = lazily(`(?i)^(?:` + requests + `)(?: to)?[ :]+`)
	closing = lazily(`(?i)(?:[\s,.!?:]+|[\s,]\(?(?:here|too|as well|now|any ?more|im[h]?o|i (?:think|guess|believe)|` +
		`thanks|thank you|instead|either|` +
		`altogether|entirely|completely|at all|if you (?:can|like|want|don'?t mind)|before merg(?:e|ing)|` +
		`fwiw|presumably|or something(?: like that)?|while (?:you|we)(?:'re| are) (?:here|at it)|` +
		`for (?:consistency|clarity|readability|brevity|simplicity)|by the way|in this case|` + labels + `)\)?|, ?(?:right|no|ok))$`)
)

type rewording struct {
	from *regexp.Regexp
	to   string
	// requests is set if a question in these words is a request.
	requests bool
}

var rewordings = sync.OnceValue(func() []rewording {
	reword := func(from, to string, requests bool) rewording {
		return rewording{regexp.MustCompile(`(?is)^` + from), to, requests}
	}
	return []rewording{
		reword(`(?:how|what) about (\w+ing) `, "$1 ", true),
		reword(`(?:how about|(?:i(?:'d| would)? )?prefer(?: using| to use)?) `, "use ", true),
		reword(`(remov|delet|us|mak|renam|chang|replac|inlin|declar)ing `, "${1}e ", false),
		reword(`(add|mark|call|return|import|drop)p?ing `, "$1 ", false),
		reword(`(?:should|can|could|must) (use|call|have|avoid|omit|annotate|`+
			`remove|delete|drop|make|add|rename|inline|mark|import) `, "$1 ", false),
		reword(`(?:can|could)(?:'?t|n'?t)? (?:it|this) use `, "use ", true),
		reword(`(?:can|could)(?:'?t|n'?t|not)? (.+?) be\b`, "$1 can be", true),
		reword(`shouldn'?t (.+?) (be|return)\b`, "$1 should $2", true),
		reword(`(?:did you mean|i think you meant?|(?:guessing )?you meant?(?: to (?:use|write|say))?):? `, "should be ", true),
		reword(`i don'?t think (?:that )?(?:we|you) need `, "no need for ", false),
		reword(`i don'?t think (?:that )?(.+) (?:is|are) (needed|necessary|required|used)$`, "$1 is not $2", false),
		reword(`(?:(?:we|you) )?(?:don'?t|do not|no longer|shouldn'?t|won'?t) need `, "no need for ", false),
		reword(`(?:there is |there'?s )?no need (?:for |of )?to `, "no need to ", false),
		reword(`(?:there is |there'?s )?no need (?:for|of) `, "no need for ", false),
		reword(`(it|this|that)'s `, "$1 is ", false),
		reword(`(?:it|this|that) is (dead code|commented[- ]out code)$`, "$1", false),
	}
})

func plainWords(said string) clause {
	prose := strings.ToLower(masked(said))
	result := clause{
		requested: strings.Contains(prose, "please"), simplifies: easing().MatchString(prose),
		adds: adding().MatchString(prose) && !hasWord(prose, "here"),
	}
	result.text = inProse(said, func(prose string) string {
		return spaces().ReplaceAllString(fillers().ReplaceAllString(prose, ""), " ")
	})
	for previous := ""; previous != result.text; {
		previous = result.text
		result.text = closing().ReplaceAllString(opening().ReplaceAllString(result.text, ""), "")
		if rest := request().ReplaceAllString(result.text, ""); rest != result.text {
			result.text, result.requested = rest, true
		}
	}
	for _, rewording := range rewordings() {
		if rewording.from.MatchString(result.text) {
			result.text = rewording.from.ReplaceAllString(result.text, rewording.to)
			result.requested = result.requested || rewording.requests
		}
	}
	return result
}
