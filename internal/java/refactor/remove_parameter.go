package refactor

import (
	"cmp"
	"regexp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// removeParameter takes an unused parameter from a private method, and its argument from each call.
func removeParameter(parameter *java.Variable, by repair.Origin) (repair.Candidate, error) {
	method, name := parameter.Scope, parameter.Name.Text()
	if len(parameter.Uses) > 0 {
		return refuse(stillUsed(by, "the parameter is used"))
	}
	calls, err := callsOf(method)
	if err != nil {
		return refuse(err)
	}
	edits, isUndocumented := withoutTag(java.Javadoc(method), name, by)
	if !isUndocumented {
		return refuse(repair.NoMechanicalFix.Because("the Javadoc comment names the parameter"))
	}
	index := slices.Index(method.Child("parameters").NamedChildren(), parameter.Declaration)
	edits = append(edits, withoutItem(parameter.Declaration))
	for _, call := range calls {
		argument := java.Arguments(call)[index]
		if !java.IsInert(argument) || parameter.Declared().IsPrimitive() && !java.TypeOf(argument).IsPrimitive() {
			return refuse(repair.SideEffects.Because("an argument may have an effect, or may throw"))
		}
		if holds(argument, isOnlyUse) {
			return refuse(repair.NoMechanicalFix.Because("a caller's variable would be unused in turn"))
		}
		edits = append(edits, withoutItem(argument))
	}
	return offer("Remove the unused parameter "+quoted(name), "reflection no longer finds the method by its old parameters", edits...)
}

// withoutTag deletes, for a reviewer, the lines of a parameter's tag. It reports whether the comment then no longer names it.
func withoutTag(comment *syntax.Node, name string, by repair.Origin) (edits []repair.Edit, isGone bool) {
	rest := comment.Text()
	tag := regexp.MustCompile(`(?m)^[ \t]*\* @param ` + regexp.QuoteMeta(name) + `\b[^*\n]*\n(?:[ \t]*\*[ \t]+[^@\s][^*\n]*\n)*`)
	if at := tag.FindStringIndex(rest); at != nil && by == repair.Reviewer {
		edits, rest = []repair.Edit{{Start: comment.Start + at[0], End: comment.Start + at[1]}}, rest[:at[0]]+rest[at[1]:]
	}
	return edits, !slices.Contains(wordsOf(rest), name)
}

func isOnlyUse(n *syntax.Node) bool {
	variable := java.Resolve(n)
	return variable != nil && len(variable.Uses)-len(variable.Writes) == 1
}

// callsOf returns every call of a method, if nothing else depends on its parameters.
func callsOf(method *syntax.Node) (calls []*syntax.Node, err error) {
	name := java.Name(method)
	if !method.Is("method_declaration") || !java.HasModifier(method, "private") || hasVarargs(method) {
		return nil, repair.NoMechanicalFix.Because("only a private method without varargs has all its calls in sight")
	}
	annotation := activeAnnotation(method, nil)
	if annotation != "" || slices.Contains(serializationHooks, name) || mayBeFoundByName(method.Tree, name) {
		return nil, repair.Framework.Because(cmp.Or(annotation, "reflection or serialization") + " may call the method")
	}
	for _, mention := range java.Mentions(method.Tree, name) {
		switch call := mention.Parent; {
		case call == method || !namesMethod(mention):
		case call.Is("method_invocation") && java.Callee(call) == method:
			calls = append(calls, call)
		default:
			return nil, repair.NoMechanicalFix.Because("the method has a namesake, or is passed as a method reference")
		}
	}
	return calls, nil
}

// withoutItem deletes an item of a list, with its comma. The edits for two neighbours overlap, so that they cannot both take it.
func withoutItem(item *syntax.Node) repair.Edit {
	switch {
	case item.Previous().Is(","):
		return repair.Edit{Start: item.Previous().Previous().End, End: item.End}
	case item.Next().Is(","):
		return repair.Edit{Start: item.Start, End: item.Next().Next().Start}
	}
	return java.Replace(item, "")
}
