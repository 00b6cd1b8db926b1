package outline

import (
	"regexp"
	"slices"
	"strings"
)

var wordPattern = regexp.MustCompile(`[\pL\pN_]+`)

// Words returns the names, keywords and numbers in any text.
func Words(text string) []string { return wordPattern.FindAllString(text, -1) }

// IsWord reports whether a token is a name, a keyword or a number.
func IsWord(token string) bool { return token != "" && wordPattern.FindString(token) == token }

// WordsOf returns the words in the lines' code.
func WordsOf(lines []Line) (words []string) {
	for _, line := range lines {
		words = append(words, line.Words...)
	}
	return words
}

// WithWords leaves out the lines that hold only brackets, comments or nothing.
func WithWords(lines []Line) []Line {
	return slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return len(l.Words) == 0 })
}

var commonWords = strings.Fields("a an and be final for get if in is it new not null of or " +
	"private public return self static the this to void")

// Names leaves out the words that are too common, in code or in comments, to tie one line to another.
func Names(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(commonWords, word) })
}

// Shared counts the words that two lists have in common.
func Shared(a, b []string) (count int) {
	left := map[string]int{}
	for _, word := range a {
		left[word]++
	}
	for _, word := range b {
		if left[word] > 0 {
			left[word]--
			count++
		}
	}
	return count
}

// Resembles reports whether two lists have at least half their words in common.
func Resembles(a, b []string) bool { return len(a) > 0 && 4*Shared(a, b) >= len(a)+len(b) }
