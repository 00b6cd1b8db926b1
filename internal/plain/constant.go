package plain

import (
	"slices"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	scripts     = "js jsx mjs cjs ts tsx"
	assignments = "= := += -= *= /= %= &= |= ^= <<="
)

// constant serves the languages in which another keyword declares what cannot change.
var constant = kind{forms(becomes("(?:an? )?`?(?P<keyword>const|val)`?"), asked("`?(?P<keyword>const|val)`?")),
	func(s *site, w words) (repair.Candidate, error) { return s.declareConstant(w.word("keyword")) }}

func (s *site) declareConstant(keyword string) (repair.Candidate, error) {
	if keyword == "const" && !s.hasExtension(scripts) || keyword == "val" && !s.hasExtension("kt kts scala") {
		return refuse(errOtherKind)
	}
	place, err := s.onlyExtent(append(s.find("let"), s.find("var")...))
	if err != nil {
		return refuse(err)
	}
	name := s.after(place.end)
	rest := s.codeIn(extent{name.End, max(name.End, s.lines.End(s.lines.At(name.Start)))})
	if !isName(name.Text) || !slices.ContainsFunc(rest, func(token syntax.Token) bool { return among(token.Text, "= of in") }) ||
		slices.ContainsFunc(rest, func(token syntax.Token) bool {
			return token.Text == "," && isBalanced(s.codeIn(extent{name.End, token.Start}))
		}) {
		return refuse(errAmbiguous)
	}
	opener, isNested := s.opener(name.Start)
	closer, isClosed := s.closer(opener)
	if keyword == "const" && s.text(place) == "var" && isNested && isClosed && among(s.lineOf(opener)[0].Text, "if else for while do try catch switch }") &&
		readsName(s.codeIn(extent{closer.End, len(s.source)}), name.Text) {
		return refuse(wouldBreak(name.Text + " may be used outside its block"))
	}
	for _, use := range s.usesLeft(name, nil) {
		if use.Start > name.Start && s.isAssigned(use) {
			return refuse(wouldBreak(name.Text + " is assigned again"))
		}
	}
	return offer("Declare "+name.Text+" with "+keyword+".", place.with(keyword))
}

var assignedAfter = lazily(`^\s*(?:\+\+|--|(?:[-+*/%&|^?]{0,2}|<<|>>>?)=[^=>])`)

// isAssigned judges by the tokens around a name, which may stand in a pattern such as [a, b] = pair.
func (s *site) isAssigned(name syntax.Token) bool {
	opener, isNested := s.opener(name.Start)
	closer, _ := s.closer(opener)
	inPattern := isNested && among(opener.Text, "[ {") && !isName(s.before(opener.Start).Text) && s.after(closer.End).Text == "="
	return inPattern || assignedAfter().MatchString(s.source[name.End:]) || among(s.before(name.Start).Text, "++ --")
}
