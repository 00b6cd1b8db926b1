package java

import (
	"slices"

	"reviewfix/internal/syntax"
)

// Unwrap strips the parentheses from an expression.
func Unwrap(n *syntax.Node) *syntax.Node {
	for n.Is("parenthesized_expression") {
		n = First(n)
	}
	return n
}

// Wrapped returns an expression with the parentheses around it, except those that a statement such as if requires.
func Wrapped(n *syntax.Node) *syntax.Node {
	for n.Parent.Is("parenthesized_expression") &&
		!n.Parent.Parent.Is("if_statement", "while_statement", "do_statement", "switch_expression", "synchronized_statement") {
		n = n.Parent
	}
	return n
}

// Operator is the operator of a binary, unary or assignment expression, and otherwise empty.
func Operator(n *syntax.Node) string { return n.Child("operator").Text() }

// IsBinary reports whether a node is a binary expression with one of the operators.
func IsBinary(n *syntax.Node, operators ...string) bool {
	return n.Is("binary_expression") && slices.Contains(operators, Operator(n))
}

// IsNot reports whether a node is a logical negation.
func IsNot(n *syntax.Node) bool { return n.Is("unary_expression") && Operator(n) == "!" }

// Operands returns both sides of a binary expression or an assignment, with their parentheses.
func Operands(n *syntax.Node) (left, right *syntax.Node) { return n.Child("left"), n.Child("right") }

// IsCall reports whether a node calls a method with one of the names, and that many arguments. A count of -1 is any.
func IsCall(n *syntax.Node, count int, names ...string) bool {
	return n.Is("method_invocation") && slices.Contains(names, Name(n)) && (count < 0 || ArgumentCount(n) == count)
}

// ArgumentCount is the number of arguments of a call or creation.
func ArgumentCount(n *syntax.Node) int {
	if list := n.Child("arguments"); list != nil {
		return (len(list.Children) - 1) / 2 // Commas and parentheses stand between and around them.
	}
	return 0
}

// IsNew reports whether a node creates one of the JDK's classes, such as "java.lang.String", and no anonymous subclass.
func IsNew(n *syntax.Node, classes ...string) bool {
	return n.Is("object_creation_expression") && n.ChildOfKind("class_body") == nil &&
		slices.ContainsFunc(classes, func(class string) bool { return Refers(n.Child("type"), class) })
}

// Receiver is the expression before the dot of a call or field access, or nil.
func Receiver(n *syntax.Node) *syntax.Node { return n.Child("object") }

// Arguments returns the arguments of a call or creation.
func Arguments(n *syntax.Node) []*syntax.Node { return n.Child("arguments").NamedChildren() }

// Argument returns the first argument of a call or creation, or nil.
func Argument(n *syntax.Node) *syntax.Node { return First(n.Child("arguments")) }

// IsLiteral reports whether a node is a number, character, string, boolean or null literal.
func IsLiteral(n *syntax.Node) bool {
	return n.Is("string_literal", "character_literal", "true", "false", "null_literal") || isInteger(n) || isFloat(n)
}

func isInteger(n *syntax.Node) bool {
	return n.Is("decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal")
}

func isFloat(n *syntax.Node) bool {
	return n.Is("decimal_floating_point_literal", "hex_floating_point_literal")
}

// Same reports whether two nodes are the same code, apart from layout and comments.
func Same(a, b *syntax.Node) bool {
	if a == nil || b == nil || a.Kind != b.Kind {
		return false
	}
	if len(a.Children) == 0 || a.Is("string_literal") {
		return a.Text() == b.Text()
	}
	return slices.EqualFunc(a.Children, b.Children, Same)
}

// ValueIsDropped reports whether an expression stands where only a call, creation or assignment may:
// as a statement, in the head of a for loop, or as the body of a lambda, which may be void.
func ValueIsDropped(n *syntax.Node) bool {
	return n.Parent.Is("expression_statement", "lambda_expression") || n.Parent.Is("for_statement") && n.Field != "condition"
}

// IsStatementExpression is ValueIsDropped without the places that the file shows to take a value:
// a case of a switch expression, and a lambda for one of the JDK's interfaces that return something.
func IsStatementExpression(n *syntax.Node) bool {
	switch parent := n.Parent; {
	case parent.Is("lambda_expression"):
		return !returnsValue(parent)
	case parent.Is("expression_statement") && parent.Parent.Is("switch_rule"):
		return IsStatement(parent.Enclosing("switch_expression"))
	}
	return ValueIsDropped(n)
}

func returnsValue(lambda *syntax.Node) bool {
	if call := lambda.Parent.Parent; lambda.Parent.Is("argument_list") {
		return IsCall(call, -1, "map", "mapToObj", "filter", "anyMatch", "allMatch", "noneMatch", "removeIf", "orElseGet",
			"computeIfAbsent", "withInitial") &&
			len(Methods(call.Tree, Name(call))) == 0
	}
	return TargetType(lambda).Is("Supplier", "Callable", "Function", "BiFunction", "UnaryOperator", "Predicate", "BiPredicate")
}

// IsCallLike reports whether an expression could be a statement: a call, a creation or an assignment.
func IsCallLike(n *syntax.Node) bool {
	return n.Is("method_invocation", "object_creation_expression", "assignment_expression", "update_expression")
}

// Precedence is how tightly an expression binds.
type Precedence int

// The precedences, loosest first.
const (
	Assignment Precedence = iota // And lambdas.
	Ternary
	Or
	And
	BitOr
	BitXor
	BitAnd
	Equality
	Relational // And instanceof.
	Shift
	Additive
	Multiplicative
	Unary // And casts.
	Postfix
	Primary
)

var binaryPrecedence = map[string]Precedence{
	"||": Or, "&&": And, "|": BitOr, "^": BitXor, "&": BitAnd, "==": Equality, "!=": Equality,
	"<": Relational, ">": Relational, "<=": Relational, ">=": Relational, "<<": Shift, ">>": Shift, ">>>": Shift,
	"+": Additive, "-": Additive, "*": Multiplicative, "/": Multiplicative, "%": Multiplicative,
}

// PrecedenceOf is how tightly an expression binds.
func PrecedenceOf(n *syntax.Node) Precedence {
	switch n.Kind {
	case "assignment_expression", "lambda_expression":
		return Assignment
	case "ternary_expression":
		return Ternary
	case "binary_expression":
		return binaryPrecedence[Operator(n)]
	case "instanceof_expression":
		return Relational
	case "unary_expression", "cast_expression", "switch_expression":
		return Unary
	case "update_expression":
		if n.Children[0].Named {
			return Postfix
		}
		return Unary
	case "array_creation_expression": // An index after it would read as another dimension.
		return Postfix
	}
	return Primary
}

// Required is the loosest precedence that may stand in the place of an expression without parentheses.
func Required(n *syntax.Node) Precedence {
	switch parent := n.Parent; {
	case parent.Is("binary_expression") && n.Field == "right":
		return PrecedenceOf(parent) + 1
	case parent.Is("binary_expression", "instanceof_expression", "unary_expression", "cast_expression"):
		return PrecedenceOf(parent)
	case parent.Is("ternary_expression") && n.Field == "condition":
		return Or
	case parent.Is("ternary_expression") && n.Field == "alternative":
		return Ternary
	case n.Field == "object", n.Field == "array", parent.Is("method_reference", "update_expression", "object_creation_expression"):
		return Primary
	}
	return Assignment
}

// Code is an expression that is being written.
type Code struct {
	Text       string
	Precedence Precedence
}

// CodeOf copies an expression.
func CodeOf(n *syntax.Node) Code { return Code{n.Text(), PrecedenceOf(n)} }

// Atom is a literal, a name or a call.
func Atom(text string) Code { return Code{text, Primary} }

// At is the code's text for a place that requires a precedence.
func (c Code) At(required Precedence) string {
	if c.Precedence < required {
		return "(" + c.Text + ")"
	}
	return c.Text
}

// Not puts a negation before the code.
func (c Code) Not() Code { return Code{"!" + c.At(Unary), Unary} }

// Call calls a method on the code.
func (c Code) Call(method, arguments string) Code {
	return Atom(c.At(Primary) + "." + method + "(" + arguments + ")")
}

// Binary joins two operands.
func Binary(left Code, operator string, right Code) Code {
	precedence := binaryPrecedence[operator]
	required := precedence + 1
	if precedence == Or || precedence == And {
		required = precedence
	}
	return Code{left.At(precedence) + " " + operator + " " + right.At(required), precedence}
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

// Negation is the opposite of a condition. It turns an ordering around only if neither side can be NaN.
func Negation(n *syntax.Node) Code {
	n = Unwrap(n)
	left, right := Operands(n)
	switch {
	case IsNot(n):
		return CodeOf(Unwrap(n.Child("operand")))
	case n.Is("true"):
		return Atom("false")
	case n.Is("false"):
		return Atom("true")
	case IsBinary(n, "==", "!="), IsBinary(n, "<", ">", "<=", ">=") && TypeOf(left).IsIntegral() && TypeOf(right).IsIntegral():
		operator, source := n.Child("operator"), n.Tree.Source
		return Code{string(source[n.Start:operator.Start]) + opposites[operator.Kind] + string(source[operator.End:n.End]), PrecedenceOf(n)}
	}
	return CodeOf(n).Not()
}

// Mirrored is the comparison that holds when the operands change sides.
func Mirrored(operator string) string {
	if mirror, found := map[string]string{"<": ">", ">": "<", "<=": ">=", ">=": "<="}[operator]; found {
		return mirror
	}
	return operator
}
