package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var primitiveWrapperInstantiation = rule{
	Doc: Doc{
		PMD:      []string{"PrimitiveWrapperInstantiation"},
		PMD6:     []string{"BooleanInstantiation", "ByteInstantiation", "ShortInstantiation", "IntegerInstantiation", "LongInstantiation"},
		SpotBugs: []string{"DM_NUMBER_CTOR", "DM_FP_NUMBER_CTOR", "DM_BOOLEAN_CTOR"},
		Summary:  "Gets a wrapper from `valueOf`, or from `Boolean`'s constants, instead of creating one.",
		Before: `
Integer boxed(int count) {
    return new Integer(count);
}`,
		After: `
Integer boxed(int count) {
    return Integer.valueOf(count);
}`,
		Safety:   Sometimes,
		Changes:  "The object may be shared, which `==` and locks can tell. The fix is safe where only its value is used.",
		Declines: "The file compares or locks the object, or does not show the type of the argument of `new Float`.",
	},
	shape: func(n *syntax.Node) bool {
		return boxedClass(n) != "" && n.Is("object_creation_expression") ||
			boxedClass(n) == "Boolean" && booleanConstant(java.Argument(n)) != ""
	},
	certain: always,
	fix: func(n *syntax.Node, _ repair.Defect) repair.Answer {
		class, argument := wrapperName(n), java.Argument(n)
		if constant := booleanConstant(argument); constant != "" && java.Refers(class, "java.lang.Boolean") &&
			!java.IsStatementExpression(n) {
			action, edit := "Use `Boolean."+constant+"`", java.Replace(n, class.Text()+"."+constant)
			if n.Is("method_invocation") {
				return offer(action, "", edit)
			}
			return share(n, action, edit)
		}
		if n.Is("method_invocation") {
			return decline(noMechanicalFix, "a constant may not stand here")
		}
		// The same edits as that rule's mend both findings.
		if call := java.Wrapped(n).Parent; unnecessaryConversionTemporary.shape(call) {
			if answer := unnecessaryConversionTemporary.fix(call, repair.Defect{}); len(answer.Candidates) > 0 {
				return answer
			}
		}
		edits := []repair.Edit{{Start: n.Start, End: n.Child("arguments").Start, Text: class.Text() + ".valueOf"}}
		if java.Refers(class, "java.lang.Float") {
			value, known := asFloat(argument)
			if !known {
				return decline(unknownType, "`Float.valueOf` takes no double, and the argument may be one")
			}
			edits = append(edits, java.Replace(argument, value))
		}
		return share(n, "Use `valueOf` instead of the wrapper's constructor", edits...)
	},
}

// booleanConstant names the constant of Boolean that a literal stands for.
func booleanConstant(literal *syntax.Node) string {
	switch literal = java.Unwrap(literal); {
	case literal.Is("true"), strings.EqualFold(literal.Text(), `"true"`):
		return "TRUE"
	case literal.Is("false"), literal.Is("string_literal") && !java.IsTextBlock(literal) && !strings.Contains(literal.Text(), `\`):
		return "FALSE"
	}
	return ""
}

// asFloat is an argument of Float's constructor as its static methods take it, which have no overload for double.
func asFloat(argument *syntax.Node) (value string, known bool) {
	if java.TypeOf(argument) == "double" {
		return cast("float", java.CodeOf(argument)).Text, true
	}
	return argument.Text(), java.TypeOf(argument) == "String" || java.TypeOf(argument).IsIntegral() ||
		java.TypeOf(argument).Unboxed() == "float"
}
