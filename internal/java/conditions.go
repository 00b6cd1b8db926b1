package java

import (
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/syntax"
)

// Join is Binary for conditions that stand at a column of a statement. It breaks the line if it would grow too long.
func Join(statement *syntax.Node, column int, operator string, operands ...Code) Code {
	precedence, indent := binaryPrecedence[operator], Indent(statement)+strings.Repeat(StyleOf(statement.Tree).Unit, 2)
	var joined strings.Builder
	// Once one operand is wrapped, each starts a line.
	isWrapped := slices.ContainsFunc(operands, func(operand Code) bool { return strings.Contains(operand.Text, "\n") })
	for i, operand := range operands {
		code := operand.At(precedence)
		if precedence == Or && operand.Precedence == And {
			code = operand.At(Primary) // For the reader.
		}
		line, _, _ := strings.Cut(code, "\n")
		switch {
		case i == 0:
		case isWrapped, column+len(operator)+len(line)+2 > StyleOf(statement.Tree).LineLength:
			code, column = "\n"+indent+operator+" "+code, 0
		default:
			code = " " + operator + " " + code
		}
		joined.WriteString(code)
		if last := strings.LastIndexByte(code, '\n'); last >= 0 {
			code, column = code[last+1:], 0
		}
		column += len(code)
	}
	return Code{joined.String(), precedence}
}

// Column is the number of bytes before a node on its line.
func Column(n *syntax.Node) int { return n.Start - n.Tree.Lines.Start(n.StartLine()) }

// Chain returns the operands of a + b + c, or of any other operator, without looking into parentheses.
func Chain(n *syntax.Node, operator string) []*syntax.Node {
	var operands []*syntax.Node
	for ; IsBinary(n, operator); n = n.Child("left") {
		operands = append(operands, n.Child("right"))
	}
	operands = append(operands, n)
	slices.Reverse(operands)
	return operands
}

// IsUnboxed reports whether the place of an expression makes a primitive of it, whatever its own type.
func IsUnboxed(n *syntax.Node) bool {
	n = Wrapped(n)
	switch parent := n.Parent; parent.Kind {
	case "parenthesized_expression":
		return parent.Parent.Is("if_statement", "while_statement", "do_statement")
	case "unary_expression":
		return true
	case "binary_expression":
		return !IsBinary(parent, "==", "!=", "+")
	case "variable_declarator":
		return Resolve(parent) != nil && TypeWritten(Resolve(parent).Type).IsPrimitive()
	case "assignment_expression":
		return TypeOf(parent).IsPrimitive()
	case "return_statement":
		return TypeWritten(Function(n).Child("type")).IsPrimitive()
	case "assert_statement":
		return n == First(parent)
	}
	return n.Field == "condition"
}

// Block writes statements in braces, in the file's style, to follow the head of a statement at an indentation.
// The later lines of each statement must be indented already.
func (s Style) Block(indent string, statements ...string) string {
	inner := "\n" + indent + s.Unit
	return s.Open(indent) + inner + strings.Join(statements, inner) + "\n" + indent + "}"
}

// FreeName returns a name, or that name with a number, that the file does not use.
func FreeName(tree *syntax.Tree, name string) string {
	free := name
	for i := 2; len(Mentions(tree, free)) > 0; i++ {
		free = name + strconv.Itoa(i)
	}
	return free
}
