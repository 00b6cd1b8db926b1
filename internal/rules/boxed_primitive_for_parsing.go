package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var boxedPrimitiveForParsing = rule{
	Doc: Doc{
		SpotBugs: []string{"DM_BOXED_PRIMITIVE_FOR_PARSING"},
		Summary:  "Parses a string straight to a primitive.",
		Before: `
int port(String text) {
    return Integer.valueOf(text).intValue();
}`,
		After: `
int port(String text) {
    return Integer.parseInt(text);
}`,
		Safety:   Safe,
		Declines: "The file does not show that the argument is a string and that the wrapper is unboxed at once.",
	},
	shape: func(n *syntax.Node) bool {
		return boxedClass(n).Is("Integer", "Long", "Float", "Double", "Short", "Byte") && java.TypeOf(java.Argument(n)).Is("String", "") &&
			(unboxingCall(n) != nil || java.TargetType(n) == "" || java.TargetType(n).IsPrimitive())
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return java.TypeOf(java.Argument(n)) == "String" && (unboxingCall(n) != nil || isUnboxedHere(n))
	},
	fix: func(box *syntax.Node, defect repair.Defect) repair.Answer {
		const summary = "Parse the primitive without making a wrapper."
		primitive := string(boxedClass(box).Unboxed())
		class, method := wrapperName(box).Text(), "parse"+strings.ToUpper(primitive[:1])+primitive[1:]
		call := unboxingCall(box)
		switch {
		case java.TypeOf(java.Argument(box)) == "" && defect.Origin != repair.Checker:
			return decline(unknownType, "the argument may be a number")
		case call == nil && !isUnboxedHere(box):
			return decline(unknownType, "the wrapper may be needed here, or choose an overload")
		case call == nil:
			return safe(summary, repair.Edit{Start: box.Start, End: box.Child("arguments").Start, Text: class + "." + method})
		}
		return unboxed(call, java.Atom(class+"."+method+box.Child("arguments").Text()), java.Type(primitive), summary)
	},
}

// isUnboxedHere is IsUnboxed that also knows casts, and the arithmetic of Math, whose methods take only primitives.
func isUnboxedHere(n *syntax.Node) bool {
	parent := java.Wrapped(n).Parent
	if left, right := java.Operands(parent); java.IsBinary(parent, "+", "==", "!=") {
		return java.TypeOf(left).IsPrimitive() || java.TypeOf(right).IsPrimitive()
	}
	return java.TargetType(n).IsPrimitive() || !parent.Is("variable_declarator") && java.IsUnboxed(n) ||
		parent.Is("argument_list") && java.Refers(java.Receiver(parent.Parent), "java.lang.Math")
}
