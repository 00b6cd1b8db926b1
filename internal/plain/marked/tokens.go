package marked

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Range is some bytes of a file.
type Range struct{ Start, End int }

// Between is the range from one offset up to another.
func Between(start, end int) Range { return Range{start, end} }

// Of is the range of a node.
func Of(n *syntax.Node) Range { return Range{n.Start, n.End} }

// OfToken is the range of a token.
func OfToken(token syntax.Token) Range { return Range{token.Start, token.End} }

// OfEdit is the range that an edit replaces.
func OfEdit(edit repair.Edit) Range { return Range{edit.Start, edit.End} }

// Across is the range from the first of some tokens to the last.
func Across(tokens []syntax.Token) Range { return Range{tokens[0].Start, tokens[len(tokens)-1].End} }

// Holds reports whether another range lies inside this one.
func (r Range) Holds(other Range) bool { return r.Start <= other.Start && other.End <= r.End }

// Overlaps reports whether two ranges share a byte.
func (r Range) Overlaps(other Range) bool { return r.Start < other.End && other.Start < r.End }

// With is the edit that puts code in the range.
func (r Range) With(code string) repair.Edit {
	return repair.Edit{Start: r.Start, End: r.End, Text: code}
}

// TokenAt gives an empty token for an index that is out of range.
func TokenAt(tokens []syntax.Token, index int) syntax.Token {
	if index < 0 || index >= len(tokens) {
		return syntax.Token{Kind: syntax.Symbol}
	}
	return tokens[index]
}

// Among reports whether a word is in a list that is set apart by spaces.
func Among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }

// Index returns that of the first token that is among some words, or -1.
func Index(tokens []syntax.Token, words string) int {
	return slices.IndexFunc(tokens, func(token syntax.Token) bool { return Among(token.Text, words) })
}

// Has reports whether any of the tokens is among some words.
func Has(tokens []syntax.Token, words string) bool { return Index(tokens, words) >= 0 }

// IsName is also true for a keyword.
func IsName(word string) bool {
	return word != "" && !unicode.IsDigit([]rune(word)[0]) && strings.TrimFunc(word, syntax.IsWordCharacter) == ""
}

// IsCapitalized reports whether a word opens with a capital letter.
func IsCapitalized(word string) bool { return word != "" && unicode.IsUpper([]rune(word)[0]) }

// HasWord reports whether a phrase holds a word, and not only as a part of another.
func HasWord(phrase, word string) bool {
	return slices.Contains(strings.FieldsFunc(phrase, func(char rune) bool { return char == '$' || !syntax.IsWordCharacter(char) }), word)
}

// Nesting is 1 for a bracket that opens, -1 for one that closes, and otherwise 0.
func Nesting(token syntax.Token) int {
	switch token.Text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// Imbalance is how many brackets some tokens leave open, and how many they close that they did not open.
func Imbalance(tokens []syntax.Token) (open, closed int) {
	for _, token := range tokens {
		if open += Nesting(token); open < 0 {
			open, closed = 0, closed+1
		}
	}
	return open, closed
}

// IsBalanced reports whether each bracket among some tokens has its partner there.
func IsBalanced(tokens []syntax.Token) bool {
	open, closed := Imbalance(tokens)
	return open == 0 && closed == 0
}
