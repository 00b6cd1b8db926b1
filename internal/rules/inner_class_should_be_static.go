package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var innerClassShouldBeStatic = rule{
	Doc: Doc{
		SpotBugs: []string{"SIC_INNER_SHOULD_BE_STATIC"},
		Summary:  "Makes an inner class static if it does not use the outer object.",
		Before: `
private class Node {
    int value;
}

Object newNode() {
    return new Node();
}`,
		After: `
private static class Node {
    int value;
}

Object newNode() {
    return new Node();
}`,
		Safety: Sometimes,
		Changes: "Another file's `outer.new Inner()` no longer compiles, and reflection and serialization see another constructor " +
			"and one field less. " +
			"The fix is safe for a private class without supertypes from other files.",
		Declines: "The class uses the outer class's members or type parameters, the file has `outer.new Inner()`, " +
			"or the class is serializable or has an annotation that is not known to be inert.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("class_declaration") && java.IsTypeBody(n.Parent) && !java.HasModifier(n, "static") && !java.IsInterface(java.Owner(n))
	},
	fits: isNamedClass,
	fix: func(class *syntax.Node, _ repair.Defect) repair.Answer {
		outer := java.Owner(class)
		switch {
		case java.ActiveAnnotation(class) != "":
			return declineAnnotated(class)
		case java.IsSerializable(class):
			return decline(framework, "the outer object is part of the class's serialized form")
		case !mayHaveStaticMembers(outer):
			return decline(noMechanicalFix, "the outer class is an inner class too")
		case slices.ContainsFunc(java.Mentions(class.Tree, java.Name(class)), namesOuterObject):
			return decline(noMechanicalFix, "the file gives the class an outer object or its type arguments")
		}
		use, certain := outerUse(class)
		if use != nil && certain {
			return decline(falsePositive, "the class uses `"+use.Text()+"` of the outer class")
		}
		change := ""
		switch _, complete := java.Ancestors(class); {
		case !java.HasModifier(class, "private"):
			change = "`outer.new " + java.Name(class) + "()` in another file then no longer compiles"
		case !complete, isReflectedOn(class):
			change = "reflection and serialization then see another constructor, and no outer object"
		case java.First(outer.Child("superclass")).Is("generic_type"):
			change = "that assumes that it names no inner class of the outer class's generic superclass"
		case use != nil:
			change = "that assumes that `" + use.Text() + "` does not belong to the outer object"
		}
		return offer("Make the class `static`", change, java.AddModifier(class, "static"))
	},
	span: wholeNode,
}

// isNamedClass is false for another class in the lines of the one that a finding names.
func isNamedClass(class *syntax.Node, defect repair.Defect) bool {
	return defect.Symbol == "" || slices.Contains(java.Declarations(class.Tree, defect.Symbol), class)
}

// mayHaveStaticMembers holds before Java 16 too.
func mayHaveStaticMembers(class *syntax.Node) bool {
	return class.Is(java.TypeKinds...) &&
		(class.Parent.Is("program") || !class.Is("class_declaration") || java.HasModifier(class, "static") ||
			java.IsInterface(class.Parent.Parent))
}

// namesOuterObject reports whether a mention of a class is in outer.new Inner() or Outer<T>.Inner,
// or names the superclass of a class that calls outer.super().
func namesOuterObject(mention *syntax.Node) bool {
	if mention.Parent.Is("scoped_type_identifier") {
		if strings.Contains(mention.Parent.Text(), "<") {
			return true
		}
		mention = mention.Parent
	}
	if mention.Parent.Is("generic_type") {
		mention = mention.Parent
	}
	switch parent := mention.Parent; {
	case parent.Is("object_creation_expression"):
		return parent.ChildOfKind(".") != nil
	case parent.Is("superclass"):
		return slices.ContainsFunc(java.Constructors(parent.Parent), func(constructor *syntax.Node) bool {
			return java.Receiver(constructor.Child("body").ChildOfKind("explicit_constructor_invocation")) != nil
		})
	}
	return false
}

func isReflectedOn(class *syntax.Node) bool {
	tree := class.Tree
	return java.InString(tree, java.Name(class)) || java.InString(tree, "this$0") || len(java.Mentions(tree, "finalize")) > 0 ||
		len(java.Mentions(tree, "getDeclaredConstructor"))+len(java.Mentions(tree, "getDeclaredConstructors"))+len(java.Mentions(tree,
			"getDeclaredFields")) > 0 ||
		slices.ContainsFunc(java.Mentions(tree, java.Name(class)),
			func(mention *syntax.Node) bool { return mention.Parent.Is("class_literal") })
}

// outerUse finds a name in an inner class that needs the outer object, or else one that may. A class file does not show them all:
// type parameters are erased, constants are inlined, and code under a false constant is dropped.
func outerUse(class *syntax.Node) (use *syntax.Node, certain bool) {
	outer := java.Owner(class)
	ancestors, complete := java.Ancestors(outer)
	providers := append(slices.Clip(ancestors), outer)
	for n := range class.All() {
		switch {
		case isOuterThis(n, outer) || n.Is("type_identifier") && isOuterType(n, class, providers):
			return n, true
		case n.Is("method_invocation") && java.Receiver(n) == nil && !declaresMethod(n, class):
			if haveInstanceMethod(providers, java.Name(n)) {
				return n.Child("name"), true
			}
			if !complete && len(java.MethodsOf(outer, java.Name(n))) == 0 {
				use = n.Child("name")
			}
		case isBareName(n):
			field := java.Resolve(n)
			if isOuterField(field, class) {
				return n, true
			}
			if field == nil && !complete && !java.IsTypeName(n) {
				use = n
			}
		}
	}
	return use, false
}

func isBareName(n *syntax.Node) bool {
	return n.Is("identifier") && n.Field != "field" && n.Field != "name"
}

// isOuterThis finds Outer.this, Outer.super and a constructor's receiver parameter.
func isOuterThis(n, outer *syntax.Node) bool {
	if n.Is("receiver_parameter") {
		return n.Parent.Parent.Is("constructor_declaration")
	}
	return n.Is("this", "super") && n.Previous().Is(".") && java.SimpleName(n.Previous().Previous().Text()) == java.Name(outer)
}

func haveInstanceMethod(classes []*syntax.Node, name string) bool {
	isOfInstance := func(method *syntax.Node) bool { return !java.HasModifier(method, "static") }
	return slices.ContainsFunc(classes, func(class *syntax.Node) bool {
		return slices.ContainsFunc(java.MethodsOf(class, name), isOfInstance)
	})
}

func isOuterField(field *java.Variable, class *syntax.Node) bool {
	return field.IsField() && !field.IsStatic() && !java.Contains(class, field.Name) && !inheritsFrom(class, java.Owner(field.Name), field)
}

func inheritsFrom(class, owner *syntax.Node, field *java.Variable) bool {
	ancestors, _ := java.Ancestors(class)
	return slices.Contains(ancestors, owner) && !java.HasModifier(field.Declaration, "private")
}

// declaresMethod reports whether a call finds its method in a class, or in a class within it, before it looks further out.
func declaresMethod(call, class *syntax.Node) bool {
	for owner := java.Owner(call); java.Contains(class, owner); owner = java.Owner(owner) {
		ancestors, _ := java.Ancestors(owner)
		if len(java.MethodsOf(owner, java.Name(call))) > 0 || slices.ContainsFunc(ancestors, func(ancestor *syntax.Node) bool {
			return slices.ContainsFunc(java.MethodsOf(ancestor, java.Name(call)), isInherited)
		}) {
			return true
		}
	}
	return java.IsCall(call, -1, "getClass", "toString", "hashCode", "equals", "wait", "notify", "notifyAll")
}

// isOuterType reports whether a type is a parameter of the outer class, or another inner class that needs the outer object or
// its parameters.
func isOuterType(name, class *syntax.Node, providers []*syntax.Node) bool {
	if declaring := java.TypeParameterOf(name, name.Text()); declaring != nil {
		return !java.Contains(class, declaring)
	}
	other := java.TypeNamed(name.Tree, name.Text())
	if other == nil || other == class || !other.Is("class_declaration") || java.HasModifier(other, "static") ||
		!slices.Contains(providers, java.Owner(other)) {
		return false
	}
	if name.Parent.Is("generic_type") {
		name = name.Parent
	}
	return java.Owner(other).ChildOfKind("type_parameters") != nil ||
		name.Parent.Is("object_creation_expression", "superclass", "method_reference")
}
