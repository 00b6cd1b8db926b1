package refactor

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Inline puts the value of a local variable in the place of its uses, and removes the variable.
func Inline(variable *java.Variable, by repair.Origin) (repair.Candidate, error) {
	declaration, name := variable.Declaration, variable.Name.Text()
	hasOneValue := variable.Value != nil && len(variable.Writes) == 0 && declaration.Is("local_variable_declaration")
	isCheap := java.IsLiteral(variable.Value) || variable.Value.Is("identifier")
	switch {
	case !hasOneValue || !java.IsBody(declaration.Parent) || declaration.HasError():
		return refuse(stillUsed(by, name+" does not get its one value where it is declared"))
	case len(variable.Uses) > 1 && (!isCheap || by != repair.Reviewer):
		return refuse(stillUsed(by, "the variable has another use"))
	case slices.ContainsFunc(java.Annotations(declaration), func(name string) bool { return by != repair.Reviewer || name == "Cleanup" }):
		return refuse(repair.Framework.Because("the variable has an annotation"))
	case HandedOn(variable):
		return inlineIntoExit(variable, by)
	case len(java.Declarators(declaration)) > 1 || variable.Value.Is("array_initializer"):
		return refuse(repair.NoMechanicalFix.Because("the value cannot leave its declaration"))
	case converts(variable):
		return refuse(repair.WouldBreak.Because("the type of " + name + " converts its value"))
	}
	edits := []repair.Edit{java.Delete(declaration)}
	for _, use := range variable.Uses {
		if !canMove(variable, use) {
			return refuse(repair.SideEffects.Because("the value of " + name + " would be computed at another time"))
		}
		code := java.CodeOf(variable.Value)
		code.Text = java.Moved(variable.Value, java.Indent(use))
		edits = append(edits, java.ReplaceExpression(use, code))
	}
	return repair.Candidate{Edits: java.KeepComments(declaration.Tree, edits), Summary: "Inline " + quoted(name) + "."}, nil
}

// HandedOn reports whether the statement after a variable's declaration returns, yields or throws it.
func HandedOn(variable *java.Variable) bool {
	if !variable.IsLocal() || variable.Value == nil || !variable.Name.Parent.Next().Is(";") {
		return false
	}
	exit := variable.Declaration.Next()
	return exit.Is("return_statement", "throw_statement", "yield_statement") && java.Resolve(java.First(exit)) == variable
}

// converts reports whether a variable is known to box, unbox or widen its value.
func converts(variable *java.Variable) bool {
	declared, given := variable.Declared(), java.TypeOf(variable.Value)
	return declared != "" && given != "" && declared != given && (declared.IsPrimitive() || given.IsPrimitive())
}

func inlineIntoExit(variable *java.Variable, by repair.Origin) (repair.Candidate, error) {
	declaration, declarator, value := variable.Declaration, variable.Name.Parent, variable.Value
	exit := declaration.Next()
	function, opening := java.Function(exit), exit.Children[0].Text()+" "
	sameType := exit.Is("return_statement") && java.Same(variable.Type, function.Child("type")) &&
		declarator.Child("dimensions") == nil && function.Child("dimensions") == nil
	candidate, _ := offer("Use the value directly instead of storing it in "+quoted(variable.Name.Text()), "")
	switch {
	case value.Is("array_initializer"):
		opening += "new " + variable.Type.Text() + declarator.Child("dimensions").Text() + " "
	case sameType:
	case !keepsMeaning(variable, exit) && (by != repair.Reviewer || converts(variable) || java.InfersResult(value) == java.Yes):
		return refuse(repair.UnknownType.Because("the variable's type may convert the value or guide inference"))
	case java.InfersResult(value) == java.Maybe && variable.Type.Text() != "var":
		candidate.Unseen = "whether the call is generic, and gets a cast to the variable's type"
	}
	start := declaration.Start
	if comma := declarator.Previous(); comma.Is(",") {
		start, opening = comma.Start, ";"+java.Separator(exit)+opening
	}
	candidate.Edits = []repair.Edit{{Start: start, End: exit.End, Text: opening + value.Text() + ";"}}
	if sameType && !java.HasComments(exit) && len(exit.Tree.CommentsIn(value.End, exit.Start)) == 0 {
		candidate.Edits = []repair.Edit{{Start: start, End: value.Start, Text: opening}, {Start: value.End, End: exit.End, Text: ";"}}
	}
	candidate.Edits = java.KeepComments(exit.Tree, candidate.Edits)
	return candidate, nil
}

// keepsMeaning reports whether a value means the same in a statement whose type is not the variable's.
func keepsMeaning(variable *java.Variable, exit *syntax.Node) bool {
	value, declared, result := java.Unwrap(variable.Value), variable.Declared(), java.Function(exit).Child("type")
	isGeneric := func(n *syntax.Node) bool { return strings.Contains(n.Text(), "<") }
	takesItsType := func(n *syntax.Node) bool { return n.Is("lambda_expression", "method_reference", "class_body") }
	switch {
	case takesItsType(value), value.Is("switch_expression", "ternary_expression"), declared == "", java.InfersResult(value) == java.Yes:
		return false
	case exit.Is("yield_statement"): // A constant would take the narrower type of the other cases.
		return java.TypeOf(value) == declared && !isGeneric(variable.Type) && (declared != "int" || !java.MayBeConstant(value))
	case java.TypeOf(value) == declared && !isGeneric(variable.Type) && !isGeneric(result):
		return true
	case exit.Is("throw_statement"):
		return value.Is("object_creation_expression") && exit.Enclosing("try_statement", "try_with_resources_statement") == nil
	case isGeneric(variable.Type) && holds(value, takesItsType):
		return false
	}
	mayBeUnchecked := !isGeneric(variable.Type) && isGeneric(result)
	return result != nil && !declared.Unboxed().IsPrimitive() && !java.TypeWritten(result).IsPrimitive() && !mayBeUnchecked
}

// canMove reports whether a variable's value is the same, and has the same effects in the same order, where it is used.
func canMove(variable *java.Variable, use *syntax.Node) bool {
	value, next := variable.Value, variable.Declaration.Next()
	if isSettled(value) {
		return true
	}
	if !java.Contains(next, use) || value.Is("lambda_expression", "method_reference") && use.Field == "object" {
		return false
	}
	acts := java.HasSideEffects(value)
	for n := use; n != next; n = n.Parent {
		if runsLaterOrAgain(n) || acts && mayBeSkippedOrCaught(n) {
			return false
		}
		for earlier := n.Previous(); earlier != nil; earlier = earlier.Previous() {
			if !commutes(earlier, value, acts) {
				return false
			}
		}
	}
	return !next.Is("block")
}

// isSettled reports whether an expression has the same value whenever it is computed, and computing it does nothing.
func isSettled(n *syntax.Node) bool {
	return java.IsInert(n) && !holds(n, func(part *syntax.Node) bool {
		variable := java.Resolve(part)
		isFixed := variable.IsFinal() || variable.IsLocal() && len(variable.Writes) == 0
		return part.Is("identifier") && !isFixed || part.Is("array_creation_expression", "array_initializer", "lambda_expression")
	})
}

func runsLaterOrAgain(n *syntax.Node) bool {
	return java.IsLoop(n.Parent) && n.Field != "value" && n.Field != "init" ||
		n.Is("lambda_expression", "class_body", "block", "switch_block")
}

func mayBeSkippedOrCaught(n *syntax.Node) bool {
	isBranch := n.Field == "consequence" || n.Field == "alternative" || n.Field == "right" && java.IsBinary(n.Parent, "&&", "||")
	isCaught := n.Is("resource_specification") && n.Parent.ChildOfKind("catch_clause", "finally_clause") != nil
	return isBranch || isCaught || n.Parent.Is("assert_statement")
}

// commutes reports whether it makes no difference that code now runs before a value is computed, and no longer after.
func commutes(earlier, value *syntax.Node, valueActs bool) bool {
	if !earlier.Named || earlier.Field == "name" || earlier.Field == "type" || earlier.Is("modifiers", "type_arguments") {
		return true
	}
	if earlier.Field == "left" && java.Operator(earlier.Parent) == "=" { // The variable is not read, but what leads to it is.
		return !slices.ContainsFunc(earlier.NamedChildren(), func(part *syntax.Node) bool {
			return part.Field != "field" && !commutes(part, value, valueActs)
		})
	}
	if java.HasSideEffects(earlier) {
		return !valueActs && !readsState(value, earlier)
	}
	return !valueActs || !readsState(earlier, value)
}

// readsState reports whether an expression reads something that other code may change.
func readsState(n, other *syntax.Node) bool {
	if n.Is("lambda_expression", "class_literal") {
		return false
	}
	variable := java.Field(n)
	switch {
	case variable.IsLocal():
		return len(java.Within(variable.Writes, other.Start, other.End)) > 0
	case variable.IsField():
		return !variable.IsFinal() && !isSetOnlyByConstructors(variable)
	case n.Is("identifier"): // A field of another file. Nobody gives the object that is called a new one in the same breath.
		symbol := java.FactOf(n).Symbol
		isFinal := java.MayBeConstant(n) || symbol != nil && slices.Contains(symbol.Modifiers, "final")
		return !isFinal && n.Field != "object" && n.Field != "name" && !n.Parent.Is("method_reference")
	case n.Is("array_access"), n.Is("method_invocation") && java.TypeOf(java.Receiver(n)) != "String":
		return true
	case n.Is("field_access"):
		isStream := slices.Contains([]string{"System.out", "System.err"}, n.Text())
		return !isStream && !java.MayBeConstant(n) && !java.IsTypeName(n) && n.Child("field").Text() != "length"
	}
	return slices.ContainsFunc(n.NamedChildren(), func(part *syntax.Node) bool { return readsState(part, other) })
}

func isSetOnlyByConstructors(field *java.Variable) bool {
	return java.HasModifier(field.Declaration, "private") && !java.IsWrittenThroughOthers(field) &&
		!slices.ContainsFunc(field.Writes, isInMethod)
}

func isInMethod(n *syntax.Node) bool {
	return java.Function(n).Is("method_declaration", "lambda_expression")
}
