package rules

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidInstanceofChecksInCatchClause = rule{
	Doc: Doc{
		PMD:     []string{"AvoidInstanceofChecksInCatchClause"},
		Summary: "Gives each exception type that a `catch` block tests for a clause of its own, and drops a test that always holds.",
		Before: `
int parse(String digits) {
    try {
        return Integer.parseInt(digits);
    } catch (RuntimeException e) {
        if (e instanceof NumberFormatException) {
            return 0;
        }
        return -1;
    }
}`,
		After: `
int parse(String digits) {
    try {
        return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
        return 0;
    } catch (RuntimeException e) {
        return -1;
    }
}`,
		Safety:  Sometimes,
		Changes: "A method of another file that is given the exception may have an overload for the narrower type.",
		Declines: "Code would have to be repeated, the file does not show that the `try` block can throw the type and that " +
			"no earlier clause takes it, or the narrower type could choose another overload.",
	},
	shape: func(n *syntax.Node) bool {
		caught := java.Resolve(n.Child("left"))
		return n.Is("instanceof_expression") && caught != nil && caught.Declaration.Is("catch_formal_parameter")
	},
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		clause := java.Resolve(n.Child("left")).Scope
		return clause, clause
	},
	fix: func(test *syntax.Node, _ repair.Defect) repair.Answer {
		caught := java.Resolve(test.Child("left"))
		clause := caught.Scope
		// Every finding in a clause gets the same edit, which splits all that can be split.
		split := syntax.Derived(clause, func(*syntax.Node) catchSplit { return splitCatch(caught) })
		if !slices.Contains(split.tests, test) {
			return split.refusal
		}
		return offer("Let the `catch` clauses tell the exceptions apart, instead of `instanceof`", split.change,
			java.Replace(clause, split.code))
	},
}

// catchSplit is the clauses that replace one, the tests that they make needless, and why the other tests stay.
type catchSplit struct {
	tests        []*syntax.Node
	code, change string
	refusal      repair.Answer
}

func splitCatch(caught *java.Variable) catchSplit {
	clause, body := caught.Scope, caught.Scope.Child("body")
	split := catchSplit{refusal: decline(noMechanicalFix, "the test does not split the whole block in two")}
	style, indent := java.StyleOf(body.Tree), java.Indent(clause.Parent)
	head, inner := java.Between(body.Tree, clause.Start, body.Start), indent+style.Unit
	var comments string // Those that open the block stay at the start of the first clause.
	for _, comment := range body.Tree.CommentsIn(body.Start, body.Children[1].Start) {
		comments += java.Moved(comment, inner) + "\n" + inner
	}
	clauseFor := func(class *syntax.Node, content string) string {
		content, comments = comments+content, ""
		opening := head[:caught.Type.Start-clause.Start] + class.Text() + head[caught.Type.End-clause.Start:]
		return opening + strings.TrimRight("{\n"+inner+content, " \t\n") + "\n" + indent + "}"
	}
	taken, general := typesCaughtBefore(clause), ""
	for statement := java.First(body); len(caught.Writes) == 0; {
		test, then, rest := twoWaySplit(statement, caught)
		if test == nil {
			break
		}
		class := test.Child("right")
		if alwaysHolds(caught, class) && java.Completes(then) == java.Completes(body) && !java.IsCaught(clause.Parent) {
			split.tests, general = append(split.tests, test), contentOf(then, inner)
			break
		}
		if !canCatchFirst(clause, class, taken) {
			split.refusal = decline(unknownType, "the compiler may not accept a clause for "+java.SimpleName(class.Text())+" here")
			break
		}
		special, change, ok := narrowed(then, caught, class, inner)
		if !ok {
			split.refusal = decline(noMechanicalFix, "the narrower type would choose another overload, or change what is rethrown")
			break
		}
		split.tests, split.change, taken = append(split.tests, test), cmp.Or(split.change, change), append(taken, class)
		split.code += clauseFor(class, special) + style.Clause(indent)
		if general = contentOf(rest, inner); rest.Field != "alternative" {
			general = strings.TrimSpace(java.Between(body.Tree, statement.End, body.End-1))
		}
		statement = rest
	}
	split.code += clauseFor(caught.Type, general)
	return split
}

// twoWaySplit takes apart an if statement that tests the exception, and after whose first branch nothing more runs.
// The rest is its else, or the next statement.
func twoWaySplit(statement *syntax.Node, caught *java.Variable) (test, then, rest *syntax.Node) {
	if !statement.Is("if_statement") {
		return nil, nil, nil
	}
	test, then = java.Unwrap(statement.Child("condition")), statement.Child("consequence")
	otherwise, next := statement.Child("alternative"), java.NextStatement(statement)
	if !test.Is("instanceof_expression") || java.Resolve(test.Child("left")) != caught || java.DeclaresPattern(test) ||
		(otherwise == nil) == (next == nil) || next != nil && java.Completes(then) != java.No {
		return nil, nil, nil
	}
	return test, then, cmp.Or(otherwise, next)
}

func alwaysHolds(caught *java.Variable, class *syntax.Node) bool {
	return !slices.ContainsFunc(caught.Type.NamedChildren(), func(each *syntax.Node) bool { return java.Extends(each, class) != java.Yes })
}

// narrowed is a branch's code for a clause in which the exception has a narrower type.
func narrowed(branch *syntax.Node, caught *java.Variable, class *syntax.Node, indent string) (code, change string, ok bool) {
	// The compiler works out what a rethrow can throw, and an outer clause may need all of that.
	outerCatch := java.IsCaught(caught.Scope.Parent)
	if outerCatch && slices.ContainsFunc(caught.Uses,
		func(use *syntax.Node) bool { return java.Wrapped(use).Parent.Is("throw_statement") }) {
		return "", "", false
	}
	code = contentOf(branch, indent)
	for _, use := range java.Within(caught.Uses, branch.Start, branch.End) {
		switch parent, call := use.Parent, use.Parent.Parent; {
		case parent.Is("cast_expression") && java.Same(parent.Child("type"), class):
			if call.Is("throw_statement") && !outerCatch && strings.Count(code, call.Text()) == 1 {
				code = strings.Replace(code, call.Text(), "throw "+use.Text()+";", 1)
			}
		case use.Field == "object", parent.Is("throw_statement"), java.IsBinary(parent, "+"):
		case parent.Is("argument_list") && !java.MayBeOverloadedHere(call):
			if java.Callee(call) == nil && java.JDKException(call.Child("type")) == "" {
				change = "the narrower type could choose another overload of a method that is given the exception"
			}
		default:
			return "", "", false
		}
	}
	return code, change, true
}

// contentOf is a branch without its braces, for a line with an indentation.
func contentOf(branch *syntax.Node, indent string) string {
	if !branch.Is("block") {
		return java.Moved(branch, indent)
	}
	return strings.TrimSpace(java.Shifted(branch.Tree, branch.Start+1, branch.End-1, java.Indent(branch.Children[1]), indent))
}

func typesCaughtBefore(clause *syntax.Node) (types []*syntax.Node) {
	for earlier := clause.Previous(); earlier.Is("catch_clause"); earlier = earlier.Previous() {
		types = append(types, java.First(earlier).ChildOfKind("catch_type").NamedChildren()...)
	}
	return types
}

// canCatchFirst reports whether a clause for a class compiles right before another, and takes only what that one did.
func canCatchFirst(clause, class *syntax.Node, taken []*syntax.Node) bool {
	caught := java.First(clause).ChildOfKind("catch_type")
	// A clause for one of these compiles whatever is left for it. Since the test compiles, one type is the other's subtype.
	if !java.TypeWritten(caught).Is("Throwable", "Exception", "RuntimeException", "Error") ||
		java.Extends(java.First(caught), class) != java.No ||
		slices.ContainsFunc(taken, func(earlier *syntax.Node) bool { return java.Extends(class, earlier) != java.No }) {
		return false
	}
	return java.IsUnchecked(class) || java.JDKException(class) == "Exception" || java.SurelyThrows(clause.Parent, class)
}
