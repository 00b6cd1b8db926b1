package rules

import (
	"regexp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var redundantFieldInitializer = rule{
	Doc: Doc{
		PMD:        []string{"RedundantFieldInitializer"},
		Checkstyle: []string{"ExplicitInitialization"},
		Summary:    "Removes a field's initializer that gives the value it has anyway.",
		Before: `
boolean closed = false;`,
		After: `
boolean closed;`,
		Safety:   Sometimes,
		Changes:  "A value that a superclass's constructor or an earlier initializer gave the field is no longer reset.",
		Declines: "The value is a named constant, or Lombok goes by whether the field has an initializer.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("variable_declarator") && n.Parent.Is("field_declaration") && n.Child("value") != nil
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool { return hasDefaultValue(java.Resolve(n)) },
	fix: func(declarator *syntax.Node, _ repair.Defect) repair.Answer {
		field, owner := java.Resolve(declarator), java.Owner(declarator)
		annotations := slices.Concat(java.Annotations(field.Declaration), java.Annotations(owner))
		switch {
		case field.IsFinal() || !hasDefaultValue(field):
			return decline(noMechanicalFix, "the value is not plainly the default")
		case java.UsesLombok(owner.Tree) && slices.ContainsFunc(annotations, countsInitializers):
			return decline(framework, "Lombok goes by whether the field has an initializer")
		}
		change := ""
		if mayBeSetEarlier(field) {
			change = "a value that it gets before its initializer runs is then kept"
		}
		equals := declarator.ChildOfKind("=")
		return offer("Remove the initializer, which gives the default", change,
			repair.Edit{Start: equals.Previous().End, End: declarator.End})
	},
}

func countsInitializers(annotation string) bool {
	return slices.Contains([]string{"Default", "Value", "FieldDefaults", "NonNull"}, annotation)
}

var zeroLiteral = regexp.MustCompile(`^(0[xXbB]?[0_]*[lL]?|0*\.?0*[fFdD]?|'\\(0|u0000)'|false)$`)

func hasDefaultValue(field *java.Variable) bool {
	value := java.Unwrap(field.Value)
	return value.Is("null_literal") || field.Declared().IsPrimitive() && java.IsLiteral(value) && zeroLiteral.MatchString(value.Text())
}

// mayBeSetEarlier reports whether code that assigns a field can run before its initializer does.
func mayBeSetEarlier(field *java.Variable) bool {
	owner := java.Owner(field.Name)
	if java.HasModifier(field.Declaration, "private") && len(field.Writes) == 0 {
		return false
	}
	first := syntax.Derived(owner, firstInitializersIn)
	if field.IsStatic() {
		return first.static < field.Declaration.Start
	}
	return len(java.Supertypes(owner)) > 0 && !owner.Is("class_declaration") || owner.Child("superclass") != nil ||
		first.instance < field.Declaration.Start
}

// firstInitializers holds the offsets of a class's first initializers that may run its code.
type firstInitializers struct{ static, instance int }

func firstInitializersIn(owner *syntax.Node) firstInitializers {
	first := firstInitializers{owner.End, owner.End}
	for _, member := range java.Members(owner) {
		switch {
		case member.Is("field_declaration") && !slices.ContainsFunc(java.Declarators(member), mayRunOwnCode):
		case member.Is("static_initializer", "enum_constant"), member.Is("field_declaration") && java.HasModifier(member, "static"):
			first.static = min(first.static, member.Start)
		case member.Is("block", "field_declaration"):
			first.instance = min(first.instance, member.Start)
		}
	}
	return first
}

// mayRunOwnCode reports whether a field's value assigns, calls a method of its class, or makes or hands on an object of the file.
func mayRunOwnCode(declarator *syntax.Node) bool {
	for n := range declarator.Child("value").All() {
		isOwnCall := n.Is("method_invocation") && (java.Receiver(n) == nil || java.Callee(n) != nil)
		isOwnObject := n.Is("object_creation_expression") && java.TypeNamed(n.Tree, java.SimpleName(n.Child("type").Text())) != nil
		if isOwnCall || isOwnObject || n.Is("this", "assignment_expression", "update_expression", "class_body") {
			return true
		}
	}
	return false
}
