package refactor

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// What it takes to make a class, a field or a local variable final.

var errConstantMatters = repair.NoMechanicalFix.Because(
	"as a constant the field would change what a loop or a conditional means to the compiler")

// cannotBeFinal is a fault in a reviewer's request, and for a finding has the given reason.
func cannotBeFinal(by repair.Origin, reason repair.Reason, detail string) (step, error) {
	return step{}, cmp.Or[error](doubt(by, reason.Because(detail)), repair.WouldBreak.Because(detail))
}

func finalClass(class *syntax.Node, by repair.Origin) (step, error) {
	if slices.ContainsFunc(java.Mentions(class.Tree, java.Name(class)), isExtended) {
		return cannotBeFinal(by, repair.FalsePositive, "the class is, or can be, extended")
	}
	if err := doubt(by, annotated(class)); err != nil {
		return step{}, err
	}
	switch {
	case by != repair.Reviewer && syntax.Derived(class.Tree.Root, castTypesIn)[java.Type(java.Name(class))]:
		return step{}, repair.NoMechanicalFix.Because("a final class cannot be cast to an interface that it does not implement")
	case !java.HasModifier(class, "private"):
		return step{change: "a mocking or proxy library can no longer extend it"}, nil
	case java.MayHaveDefaultSerialVersion(class):
		return step{change: changesSerialVersion}, nil
	}
	return step{}, nil
}

func isExtended(name *syntax.Node) bool {
	for name.Parent.Is("generic_type", "scoped_type_identifier", "annotated_type") {
		name = name.Parent
	}
	return name.Parent.Is("superclass") || name.Parent.Is("object_creation_expression") && name.Parent.ChildOfKind("class_body") != nil
}

// castTypes holds both sides of the casts and instanceof tests whose operand has a known type other than Object.
type castTypes map[java.Type]bool

func castTypesIn(root *syntax.Node) castTypes {
	types := castTypes{}
	for n := range root.All() {
		operand, target := n.Child("value"), n.Child("type")
		if n.Is("instanceof_expression") {
			operand, target = java.Operands(n)
		}
		if n.Is("cast_expression", "instanceof_expression") && !java.TypeOf(operand).Is("", "Object") {
			types[java.TypeOf(operand)], types[java.TypeWritten(target)] = true, true
		}
	}
	return types
}

func finalField(declaration *syntax.Node, by repair.Origin) (result step, err error) {
	owner := java.Owner(declaration)
	assigner := cmp.Or(annotationAmong(declaration, lombokWriters), annotationAmong(owner, mappedToColumns), builderAnnotation(declaration))
	if by != repair.Reviewer {
		assigner = cmp.Or(java.ActiveAnnotation(declaration), assigner)
	} else if !java.HasModifier(declaration, "static") {
		assigner = cmp.Or(assigner, annotationAmong(owner, lombokWriters))
	}
	switch {
	case assigner != "":
		return step{}, repair.Framework.Because(assigner + " may assign the field or treat final fields differently")
	case by != repair.Reviewer && java.HasDefaultSerialVersion(owner):
		return step{}, repair.Framework.Because("the modifier is part of the class's default serialVersionUID")
	case !StaysInFile(declaration):
		result.change = "code that was not analyzed can then no longer assign it"
	case java.MayHaveDefaultSerialVersion(owner):
		result.change = changesSerialVersion
	}
	for _, field := range variablesOf(declaration) {
		one, err := finalFieldVariable(field, by)
		if err != nil {
			return step{}, err
		}
		result = step{append(result.edits, one.edits...), cmp.Or(one.change, result.change)}
	}
	return result, nil
}

func finalFieldVariable(field *java.Variable, by repair.Origin) (step, error) {
	declarator := field.Name.Parent
	switch {
	case java.IsWrittenThroughOthers(field):
		return cannotBeFinal(by, repair.FalsePositive, "the field is assigned through another reference")
	case !StaysInFile(field.Declaration) && isWrittenElsewhere(field):
		return cannotBeFinal(by, repair.NoMechanicalFix, "another file assigns the field")
	case by != repair.Reviewer && (java.IsReflectedOn(field) || java.HasNativeMethods(declarator.Tree)):
		return step{}, repair.Framework.Because("reflection or native code may assign the field")
	case len(field.Writes) == 0 && field.Value != nil:
		return finalWithItsValue(field)
	case by == repair.Reviewer && field.Value == nil && mayBeAssignedOnce(field):
		return step{change: "it must then be assigned exactly once"}, nil
	case field.IsStatic():
		return cannotBeFinal(by, repair.NoMechanicalFix, "the field is assigned outside its declaration, or is meant to be")
	case !java.ConstructorsAssignOnce(field):
		return cannotBeFinal(by, repair.NoMechanicalFix,
			"not every constructor assigns "+field.Name.Text()+" exactly once, before any read")
	case field.Value == nil:
		return step{}, nil
	case !isDefaultValue(field):
		return cannotBeFinal(by, repair.NoMechanicalFix, "code that a constructor calls may read the field's first value")
	}
	return step{edits: []repair.Edit{withoutValue(declarator)}}, nil
}

// isWrittenElsewhere reports whether another file that names a field's class assigns something that has the field's name.
func isWrittenElsewhere(field *java.Variable) bool {
	for mention := range mentionsElsewhere(field.Name.Tree, field.Name.Text(), java.AsCode) {
		if !java.IsWritten(mention) || java.Resolve(mention) != nil {
			continue
		}
		if symbol := java.FactOf(mention).Symbol; symbol != nil && symbol.Declared == placeOf(field.Name) ||
			symbol == nil && len(java.Mentions(mention.Tree, java.Name(java.Owner(field.Name)))) > 0 {
			return true
		}
	}
	return false
}

func finalWithItsValue(field *java.Variable) (step, error) {
	result := step{edits: []repair.Edit{java.Hold(field.Name.Parent.ChildOfKind("="))}}
	switch annotation := activeAnnotation(field.Declaration, nil); {
	case !becomesConstant(field):
	case annotation != "":
		return step{}, repair.Framework.Because(annotation + " may assign the field, whose value would be compiled into its uses")
	case slices.ContainsFunc(field.Uses, constantMatters):
		return step{}, errConstantMatters
	default:
		result.change = "it becomes a constant, which has its value from the start and which reflection cannot change"
	}
	return result, nil
}

// mayBeAssignedOnce reports whether only initializers and constructors, Lombok's too, assign a field. The compiler counts.
func mayBeAssignedOnce(field *java.Variable) bool {
	if len(field.Writes) == 0 {
		return !field.IsStatic() && annotationAmong(java.Owner(field.Name), lombokConstructors) != ""
	}
	return !slices.ContainsFunc(field.Writes, func(write *syntax.Node) bool {
		return isInMethod(write) || field.IsStatic() != java.Function(write).Is("static_initializer")
	}) && !isAssignedAgain(field)
}

func finalLocal(declaration *syntax.Node, by repair.Origin) (result step, err error) {
	for _, variable := range variablesOf(declaration) {
		startsEmpty := variable.Value == nil && declaration.Is("local_variable_declaration")
		switch {
		case !startsEmpty && len(variable.Writes) > 0, isAssignedAgain(variable):
			return cannotBeFinal(by, repair.FalsePositive, variable.Name.Text()+" is not assigned exactly once")
		case !becomesConstant(variable):
		case slices.ContainsFunc(variable.Uses, constantMatters):
			return step{}, repair.NoMechanicalFix.Because("as a constant the variable would change what a loop or a conditional means")
		case variable.Declared() == "String" && slices.ContainsFunc(variable.Uses, isComparedByIdentity):
			result.change = "strings that are joined from it become constants, which `==` may tell"
		}
	}
	return result, nil
}

func isComparedByIdentity(use *syntax.Node) bool {
	return holds(java.Member(use), func(n *syntax.Node) bool {
		left, right := java.Operands(n)
		return java.IsBinary(n, "==", "!=") && java.TypeOf(left) == "String" && java.TypeOf(right) == "String"
	})
}

// isAssignedAgain reports whether the file shows that one run can reach two assignments of a variable.
func isAssignedAgain(variable *java.Variable) bool {
	assignedIn := map[*syntax.Node]bool{}
	for _, write := range variable.Writes {
		statement := java.Statement(write)
		repeater := write.Enclosing("for_statement", "enhanced_for_statement", "while_statement", "do_statement", "catch_clause")
		if java.Operator(java.First(statement)) != "=" || repeater != nil && !java.Contains(repeater, variable.Name) {
			return true
		}
		for block := statement.Parent; block != nil; block = block.Parent {
			if assignedIn[block] && java.IsStatementList(block) {
				return true
			}
		}
		assignedIn[statement.Parent] = true
	}
	return false
}

// StaysInFile reports whether a member, or a class around it, is private, local or anonymous.
func StaysInFile(member *syntax.Node) bool {
	for ; member != nil; member = java.Owner(member) {
		if java.HasModifier(member, "private") || !member.Parent.Is("program") && !java.IsTypeBody(member.Parent) {
			return true
		}
	}
	return false
}

func hasConstantType(variable *java.Variable) bool {
	return variable.Declared().IsPrimitive() || variable.Declared() == "String"
}

func becomesConstant(variable *java.Variable) bool {
	return hasConstantType(variable) && java.MayBeConstant(variable.Value)
}

func isDefaultValue(field *java.Variable) bool {
	value, isNumber := java.IntValue(field.Value)
	return field.Value.Is("null_literal") || field.Declared().IsPrimitive() && (field.Value.Is("false") || isNumber && value == 0)
}

// constantMatters reports whether a use could make a loop's condition constant, and so code unreachable,
// or a conditional's branch an int constant, which takes the narrower type of the other branch.
func constantMatters(use *syntax.Node) bool {
	n := use
	for n.Parent.Is("parenthesized_expression", "unary_expression", "cast_expression", "binary_expression") ||
		n.Parent.Is("ternary_expression") && n.Field == "condition" {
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
