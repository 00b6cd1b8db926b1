package gate

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// mostSteps is how far above the edits a socket is looked for. Further up, parsing the statement costs no more.
const mostSteps = 8

// socket is a stand-in for the place of a Java node: what parses as one node between its texts also parses in that place.
type socket struct{ before, after string }

func socketOf(n *syntax.Node) (found socket, exists bool) {
	switch parent := n.Parent; {
	case !n.Named:
	case parent.Is("argument_list", "parenthesized_expression"):
		return socket{"class A {{ f(", "); }}"}, true
	case parent.Is("array_initializer"):
		return socket{"class A { int[] a = {", "}; }"}, true
	case parent.Is("binary_expression"):
		operator := parent.Child("operator").Kind
		return socket{"class A {{ f(1 " + operator + " ", " " + operator + " 1); }}"}, true
	case parent.Is("method_invocation") && n.Field == "object" && n.Is("method_invocation"):
		return socket{"class A {{ f(", ".g()); }}"}, true
	case parent.Is("if_statement") && n.Field == "alternative":
		return socket{"class A {{ if (a) {} else ", " }}"}, true
	}
	return socket{}, false
}

// parsesInPlace parses only the operand, element or branch that the edits lie in,
// so that a thousand fixes in one statement do not parse that statement a thousand times.
func parsesInPlace(tree *syntax.Tree, edits []repair.Edit) bool {
	from, to := extent(edits)
	node := tree.Root.Covering(from, to)
	for steps := 0; node.Parent != nil && steps < mostSteps; node, steps = node.Parent, steps+1 {
		if place, exists := socketOf(node); exists && node.Start <= from && to <= node.End && place.takes(node, edits) {
			return true
		}
	}
	return false
}

// takes reports whether a node is still one node after the edits. The rest of a chain, of branches or of calls, is left out.
func (s socket) takes(node *syntax.Node, edits []repair.Edit) bool {
	from, to := extent(edits)
	source, shift := node.Tree.Source, -node.Start
	code, rest, receiver := source[node.Start:node.End], node.Child("alternative"), node.Child("object")
	skipsRest := node.Is("if_statement") && rest != nil && to < rest.Start
	if skipsRest {
		code = slices.Concat(source[node.Start:rest.Start], []byte(emptyBody))
	} else if receiver.Is("method_invocation") && receiver.End <= from {
		code, shift = slices.Concat([]byte("a()"), source[receiver.End:node.End]), len("a()")-receiver.End
	}
	edited, err := repair.Apply(code, shifted(edits, shift))
	if err != nil || len(edited) == 0 {
		return false
	}
	if fuses(source[node.Start-1], edited[0]) || node.End < len(source) && fuses(edited[len(edited)-1], source[node.End]) {
		return false
	}
	fragment, err := syntax.Parse(syntax.Java, slices.Concat([]byte(s.before), edited, []byte(s.after)))
	if err != nil || len(fragment.Errors) > 0 {
		return false
	}
	start, end := len(s.before), len(s.before)+len(edited)
	whole := fragment.Root.Covering(start, end)
	isOneNode := whole.Named && whole.Start == start && whole.End == end
	return isOneNode && (!skipsRest || fragment.Root.Covering(end-len(emptyBody), end).Field == "alternative")
}

// fuses reports whether two characters may be read as one token, which the socket's spaces would hide.
func fuses(left, right byte) bool {
	const operators = "+-*/<>=&|^%!:."
	return syntax.IsWordCharacter(rune(left)) && syntax.IsWordCharacter(rune(right)) ||
		strings.IndexByte(operators, left) >= 0 && strings.IndexByte(operators, right) >= 0
}
