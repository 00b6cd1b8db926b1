package javaedit

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The intents that drop or shorten one piece of an expression.

func removeCast(c *marked.Code, named string) (repair.Candidate, error) {
	cast, err := c.OnlyNode(slices.DeleteFunc(c.Starting("cast_expression"), func(n *syntax.Node) bool {
		return named != "" && !strings.EqualFold(java.SimpleName(n.Child("type").Text()), java.SimpleName(named))
	}))
	if err != nil {
		return refuse(err)
	}
	if widensArithmetic(cast) {
		return refuse(repair.WouldBreak.Because("the cast decides in which type the result is computed"))
	}
	return offer("Remove the cast.", java.ReplaceExpression(cast, java.CodeOf(java.Unwrap(cast.Child("value")))))
}

// widensArithmetic reports whether a cast is all that keeps arithmetic on whole numbers from overflowing or rounding.
func widensArithmetic(cast *syntax.Node) bool {
	operation, wide := java.Wrapped(cast).Parent, java.TypeOf(cast)
	if !java.IsBinary(operation, "+", "-", "*", "/", "<<") || !wide.Is("long", "float", "double") {
		return false
	}
	isNarrower := func(operand *syntax.Node) bool {
		if java.Unwrap(operand) == cast {
			operand = cast.Child("value")
		}
		return java.TypeOf(operand).IsIntegral() && java.TypeOf(operand).Unboxed() != wide
	}
	return isNarrower(operation.Child("left")) && isNarrower(operation.Child("right"))
}

func useDiamond(c *marked.Code) (repair.Candidate, error) {
	arguments, err := c.OnlyNode(slices.DeleteFunc(c.Starting("type_arguments"), func(n *syntax.Node) bool {
		creation := n.Parent.Parent
		if !creation.Is("object_creation_expression") || java.First(n) == nil || creation.ChildOfKind("class_body") != nil {
			return true
		}
		return creation.Field == "object" ||
			creation.Parent.Is("variable_declarator") && creation.Parent.Parent.Child("type").Text() == "var"
	}))
	if err != nil {
		return refuse(err)
	}
	return offer("Use the diamond operator.", java.Replace(arguments, "<>"))
}

// useIsEmpty takes the tests of strings, which the rule about collections leaves.
func useIsEmpty(c *marked.Code) (repair.Candidate, error) {
	test, err := c.OnlyNode(c.Touched(func(n *syntax.Node) bool {
		left, right := java.Operands(n)
		hasNoLength := java.IsBinary(n, "==", "!=", ">") && java.IsCall(left, 0, "length") && right.Text() == "0"
		equalsNothing := java.IsCall(n, 1, "equals") && java.Argument(n).Text() == `""`
		return (hasNoLength || equalsNothing) && java.Receiver(cmp.Or(left, n)) != nil
	}))
	if err != nil {
		return refuse(err)
	}
	empty := java.CodeOf(java.Receiver(cmp.Or(test.Child("left"), test))).Call("isEmpty", "")
	return offer("Use isEmpty().", java.ReplaceCondition(test, empty, java.IsBinary(test, "!=", ">")))
}

func removeThis(c *marked.Code) (repair.Candidate, error) {
	var edits []repair.Edit
	for _, qualifier := range spareQualifiers(c) {
		edits = append(edits, qualifier.With(""))
	}
	switch {
	case len(edits) > 0:
		return offer(`Remove "this.".`, edits...)
	case c.Holds("this."):
		return refuse(repair.WouldBreak.Because(`without "this." the name would mean something else`))
	}
	return refuse(marked.ErrNoFit)
}

// spareQualifiers returns each marked "this." whose name no local variable hides.
func spareQualifiers(c *marked.Code) []marked.Range {
	return slices.DeleteFunc(c.Find("this."), func(qualifier marked.Range) bool {
		name := c.After(qualifier.End)
		if c.Before(qualifier.Start).Text == "." || !marked.IsName(name.Text) {
			return true
		}
		if c.After(name.End).Text == "(" {
			return false
		}
		return slices.ContainsFunc(java.Mentions(c.Root.Tree, name.Text), func(mention *syntax.Node) bool {
			// Where the grammar failed, a parameter may be out of sight, as in this.name = name.
			isEchoed := c.After(name.End).Text == "=" && c.After(c.After(name.End).End).Start == mention.Start
			local := java.Resolve(mention)
			return isEchoed || local.IsLocal() && between(local.Name.Start, local.Scope.End).Holds(qualifier)
		})
	})
}

// removeParentheses also takes those that the built-in rule keeps because they make the order plain.
func removeParentheses(c *marked.Code, around english.Code) (repair.Candidate, error) {
	node, err := c.OnlyNode(slices.DeleteFunc(c.Starting("parenthesized_expression"), func(n *syntax.Node) bool {
		inner := java.First(n)
		return inner == nil || java.Wrapped(inner) == inner || java.PrecedenceOf(inner) < java.Required(n) ||
			around.IsMarked() && !slices.Contains(c.Find(around.Text()), marked.Of(inner))
	}))
	if err != nil {
		return refuse(err)
	}
	inner := strings.TrimSpace(c.Text(between(node.Start+1, node.End-1)))
	if previous := c.Before(node.Start); previous.End == node.Start && previous.Kind == syntax.Word {
		inner = " " + inner
	}
	return offer("Remove the parentheses.", java.Replace(node, inner))
}
