package pointer

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// features tell the network what it would need far more examples to work out, and what a word
// outside the vocabulary cannot show. Each is below featureValues, and all are 0 for a framing word.
type features [featureCount]int

const featureValues = 16

const (
	featureEcho    = iota // 1 if both comment and code have the word, 2 if they share a neighbour of it too.
	featurePlace          // In the comment, in the focus, or how far before or after it.
	featureDepth          // Open brackets, relative to the start of the focus.
	featureShape          // Letter case, digits or white space.
	featureRepeats        // A bit each for the word's other uses before, in and after the focus.
	featureCount
)

// The first values of featurePlace. All others are of code.
const (
	placeFrame = iota
	placeComment
)

const (
	shapeOther = iota
	shapeLower
	shapeCapitalized
	shapeUpper
	shapeNumber
	shapeSpace
	shapeLineBreak
)

// features has an entry for each of words.
func (w *window) features() []features {
	code, positions := wordsOf(w.code), w.positions()
	uses := map[string][3]int{}
	for i, word := range code {
		counts := uses[word]
		counts[w.zone(i)]++
		uses[word] = counts
	}
	all := make([]features, positions[len(code)]+1)
	for i, echo := range echoes(w.comment, code) {
		word := w.comment[i]
		all[1+i] = features{featureEcho: echo, featurePlace: placeComment, featureShape: shapeOf(word), featureRepeats: repeats(uses[word])}
	}
	depths := bracketDepths(code)
	for i, echo := range echoes(code, w.comment) {
		others := uses[code[i]]
		others[w.zone(i)]--
		all[positions[i]] = features{
			featureEcho:    echo,
			featurePlace:   w.place(i),
			featureDepth:   4 + min(max(depths[i]-depths[w.focusStart], -3), 3),
			featureShape:   shapeOf(code[i]),
			featureRepeats: repeats(others),
		}
	}
	return all
}

// zone is 0, 1 or 2 for a code token before, in or after the focus.
func (w *window) zone(i int) int {
	switch {
	case i < w.focusStart:
		return 0
	case i < w.focusEnd:
		return 1
	}
	return 2
}

func (w *window) place(i int) int {
	const inFocus, farthest = 8, 6
	switch {
	case i < w.focusStart:
		return inFocus - min(bits.Len(uint(w.focusStart-i)), farthest)
	case i < w.focusEnd:
		return inFocus
	}
	return inFocus + min(bits.Len(uint(i-w.focusEnd+1)), farthest)
}

func repeats(uses [3]int) int { return min(uses[0], 1) | min(uses[1], 1)<<1 | min(uses[2], 1)<<2 }

// bracketDepths counts the brackets that are open before each word, and after the last.
func bracketDepths(words []string) []int {
	depths := make([]int, len(words)+1)
	for i, word := range words {
		depths[i+1] = depths[i]
		switch word {
		case "(", "[", "{":
			depths[i+1]++
		case ")", "]", "}":
			depths[i+1]--
		}
	}
	return depths
}

// echoes gives featureEcho for each of words, ignoring letter case and white space.
func echoes(words, others []string) []int {
	known, previous := map[[2]string]bool{}, ""
	for _, word := range others {
		if !isSpace(word) {
			word = strings.ToLower(word)
			known[[2]string{"", word}], known[[2]string{previous, word}], previous = true, true, word
		}
	}
	echoes, last := make([]int, len(words)), -1
	for i, word := range words {
		if isSpace(word) {
			continue
		}
		word = strings.ToLower(word)
		if last >= 0 && known[[2]string{strings.ToLower(words[last]), word}] {
			echoes[last], echoes[i] = 2, 2
		} else if known[[2]string{"", word}] {
			echoes[i] = 1
		}
		last = i
	}
	return echoes
}

func shapeOf(word string) int {
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case breaksLine(word):
		return shapeLineBreak
	case isSpace(word):
		return shapeSpace
	case unicode.IsDigit(first):
		return shapeNumber
	case unicode.IsUpper(first) && word == strings.ToUpper(word):
		return shapeUpper
	case unicode.IsUpper(first):
		return shapeCapitalized
	case unicode.IsLetter(first):
		return shapeLower
	}
	return shapeOther
}
