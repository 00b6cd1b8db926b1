// Package textedit carries out an intent in a file of any language, by its tokens and, where there is one, its tree.
package textedit

import (
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Grammar is what the edits ask about the file's language. Tokens answers for a language that has nothing better.
type Grammar interface {
	// Declares reports whether a token brings a name into being.
	Declares(syntax.Token) bool
	// Uses returns the other places in the file that may mean what a token declares.
	Uses(name syntax.Token) []marked.Range
	// IsUnit reports whether a node is one of a list of statements, members or imports.
	IsUnit(*syntax.Node) bool
	// Rename changes a name wherever it is used.
	Rename(old syntax.Token, name string) (repair.Candidate, error)
	// Remove takes out whole lines or statements. The units are the nodes that fill the target, if a tree shows them.
	Remove(target marked.Range, units []*syntax.Node, intent english.Remove) (repair.Candidate, error)
	// RemovePiece takes out a part of a statement, and leaves the code around it whole.
	RemovePiece(marked.Range) (repair.Edit, error)
	// Write puts code in a place, and keeps the meaning of the code around it.
	Write(place marked.Range, code string) (repair.Edit, error)
	// PlaceFor finds the marked code that some new code is meant to replace.
	PlaceFor(code string) (Spot, error)
}

// Site is marked code and the grammar of its language.
type Site struct {
	*marked.Code
	Grammar
}

// CarryOut is Site.CarryOut for a language other than Java.
func CarryOut(code *marked.Code, intent english.Intent) (repair.Candidate, error) {
	if code.Language() == syntax.Go {
		return goGrammar{Tokens{code}}.carryOut(intent)
	}
	return Site{code, Tokens{code}}.CarryOut(intent)
}

// CarryOut makes the edit that an intent asks for. It gives marked.ErrNoFit if the intent means nothing here.
func (s Site) CarryOut(intent english.Intent) (repair.Candidate, error) {
	switch intent := intent.(type) {
	case english.Simple:
		return carryOutSimple(s, intent)
	case english.Reword:
		return reword(s.Code, intent)
	case english.SetYear:
		return setYear(s.Code, intent.Year)
	case english.RemoveParentheses:
		return removeParentheses(s.Code)
	case english.RemoveBlankLines:
		return removeBlankLines(s.Code, intent)
	case english.AddBlankLine:
		return addBlankLine(s.Code, intent)
	case english.AddSpace:
		return addSpace(s.Code, intent)
	case english.RemoveSpace:
		return removeSpace(s.Code, english.AddSpace(intent))
	case english.SetModifiers:
		return setModifiers(s.Code, intent)
	case english.DeclareConstant:
		return declareConstant(s, intent.Keyword)
	case english.Annotate:
		return decorate(s.Code, intent)
	case english.LogAt:
		return logAt(s.Code, intent.Level)
	case english.Rename:
		return rename(s, intent)
	case english.Restyle:
		return restyle(s, intent)
	case english.RemoveRepeatedWord:
		return removeRepeatedWord(s.Code, intent.Word)
	case english.RemovePiece:
		return removePiece(s, intent)
	case english.Remove:
		return removeLines(s, intent)
	case english.Sed:
		return sed(s, intent)
	case english.Substitute:
		return substitution(s, intent)
	case english.Write:
		return write(s, intent)
	}
	return refuse(marked.ErrNoFit)
}

// simpleEdits are those that need neither details nor a grammar.
var simpleEdits = map[english.Simple]func(*marked.Code) (repair.Candidate, error){
	english.EndWithNewline:      endWithNewline,
	english.TabsToSpaces:        tabsToSpaces,
	english.AddSemicolon:        addSemicolon,
	english.AddTrailingComma:    addTrailingComma,
	english.AddPeriod:           addPeriod,
	english.RemovePeriod:        removePeriod,
	english.AddSerialComma:      addSerialComma,
	english.CloseParenthesis:    closeParenthesis,
	english.Capitalize:          capitalize,
	english.RemoveSelectedWords: removeSelectedWords,
	english.RemoveCommentedCode: removeCommentedCode,
}

func carryOutSimple(s Site, intent english.Simple) (repair.Candidate, error) {
	if edit, found := simpleEdits[intent]; found {
		return edit(s.Code)
	}
	switch intent {
	case english.TrimTrailingSpace:
		return offerAny("Remove the trailing white space.", trailingBlanks(s.Code))
	case english.RemoveSemicolon:
		return RemoveSemicolons(s.Code, spareSemicolons(s.Code))
	case english.UseSingleQuotes:
		return requote(s.Code, "'")
	case english.UseDoubleQuotes:
		return requote(s.Code, `"`)
	case english.FixSpelling:
		return fixSpelling(s)
	case english.RemoveLeftover:
		return removeLeftover(s)
	}
	return refuse(marked.ErrNoFit)
}

var (
	among   = marked.Among
	between = marked.Between
)

func offer(summary string, edits ...repair.Edit) (repair.Candidate, error) {
	return repair.Candidate{Edits: edits, Summary: summary}, nil
}

// offerAny takes the lack of edits to show that the intent does not fit.
func offerAny(summary string, edits []repair.Edit) (repair.Candidate, error) {
	if len(edits) == 0 {
		return refuse(marked.ErrNoFit)
	}
	return offer(summary, edits...)
}

func refuse(err error) (repair.Candidate, error) { return repair.Candidate{}, err }
