package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// collectionCopies holds, by a field's declared class, how to make a copy of a value and a view that nobody can change.
var collectionCopies = map[string]struct{ copy, view string }{
	"java.util.Collection": {"", "java.util.Collections.unmodifiableCollection"},
	"java.util.List":       {"new java.util.ArrayList<>", "java.util.Collections.unmodifiableList"},
	"java.util.Set":        {"new java.util.LinkedHashSet<>", "java.util.Collections.unmodifiableSet"},
	"java.util.Map":        {"new java.util.LinkedHashMap<>", "java.util.Collections.unmodifiableMap"},
}

// protectData copies a date or a collection that a statement stores, or keeps callers from changing one that it returns.
func protectData(statement *syntax.Node, field *java.Variable, value *syntax.Node) repair.Answer {
	class, function := java.ClassWritten(field.Type), java.Function(statement)
	copies, isCollection := collectionCopies[class]
	switch {
	case !isCollection && class != "java.util.Date", isCollection && !field.Type.Is("generic_type"):
		return decline(noMechanicalFix, "the object is no array, date or collection: a service is shared on purpose")
	case java.ActiveAnnotation(field.Declaration) != "" && isManaged(field):
		return declineAnnotated(field.Declaration)
	case !java.HasModifier(field.Declaration, "private"), java.HasModifier(field.Declaration, "volatile"), function.Is("lambda_expression"):
		return decline(noMechanicalFix, "other code may rely on sharing the object")
	case isSharedOnPurpose(field, function):
		return decline(noMechanicalFix, "the type or the documentation shows that the object is there to be shared")
	case java.Resolve(value) == field && holdsImmutable(field):
		return decline(falsePositive, "nobody can change the collection")
	}
	code, change, unseen := "", "code that relies on sharing it then no longer sees the other side's changes", ""
	switch isReturned := java.Resolve(value) == field; {
	case !isReturned && slices.ContainsFunc(slices.Concat(field.Uses, java.Resolve(value).Uses), mayChangeData):
		return decline(noMechanicalFix, "the class changes the object or hands it on, so that it may be shared on purpose")
	case !isReturned && class == "java.util.Collection":
		return decline(noMechanicalFix, "no one copy behaves like each kind of collection")
	case isReturned && resultIsChanged(function) == java.Yes:
		return decline(noMechanicalFix, "a caller changes the object that it gets")
	case isReturned && java.ClassWritten(function.Child("type")) != class:
		return decline(noMechanicalFix, "the method returns the object as another type")
	case !isCollection:
		code = "new java.util.Date(" + value.Text() + ".getTime())"
	case isReturned:
		code, change = copies.view+"("+value.Text()+")", "a caller that changes it then throws"
	default:
		code = copies.copy + "(" + value.Text() + ")"
		if class != "java.util.List" {
			change += ", and the copy compares its elements by `equals`"
		}
	}
	if java.Resolve(value) == field && resultIsChanged(function) == java.Maybe {
		unseen = "no caller changes the object"
	}
	return relyingOn(unseen, replaceUnlessNull(value, java.Atom(code), "Keep others from changing the field's object", change))
}

// replaceUnlessNull puts a copy or a view in the place of a value, behind a test if that may be null.
func replaceUnlessNull(value *syntax.Node, code java.Code, action, change string) repair.Answer {
	if !isNeverNullData(value) {
		if strings.HasSuffix(java.Name(java.Owner(value)), "Builder") {
			return decline(noMechanicalFix, "a builder only holds what it is given: the class that it builds is the one to copy")
		}
		code = java.Code{Text: value.Text() + " == null ? null : " + code.Text, Precedence: java.Ternary}
	}
	return offer(action, change, java.ReplaceExpression(value, code))
}

var speaksOfSharing = regexp.MustCompile(`(?i)\b(mutable|modifiable|shared|live|backed|pass(ing)? data)\b`)

// isSharedOnPurpose recognizes the map of attributes in a context, through which its users talk to each other.
func isSharedOnPurpose(field *java.Variable, function *syntax.Node) bool {
	isBag := java.First(field.Type.ChildOfKind("type_arguments")).Text() == "Object"
	if field.Declared() == "Map" {
		for owner := java.Owner(field.Name); owner != nil; owner = java.Owner(owner) {
			isBag = isBag || strings.HasSuffix(java.Name(owner), "Context")
		}
	}
	return isBag && field.Declared() == "Map" ||
		speaksOfSharing.MatchString(java.Javadoc(function).Text()+java.Javadoc(field.Declaration).Text())
}

var makesImmutable = regexp.MustCompile(`\b(unmodifiable\w*|(List|Set|Map)\.(of|copyOf))\(`)

// holdsImmutable reports whether each value of a field comes from a method that makes such collections, here or in the project.
func holdsImmutable(field *java.Variable) bool {
	values := []*syntax.Node{}
	if field.Value != nil {
		values = append(values, field.Value)
	}
	for _, write := range field.Writes {
		values = append(values, write.Enclosing("assignment_expression").Child("right"))
	}
	return len(values) > 0 && !slices.ContainsFunc(values, func(value *syntax.Node) bool {
		return !makesImmutable.MatchString(value.Text() + java.DeclarationInProject(value).Child("body").Text())
	})
}

// dataAnnotations only write code, or copy values in and out. Any other may track or fill the very object, as JPA and Spring do.
var dataAnnotations = regexp.MustCompile(`^(Json.*|Getter|Setter|ToString|EqualsAndHashCode|NonNull|NotNull)$`)

func isManaged(field *java.Variable) bool {
	annotations := slices.Concat(java.Annotations(field.Declaration), java.Annotations(java.Owner(field.Name)))
	return slices.ContainsFunc(annotations, func(name string) bool {
		return !java.IsInertAnnotation(name) && !dataAnnotations.MatchString(name)
	})
}

var changingMethod = regexp.MustCompile(`^(add|put|remove|clear|set|sort|retain|replace|compute|merge|poll|offer|iterator|listIterator)`)

// mayChangeData reports whether a use of a date or a collection changes it, locks it or gives it to a method that could.
func mayChangeData(use *syntax.Node) bool {
	if use.Field == "field" {
		use = use.Parent
	}
	parent := java.Wrapped(use).Parent
	switch {
	case parent.Is("method_invocation"):
		isView := java.IsCall(parent, 0, "keySet", "values", "entrySet")
		return changingMethod.MatchString(java.Name(parent)) || isView && mayChangeData(parent)
	case parent.Is("method_reference"):
		return changingMethod.MatchString(parent.Children[len(parent.Children)-1].Text())
	case parent.Is("argument_list"):
		call := parent.Parent
		return java.Refers(java.Receiver(call), "java.util.Collections") && !strings.HasPrefix(java.Name(call), "unmodifiable") ||
			java.Callee(call) != nil
	case parent.Is("variable_declarator"):
		return slices.ContainsFunc(java.Resolve(parent).Uses, mayChangeData)
	}
	return parent.Parent.Is("synchronized_statement")
}

// resultIsChanged tells whether any caller in the project changes what a method returns.
func resultIsChanged(method *syntax.Node) java.Verdict {
	uses, complete := java.UsesInProject(method.Child("name"))
	switch {
	case slices.ContainsFunc(uses, func(name *syntax.Node) bool {
		return name.Parent.Is("method_invocation") && mayChangeData(name.Parent)
	}):
		return java.Yes
	case complete:
		return java.No
	}
	return java.Maybe
}
