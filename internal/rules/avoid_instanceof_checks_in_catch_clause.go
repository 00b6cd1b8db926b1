package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/rules/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidInstanceofChecksInCatchClause = rule{
	Doc: Doc{
		PMD:     []string{"AvoidInstanceofChecksInCatchClause"},
		Summary: "Gives an exception type that a `catch` block tests for a clause of its own.",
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
		Safety: Safe,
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
		caught, statement := java.Resolve(test.Child("left")), java.Statement(test)
		clause, class := caught.Scope, test.Child("right")
		body, then, otherwise := clause.Child("body"), statement.Child("consequence"), statement.Child("alternative")
		if java.First(body) != statement || java.Unwrap(statement.Child("condition")) != test || then == nil || java.DeclaresPattern(test) || len(caught.Writes) > 0 ||
			java.NextStatement(statement) != nil && (java.Completes(then) != java.No || otherwise != nil) || java.NextStatement(statement) == nil && otherwise == nil {
			return decline(noMechanicalFix, "the test does not split the whole block in two")
		}
		if !canCatchFirst(clause, class) {
			return decline(unknownType, "the compiler may not accept a clause for "+java.SimpleName(class.Text())+" here")
		}
		style, indent := java.StyleOf(test.Tree), java.Indent(clause.Parent)
		special := contentOf(then, indent+style.Unit)
		for _, use := range java.Within(caught.Uses, then.Start, then.End) {
			switch parent := use.Parent; {
			case parent.Is("cast_expression") && java.Same(parent.Child("type"), class):
				if parent.Parent.Is("throw_statement") {
					special = strings.Replace(special, parent.Parent.Text(), "throw "+use.Text()+";", 1)
				}
			case use.Field != "object" && !parent.Is("throw_statement") && !java.IsBinary(parent, "+"):
				return decline(noMechanicalFix, "the narrower type could choose another overload")
			}
		}
		general := java.Shifted(test.Tree, statement.End, body.End-1, "", "")
		if otherwise != nil {
			general = contentOf(otherwise, indent+style.Unit)
		}
		head := java.Between(test.Tree, clause.Start, body.Previous().End)
		code := strings.Replace(head, caught.Type.Text(), class.Text(), 1) + style.Block(indent, special) +
			style.Clause(indent) + head + style.Block(indent, strings.TrimSpace(general))
		return safe("Catch `"+java.SimpleName(class.Text())+"` in a clause of its own.", java.Replace(clause, code))
	},
}

// contentOf is a branch without its braces, for a line with an indentation.
func contentOf(branch *syntax.Node, indent string) string {
	if !branch.Is("block") {
		return java.Moved(branch, indent)
	}
	return strings.TrimSpace(java.Shifted(branch.Tree, branch.Start+1, branch.End-1, java.Indent(branch.Children[1]), indent))
}

// uncheckedExceptions are those of java.lang, which any try block can throw.
var uncheckedExceptions = strings.Fields(`RuntimeException ArithmeticException ArrayIndexOutOfBoundsException ClassCastException
	IllegalArgumentException IllegalStateException IndexOutOfBoundsException NullPointerException NumberFormatException SecurityException
	UnsupportedOperationException Error AssertionError LinkageError OutOfMemoryError StackOverflowError ThreadDeath VirtualMachineError`)

// canCatchFirst reports whether a clause for a class compiles right before another, and takes only what that one did.
func canCatchFirst(clause, class *syntax.Node) bool {
	statement, caught := clause.Parent, java.TypeWritten(java.First(clause).ChildOfKind("catch_type"))
	name, declared := java.SimpleName(class.Text()), java.TypeNamed(class.Tree, java.SimpleName(class.Text()))
	if clause.Previous() != statement.Child("body") || name == string(caught) {
		return false
	}
	if declared != nil && java.Implements(declared, "RuntimeException") || slices.Contains(uncheckedExceptions, name) && java.Refers(class, "java.lang."+name) {
		// Since the test compiles, one type is the other's subtype.
		return caught.Is("Throwable", "Exception", "RuntimeException", "Error")
	}
	return caught.Is("Throwable", "Exception") && !slices.Contains([]string{"Throwable", "Exception"}, name) &&
		slices.ContainsFunc(java.MentionsIn(statement.Child("body"), name), func(mention *syntax.Node) bool {
			throw := mention.Parent.Parent
			return mention.Parent.Is("object_creation_expression") && throw.Is("throw_statement") && java.Function(throw) == java.Function(statement) &&
				throw.Enclosing("try_statement", "try_with_resources_statement") == statement
		})
}
