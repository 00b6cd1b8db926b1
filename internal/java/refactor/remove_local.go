package refactor

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// cut takes out a value that is stored, and keeps what computing it does.
type cut struct {
	edit repair.Edit
	// ok is false if the effects cannot be kept, and exact if what is dropped could have thrown.
	ok, exact bool
}

func removeLocal(variable *java.Variable, by repair.Origin) (repair.Candidate, error) {
	name, declaration := variable.Name, variable.Declaration
	action := "Remove the unused variable " + quoted(name.Text())
	switch {
	case len(variable.Uses) > len(variable.Writes):
		return refuse(stillUsed(by, "the variable is read"))
	case slices.ContainsFunc(variable.Writes, func(write *syntax.Node) bool { return java.Owner(write) != java.Owner(name) }):
		return refuse(repair.UnknownType.Because("an inner class assigns an inherited field of the same name"))
	case declaration.Is("instanceof_expression") && len(variable.Uses) == 0 && declaration.ChildOfKind("final") == nil:
		return offer(action, "", repair.Edit{Start: name.Previous().End, End: name.End})
	case !declaration.Is("local_variable_declaration"):
		return refuse(repair.NoMechanicalFix.Because("the statement needs a variable"))
	case slices.ContainsFunc(java.Annotations(declaration), func(annotation string) bool { return annotation != "SuppressWarnings" }):
		return refuse(repair.Framework.Because("the variable has an annotation"))
	}
	cuts := []cut{withoutDeclarator(variable)}
	for _, write := range variable.Writes {
		cuts = append(cuts, withoutWrite(variable, java.Wrapped(write).Parent))
	}
	var edits []repair.Edit
	change := ""
	for _, one := range cuts {
		if !one.ok {
			return refuse(repair.SideEffects.Because("a value has several effects, or may be computed for its exception"))
		}
		if edits = append(edits, one.edit); !one.exact {
			change = "computing its value can then no longer throw"
		}
	}
	return offer(action, change, edits...)
}

// residueOf is what must stay of a value of a variable.
func residueOf(value *syntax.Node, variable *java.Variable) (residue java.Residue, ok bool) {
	residue, ok = java.ResidueOf(value, variable.Declared().IsPrimitive())
	return residue, ok && !needsTargetType(residue.Effect, variable)
}

// needsTargetType reports whether the lambdas in a call may get the types of their parameters from the variable's.
func needsTargetType(call *syntax.Node, variable *java.Variable) bool {
	isUntyped := func(argument *syntax.Node) bool {
		return argument.Is("lambda_expression") && !argument.Child("parameters").Is("formal_parameters")
	}
	infers := java.IsTypeName(java.Receiver(call)) || strings.HasSuffix(call.Child("type").Text(), "<>")
	return infers && strings.Contains(variable.Type.Text(), "<") && slices.ContainsFunc(java.Arguments(call), isUntyped)
}

func withoutDeclarator(variable *java.Variable) cut {
	declaration, declarator := variable.Declaration, variable.Name.Parent
	residue, ok := java.Residue{Exact: true}, true
	if variable.Value != nil {
		residue, ok = residueOf(variable.Value, variable)
	}
	result := cut{java.Delete(declaration), ok, residue.Exact}
	switch {
	case declarator.Previous().Is(",") || declarator.Next().Is(","):
		result.edit, result.ok = withoutItem(declarator), ok && residue.Effect == nil
	case residue.Effect != nil:
		result.edit = java.Replace(declaration, residue.Statement())
	case declaration.Field == "init":
		result.edit = java.Replace(declaration, ";")
	}
	return result
}

func withoutWrite(variable *java.Variable, write *syntax.Node) cut {
	statement, primitive := write.Parent, variable.Declared().IsPrimitive()
	holdsAnother := len(java.Within(variable.Writes, write.Start, write.End)) > 1
	if !statement.Is("expression_statement") || statement.Parent.Is("switch_rule") || holdsAnother {
		return cut{}
	}
	if write.Is("update_expression") {
		return cut{java.DeleteStatement(statement), true, primitive}
	}
	residue, ok := residueOf(write.Child("right"), variable)
	exact := residue.Exact && (java.Operator(write) == "=" || primitive && !strings.ContainsAny(java.Operator(write), "/%"))
	if residue.Effect != nil {
		return cut{java.Replace(statement, residue.Statement()), ok, exact}
	}
	return cut{java.DeleteStatement(statement), ok, exact}
}

// StoredIn is the variable of a declarator with a value, or of a plain assignment. It is nil for any other node.
func StoredIn(n *syntax.Node) *java.Variable {
	if n.Is("variable_declarator") && n.Child("value") != nil {
		return java.Resolve(n)
	}
	if n.Is("assignment_expression") && java.Operator(n) == "=" {
		return java.Resolve(n.Child("left"))
	}
	return nil
}

// RemoveStore takes out a value that is stored in a local variable and never read. If no value is, the variable goes too.
func RemoveStore(store *syntax.Node, by repair.Origin) (repair.Candidate, error) {
	variable, statement := StoredIn(store), store.Parent
	isStatement := statement.Is("local_variable_declaration", "expression_statement") && java.IsStatementList(statement.Parent)
	switch {
	case len(variable.Uses) == len(variable.Writes) && variable.Declaration.Is("local_variable_declaration"):
		return removeLocal(variable, by)
	case len(java.Annotations(variable.Declaration)) > 0:
		return refuse(repair.Framework.Because("the variable has an annotation"))
	case !isStatement || !isNeverRead(statement, variable):
		return refuse(repair.NoMechanicalFix.Because("the file does not show that the value is never read"))
	}
	switch action, result := "Remove the value of "+quoted(variable.Name.Text())+" that is never read", withoutStore(variable, store); {
	case !result.ok:
		return refuse(repair.SideEffects.Because("the value has effects that cannot be kept, or an exception that is caught"))
	case !result.exact:
		return offer(action, "computing it can then no longer throw", result.edit)
	default:
		return offer(action, "", result.edit)
	}
}

func withoutStore(variable *java.Variable, store *syntax.Node) cut {
	if !store.Is("variable_declarator") {
		return withoutWrite(variable, store)
	}
	residue, ok := residueOf(variable.Value, variable)
	ok = ok && residue.Effect == nil && variable.Type.Text() != "var" && len(java.Declarators(store.Parent)) == 1
	return cut{withoutValue(store), ok, residue.Exact}
}

func withoutValue(declarator *syntax.Node) repair.Edit {
	return repair.Edit{Start: declarator.ChildOfKind("=").Previous().End, End: declarator.End}
}

// isNeverRead reports whether no code can read what a statement stores: it is the variable's last use, or the next one replaces it.
func isNeverRead(statement *syntax.Node, variable *java.Variable) bool {
	later, list := java.Within(variable.Uses, statement.End, variable.Scope.End), statement.Parent
	for n := list; n != variable.Scope && n != nil; n = n.Parent {
		if java.IsLoop(n) || n.Is("try_statement", "try_with_resources_statement") && len(later) > 0 {
			return false
		}
	}
	if len(later) == 0 {
		return !java.IsLoop(variable.Scope)
	}
	if list.Is("switch_block_statement_group") || list != variable.Scope && !variable.Scope.Is(java.FunctionKinds...) {
		return false
	}
	next := list.Overlapping(later[0].Start, later[0].End)
	if len(next) == 0 || list != variable.Scope && list.Parent != variable.Scope {
		return false
	}
	inside := java.Within(later, next[0].Start, next[0].End)
	return java.Assigns(next[0], variable) && !slices.ContainsFunc(inside, func(use *syntax.Node) bool {
		return !java.IsWritten(use) || java.Operator(java.Wrapped(use).Parent) != "="
	})
}

// RemoveFirstValue takes out the value in a declaration that an analyzer has found to be overwritten on every path.
func RemoveFirstValue(declarator *syntax.Node, by repair.Origin) (repair.Candidate, error) {
	variable := java.Resolve(declarator)
	action := "Remove the first value of " + quoted(variable.Name.Text()) + ", which is never read"
	if variable.IsField() {
		return withoutFirstValue(variable, action)
	}
	candidate, err := RemoveStore(declarator, by)
	result := withoutStore(variable, declarator)
	if err != nil && result.ok && result.exact && len(java.Annotations(variable.Declaration)) == 0 && isAssignedFirst(variable) {
		// The compiler proves the rest: it lets no code read a variable that may have no value.
		candidate, err = offer(action, "", result.edit)
		candidate.Unseen = "that each path assigns " + quoted(variable.Name.Text()) + " before it is read"
	}
	return candidate, err
}

// isAssignedFirst reports whether a variable's first use gives it a value that does not depend on the old one.
func isAssignedFirst(variable *java.Variable) bool {
	if len(variable.Writes) == 0 || variable.Writes[0] != variable.Uses[0] {
		return false
	}
	assignment := java.Wrapped(variable.Uses[0]).Parent
	return java.Operator(assignment) == "=" && len(java.Within(variable.Uses, assignment.Start, assignment.End)) == 1
}

func withoutFirstValue(field *java.Variable, action string) (repair.Candidate, error) {
	edit, owner := withoutValue(field.Name.Parent), java.Owner(field.Name)
	switch err := annotated(field.Declaration); {
	case err != nil:
		return refuse(err)
	case isDefaultValue(field) && !field.IsStatic() && owner.Child("superclass") == nil:
		return offer(action, "", edit)
	case !java.IsInert(field.Value) && !java.CreatesEmpty(field.Value):
		return refuse(repair.SideEffects.Because("the field's value may have an effect"))
	case !isDefaultValue(field) && (field.IsStatic() || !java.ConstructorsAssignOnce(field)):
		return refuse(repair.NoMechanicalFix.Because("the file does not show that the value is never read"))
	}
	return offer(action, "code that runs while the object is made may see another value", edit)
}
