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
	partEnd      = lazily(`(?i)[,;] | --? | \(| (?:since|because|so|to avoid|to match) |` +
		` as (?:it|we|you|they|there|this|that|(?:the )?\S+(?: \w+)? (?:is|are|was|will|does|has|already))\b`)
)

// sentence is a list of parts. Each part but the first opens with what set it apart, such as a comma or "because".
type sentence []string

// sentencesOf drops what a comment quotes and how it is decorated, and puts its code in backticks.
func sentencesOf(comment string) []sentence {
	comment = quotedLines().ReplaceAllString(typography.Replace(comment), "")
	comment = inProse(comment, func(prose string) string { return decoration().ReplaceAllString(prose, " ") })
	comment = greeting().ReplaceAllString(comment, "")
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
var subordinate = lazily(`(?i)^,? ?(?:since|because|as|to avoid|to match) |^ \(`)

// clause joins the parts from first up to end. It is not ok if they cannot stand as a request.
func (s sentence) clause(first, end int) (result clause, ok bool) {
	if subordinate().MatchString(s[first]) {
		return clause{}, false
	}
	result = plainWords(strings.Join(s[first:end], ""))
	result.asked = strings.Contains(masked(s[len(s)-1]), "?")
	return result, result.text != ""
}
