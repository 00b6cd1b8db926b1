package english

import (
	"slices"
	"strings"
)

// A longer comment is a discussion. The limits also bound the work: every run of a sentence's parts is tried.
const (
	maxCommentSize = 2000
	maxParts       = 10
)

// purpose opens the words that tell what a request is good for.
const purpose = `(?:in order )?to (?:avoid|match|clarify|keep|make (?:it|this|explicit|clear)|` +
	`be (?:more|a bit|clearer|consistent|explicit))|` +
	`for (?:consistency|symmetry) with`

var (
	quotedLines = lazily(`(?m)^[ \t]*>.*$`)
	decoration  = lazily(`(?s)<!--.*?-->|\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?|\*\*|` +
		`(?:^|\s)(?:[:;]-?[)DP]|:[a-z_+1-]+:)(?:\s|$)|[\p{So}\x{FE0F}]`)
	greeting   = lazily(`^(?:\s*@[a-z][\w-]*[,:]?\s)+`)
	typography = strings.NewReplacer(
		"\r\n", "\n", "’", "'", "‘", "'", "“", `"`, "”", `"`, "\u00a0", " ", "→", "->", "—", " - ", "–", "-", "…", "...")
	paragraphEnd = lazily(`([^:\s])[ \t]*\n(?:\s*\n|\s*(?:[-*]|\d\.) )\s*`)
	spaces       = lazily(`\s+`)
	sentenceEnd  = lazily(`[.!?]+(?: |$)|¶`)
	partEnd      = lazily(`(?i)[,;] | --? | \(| (?:since|because|so) | (?:` + purpose + `)\b|` +
		` as (?:it|we|you|they|there|this|that|(?:the )?\S+(?: \w+)? (?:is|are|was|will|does|has|already))\b`)
)

var (
	offeredQuote = lazily(`(?m)(:[ \t]*\n\s*)> ?([^"\n]+)$(\n[^>]|\n?\z)`)
	// afterthought opens a comment that offers another way than the author's.
	afterthought = lazily(`(?i)^\s*or,? (just|maybe|perhaps|simply|even)\b`)
)

// offeredQuotes keeps a quoted line that a colon announces: it is the reviewer's own wording.
func offeredQuotes(comment string) string {
	return offeredQuote().ReplaceAllString(comment, "$1`$2`$3")
}

// sentence is a list of parts. Each part but the first opens with what set it apart, such as a comma or "because".
type sentence []string

// sentencesOf drops what a comment quotes and how it is decorated, and puts its code in backticks.
func sentencesOf(comment string) []sentence {
	comment = quotedLines().ReplaceAllString(offeredQuotes(typography.Replace(comment)), "")
	comment = afterthought().ReplaceAllString(comment, "$1")
	comment = inProse(comment, func(prose string) string { return decoration().ReplaceAllString(prose, " ") })
	if !strings.HasPrefix(comment, "@since") {
		comment = greeting().ReplaceAllString(comment, "")
	}
	comment = inProse(quoteCode(strings.TrimSpace(comment)), func(prose string) string {
		return spaces().ReplaceAllString(paragraphEnd().ReplaceAllString(prose, "$1¶"), " ")
	})
	var sentences []sentence
	for _, whole := range cutAt(comment, sentenceEnd().FindAllStringIndex(masked(comment), -1), 1) {
		if whole = strings.Trim(whole, "¶ "); strings.Trim(whole, ".!?") != "" {
			sentences = append(sentences, cutAt(whole, partEnd().FindAllStringIndex(masked(whole), -1), 0))
		} else if len(sentences) > 0 {
			last := sentences[len(sentences)-1]
			last[len(last)-1] += whole
		}
	}
	return sentences
}

// cutAt splits a text at the start (side 0) or the end (side 1) of each match.
func cutAt(whole string, matches [][]int, side int) []string {
	var pieces []string
	reached := 0
	for _, match := range matches {
		pieces, reached = append(pieces, whole[reached:match[side]]), match[side]
	}
	return append(pieces, whole[reached:])
}

func tooLong(sentences []sentence) bool { return len(slices.Concat(sentences...)) > maxParts }

// subordinate parts give a reason, and ask for nothing.
var subordinate = lazily(`(?i)^,? ?(?:since|because|as|` + purpose + `)\b|^ \(`)

// isOnlyRequest reports whether the parts from first up to end are all of a sentence but its reasons.
func (s sentence) isOnlyRequest(first, end int) bool {
	return first == 0 && !slices.ContainsFunc(s[end:], func(part string) bool { return !subordinate().MatchString(part) })
}

// clause joins the parts from first up to end. It is not ok if they cannot stand as a request.
func (s sentence) clause(first, end int) (result clause, ok bool) {
	if subordinate().MatchString(s[first]) {
		return clause{}, false
	}
	result = plainWords(strings.Join(s[first:end], ""))
	result.asked = strings.Contains(masked(s[len(s)-1]), "?")
	return result, result.text != ""
}
