package textedit

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// UnknownName is the reason for new code with a name that nothing declares.
const UnknownName repair.Reason = "unknown-name"

// replaced offers edits that write the reviewer's own code, or drop some, if they leave the file's names and brackets whole.
func (s Site) replaced(summary string, edits ...repair.Edit) (repair.Candidate, error) {
	if err := cmp.Or(s.keepsUsedNames(edits), keepsBrackets(s.File, edits), knowsPythonNames(s.File, edits)); err != nil {
		return refuse(err)
	}
	return repair.Candidate{Edits: edits, Summary: summary, Rebinds: []string{"*"}}, nil
}

// keepsUsedNames objects to edits that drop the declaration of a name which other code uses.
func (s Site) keepsUsedNames(edits []repair.Edit) error {
	stays := func(use marked.Range) bool {
		return !slices.ContainsFunc(edits, func(edit repair.Edit) bool { return marked.OfEdit(edit).Overlaps(use) })
	}
	for _, edit := range edits {
		written, old := s.Dialect.Lex(edit.Text), s.CodeIn(marked.OfEdit(edit))
		for _, token := range old {
			if edit.Start == edit.End || !s.Declares(token) || Redeclares(written, token.Text) {
				continue
			}
			isVariable := !isCalled(s.File, token) && !isDotted(s.File, token) && !isImport(s.File, token) && len(old) > 1
			if slices.ContainsFunc(s.Uses(token), stays) || isVariable && readsName(written, token.Text) {
				return repair.StillUsed.Because("other code uses " + token.Text)
			}
		}
	}
	return nil
}

func readsName(code []syntax.Token, name string) bool {
	for i, token := range code {
		if token.Text == name && marked.TokenAt(code, i-1).Text != "." && marked.TokenAt(code, i+1).Text != "(" {
			return true
		}
	}
	return false
}

// Redeclares reports whether new code declares or assigns a name.
func Redeclares(written []syntax.Token, name string) bool {
	for i, token := range written {
		previous, next := marked.TokenAt(written, i-1), marked.TokenAt(written, i+1)
		if token.Text == name && (followsType(previous, token) || among(next.Text, "= := ->")) {
			return true
		}
	}
	return false
}

// keepsBrackets serves the files in which no parser would notice.
func keepsBrackets(f *marked.File, edits []repair.Edit) error {
	if f.IsWellFormed() || f.Dialect.IsProse() {
		return nil
	}
	edited, _ := repair.Apply(f.Source, edits)
	open, closed := marked.Imbalance(f.Tokens)
	if nowOpen, nowClosed := marked.Imbalance(f.Dialect.Lex(string(edited))); nowOpen > open || nowClosed > closed {
		return repair.WouldBreak.Because("a bracket would lose its partner")
	}
	return nil
}

// NewName is a simple name that an edit writes.
type NewName struct {
	syntax.Token
	Previous, Next string
}

// NewNames returns the names in an edit's text that it does not declare, and that no qualifier precedes.
func NewNames(f *marked.File, edit repair.Edit) (names []NewName) {
	if edit.Start < edit.End && f.IsText(marked.OfEdit(edit)) || strings.Contains(edit.Text, "import ") {
		return nil
	}
	written := f.Dialect.Lex(edit.Text)
	around := slices.Concat([]syntax.Token{f.Before(edit.Start)}, written, []syntax.Token{f.After(edit.End)})
	for i, token := range written {
		name := NewName{token, around[i].Text, around[i+2].Text}
		isOwn := Redeclares(written, token.Text) && name.Previous != "@"
		if marked.IsName(token.Text) && !among(token.Text, keywords) && !among(name.Previous, ". ::") && !isOwn {
			names = append(names, name)
		}
	}
	return names
}

const pythonBuiltins = "str bytes int float bool list dict set tuple object staticmethod classmethod property"

// knowsPythonNames stands in for the compiler that Python lacks. A function or a class may be built in.
func knowsPythonNames(f *marked.File, edits []repair.Edit) error {
	if f.Language() != syntax.Python {
		return nil
	}
	for _, edit := range edits {
		for _, name := range NewNames(f, edit) {
			isClass := marked.IsCapitalized(name.Text) && name.Text != strings.ToUpper(name.Text)
			mayBeBuiltIn := among(name.Text, pythonBuiltins) || name.Next == "(" || isClass && name.Next != "."
			if !mayBeBuiltIn && !f.Mentions(name.Text) {
				return UnknownName.Because("the file neither declares nor imports " + name.Text)
			}
		}
	}
	return nil
}
