package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var finalParameterInAbstractMethod = rule{
	Doc: Doc{
		PMD:     []string{"FinalParameterInAbstractMethod"},
		Summary: "Removes `final` from the parameters of a method without a body.",
		Before: `
interface Job {
    void run(final int times);
}`,
		After: `
interface Job {
    void run(int times);
}`,
		Safety: Safe,
	},
	shape:   func(n *syntax.Node) bool { return len(needlessFinals(n)) > 0 },
	certain: always,
	fix: func(method *syntax.Node, _ repair.Defect) repair.Answer {
		return safe("Remove `final`, which means nothing without a body.", deleteModifiers(needlessFinals(method))...)
	},
}

func needlessFinals(method *syntax.Node) (finals []*syntax.Node) {
	if !method.Is("method_declaration") || method.Child("body") != nil {
		return nil
	}
	for _, parameter := range java.Parameters(method) {
		if final := java.Modifier(parameter, "final"); final != nil {
			finals = append(finals, final)
		}
	}
	return finals
}
