package rules

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var equalsWithoutGuard = rule{
	Doc: Doc{
		SpotBugs: []string{"BC_EQUALS_METHOD_SHOULD_WORK_FOR_ALL_OBJECTS", "NP_EQUALS_SHOULD_HANDLE_NULL_ARGUMENT"},
		Summary:  "Makes `equals` return false for null and for objects of other classes.",
		Before: `
int id;

public boolean equals(Object other) {
    return id == ((Example) other).id;
}`,
		After: `
int id;

public boolean equals(Object other) {
    if (!(other instanceof Example)) {
        return false;
    }
    return id == ((Example) other).id;
}`,
		Safety:   Unsafe,
		Changes:  "Those arguments give false instead of throwing.",
		Declines: "The method does something else with its argument before it casts it or calls it.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("method_declaration") && java.Name(n) == "equals" && n.Child("body") != nil && len(java.Parameters(n)) == 1 &&
			java.Refers(java.Parameters(n)[0].Child("type"), "java.lang.Object")
	},
	hasOtherForms: true,
	span:          wholeNode,
	fix: func(method *syntax.Node, _ repair.Defect) repair.Answer {
		parameter, body := java.Resolve(java.Parameters(method)[0].Child("name")), method.Child("body")
		// A test of this == other comes out the same after the guard.
		first := slices.IndexFunc(parameter.Uses, func(use *syntax.Node) bool {
			return !java.IsBinary(use.Parent, "==") || use.Parent.ChildOfKind("this") == nil
		})
		if first < 0 || len(parameter.Writes) > 0 {
			return decline(noMechanicalFix, "the method does not use its argument as it was given")
		}
		use, test := java.Wrapped(parameter.Uses[first]), ""
		switch class := use.Parent.Child("type"); {
		case use.Parent.Is("cast_expression") && isTestable(class, method):
			test = "!(" + parameter.Name.Text() + " instanceof " + cmp.Or(class.ChildOfKind("type_identifier", "scoped_type_identifier"),
				class).Text() + ")"
		case use.Field == "object":
			test = parameter.Name.Text() + " == null"
		default:
			return decline(noMechanicalFix, "the method does something else with its argument first")
		}
		guard := "if (" + test + ") { return false; }"
		if statement := body.Children[1]; java.OpensLine(statement) {
			guard = "if (" + test + ")" + java.StyleOf(body.Tree).Block(java.Indent(statement), "return false;")
		}
		return unsafe("Return false for an argument that cannot be equal, which threw before.", prepend(body, guard))
	},
}

// isTestable reports whether instanceof accepts the raw form of a type: not a type variable, nor an inner class, which may have
// its outer class's.
func isTestable(class, at *syntax.Node) bool {
	name := java.SimpleName(class.Text())
	if !class.Is("type_identifier", "generic_type") || java.TypeParameterOf(at, name) != nil {
		return false
	}
	for n := java.TypeNamed(at.Tree, name); n != nil && !java.HasModifier(n, "static"); n = n.Parent {
		if !java.IsBody(n.Parent) && n.Parent.ChildOfKind("type_parameters") != nil {
			return false
		}
	}
	return true
}
