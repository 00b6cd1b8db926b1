package rules

import (
	"cmp"

	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var inefficientStringBuffering = rule{
	Doc: Doc{
		PMD:     []string{"InefficientStringBuffering"},
		Summary: "Appends the parts of a concatenation one by one.",
		Before: `
void describe(StringBuilder out, int count) {
    out.append("count: " + count);
}`,
		After: `
void describe(StringBuilder out, int count) {
    out.append("count: ").append(count);
}`,
		Safety: Sometimes,
		Changes: "If a part throws, the earlier parts are in the builder already. A `char[]` from another file shows its characters. " +
			"Another thread can append between the parts to a shared `StringBuffer`.",
		Declines: "A part may read or change the builder, may throw inside a `try`, or would choose another overload of `append`. " +
			"The file asks a builder for its capacity.",
	},
	shape: func(n *syntax.Node) bool {
		return isBuilderStep(n) && java.IsBinary(java.Unwrap(java.Argument(n)), "+") && java.TypeOf(java.Argument(n)).Is("String", "")
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return java.TypeOf(java.Argument(n)) == "String" && java.TypeOf(builderOf(n)) != "" && !java.IsConstant(java.Argument(n))
	},
	rebinds: []string{"append", "StringBuilder", "StringBuffer"},
	fix: func(step *syntax.Node, _ repair.Defect) repair.Answer {
		builder, parts, change := builderOf(step), appendedParts(java.Unwrap(java.Argument(step))), ""
		if !mayBeBuilder(builder) || len(parts) < 2 && step.Is("method_invocation") && java.MayBeConstant(java.Argument(step)) {
			return decline(falsePositive, "nothing is concatenated for a builder at run time")
		}
		if java.Calls(step.Tree, "capacity") {
			return decline(falsePositive, "the number of calls may matter")
		}
		if java.TypeOf(builder) != "StringBuilder" && !builder.Is("object_creation_expression") && !java.Resolve(builder).IsLocal() {
			change = "another thread could then append between the parts"
		}
		closing := closingOf(step.Child("arguments"))
		appendNext := ".append(" + strings.TrimSuffix(closing, ")")
		var code strings.Builder
		for i, part := range parts {
			first, last := part[0], part[len(part)-1]
			for _, operand := range part {
				switch kind := java.TypeOf(operand); {
				case kind.Is("char[]", "null"), java.InfersResult(operand) == java.Yes:
					return decline(noMechanicalFix, "a part would choose another overload of append")
				case i > 0 && mayTouch(operand, builder):
					return decline(sideEffects, "a later part may read or change the builder")
				case i > 0 && java.IsCaught(step) && !java.IsInert(operand) && !builder.Is("object_creation_expression"):
					return decline(sideEffects, "a part may throw an exception that is caught, and leave half of the text in the builder")
				case kind == "":
					change = "if a part throws, those before it are then in the builder already, and a `char[]` would show its characters"
				case kind != "String" && !kind.Unboxed().IsPrimitive() || !java.IsInert(operand):
					change = cmp.Or(change, "if a part throws, those before it are then in the builder already")
				}
			}
			if i > 0 {
				code.WriteString(closing + lineBreakBetween(parts[i-1][len(parts[i-1])-1], first) + appendNext)
			} else if step.Is("object_creation_expression") && !first.Is("string_literal") {
				code.WriteString(")" + appendNext) // The constructor would take a number for the capacity, and refuse null.
			}
			if first == last {
				first, last = java.Unwrap(first), java.Unwrap(last)
			}
			code.WriteString(java.Between(step.Tree, first.Start, last.End))
		}
		return offer("Append the parts one by one", change, java.Replace(java.Argument(step), code.String()))
	},
}

// appendedParts splits a concatenation. What may be a sum of numbers at its start stays together, and so do constants.
func appendedParts(sum *syntax.Node) (parts [][]*syntax.Node) {
	operands := java.Chain(sum, "+")
	isString := func(n *syntax.Node) bool { return java.TypeOf(n) == "String" }
	opening := len(operands) - 1
	if first := slices.IndexFunc(operands, isString); first >= 0 {
		opening = max(first, 1)
	}
	parts = append(parts, operands[:opening:opening])
	for _, operand := range operands[opening:] {
		last := len(parts) - 1
		if previous := parts[last][0]; java.IsConstant(operand) && java.IsConstant(previous) &&
			(isString(previous) || isString(operand) && len(parts[last]) == 1) {
			parts[last] = append(parts[last], operand)
		} else {
			parts = append(parts, []*syntax.Node{operand})
		}
	}
	if len(parts) > 1 && len(parts[0]) == 1 && parts[0][0].Text() == `""` {
		return parts[1:]
	}
	return parts
}

// lineBreakBetween is the line break and indentation before a node, if it is on a later line than another.
func lineBreakBetween(before, after *syntax.Node) string {
	if before.EndLine() == after.StartLine() {
		return ""
	}
	return "\n" + java.Indent(after)
}

// mayTouch reports whether an operand names a builder, or runs code of the file that could reach it.
func mayTouch(operand, builder *syntax.Node) bool {
	if builder.Is("object_creation_expression") {
		return false
	}
	variable := java.Resolve(builder)
	isShared := !variable.IsLocal() || bool(syntax.Derived(variable.Name, isCaptured))
	if isShared && java.TypeNamed(operand.Tree, string(java.TypeOf(operand))).Is("class_declaration") { // Its toString runs.
		return true
	}
	for n := range operand.All() {
		switch {
		case java.Same(n, builder), n.Is("identifier", "field_access") && java.TypeOf(n).Is("StringBuilder", "StringBuffer") &&
			java.TypeOf(n) == java.TypeOf(builder):
			return true
		case !isShared:
		case n.Is("object_creation_expression") && java.TypeNamed(n.Tree, string(java.TypeOf(n))) != nil,
			n.Is("method_invocation") && (variable.IsLocal() || java.Receiver(n) == nil || java.Receiver(n).Is("this", "super") ||
				len(java.Methods(n.Tree, java.Name(n))) > 0):
			return true
		}
	}
	return false
}

type captured bool

// isCaptured reports whether a lambda, a method reference or an inner class uses a local variable.
func isCaptured(name *syntax.Node) captured {
	return captured(slices.ContainsFunc(java.Resolve(name).Uses, func(use *syntax.Node) bool {
		return java.Function(use) != java.Function(name) || use.Parent.Is("method_reference")
	}))
}
