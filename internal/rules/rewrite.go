package rules

import (
	"cmp"
	"sync"

	"reviewfix/internal/java"
	"reviewfix/internal/java/pattern"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// rewrite is one form of a defect and its replacement, as patterns. See package pattern.
type rewrite struct {
	from, to string
	// when, if set, is what the holes must be besides.
	when func(pattern.Holes) bool
	// isSafe is set for a form that does not have the rule's change of behaviour.
	isSafe bool
}

// rewriting makes a rule of patterns, of which the first that matches counts. The action and the change are as for offer.
// The fix keeps the effects of the holes, and the precedence of the code around it.
func rewriting(doc Doc, action, change string, rewrites ...rewrite) rule {
	parsed := sync.OnceValue(func() (pairs [][2]pattern.Pattern) {
		for _, each := range rewrites {
			pairs = append(pairs, [2]pattern.Pattern{pattern.MustParse(each.from), pattern.MustParse(each.to)})
		}
		return pairs
	})
	match := func(n *syntax.Node) (form int, holes pattern.Holes) {
		for i, pair := range parsed() {
			if holes := pair[0].Match(n); holes != nil && (rewrites[i].when == nil || rewrites[i].when(holes)) {
				return i, holes
			}
		}
		return 0, nil
	}
	return rule{
		Doc:           doc,
		shape:         func(n *syntax.Node) bool { _, holes := match(n); return holes != nil },
		hasOtherForms: true,
		fix: func(n *syntax.Node, _ repair.Defect) repair.Answer {
			form, holes := match(n)
			from, to, change := parsed()[form][0], parsed()[form][1], change
			if rewrites[form].isSafe {
				change = ""
			}
			switch code, not := to.Fill(holes), java.Wrapped(n).Parent; {
			case !from.KeepsEffects(to, holes):
				return decline(sideEffects, "a call would run once more, once less or in another order")
			case java.IsStatementExpression(n) && !to.IsCall() && !isCheckedLambdaBody(n):
				return decline(noMechanicalFix, "the result is not used")
			case java.IsNot(not):
				return offer(action, change, java.ReplaceExpression(not, to.FillNegated(holes)))
			default:
				return offer(action, change, java.ReplaceExpression(n, code))
			}
		},
	}
}

// isCheckedLambdaBody reports whether the compiler will tell if the lambda around an expression may return nothing.
func isCheckedLambdaBody(n *syntax.Node) bool {
	return n.Parent.Is("lambda_expression") && java.FactOf(n).Type == "boolean"
}

// mayBeA holds unless a hole is known not to be of a class. The analyzer has seen its type.
func mayBeA(hole, class string) func(pattern.Holes) bool {
	return func(holes pattern.Holes) bool {
		n := holes[hole]
		isObject := !java.TypeOf(n).IsPrimitive() && !java.TypeOf(n).IsArray()
		return isObject && java.Subclass(n.Tree, java.ClassOf(n), class) != java.No
	}
}

// twinOf gives the fix of a rule to another tool's rule about the same code.
func twinOf(original rule, doc Doc) rule {
	doc.Summary = cmp.Or(doc.Summary, original.Summary)
	doc.Before, doc.After = cmp.Or(doc.Before, original.Before), cmp.Or(doc.After, original.After)
	doc.Safety, doc.Changes, doc.Declines = original.Safety, original.Changes, original.Declines
	original.Doc, original.fits = doc, nil
	return original
}

// unlessResolved is what a fix relies on, or empty if the compiler has resolved a node, and so will check the fix.
func unlessResolved(n *syntax.Node, unseen string) string {
	if java.FactOf(n).Type != "" {
		return ""
	}
	return unseen
}
