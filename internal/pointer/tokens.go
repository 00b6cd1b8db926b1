// Package pointer is the local model: a pointer-generator network that reads a reviewer's comment with the
// code around it, and writes edits. It also prepares the examples from which train/ learns the weights.
package pointer

import (
	"regexp"
	"slices"
	"strings"
)

// Tokenization is a way to split text. Trained models depend on it, so a change needs a new Version.
type Tokenization string

const (
	// Hard splits names into their parts and keeps each run of white space, so the tokens rebuild the text.
	Hard Tokenization = "hard"
	// Soft keeps names and literals whole, and drops white space.
	Soft Tokenization = "soft"
)

// operators lacks >>, which more often closes two lists of type arguments.
const operators = `[-+*/%&|^!=<>:]=|&&|\|\||\+\+|--|->|::|<<|\.\.\.`

var (
	hardToken = regexp.MustCompile(`\s+|(\p{Lu}*)(\p{Lu}\p{Ll}+)|\p{Lu}+|[\p{Ll}\p{Lo}\p{M}]+|\pN+|` + operators + `|\S`)
	softToken = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|'(?:\\\w+|\\.|[^'\\\n])'|\d[\w.]*|[\pL\pM\pN_$]+|` + operators + `|\S`)
)

// token is a piece of a text. Its word is what the network sees: see layout.word.
type token struct {
	word       string
	start, end int
}

func (t Tokenization) split(text string) []token {
	pattern := hardToken
	if t == Soft {
		pattern = softToken
	}
	var tokens []token
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		start, end := match[0], match[1]
		if t == Hard && match[3] > match[2] { // The acronym of HTTPServer.
			tokens, start = append(tokens, token{text[start:match[3]], start, match[3]}), match[3]
		}
		tokens = append(tokens, token{text[start:end], start, end})
	}
	return tokens
}

func wordsOf(tokens []token) []string {
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = token.word
	}
	return words
}

// whiteSpace is what \s matches.
const whiteSpace = " \t\n\f\r"

func isSpace(word string) bool { return word != "" && strings.IndexByte(whiteSpace, word[0]) >= 0 }

func breaksLine(word string) bool { return strings.Contains(word, "\n") }

// softGap is the white space to write between two soft tokens.
func softGap(left, right string) string {
	switch {
	case left == "" || right == "",
		slices.Contains([]string{"(", "[", ".", "!", "@", "::", "<"}, left),
		slices.Contains([]string{")", "[", "]", ".", ",", ";", "::", "<", ">"}, right),
		right == "(" && shapeOf(left) != shapeOther && !slices.Contains([]string{"if", "for", "while", "switch", "catch", "return"}, left):
		return ""
	}
	return " "
}
