package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var constructorCallsOverridableMethod = rule{
	Doc: Doc{
		PMD:     []string{"ConstructorCallsOverridableMethod"},
		Summary: "Lets a constructor assign the field that a plain setter would, or makes a class final that nothing extends.",
		Before: `
private String name;

public Example(String name) {
    setName(name);
}

public void setName(String name) {
    this.name = name;
}`,
		After: `
private String name;

public Example(String name) {
    this.name = name;
}

public void setName(String name) {
    this.name = name;
}`,
		Safety:  Sometimes,
		Changes: "The setter of a subclass in another repository is no longer called. A library for mocks may refuse a final class.",
		Declines: "The setter is overridden, or has an annotation. The method does more than a setter, " +
			"and its class has a subclass or can get one in another repository.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("method_invocation") && (java.Receiver(n) == nil || java.Receiver(n).Is("this")) && isConstructor(java.Function(n))
	},
	fix: func(call *syntax.Node, defect repair.Defect) repair.Answer {
		class, setter := java.Owner(call), java.Callee(call)
		field := fieldSetBy(setter)
		switch {
		case field != nil && java.Owner(setter) == class && call.Parent.Is("expression_statement"):
			return assignInPlaceOf(call, setter, field)
		case !class.Is("class_declaration") || java.HasModifier(class, "abstract") || refactor.IsExported(class):
			return decline(noMechanicalFix, "the class may be meant to be extended")
		}
		return adding("final")(class, defect)
	},
}

// fieldSetBy returns the field to which a method assigns its one parameter, if it does no more than that and return this.
func fieldSetBy(method *syntax.Node) *java.Variable {
	if method.Child("body") == nil || java.HasModifier(method, "synchronized") || len(java.Parameters(method)) != 1 {
		return nil
	}
	statements, parameter := java.Statements(method.Child("body")), java.Parameters(method)[0]
	if len(statements) == 2 && statements[1].Is("return_statement") && java.First(statements[1]).Is("this") {
		statements = statements[:1]
	}
	if len(statements) != 1 || !statements[0].Is("expression_statement") || len(java.Annotations(parameter)) > 0 {
		return nil
	}
	field, _ := exposure(statements[0])
	if !field.IsField() || field.IsStatic() || !parameter.Is("formal_parameter") || !java.Same(field.Type, parameter.Child("type")) {
		return nil
	}
	return field
}

func assignInPlaceOf(call, setter *syntax.Node, field *java.Variable) repair.Answer {
	symbol := java.FactOf(setter.Child("name")).Symbol
	if symbol == nil {
		return decline(unknownType, "only a compiler finds the methods that override the setter")
	}
	family, complete := java.CompilerOf(call.Tree).Family(symbol)
	overrides := func(other *java.Symbol) bool {
		return other.ID != symbol.ID && java.Subclass(call.Tree, symbol.Owner, other.Owner) != java.Yes
	}
	switch {
	case !complete || slices.ContainsFunc(family, overrides):
		return decline(noMechanicalFix, "a subclass may override the setter, and rely on the call")
	case slices.ContainsFunc(java.Annotations(setter), func(name string) bool { return !java.IsInertAnnotation(name) }):
		return declineAnnotated(setter)
	}
	change := ""
	if refactor.IsExported(setter) {
		change = "the setter of a subclass in another repository is then not called"
	}
	value := java.Argument(call)
	return offer("Assign the field, as the setter does", change,
		repair.Edit{Start: call.Start, End: value.Start, Text: "this." + field.Name.Text() + " = "},
		repair.Edit{Start: value.End, End: call.End})
}
