package plain

import (
	"slices"

	"reviewfix/internal/syntax"
)

// opener is the innermost bracket that is open at an offset.
func (s *site) opener(offset int) (bracket syntax.Token, found bool) {
	depth := 0
	for _, token := range slices.Backward(s.codeIn(extent{0, offset})) {
		if among(token.Text, ") ] }") {
			depth++
		} else if among(token.Text, "( [ {") {
			if depth--; depth < 0 {
				return token, true
			}
		}
	}
	return syntax.Token{}, false
}

// closer is the bracket that closes one.
func (s *site) closer(opener syntax.Token) (bracket syntax.Token, found bool) {
	depth := 0
	for _, token := range s.codeIn(extent{opener.Start, len(s.source)}) {
		if among(token.Text, "( [ {") {
			depth++
		} else if among(token.Text, ") ] }") {
			if depth--; depth == 0 {
				return token, true
			}
		}
	}
	return syntax.Token{}, false
}

// imbalance is how many brackets some tokens leave open, and how many they close that they did not open.
func imbalance(tokens []syntax.Token) (open, closed int) {
	for _, token := range tokens {
		switch {
		case among(token.Text, "( [ {"):
			open++
		case among(token.Text, ") ] }") && open > 0:
			open--
		case among(token.Text, ") ] }"):
			closed++
		}
	}
	return open, closed
}

func isBalanced(tokens []syntax.Token) bool {
	open, closed := imbalance(tokens)
	return open == 0 && closed == 0
}
