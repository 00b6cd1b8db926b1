package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var immutableField = rule{
	Doc: Doc{
		PMD:     []string{"ImmutableField"},
		Summary: "Makes a private field final if only its declaration or the constructors assign it.",
		Before: `
private String name;

Example(String name) {
    this.name = name;
}

String name() {
    return name;
}`,
		After: `
private final String name;

Example(String name) {
    this.name = name;
}

String name() {
    return name;
}`,
		Safety: Sometimes,
		Changes: "A field with a constant value becomes a constant, which reflection cannot change, and whose value a superclass's constructor sees. " +
			"If a supertype is serializable, the default `serialVersionUID` changes.",
		Declines: "The compiler would not accept `final`, the field or its class has an annotation that is not known to be inert, " +
			"the file uses reflection or native code, or the class is serializable and has no `serialVersionUID`.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("field_declaration") && !java.HasModifier(n, "final", "volatile") && staysInFile(n)
	},
	fix: func(declaration *syntax.Node, _ repair.Defect) repair.Answer {
		owner, change := java.Owner(declaration), ""
		if annotation := java.ActiveAnnotation(declaration); annotation != "" {
			return decline(framework, annotation+" may assign the field or treat final fields differently")
		}
		if java.HasDefaultSerialVersion(owner) {
			return decline(framework, "the modifier is part of the class's default serialVersionUID")
		}
		if java.MayHaveDefaultSerialVersion(owner) {
			change = changesSerialVersion
		}
		edits := []repair.Edit{java.AddModifier(declaration, "final")}
		for _, declarator := range java.Declarators(declaration) {
			field := java.Resolve(declarator)
			switch {
			case field == nil || java.IsWrittenThroughOthers(field):
				return decline(falsePositive, "the field is assigned through another reference")
			case java.IsReflectedOn(field), java.HasNativeMethods(declaration.Tree):
				return decline(framework, "reflection or native code may assign the field")
			case len(field.Writes) == 0 && field.Value != nil:
				if (field.Declared().IsPrimitive() || field.Declared() == "String") && java.MayBeConstant(field.Value) {
					if slices.ContainsFunc(field.Uses, constantMatters) {
						return decline(noMechanicalFix, "as a constant the field would change what a loop or a conditional means to the compiler")
					}
					change = "it becomes a constant, which has its value from the start and which reflection cannot change"
				}
				edits = append(edits, java.Hold(declarator.ChildOfKind("=")))
			case field.IsStatic() || !java.ConstructorsAssignOnce(field):
				return decline(noMechanicalFix, "not every constructor assigns "+java.Name(declarator)+" exactly once, before any read")
			case field.Value != nil && !isDefaultValue(field):
				return decline(noMechanicalFix, "code that a constructor calls may read the field's first value")
			case field.Value != nil:
				edits = append(edits, repair.Edit{Start: declarator.ChildOfKind("=").Previous().End, End: declarator.End})
			}
		}
		return offer("Make the field `final`", change, edits...)
	},
}

// staysInFile reports whether a member, or a class around it, is private, local or anonymous.
func staysInFile(member *syntax.Node) bool {
	for ; member != nil; member = java.Owner(member) {
		if java.HasModifier(member, "private") || !member.Parent.Is("program") && !java.IsTypeBody(member.Parent) {
			return true
		}
	}
	return false
}

func isDefaultValue(field *java.Variable) bool {
	value, isNumber := java.IntValue(field.Value)
	return field.Value.Is("null_literal") || field.Declared().IsPrimitive() && (field.Value.Is("false") || isNumber && value == 0)
}

// constantMatters reports whether a use could make a loop's condition constant, and so code unreachable,
// or a conditional's branch an int constant, which takes the narrower type of the other branch.
func constantMatters(use *syntax.Node) bool {
	n := use
	for n.Parent.Is("parenthesized_expression", "unary_expression", "cast_expression", "binary_expression") || n.Parent.Is("ternary_expression") && n.Field == "condition" {
		if n = n.Parent; slices.ContainsFunc(n.NamedChildren(), variesSurely) {
			return false
		}
	}
	if n.Parent.Is("ternary_expression") {
		return java.TypeOf(n) == "int" && java.TypeOf(n.Parent) != "int"
	}
	if copied := java.Resolve(n.Parent); n.Field == "value" && copied.Declared() == "boolean" {
		return copied.IsFinal() || copied.IsField() // It may be, or be made, a constant in turn.
	}
	return use.Field != "field" && n.Field == "condition" && java.IsLoop(n.Parent)
}

func variesSurely(n *syntax.Node) bool {
	variable := java.Resolve(n)
	return n.Is("method_invocation", "array_access") || variable != nil && len(variable.Writes) > 0
}
