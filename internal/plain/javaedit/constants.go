package javaedit

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

func extractConstant(c *marked.Code, intent english.ExtractConstant) (repair.Candidate, error) {
	if intent.Name != "" && c.Mentions(intent.Name) {
		return useConstant(c, intent.Name) // "Use the constant LIMIT" speaks of one that is there.
	}
	value, err := valueToName(c, intent.Of)
	switch selected, isPart := c.Selection(); {
	case err != nil:
		return refuse(err)
	case intent.Name != "" && !marked.IsName(intent.Name):
		return refuse(marked.ErrAmbiguous)
	case value.Field == "value" && java.Resolve(value.Parent) != nil && len(java.Resolve(value.Parent).Writes) == 0:
		return refactor.MakeConstant(java.Resolve(value.Parent), intent.Name)
	case isPart && !marked.Of(value).Holds(selected):
		return refuse(marked.ErrAmbiguous) // More than the value is meant.
	}
	return refactor.ExtractConstant(value, cmp.Or(intent.Name, refactor.ConstantFor(value)), repair.Reviewer)
}

// valueToName finds the marked literal, or the sum or product of literals that a comment quotes or selects.
func valueToName(c *marked.Code, said string) (*syntax.Node, error) {
	selected, _ := c.Selected()
	values := c.Touched(func(n *syntax.Node) bool {
		if n.Is("binary_expression") {
			return isMadeOfLiterals(n) && (slices.Contains(c.Find(said), marked.Of(n)) || said == "" && selected == marked.Of(n))
		}
		isNamed := n.Field == "value" && java.Name(n.Parent) == said
		return isPlainValue(n) && (said == "" || isNamed || strings.Trim(said, `"'`) == strings.Trim(n.Text(), `"'`))
	})
	if len(values) > 0 && values[0].Is("binary_expression") {
		values = slices.DeleteFunc(values, func(n *syntax.Node) bool { return !n.Is("binary_expression") })
	}
	areCopies := func(a, b *syntax.Node) bool { return a.Is("string_literal") && java.Same(a, b) }
	return c.OnlyNode(slices.CompactFunc(values, areCopies))
}

// isPlainValue is true for a string, a character, or a number with its sign.
func isPlainValue(n *syntax.Node) bool {
	isNegated := func(n *syntax.Node) bool { return n.Is("unary_expression") && java.Operator(n) == "-" }
	if isNegated(n) {
		n = n.Child("operand")
	} else if isNegated(n.Parent) {
		return false
	}
	return java.IsLiteral(n) && !n.Is("null_literal", "true", "false", "class_literal") && !java.IsTextBlock(n)
}

func isMadeOfLiterals(n *syntax.Node) bool {
	if n = java.Unwrap(n); !n.Is("binary_expression") {
		return isPlainValue(n)
	}
	left, right := java.Operands(n)
	return isMadeOfLiterals(left) && isMadeOfLiterals(right)
}

// useConstant writes the name of one of the file's constants in the place of the marked copy of its value.
func useConstant(c *marked.Code, name string) (repair.Candidate, error) {
	var constant *java.Variable
	first := c.Covering(marked.OfToken(c.After(c.Marked.Start)))
	for owner := java.Owner(first); owner != nil && constant == nil; owner = java.Owner(owner) {
		constant = java.FieldNamed(owner, name)
	}
	if !constant.IsStatic() || !constant.IsFinal() || constant.Value == nil || !isMadeOfLiterals(constant.Value) {
		return refuse(marked.ErrNoFit)
	}
	value, err := c.OnlyNode(c.Touched(func(n *syntax.Node) bool { return n != constant.Value && java.Same(n, constant.Value) }))
	if err != nil {
		return refuse(err)
	}
	return offer("Use "+name+".", java.Replace(value, name))
}
