package layout

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// point is a place at which a line may be broken.
type point struct {
	// before is what would start the new line, and construct what the break is a part of: a list, or a chain of calls or operators.
	before, construct *syntax.Node
	// opening is set for the break after "=", "->" or "(", which is worth making only if all the rest then fits.
	opening bool
}

// pointsOf returns the breaks among a node's own children.
func pointsOf(n *syntax.Node, o Options) (points []point) {
	beside := func(token *syntax.Node, last bool, construct *syntax.Node) {
		if last {
			token = token.Next()
		}
		points = append(points, point{before: token, construct: construct})
	}
	for _, child := range n.Children {
		switch {
		case child.Next() == nil && !child.Is("throws", "super_interfaces", "extends_interfaces"):
		case child.Is(",") && !child.Next().Is("}", "enum_body_declarations") && !n.Is("type_arguments", "type_parameters"):
			beside(child, !o.CommaFirst, n)
		case child.Is(";") && n.Is("for_statement", "resource_specification") && !child.Next().Is(")", ";") && child.Field == "":
			beside(child, true, n)
		case child.Is("throws", "superclass", "super_interfaces", "extends_interfaces", "permits") && child.Named:
			beside(child, false, n)
		case n.Is("binary_expression") && child.Field == "operator":
			beside(child, o.OperatorLast, operatorChain(n))
		case n.Is("ternary_expression", "catch_type", "enhanced_for_statement") && child.Is("?", ":", "|"):
			beside(child, o.OperatorLast, n)
		case n.Is("method_invocation") && child.Is(".") && java.Receiver(n).Is("method_invocation", "object_creation_expression"):
			beside(child, o.DotLast, callChain(n))
		case opens(child):
			points = append(points, point{child.Next(), n, true})
		}
	}
	return points
}

func opens(token *syntax.Node) bool {
	if token.Is("(") {
		return token.Parent.Is("argument_list", "formal_parameters", "annotation_argument_list") && !token.Next().Is(")")
	}
	if token.Is("->") && java.OpensLine(token.Parent) && java.Argument(token.Next()) != nil {
		return false // The parameters would be alone on their line. The call has a break to offer.
	}
	isAssignment := token.Parent.Is("variable_declarator", "resource") && token.Is("=") ||
		token.Parent.Is("assignment_expression") && token.Field == "operator"
	return (isAssignment || token.Is("->")) && !token.Next().Is("block", "array_initializer")
}

func operatorChain(n *syntax.Node) *syntax.Node {
	for n.Parent.Is("binary_expression") && java.PrecedenceOf(n.Parent) == java.PrecedenceOf(n) {
		n = n.Parent
	}
	return n
}

func callChain(n *syntax.Node) *syntax.Node {
	for n.Field == "object" && n.Parent.Is("method_invocation") {
		n = n.Parent
	}
	return n
}

// takenPoint returns a break that a construct has already, or nil.
func takenPoint(construct *syntax.Node, o Options) *syntax.Node {
	for n := construct; n != nil; n = n.Child(map[bool]string{true: "left", false: "object"}[n.Is("binary_expression")]) {
		for _, point := range pointsOf(n, o) {
			if point.construct == construct && java.OpensLine(point.before) {
				return point.before
			}
		}
	}
	return nil
}

func depth(n *syntax.Node) (levels int) {
	for ; n != nil; n = n.Parent {
		levels++
	}
	return levels
}
