package java

import (
	"slices"

	"reviewfix/internal/syntax"
)

// Verdict is an answer that the file alone may not settle.
type Verdict int

// The verdicts, in an order in which min is "and" and max is "or".
const (
	No Verdict = iota
	Maybe
	Yes
)

// IsLoop reports whether a node is a loop.
func IsLoop(n *syntax.Node) bool {
	return n.Is("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
}

// Completes tells whether the compiler holds that a statement can complete normally, so that code may follow it.
func Completes(n *syntax.Node) Verdict {
	switch n.Kind {
	case "return_statement", "throw_statement", "break_statement", "continue_statement", "yield_statement":
		return No
	case "block", "constructor_body", "switch_block_statement_group":
		for _, child := range slices.Backward(n.Children) {
			if inList(child) {
				return Completes(child)
			}
		}
	case "if_statement":
		if n.Child("alternative") != nil {
			return max(Completes(n.Child("consequence")), Completes(n.Child("alternative")))
		}
	case "labeled_statement":
		return max(Completes(n.Children[len(n.Children)-1]), isLeft(n, "break_statement"))
	case "synchronized_statement", "catch_clause":
		return Completes(n.Child("body"))
	case "while_statement", "for_statement":
		return max(canBeFalse(n.Child("condition")), isLeft(n, "break_statement"))
	case "do_statement":
		return max(min(max(Completes(n.Child("body")), isLeft(n, "continue_statement")), canBeFalse(n.Child("condition"))),
			isLeft(n, "break_statement"))
	case "try_statement", "try_with_resources_statement":
		return tryCompletes(n)
	case "switch_expression":
		return switchCompletes(n)
	case "expression_statement":
		if IsStatement(First(n)) {
			return Completes(First(n))
		}
	}
	return Yes
}

func canBeFalse(condition *syntax.Node) Verdict {
	switch {
	case condition == nil, Unwrap(condition).Is("true"):
		return No
	case MayBeConstant(condition) && !Unwrap(condition).Is("false"):
		return Maybe
	}
	return Yes
}

func tryCompletes(n *syntax.Node) Verdict {
	verdict := Completes(n.Child("body"))
	for _, clause := range n.Children {
		if clause.Is("catch_clause") {
			verdict = max(verdict, Completes(clause))
		} else if clause.Is("finally_clause") {
			verdict = min(verdict, Completes(First(clause)))
		}
	}
	return verdict
}

func switchCompletes(n *syntax.Node) Verdict {
	cases, verdict := n.Child("body").NamedChildren(), isLeft(n, "break_statement")
	for i, group := range cases {
		if group.Is("switch_rule") {
			verdict = max(verdict, Completes(group.Children[len(group.Children)-1]))
		} else if i == len(cases)-1 {
			verdict = max(verdict, Completes(group))
		}
	}
	if !HasDefault(n) && !HasPatterns(n) {
		return Yes
	}
	return verdict
}

// Labels returns the case labels of a switch.
func Labels(n *syntax.Node) []*syntax.Node {
	var labels []*syntax.Node
	for _, group := range n.Child("body").NamedChildren() {
		for _, child := range group.Children {
			if child.Is("switch_label") {
				labels = append(labels, child)
			}
		}
	}
	return labels
}

// HasDefault reports whether a switch has a default label.
func HasDefault(n *syntax.Node) bool {
	isDefault := func(label *syntax.Node) bool { return label.Children[len(label.Children)-1].Text() == "default" }
	return slices.ContainsFunc(Labels(n), isDefault)
}

// HasPatterns reports whether a switch has a pattern or null label, which makes the compiler demand that it is exhaustive.
func HasPatterns(n *syntax.Node) bool {
	return slices.ContainsFunc(Labels(n), func(label *syntax.Node) bool { return label.ChildOfKind("pattern", "null_literal") != nil })
}

// isLeft tells whether a break or continue has the statement as its target. A finally clause on the way may stop it.
func isLeft(target *syntax.Node, kind string) Verdict {
	verdict := No
	for n := range target.All() {
		if !n.Is(kind) || Target(n) != target {
			continue
		}
		passes := Yes
		for around := n; around != target; around = around.Parent {
			if finally := around.Parent.ChildOfKind("finally_clause"); !IsBody(around.Parent) && finally != nil && finally != around {
				passes = min(passes, Completes(First(finally)))
			}
		}
		verdict = max(verdict, passes)
	}
	return verdict
}

// Target returns the statement that a break leaves, or the loop that a continue goes on with.
func Target(jump *syntax.Node) *syntax.Node {
	label := First(jump)
	for n := jump.Parent; n != nil && !n.Is(FunctionKinds...); n = n.Up() {
		switch {
		case label == nil && (IsLoop(n) || n.Is("switch_expression") && jump.Is("break_statement")):
			return n
		case label != nil && n.Is("labeled_statement") && First(n).Text() == label.Text():
			for jump.Is("continue_statement") && n.Is("labeled_statement") {
				n = n.Children[len(n.Children)-1]
			}
			return n
		}
	}
	return nil
}

// EndsInOpenIf reports whether an else after a statement would attach to an if inside it.
func EndsInOpenIf(n *syntax.Node) bool {
	switch {
	case n.Is("if_statement"):
		return n.Child("alternative") == nil || EndsInOpenIf(n.Child("alternative"))
	case n.Is("while_statement", "for_statement", "enhanced_for_statement", "labeled_statement"):
		return EndsInOpenIf(n.Children[len(n.Children)-1])
	}
	return false
}

// ElseFollows reports whether the next token after a statement is else.
func ElseFollows(n *syntax.Node) bool {
	for n.Parent != nil && n.Next() == nil {
		n = Climb(n)
	}
	return n.Next().Is("else")
}

// Assigns reports whether a variable is definitely assigned whenever a statement completes normally.
// It follows blocks and if statements only, so it may say no where the compiler says yes.
func Assigns(n *syntax.Node, variable *Variable) bool {
	switch {
	case n == nil:
		return false
	case n.Is("throw_statement", "return_statement"):
		return true
	case n.Is("expression_statement"):
		return Operator(First(n)) == "=" && Resolve(First(n).Child("left")) == variable
	case n.Is("if_statement"):
		return Assigns(n.Child("consequence"), variable) && Assigns(n.Child("alternative"), variable)
	case n.Is("block", "constructor_body"):
		return slices.ContainsFunc(n.Children, func(child *syntax.Node) bool { return Assigns(child, variable) })
	}
	return false
}
