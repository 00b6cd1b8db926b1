package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var nonShortCircuit = rule{
	Doc: Doc{
		SpotBugs: []string{"NS_DANGEROUS_NON_SHORT_CIRCUIT", "NS_NON_SHORT_CIRCUIT"},
		Summary:  "Joins conditions with `&&` or `||`, so that the first guards the second.",
		Before: `
boolean isFree(int[] slots, int index) {
    return index < slots.length & slots[index] == 0;
}`,
		After: `
boolean isFree(int[] slots, int index) {
    return index < slots.length && slots[index] == 0;
}`,
		Safety:   Sometimes,
		Changes:  "A later condition that threw is no longer evaluated. The fix is safe if none can throw.",
		Declines: "A later condition may have an effect, for which the operator was chosen.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsBinary(n, "&", "|") && !java.IsBinary(n.Parent, java.Operator(n)) &&
			slices.ContainsFunc(java.Chain(n, java.Operator(n)),
				func(operand *syntax.Node) bool { return java.TypeOf(operand).Unboxed() == "boolean" })
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(chain *syntax.Node, _ repair.Defect) repair.Answer {
		operator, change := java.Operator(chain), ""
		if java.DeclaresPattern(chain) || java.IsBinary(chain.Parent, "|", "^") || java.IsBinary(chain.Parent, "&&") && operator == "|" {
			return decline(noMechanicalFix, "the operator also decides the grouping, or the scope of a variable")
		}
		var edits []repair.Edit
		for _, operand := range java.Chain(chain, operator)[1:] {
			if java.HasSideEffects(operand) {
				return decline(sideEffects, "a later condition may have an effect")
			}
			if !java.IsInert(operand) || java.TypeOf(operand) != "boolean" {
				change = "a later condition is then not evaluated, and cannot throw, once the result is known"
			}
			edits = append(edits, java.Replace(operand.Previous(), operator+operator))
		}
		// The parentheses must stay, which a fix for the old precedence could remove.
		if outer := java.Wrapped(chain); outer != chain {
			edits = append(edits, java.Hold(outer.Children[0]))
		}
		return offer("Use `"+operator+operator+"`", change, edits...)
	},
}
