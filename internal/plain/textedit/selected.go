package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var constantName = regexp.MustCompile(`^(?:\w+\.)*[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^(?:\w+\.)+[A-Z][A-Z\d]+$`)

// writeSelected puts a name or a number in the place of the one token, or the part of one, that the reviewer selected.
func writeSelected(s Site, intent english.Write) (repair.Candidate, error) {
	selected, isSelected := s.Selected()
	code, tokens := intent.New.Bare(), s.CodeIn(selected)
	if !isSelected || len(tokens) != 1 || s.Dialect.IsProse() || intent.Verb != "" || tokens[0].Text == code {
		return refuse(marked.ErrNoFit)
	}
	old := tokens[0]
	isWhole := selected == marked.OfToken(old)
	switch {
	case constantName.MatchString(code) && isWholeLiteral(old, selected), isWhole && isNumber(old.Text) && isNumber(code):
		return s.replaced("Use "+code+".", marked.OfToken(old).With(code))
	case !marked.IsName(old.Text) || !marked.IsName(code) || among(old.Text, keywords) || among(code, keywords+" "+builtinTypes),
		!intent.New.IsMarked() && english.IsRemark(code):
		return refuse(marked.ErrNoFit)
	case !isWhole && likeness(s.Text(selected), code) > likeness(old.Text, code) && likeness(s.Text(selected), code) >= similarNames:
		return respell(s, selected.With(code))
	case isWhole && sameStyle(old.Text, code) && (resembles(old.Text, code) || s.Declares(old) && namesIt(s, intent)):
		return substitute(s, old.Text, code, false)
	}
	return refuse(marked.ErrNoFit)
}

// namesIt tells a name from a word of English, which a remark may be. The file's own names are taken for names.
func namesIt(s Site, intent english.Write) bool {
	isPart := func(token syntax.Token) bool {
		return token.Kind == syntax.Word && slices.Contains(partsOf(token.Text), intent.New.Bare())
	}
	return intent.New.IsMarked() || !intent.Bare || slices.ContainsFunc(s.Tokens, isPart)
}

// isWholeLiteral reports whether a selection is a number, or a string with or without its quotes.
func isWholeLiteral(token syntax.Token, selected marked.Range) bool {
	if token.Kind == syntax.Quoted {
		return selected.Holds(between(token.Start+1, token.End-1))
	}
	return isNumber(token.Text) && selected == marked.OfToken(token)
}

// sameStyle reports whether two names are both those of constants, of types, or of neither.
func sameStyle(a, b string) bool {
	return marked.IsCapitalized(a) == marked.IsCapitalized(b) && (a == strings.ToUpper(a)) == (b == strings.ToUpper(b))
}
