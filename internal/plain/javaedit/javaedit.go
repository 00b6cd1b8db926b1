// Package javaedit finds the Java code that an intent means, and hands it to a refactoring, a rule or a text edit.
package javaedit

import (
	"errors"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/plain/textedit"
	"reviewfix/internal/rules"
	"reviewfix/repair"
)

// CarryOut makes the edit that an intent asks for in a Java file that has a tree.
// It gives marked.ErrNoFit if the intent means nothing here.
func CarryOut(c *marked.Code, intent english.Intent) (repair.Candidate, error) {
	switch intent := intent.(type) {
	case english.Simple:
		return carryOutSimple(c, intent)
	case english.ApplyRule:
		return applyRule(c, intent.Rules)
	case english.RemoveParentheses:
		return removeParentheses(c, intent.Around)
	case english.RemoveCast:
		return removeCast(c, intent.Type)
	case english.RemoveThrows:
		return removeThrows(c, intent.Exception)
	case english.RemoveElse:
		return removeElse(c, intent)
	case english.Import:
		return importName(c, intent)
	case english.SetModifiers:
		return setModifiers(c, intent)
	case english.Annotate:
		return annotate(c, intent)
	case english.SetSince:
		return setSince(c, intent)
	case english.RemoveTag:
		return removeTag(c, intent.Name)
	case english.ExtractConstant:
		return extractConstant(c, intent)
	case english.UseConstant:
		return useConstant(c, intent.Name)
	case english.Inline:
		return inline(c, intent)
	case english.RemovePiece:
		return removePiece(c, intent)
	case english.Sed, english.Substitute, english.Write:
		candidate, err := siteOf(c).CarryOut(intent)
		if err != nil || len(candidate.Rebinds) == 0 { // A rename brings no name from elsewhere.
			return candidate, err
		}
		return withKnownNames(c, candidate)
	}
	return siteOf(c).CarryOut(intent)
}

func carryOutSimple(c *marked.Code, intent english.Simple) (repair.Candidate, error) {
	switch {
	case intent == english.AddBraces:
		return addBraces(c)
	case intent == english.RemoveBraces:
		return removeBraces(c)
	case intent == english.RemoveThis:
		return removeThis(c)
	case intent == english.UseDiamond:
		return useDiamond(c)
	case intent == english.UseVar:
		return useVar(c)
	case intent == english.AvoidVar:
		return avoidVar(c)
	case intent == english.MarkUntranslated:
		return markUntranslated(c)
	case intent == english.UseIsEmpty:
		return useIsEmpty(c)
	case intent == english.RemoveSemicolon && c.IsWellFormed():
		return textedit.RemoveSemicolons(c, emptyStatements(c))
	}
	return siteOf(c).CarryOut(intent)
}

func applyRule(c *marked.Code, names []string) (repair.Candidate, error) {
	for _, name := range names {
		candidate, err := byRule(c, c.Marked, name)
		// These look for the inner if and for the try statement, and reviewers also mark the line before.
		if errors.Is(err, marked.ErrNoFit) && among(name, "CollapsibleIfStatements UseTryWithResources") && c.Last < c.Lines.Count() {
			candidate, err = byRule(c, c.Line(c.Last+1), name)
		}
		if !errors.Is(err, marked.ErrNoFit) {
			return candidate, err
		}
	}
	return refuse(marked.ErrNoFit)
}

// byRule asks built-in rules about a place. Unless one has found the place and sees harm in the edit, another intent may try.
func byRule(c *marked.Code, place marked.Range, names ...string) (repair.Candidate, error) {
	request := c.Request(repair.Defect{
		Origin: repair.Reviewer, Path: c.Path, Start: place.Start, End: place.End,
		StartLine: c.Lines.At(place.Start), EndLine: c.Lines.At(max(place.Start, place.End-1)),
	})
	for _, name := range names {
		answer := rules.Run(name, request)
		if len(answer.Candidates) > 0 {
			return answer.Candidates[0], nil
		}
		if refusal := answer.Refusal(); refusal.Reason == repair.SideEffects || refusal.Reason == repair.Framework {
			return refuse(&refusal)
		}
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

func refuse(err error) (repair.Candidate, error) { return repair.Candidate{}, err }
