// Package pattern finds and rewrites Java expressions by example.
//
// A pattern is an expression in which a name that starts with $ stands for any expression or type, the same one each time.
// Classes are written with their package, and match however the file names them. Parentheses do not count.
package pattern

import (
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
)

// Pattern is a parsed pattern.
type Pattern struct{ root *syntax.Node }

// Holes holds what each name with a $ stands for, without its parentheses.
type Holes map[string]*syntax.Node

// MustParse panics if the code is no expression.
func MustParse(code string) Pattern {
	const before = "class P { Object p = "
	tree, err := syntax.Parse(syntax.Java, []byte(before+code+"; }"))
	if err != nil || len(tree.Errors) > 0 {
		panic(fmt.Sprintf("the pattern %q is no Java expression", code))
	}
	return Pattern{tree.Root.Covering(len(before), len(before)+len(code))}
}

// Match returns nil if a node is not of the pattern's form.
func (p Pattern) Match(n *syntax.Node) Holes {
	if n == nil || n.Kind != p.root.Kind {
		return nil
	}
	if holes := (Holes{}); holes.match(p.root, n) {
		return holes
	}
	return nil
}

func (h Holes) match(wanted, n *syntax.Node) bool {
	wanted, n = java.Unwrap(wanted), java.Unwrap(n)
	switch {
	case isHole(wanted):
		if earlier := h[wanted.Text()]; earlier != nil {
			return java.Same(earlier, n)
		}
		h[wanted.Text()] = n
		return n.Named && !n.Is("super")
	case jdk.Find(wanted.Text()) != nil:
		return java.Refers(n, wanted.Text())
	case len(wanted.Children) == 0, wanted.Is("string_literal"):
		return java.Same(wanted, n)
	}
	return wanted.Kind == n.Kind && slices.EqualFunc(wanted.Children, n.Children, h.match)
}

func isHole(n *syntax.Node) bool {
	return n.Is("identifier", "type_identifier") && strings.HasPrefix(n.Text(), "$")
}

// Fill writes the pattern with what its holes stand for, in parentheses where their places need them.
func (p Pattern) Fill(holes Holes) java.Code { return holes.fill(p.root) }

// FillNegated writes the opposite of a pattern that is a condition.
func (p Pattern) FillNegated(holes Holes) java.Code {
	left, right := java.Operands(p.root)
	switch {
	case java.IsNot(p.root):
		return holes.fill(p.root.Child("operand"))
	case java.IsBinary(p.root, "=="):
		return java.Binary(holes.fill(left), "!=", holes.fill(right))
	}
	return p.Fill(holes).Not()
}

func (h Holes) fill(template *syntax.Node) java.Code {
	if isHole(template) {
		return java.CodeOf(h[template.Text()])
	}
	var code strings.Builder
	copied := template.Start
	for _, hole := range holesIn(template) {
		required := java.Required(hole)
		if java.IsBinary(hole.Parent, "&&", "||") {
			required = java.PrecedenceOf(hole.Parent) // These group either way.
		}
		code.WriteString(java.Between(template.Tree, copied, hole.Start) + h.fill(hole).At(required))
		copied = hole.End
	}
	return java.Code{Text: code.String() + java.Between(template.Tree, copied, template.End), Precedence: java.PrecedenceOf(template)}
}

func holesIn(template *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(slices.Collect(template.All()), func(n *syntax.Node) bool { return !isHole(n) })
}

// KeepsEffects reports whether a replacement runs the holes that may have an effect as often as the pattern, and in its order.
func (p Pattern) KeepsEffects(replacement Pattern, holes Holes) bool {
	effects := func(of Pattern) (names []string) {
		for _, hole := range holesIn(of.root) {
			if java.HasSideEffects(holes[hole.Text()]) {
				names = append(names, hole.Text())
			}
		}
		return names
	}
	return slices.Equal(effects(p), effects(replacement))
}

// IsCall reports whether the pattern could be a statement, whatever its holes are.
func (p Pattern) IsCall() bool { return java.IsCallLike(p.root) }
