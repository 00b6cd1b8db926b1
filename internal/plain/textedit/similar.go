package textedit

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// similar looks for the marked name that a new one, which may be qualified, is meant to replace.
type similar struct {
	Site
	path           string
	isCode, isTypo bool
}

// replace takes the new name as the comment spells it, with any brackets.
func (s similar) replace(spelled string) (repair.Candidate, error) {
	parts := strings.Split(strings.TrimPrefix(s.path, "."), ".")
	name := parts[len(parts)-1]
	isQuoted := s.Holds(s.path) && !among(name, interfaces) || s.isTypo && len(s.FindInText(s.path)) > 0 // "Typo: form" may quote the slip.
	if isQuoted || strings.HasSuffix(name, "_") || among(name, "break continue return") && len(s.MarkedCode()) != 2 {
		return refuse(marked.ErrNoFit)
	}
	found := s.inCode(parts)
	// Of Map and TreeMap, a class takes the place of the class.
	found = preferring(found, func(old string) bool { return areKin(old, name) })
	found = preferring(found, func(old string) bool { return among(old, interfaces) == among(name, interfaces) })
	if len(found) == 0 && len(parts) == 1 && s.isTypo {
		found = slices.DeleteFunc(proseWord.FindAllString(s.Text(s.Marked), -1), func(word string) bool {
			return word == name || likeness(word, name) < misspelled-0.1 || len(s.FindInText(word)) == 0
		})
	}
	slices.Sort(found)
	switch found = slices.Compact(found); {
	case len(found) == 0:
		return refuse(marked.ErrNoFit)
	case len(found) > 1, dropsArguments(s.Code, found[0], spelled):
		return refuse(marked.ErrAmbiguous)
	}
	return substitute(s.Site, found[0], strings.Join(parts, "."), false)
}

// preferring keeps the names that pass a test, if any does.
func preferring(names []string, passes func(string) bool) []string {
	if !slices.ContainsFunc(names, passes) {
		return names
	}
	return slices.DeleteFunc(names, func(name string) bool { return !passes(name) })
}

func (s similar) inCode(parts []string) (found []string) {
	selected, _ := s.Selection()
	for _, token := range s.CodeIn(selected) {
		switch {
		case s.Dialect.IsProse():
		case len(parts) == 1 && s.isLike(token, parts[0]):
			found = append(found, token.Text)
		case len(parts) == 2 && s.isLikeMember(token, parts[0], parts[1]):
			found = append(found, s.Before(s.Before(token.Start).Start).Text+"."+token.Text)
		}
	}
	return found
}

// isLikeMember reports whether a token ends a pair of names that differs from a new pair in one of them.
func (s similar) isLikeMember(token syntax.Token, class, name string) bool {
	owner := s.Before(s.Before(token.Start).Start)
	if !isDotted(s.File, token) || !marked.IsName(owner.Text) || isDotted(s.File, owner) {
		return false
	}
	isOtherMember := owner.Text == class && !s.Holds(name) && (!isCalled(s.File, token) || likeness(token.Text, name) >= similarNames)
	return token.Text == name && marked.IsCapitalized(owner.Text) || isOtherMember
}

func (s similar) isLike(token syntax.Token, name string) bool {
	// "Error" is no new name for Errorf.
	if token.Text == name || isDotted(s.File, token) && !s.isCode && !s.isTypo && strings.HasPrefix(token.Text, name) {
		return false
	}
	if areKin(token.Text, name) && (!among(name, interfaces) || s.Before(token.Start).Text != "new") {
		return true
	}
	needed := misspelled
	if s.isCode {
		needed = similarNames
	}
	// A type and its variable are alike, as in Buffer buffer, and do not stand for each other.
	sameCase := marked.IsCapitalized(token.Text) == marked.IsCapitalized(name) || strings.EqualFold(token.Text, name) && s.Declares(token)
	return marked.IsName(token.Text) && !among(token.Text, keywords) && len(name) > 3 && likeness(token.Text, name) >= needed && sameCase
}
