package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var variableCanBeInlined = rule{
	Doc: Doc{
		PMD:     []string{"VariableCanBeInlined"},
		PMD6:    []string{"UnnecessaryLocalBeforeReturn"},
		Summary: "Returns, yields or throws a value without storing it first.",
		Before: `
int twice(int count) {
    int result = count * 2;
    return result;
}`,
		After: `
int twice(int count) {
    return count * 2;
}`,
		Safety:   Safe,
		Declines: "The variable has an annotation, or its type converts the value or guides type inference.",
	},
	// PMD 6 points at the return statement, and PMD 7 at the variable.
	shape: func(n *syntax.Node) bool { return handedOn(n) != nil },
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		return handedOn(n).Declaration, handedOn(n).Declaration.Next()
	},
	certain: always,
	fix: func(n *syntax.Node, defect repair.Defect) repair.Answer {
		return refactored(refactor.Inline(handedOn(n), defect.Origin))
	},
}

// handedOn returns the variable that a declaration gives a value and the next statement returns, yields or throws.
// The node is its declarator or that statement.
func handedOn(n *syntax.Node) *java.Variable {
	var variable *java.Variable
	if n.Is("variable_declarator") {
		variable = java.Resolve(n)
	} else if n.Is("return_statement", "throw_statement", "yield_statement") {
		variable = java.Resolve(java.First(n))
	}
	if !refactor.HandedOn(variable) || n != variable.Name.Parent && n != variable.Declaration.Next() {
		return nil
	}
	return variable
}
