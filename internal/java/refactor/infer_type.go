package refactor

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// InferType declares a local variable with var. The type arguments of its old type fill in a diamond.
func InferType(variable *java.Variable) (repair.Candidate, error) {
	declared, value := variable.Type, java.Unwrap(variable.Value)
	edits := []repair.Edit{java.Replace(declared, "var")}
	if variable.Declaration.Is("enhanced_for_statement") {
		return inferElementType(variable)
	}
	if err := objectionToVar(variable, value); err != nil {
		return refuse(err)
	}
	if diamond := value.Child("type").ChildOfKind("type_arguments"); diamond != nil && java.First(diamond) == nil {
		arguments := declared.ChildOfKind("type_arguments")
		if arguments == nil || holds(arguments, func(n *syntax.Node) bool { return n.Is("wildcard") }) {
			return refuse(repair.WouldBreak.Because("the diamond takes its types from the declaration"))
		}
		edits = append(edits, java.Replace(diamond, arguments.Text()))
	}
	return repair.Candidate{Edits: edits, Summary: "Declare " + quoted(variable.Name.Text()) + " with var.", Rebinds: []string{"*"}}, nil
}

// inferElementType claims no new type for the variable, so the compile check refuses one that converted the elements.
func inferElementType(variable *java.Variable) (repair.Candidate, error) {
	element := strings.TrimSuffix(java.FactOf(variable.Declaration.Child("value")).Type, "[]")
	if declared := variable.Declared(); declared.IsPrimitive() && element != string(declared) {
		return refuse(repair.WouldBreak.Because("the variable may no longer be of type " + string(declared)))
	}
	edits := []repair.Edit{java.Replace(variable.Type, "var")}
	return repair.Candidate{Edits: edits, Summary: "Declare " + quoted(variable.Name.Text()) + " with var."}, nil
}

// SpellOutType is the opposite of InferType. It takes the compiler.
func SpellOutType(variable *java.Variable) (repair.Candidate, error) {
	written := ""
	if symbol := java.FactOf(variable.Name).Symbol; symbol != nil && java.Unwrap(variable.Value).ChildOfKind("class_body") == nil {
		written = java.TypeAsCode(variable.Name, symbol.Type)
	}
	if written == "" {
		return refuse(repair.UnknownType.Because("the type of " + variable.Name.Text() + " is not known, or has no name"))
	}
	edits := []repair.Edit{java.Replace(variable.Type, written)}
	classes := java.ClassesWritten(variable.Name.Tree, edits)
	if arguments := variable.Value.Child("type").ChildOfKind("type_arguments"); variable.Value.Is("object_creation_expression") &&
		arguments != nil {
		edits = append(edits, java.Replace(arguments, "<>"))
	}
	return repair.Candidate{Edits: edits, Summary: "Write the type of " + quoted(variable.Name.Text()) + ".", Imports: classes}, nil
}

func objectionToVar(variable *java.Variable, value *syntax.Node) error {
	declared, given := variable.Declared(), java.TypeOf(value)
	isNumber := declared.Unboxed().IsPrimitive()
	switch {
	case value == nil || value.Is("null_literal", "lambda_expression", "method_reference", "array_initializer"):
		return repair.WouldBreak.Because("the value has no type of its own")
	case len(java.Declarators(variable.Declaration)) > 1 || variable.Name.Parent.Child("dimensions") != nil:
		return repair.WouldBreak.Because("var declares one variable, without brackets")
	case declared == given:
		return nil
	case isNumber && given == "":
		return repair.UnknownType.Because("the value may be of a narrower type than " + string(declared))
	case isNumber, given != "" && len(variable.Writes) > 0, value.Is("method_invocation") && java.InfersResult(value) == java.Yes:
		return repair.WouldBreak.Because("the variable would no longer be of type " + string(declared))
	}
	return nil
}
