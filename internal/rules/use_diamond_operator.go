package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useDiamondOperator = rule{
	Doc: Doc{
		PMD:     []string{"UseDiamondOperator"},
		Summary: "Leaves the type arguments of a new object to the compiler.",
		Before: `
List<String> names = new ArrayList<String>();`,
		After: `
List<String> names = new ArrayList<>();`,
		Safety:   Safe,
		Declines: "The class is anonymous before Java 9, or nothing around the creation gives its type, as with a raw variable.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("object_creation_expression") && n.Child("type").ChildOfKind("type_arguments").Text() != "<>"
	},
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		class, place := creation.Child("type"), java.Wrapped(creation)
		isInferred := place.Field == "object" || java.Resolve(place.Parent) != nil && java.Resolve(place.Parent).Type.Text() == "var"
		switch {
		case creation.ChildOfKind("class_body") != nil && java.Level(creation.Tree) < 9:
			return decline(falsePositive, "an anonymous class takes no diamond before Java 9")
		case isInferred && java.Argument(creation) == nil:
			return decline(falsePositive, "nothing else gives the type")
		case !class.Is("generic_type") && goesToRawType(place):
			return decline(noMechanicalFix, "the variable or the result is raw too, so that a diamond would check nothing")
		}
		unseen := ""
		if java.TargetType(creation) == "" || java.Argument(creation) != nil && !class.Is("generic_type") {
			unseen = unlessResolved(creation, "the compiler infers the same type")
		}
		edit := java.Insert(class.End, "<>")
		if arguments := class.ChildOfKind("type_arguments"); arguments != nil {
			edit = java.Replace(arguments, "<>")
		}
		answer := relyingOn(unseen, safe("Let the compiler infer the type arguments.", edit))
		if !class.Is("generic_type") {
			return rebinding(answer, java.SimpleName(class.Text())) // A raw type gets arguments.
		}
		return answer
	},
}

func goesToRawType(creation *syntax.Node) bool {
	var target *syntax.Node
	switch parent := creation.Parent; {
	case parent.Is("return_statement"):
		target = java.Function(parent).Child("type")
	case parent.Is("variable_declarator"):
		target = parent.Parent.Child("type")
	case creation.Field == "right" && java.Resolve(parent.Child("left")) != nil:
		target = java.Resolve(parent.Child("left")).Type
	}
	if !target.Is("type_identifier", "scoped_type_identifier") {
		return false
	}
	known := jdk.Find(java.ClassWritten(target))
	return known != nil && known.Generic || java.SimpleName(target.Text()) == java.SimpleName(java.Unwrap(creation).Child("type").Text())
}
