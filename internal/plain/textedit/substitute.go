package textedit

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

func substitution(s Site, intent english.Substitute) (repair.Candidate, error) {
	// A quotation is a string if the code has it so, and otherwise just set apart.
	old, code := intent.Old.Text(), intent.New.Text()
	if !s.Holds(old) || s.Dialect.IsProse() {
		old, code = intent.Old.Bare(), intent.New.Bare()
	}
	isEnglish := !intent.New.IsMarked() && !among(code, keywords) && !marked.IsCapitalized(code) && !s.Mentions(code)
	isOtherWord := isEnglish && likeness(old, code) < similarNames
	switch {
	case isOtherWord && !intent.Sure && (!intent.Old.IsMarked() || !intent.Instead), // "`count` should be positive".
		isOtherWord && marked.IsCapitalized(old) && s.Holds(old) && !s.Dialect.IsProse() && !among(code, builtinTypes),
		intent.MayBeFate && (!intent.Arrow || len(s.FindInText(old)) == 0):
		return refuse(marked.ErrNoFit)
	case intent.MayBeSwap && s.Holds(code):
		return refuse(marked.ErrAmbiguous)
	case intent.MayBeValue, !intent.Sure && among(old, keywords) && among(code, keywords) && !areKin(old, code):
		return refuse(marked.ErrNoFit)
	}
	return substitute(s, old, code, false)
}

func sed(s Site, intent english.Sed) (repair.Candidate, error) {
	old, code := intent.Old, intent.New
	if intent.HasBackReference {
		return refuse(marked.ErrAmbiguous)
	}
	if (s.Holds(old) || len(s.FindInText(old)) > 0) && code != "" {
		return substitute(s, old, code, intent.Everywhere)
	}
	place, err := s.OnlyRange(s.FindBytes(old))
	if err != nil {
		return refuse(err)
	}
	name := s.After(place.Start)
	switch {
	case marked.IsName(name.Text) && !s.IsText(place) && marked.OfToken(name).Holds(place) && name.Text != old:
		return substitute(s, name.Text, strings.Replace(name.Text, old, code, 1), false)
	case code == "" && !s.CutsWord(place) && strings.TrimSpace(old) == old && s.IsText(place):
		return s.RemoveOneOf([]marked.Range{place}, false)
	}
	return s.replaced("Replace "+old+" with "+code+".", place.With(code))
}

// substitute replaces a piece of the marked code or text. If that is a declared name, it renames.
func substitute(s Site, old, code string, everywhere bool) (repair.Candidate, error) {
	summary := "Replace " + old + " with " + code + "."
	if old == code {
		return refuse(marked.ErrAlreadySo)
	}
	oldName, name, areNames := calledNames(s.Code, old, code)
	if areNames {
		if dropsArguments(s.Code, oldName, code) {
			return refuse(marked.ErrAmbiguous)
		}
		old, code = oldName, name
	}
	places := s.Find(old)
	if len(places) == 0 || s.Dialect.IsProse() || s.SelectsProse() {
		places = s.FindInText(old)
	} else if name := s.After(places[0].Start); name.Text == old && marked.IsName(code) {
		switch {
		case among(old, "let var") && among(code, "const val"):
			return declareConstant(s, code)
		case describes(s, code, name), dropsArguments(s.Code, old, code):
			return refuse(marked.ErrAmbiguous)
		case isRename(s, name, places, code):
			return s.Rename(name, code)
		case leavesUses(s, name, places, code):
			return refuse(errUnknownScope)
		}
	}
	places, err := chosen(s.Code, places, code, everywhere)
	if err != nil {
		return refuse(err)
	}
	edits := make([]repair.Edit, len(places))
	for i, place := range places {
		if edits[i], err = put(s, place, code); err != nil {
			return refuse(err)
		}
	}
	return s.replaced(summary, edits...)
}

// calledNames takes the arguments off two calls that the comment writes in short, as in "bar() instead of foo()".
func calledNames(c *marked.Code, old, code string) (oldName, name string, found bool) {
	isShort := marked.IsName(withoutArguments(old)) && withoutArguments(code) != code && !c.Holds(withoutArguments(old)+"()")
	oldName, oldArguments, _ := strings.Cut(old, "(")
	name, arguments, _ := strings.Cut(code, "(")
	sameArguments := oldArguments == arguments || withoutArguments(old) == oldName && withoutArguments(code) == name
	return oldName, name, (!c.Holds(old) || isShort) && sameArguments && c.Holds(oldName+"(")
}

const takeNoArguments = "splitlines items keys values lower upper casefold title isdigit isalpha isspace toLowerCase toUpperCase trim"

// dropsArguments reports whether a call that has arguments would get a function that may take none, where no compiler tells.
func dropsArguments(c *marked.Code, old, code string) bool {
	takesNone := strings.HasSuffix(code, "()") || among(code, takeNoArguments)
	return takesNone && !c.HasExtension("java go") && c.Holds(old+"(") && !c.Holds(old+"()")
}

// chosen narrows the places of some old code to those that change.
func chosen(c *marked.Code, places []marked.Range, code string, everywhere bool) ([]marked.Range, error) {
	isCreated := func(place marked.Range) bool { return !c.IsText(place) && c.Before(place.Start).Text == "new" }
	if among(code, interfaces) {
		places = slices.DeleteFunc(places, isCreated)
	}
	// Both sides of Type name = new Type() change together.
	if len(places) > 0 && everywhere || len(places) == 2 && isCreated(places[1]) && marked.IsName(code) {
		return places, nil
	}
	place, err := c.OnlyRange(places)
	return []marked.Range{place}, err
}

// describes reports whether a word is a name's type or modifier, as in "`n` should be `long`", and so not its replacement.
func describes(s Site, word string, name syntax.Token) bool {
	if among(name.Text, keywords+" "+builtinTypes) || marked.IsCapitalized(name.Text) || isNumber(name.Text) || s.HasExtension(dataFiles) {
		return false
	}
	isClass := marked.IsCapitalized(word) && word != strings.ToUpper(word) && likeness(name.Text, word) < misspelled
	isKeyword := among(word, keywords+" "+builtinTypes) && !among(word, "this self super") && !english.IsValue(word)
	return isClass && (s.HasExtension("java") || s.Declares(name)) || isKeyword && !isDotted(s.File, name)
}

// leavesUses reports whether a new name in some places would part them from the other uses of the old one.
func leavesUses(s Site, old syntax.Token, places []marked.Range, name string) bool {
	// Without a tree, a parameter or a tag is not known to declare.
	isVariable := marked.IsName(old.Text) && !marked.IsCapitalized(old.Text) && !among(old.Text, keywords+" "+builtinTypes) &&
		!isDotted(s.File, old) && !isCalled(s.File, old)
	mayDeclare := s.Root == nil && !s.HasExtension(dataFiles) && isVariable && !s.Mentions(name) && !english.IsValue(name)
	return (mayDeclare || s.Declares(old)) && slices.ContainsFunc(s.Uses(old), func(use marked.Range) bool {
		return mayDeclare || !slices.Contains(places, use)
	})
}

// isRename tells a new name for something from the use of another thing that is already there.
func isRename(s Site, old syntax.Token, places []marked.Range, name string) bool {
	if among(old.Text, keywords) || among(name, keywords) || isImport(s.File, old) {
		return false
	}
	if slices.ContainsFunc(places, func(place marked.Range) bool { return s.Declares(s.After(place.Start)) }) {
		return true
	}
	isOwn := !isDotted(s.File, old) || s.Before(s.Before(old.Start).Start).Text == "this"
	declaresIt := func(token syntax.Token) bool {
		return token.Text == old.Text && !isImport(s.File, token) && s.Declares(token)
	}
	return isOwn && !s.Mentions(name) && !marked.IsCapitalized(name) && slices.ContainsFunc(s.Tokens, declaresIt)
}
