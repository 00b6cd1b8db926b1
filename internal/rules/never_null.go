package rules

import (
	"regexp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// isNeverNullData also counts a field that gets no other values than those that isPresent knows.
func isNeverNullData(value *syntax.Node) bool {
	variable := java.Resolve(value)
	if !variable.IsField() {
		return isPresent(value)
	}
	mayBeNull := func(write *syntax.Node) bool {
		return !isPresent(write.Enclosing("assignment_expression").Child("right"))
	}
	isSet := isPresent(variable.Value) || variable.Value == nil && len(variable.Writes) > 0 &&
		(variable.IsFinal() || everyConstructorAssigns(variable))
	return java.NeverNull(value) ||
		isSet && !slices.ContainsFunc(variable.Writes, mayBeNull) && (variable.IsFinal() || !java.UsesLombok(value.Tree))
}

// everyConstructorAssigns is false for a class whose objects may also be made without one.
func everyConstructorAssigns(field *java.Variable) bool {
	owner := java.Owner(field.Name)
	skipsField := func(constructor *syntax.Node) bool {
		body := constructor.Child("body")
		return !java.First(body).Child("constructor").Is("this") && !slices.ContainsFunc(field.Writes, func(write *syntax.Node) bool {
			return java.Statement(write).Parent == body
		})
	}
	constructors := java.Constructors(owner)
	return !field.IsStatic() && !java.IsSerializable(owner) && len(constructors) > 0 && !slices.ContainsFunc(constructors, skipsField)
}

var (
	rejectsNull     = regexp.MustCompile(`^(require|ensure|check|assert)?[nN]o[nt](Null|Empty)$`)
	promisesNonNull = regexp.MustCompile(`^No[nt][nN]ull$`)
)

// isPresent reports whether a value is never null, by the code or by its author's word.
// That is an annotation, a check of the argument, or a use of it that a null would not get past.
func isPresent(value *syntax.Node) bool {
	isCheck := func(n *syntax.Node) bool { return n.Is("method_invocation") && rejectsNull.MatchString(java.Name(n)) }
	variable := java.Resolve(value)
	if !variable.IsLocal() || len(variable.Writes) > 0 {
		return java.NeverNull(value) || value.Is("array_initializer") || isCheck(value)
	}
	isCheckedFirst := func(use *syntax.Node) bool {
		call := use.Parent.Parent
		return isCheck(call) && use.Start < value.Start && call.Parent.Parent == java.Function(value).Child("body")
	}
	return java.NeverNull(value) || slices.ContainsFunc(variable.Uses, isCheckedFirst) ||
		slices.ContainsFunc(variable.Uses, throwsIfNull) ||
		slices.ContainsFunc(java.Annotations(variable.Declaration), promisesNonNull.MatchString)
}

// throwsIfNull reports whether each run of a function that ends normally calls a method of a variable, walks it, or throws for a null.
func throwsIfNull(use *syntax.Node) bool {
	statement, body := java.Statement(use), java.Function(use).Child("body")
	if statement.Parent != body || java.Resolve(use).Scope != java.Function(use) ||
		int(syntax.Derived(body, firstReturn)) < statement.Start {
		return false
	}
	if tested, _ := nullGuard(statement); tested == use {
		return true
	}
	for n := use.Parent; n != statement; n = n.Parent {
		if n.Is("ternary_expression", "switch_expression") || java.IsBinary(n, "&&", "||") {
			return false
		}
	}
	return use.Field == "object" && !statement.Is("assert_statement", "for_statement", "do_statement") ||
		use.Parent.Is("enhanced_for_statement")
}

type returnOffset int

func firstReturn(body *syntax.Node) returnOffset {
	for n := range body.All() {
		if n.Is("return_statement") {
			return returnOffset(n.Start)
		}
	}
	return returnOffset(body.End)
}
