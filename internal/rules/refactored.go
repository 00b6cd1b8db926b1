package rules

import (
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// refactored is the answer of a rule whose fix is a refactoring.
func refactored(candidate repair.Candidate, refusal error) repair.Answer {
	if refusal != nil {
		return repair.Answer{Reason: refusal.Error()}
	}
	return repair.Answer{Candidates: []repair.Candidate{candidate}}
}

// adding is the fix that gives a declaration a modifier.
func adding(keyword string) func(*syntax.Node, repair.Defect) repair.Answer {
	return func(declaration *syntax.Node, defect repair.Defect) repair.Answer {
		return refactored(refactor.SetModifiers(declaration, refactor.Modifiers{Add: []string{keyword}}, defect.Origin))
	}
}
