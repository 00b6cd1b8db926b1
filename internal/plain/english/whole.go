package english

import (
	"strings"
)

// Some comments have no instruction in any clause, and show as a whole what should be written.

// asAWhole returns what such a comment may mean, the likeliest first.
func asAWhole(comment string) (intents []Intent) {
	comment = strings.TrimSpace(quotedLines().ReplaceAllString(offeredQuotes(typography.Replace(comment)), ""))
	for _, read := range []func(string) Intent{onlyTypo, copyrightYear, shownBlock, bareWords} {
		if intent := read(comment); intent != nil {
			intents = append(intents, intent)
		}
	}
	return intents
}

var saysTypo = lazily(`(?i)^\W*(?:` + labels + `\W+)?(?:(?:please )?(?:fix|correct) (?:the |this )?)?` +
	`(?:typo|spelling(?: mistake| error)?)(?: here| in (?:the |this )?(?:\w+ )?(?:name|comment|message|word))?\W*$`)

// onlyTypo is apart from the kinds because a clause loses that word as a label.
func onlyTypo(comment string) Intent {
	if !saysTypo().MatchString(comment) {
		return nil
	}
	return FixSpelling
}

var (
	year        = lazily(`\b20\d\d\b`)
	doubtsAYear = lazily(`(?i)\b(?:why|not|isn't|don't|keep|leave|but|if|add|was|or)\b|\d-|-\d`)
)

func copyrightYear(comment string) Intent {
	years := year().FindAllString(comment, -1)
	if len(years) != 1 || len(strings.Fields(comment)) > 10 || doubtsAYear().MatchString(comment) {
		return nil
	}
	return SetYear{years[0]}
}

var (
	// ownParagraph is code that stands on its own lines.
	ownParagraph = lazily("(?m)^[ \\t]*(`_+`)[ \\t?]*$")
	// goesBeyond is for prose that asks for more than its code shows, or does not stand by it.
	goesBeyond = lazily(`(?i)\b(?:also|add\w*|and (?:then|` + verbs + `)|then|mov(?:e|ing)|extract\w*|before|after|above|below|` +
		`instead of|elsewhere|alternativ\w+|either|or(?: else|,)|why (?:is|are|do|does|did)|what|which|e\.g|for example|` +
		`never ?mind|ignore|keep|leave|not sure|but|however|unless|` + laterWords + `)\b`)
)

// maxExplanation is the most words that may go with a block of code. More tell of a change that the block is only a part of.
const maxExplanation = 40

// shownBlock takes one block of code with the few words that lead to it, as in "You can assign both at once:".
func shownBlock(comment string) Intent {
	comment = quoteCode(comment)
	blocks := ownParagraph().FindAllStringSubmatchIndex(masked(comment), -1)
	if len(blocks) != 1 {
		return nil
	}
	start, end := blocks[0][2], blocks[0][3]
	prose := masked(comment[:start] + comment[end:])
	if len(strings.Fields(prose)) > maxExplanation || goesBeyond().MatchString(prose) || exhibit().MatchString(prose) ||
		strings.TrimSpace(comment[:start]) == "" && strings.Trim(prose, "? \n") != "" {
		return nil
	}
	return Write{New: Code(comment[start:end]), Shown: true}
}

var (
	lead = lazily(`(?i)^(?:(?:(?:language |grammar )?` + labels + `|grammar|plural|singular|wording|rather|better)\s*[:,-]\s*|` +
		`(?:maybe|perhaps|probably|or just|i think you meant?|did you mean)[:,]?\s+)+`)
	trail = lazily(`(?i)(?:,? (?:maybe|perhaps|presumably|please|instead))?[\s?]*$`)
	// isMore matches what is more than one wording: a second paragraph, a question, an introduction, or what only adds to a text.
	isMore = lazily(`\n\n|\?|:\n|^s/|^[,;]|^".*" `)
)

// bareWords takes a comment that is nothing but the new wording.
func bareWords(comment string) Intent {
	phrase := trail().ReplaceAllString(lead().ReplaceAllString(comment, ""), "")
	if phrase == "" || isMore().MatchString(phrase) {
		return nil
	}
	inner := unquoted(phrase)
	return Reword{inner, inner != phrase}
}

// remarks are the words with which reviewers talk about a text. A phrase that has one is not itself the new text.
const remarks = "i you we it's this that these why what which who where how here there above below again same ditto likewise " +
	"yes no nope ok " +
	"please thanks sorry hmm huh really still should shouldn't could would don't doesn't isn't can't needs needed need necessary " +
	"typo typos spelling sp grammar wording plural singular tense capitalize capital lowercase uppercase case punctuation period " +
	"space spaces whitespace tab tabs indent indentation wrap wrapping line lines format formatting style nit word words sentence " +
	"missing wrong bad odd weird unclear confusing misleading vague awkward ambiguous incomplete unfinished incorrect correct true " +
	"outdated stale obsolete date duplicate duplicated repeated redundant unnecessary unneeded unused unrelated unintended intended " +
	"intentional leftover remnant debug debugging extra stray useless empty long too fix fixed done update remove delete drop omit " +
	"add move revert rename reword rephrase rewrite clarify explain elaborate expand describe document doc docs javadoc godoc " +
	"docstring comment comments link quote quotes todo sure good nice great cool lgtm meaning name copy paste error description " +
	"constant externalize translate final private public static sorted unsorted sort " +
	"npe use something else seems looks like might maybe backquotes backticks"

// IsRemark reports whether a word is more likely said about a text than meant to stand in it.
func IsRemark(word string) bool { return among(strings.ToLower(word), remarks) }

// IsFunctionWord is true for the small words that carry grammar and no meaning.
func IsFunctionWord(word string) bool {
	return among(strings.ToLower(word), "a an the of in on at to for from by with within into as if whether when than then and or "+
		"is are be been was were has have its their not only")
}
