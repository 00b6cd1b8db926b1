package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var variableCanBeInlined = rule{
	Doc: Doc{
		PMD:     []string{"VariableCanBeInlined"},
		PMD6:    []string{"UnnecessaryLocalBeforeReturn"},
		Summary: "Returns, yields or throws a value without storing it first.",
		Before: `
int twice(int count) {
    int result = count * 2;
    return result;
}`,
		After: `
int twice(int count) {
    return count * 2;
}`,
		Safety:   Safe,
		Declines: "The variable has an annotation, or its type converts the value or guides type inference.",
	},
	// PMD 6 points at the return statement, and PMD 7 at the variable.
	shape: func(n *syntax.Node) bool { return handedOn(n) != nil },
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		return handedOn(n).Declaration, handedOn(n).Declaration.Next()
	},
	certain: always,
	fix: func(n *syntax.Node, _ repair.Defect) repair.Answer {
		variable := handedOn(n)
		declaration, value, exit := variable.Declaration, variable.Value, variable.Declaration.Next()
		sameType := exit.Is("return_statement") && java.Same(variable.Type, java.Function(exit).Child("type")) &&
			variable.Name.Parent.Child("dimensions") == nil && java.Function(exit).Child("dimensions") == nil
		opening := exit.Children[0].Text() + " "
		switch {
		case len(variable.Uses) > 1:
			return decline(falsePositive, "the variable has another use")
		case len(java.Annotations(declaration)) > 0:
			return decline(framework, "the variable has an annotation")
		case value.Is("array_initializer"):
			opening += "new " + variable.Type.Text() + variable.Name.Parent.Child("dimensions").Text() + " "
		case !sameType && !keepsMeaning(variable, exit):
			return decline(unknownType, "the variable's type may convert the value or guide inference")
		}
		start := declaration.Start
		if comma := variable.Name.Parent.Previous(); comma.Is(",") {
			start, opening = comma.Start, ";"+java.Separator(exit)+opening
		}
		summary := "Use the value directly instead of storing it in `" + variable.Name.Text() + "`."
		if sameType && !java.HasComments(exit) && len(n.Tree.CommentsIn(value.End, exit.Start)) == 0 {
			return safe(summary, repair.Edit{Start: start, End: value.Start, Text: opening}, repair.Edit{Start: value.End, End: exit.End, Text: ";"})
		}
		return safe(summary, repair.Edit{Start: start, End: exit.End, Text: opening + value.Text() + ";"})
	},
}

// handedOn returns the variable that a declaration gives a value and the next statement returns, yields or throws.
// The node is its declarator or that statement.
func handedOn(n *syntax.Node) *java.Variable {
	exit := n
	if n.Is("variable_declarator") && n.Next().Is(";") {
		exit = n.Parent.Next()
	}
	if !exit.Is("return_statement", "throw_statement", "yield_statement") {
		return nil
	}
	variable := java.Resolve(java.First(exit))
	if !variable.IsLocal() || variable.Value == nil || variable.Declaration != exit.Previous() || !variable.Name.Parent.Next().Is(";") ||
		n != exit && n != variable.Name.Parent {
		return nil
	}
	return variable
}

// keepsMeaning reports whether a value means the same in a statement whose type is not the variable's.
func keepsMeaning(variable *java.Variable, exit *syntax.Node) bool {
	value, declared, result := java.Unwrap(variable.Value), variable.Declared(), java.Function(exit).Child("type")
	isGeneric := func(n *syntax.Node) bool { return strings.Contains(n.Text(), "<") }
	switch {
	case value.Is("lambda_expression", "method_reference", "switch_expression", "ternary_expression"), declared == "", infersResult(value):
		return false
	case exit.Is("yield_statement"): // A constant would take the narrower type of the other cases.
		return java.TypeOf(value) == declared && !isGeneric(variable.Type) && (declared != "int" || !java.MayBeConstant(value))
	case java.TypeOf(value) == declared && !isGeneric(variable.Type) && !isGeneric(result):
		return true
	case exit.Is("throw_statement"):
		return value.Is("object_creation_expression") && exit.Enclosing("try_statement", "try_with_resources_statement") == nil
	}
	for n := range value.All() {
		if n.Is("lambda_expression", "method_reference", "class_body") && isGeneric(variable.Type) {
			return false // Their types may be inferred from the variable's.
		}
	}
	// A raw variable may hide an unchecked conversion.
	return result != nil && !declared.Unboxed().IsPrimitive() && !java.TypeWritten(result).IsPrimitive() && (isGeneric(variable.Type) || !isGeneric(result))
}
