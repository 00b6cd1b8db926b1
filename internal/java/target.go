package java

import "reviewfix/internal/syntax"

// TargetType is the type to which the place of an expression converts it: that of the variable, result or cast that takes it.
// It is empty if the file does not show it, or nothing converts the value.
func TargetType(n *syntax.Node) Type {
	n = Wrapped(n)
	switch parent := n.Parent; {
	case parent.Is("variable_declarator", "resource") && n.Field == "value":
		if variable := Resolve(parent.Child("name")); variable != nil && variable.Type.Text() != "var" {
			return variable.Declared()
		}
	case parent.Is("assignment_expression") && n.Field == "right", parent.Is("cast_expression"):
		return TypeOf(parent)
	case parent.Is("return_statement"):
		return TypeWritten(Function(n).Child("type"))
	}
	return ""
}
