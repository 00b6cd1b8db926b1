package ownfix

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

var (
	connectives = []string{"&&", "||", "and", "or"}
	// conditionEnds stand before and after a condition.
	conditionEnds = strings.Fields("if elif while for return assert else ; { } , = := : ? -> =>")
	// emptyWords tell nothing apart: a check for nothing is often one that the new code makes needless.
	emptyWords = strings.Fields("nil null None undefined true True is not in")
)

// droppedCondition quotes a condition of which a fix drops a part, if there is one. Dropping "x != nil &&" before "len(x) > 0"
// is no loss, so it goes by the names and values that the condition tests, and that the new code no longer has.
func droppedCondition(pieces []piece) string {
	gone := map[string]int{}
	for _, one := range pieces {
		for _, token := range codeOf(one.old) {
			gone[token.Text]++
		}
		for _, token := range codeOf(one.now) {
			gone[token.Text]--
		}
	}
	lostConnectives := 0
	for _, connective := range connectives {
		lostConnectives += gone[connective]
	}
	for _, one := range pieces {
		if len(codeOf(one.now)) == 0 { // It deletes the code that the condition guards too.
			continue
		}
		if condition := one.lostCondition(gone, lostConnectives > 0); condition != "" {
			return text.Shorten(strings.Join(strings.Fields(condition), " "), 120)
		}
	}
	return ""
}

// lostCondition returns the first condition in the old code that tests something which is gone.
func (p piece) lostCondition(gone map[string]int, losesConnective bool) string {
	code := codeOf(p.old)
	for i := 0; i < len(code); i++ {
		isJoined := losesConnective && slices.Contains(connectives, code[i].Text)
		declared := declaredByIf(code, i)
		if !isJoined && (declared == nil || gone[";"] <= 0) {
			continue
		}
		first, last := p.conditionAround(code, i)
		condition := code[first : last+1]
		if declared != nil && losesMoreThanFlag(condition, declared, gone) || isJoined && losesWord(condition, gone) {
			return p.text[code[first].Start:code[last].End]
		}
		i = max(i, last)
	}
	return ""
}

// declaredByIf gives, at the semicolon of Go's "if a, ok := f(); ok", the names that it declares.
func declaredByIf(code []syntax.Token, semicolon int) (names []string) {
	if code[semicolon].Text != ";" || semicolon+1 == len(code) {
		return nil
	}
	for i := semicolon - 1; i >= 0 && code[i].Text != ";"; i-- {
		switch {
		case code[i].Text == ":=":
			names = []string{}
		case code[i].Text == "if":
			return names
		case names != nil:
			names = append(names, code[i].Text)
		}
	}
	return nil
}

// conditionAround gives the first and the last token of the condition that a connective is in, or that follows a semicolon.
func (p piece) conditionAround(code []syntax.Token, at int) (first, last int) {
	extend := func(step int, opening, closing string) int {
		depth, i := 0, at
		for ; i+step >= 0 && i+step < len(code); i += step {
			here, next := code[i], code[i+step]
			breaksLine := strings.Contains(p.text[min(here.End, next.End):max(here.Start, next.Start)], "\n") &&
				!slices.Contains(connectives, here.Text) && !slices.Contains(connectives, next.Text)
			if depth == 0 && (strings.Contains(closing, next.Text) || slices.Contains(conditionEnds, next.Text) || breaksLine) {
				break
			}
			if strings.Contains(opening, next.Text) {
				depth++
			} else if strings.Contains(closing, next.Text) {
				depth--
			}
		}
		return i
	}
	if code[at].Text == ";" {
		return at + 1, max(extend(1, "([", ")]"), at+1)
	}
	return extend(-1, ")]", "(["), extend(1, "([", ")]")
}

// losesWord reports whether some name or value may be gone from a condition as often as it stands there.
func losesWord(condition []syntax.Token, gone map[string]int) bool {
	counts := map[string]int{}
	for _, token := range condition {
		if token.Kind != syntax.Symbol && !slices.Contains(emptyWords, token.Text) && !slices.Contains(connectives, token.Text) {
			counts[token.Text]++
		}
	}
	for word, count := range counts {
		if gone[word] >= count {
			return true
		}
	}
	return false
}

// losesMoreThanFlag is for a fix that folds the statement before a condition into it. Only a plain "ok" may go with that.
func losesMoreThanFlag(condition []syntax.Token, declared []string, gone map[string]int) bool {
	return slices.ContainsFunc(condition, func(token syntax.Token) bool {
		isPunctuation := slices.Contains([]string{"&&", ".", ",", "(", ")"}, token.Text)
		return gone[token.Text] > 0 && !isPunctuation && !slices.Contains(declared, token.Text)
	})
}
