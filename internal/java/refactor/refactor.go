// Package refactor changes Java code in the ways that both the rules and the reviewers ask for.
//
// Each refactoring returns a candidate, or a *repair.Refusal. It owns the preconditions that a compiler cannot see:
// effects, order of evaluation, frameworks and serialization. What does not compile is left to the compile check,
// unless the file itself shows it.
//
// A refactoring is told who asks. What the code refutes stops it for anyone. A mere doubt, such as an annotation that is
// not known to be inert, stops it only for an analyzer's finding: a reviewer has read the code and judged.
package refactor

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// offer makes one sentence of two clauses. The fix is safe if it names no change of behaviour.
func offer(action, change string, edits ...repair.Edit) (repair.Candidate, error) {
	if change == "" {
		return repair.Candidate{Edits: edits, Summary: action + ".", Safe: true}, nil
	}
	return repair.Candidate{Edits: edits, Summary: action + "; " + change + "."}, nil
}

func refuse(err error) (repair.Candidate, error) { return repair.Candidate{}, err }

// doubt is an objection that a reviewer overrules.
func doubt(by repair.Origin, objection error) error {
	if by == repair.Reviewer {
		return nil
	}
	return objection
}

func quoted(name string) string { return "`" + name + "`" }

// holds reports whether a node, or any below it, passes a test.
func holds(n *syntax.Node, passes func(*syntax.Node) bool) bool {
	for inner := range n.All() {
		if passes(inner) {
			return true
		}
	}
	return false
}

// variablesOf returns the variables that a declaration, a parameter or a loop declares.
func variablesOf(declaration *syntax.Node) (variables []*java.Variable) {
	for _, name := range append(java.Declarators(declaration), declaration.Child("name")) {
		if variable := java.Resolve(name); variable != nil {
			variables = append(variables, variable)
		}
	}
	return variables
}
