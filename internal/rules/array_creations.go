package rules

import (
	"cmp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useShortArrayInitializer = rule{
	Doc: Doc{
		PMD:     []string{"UseShortArrayInitializer"},
		Summary: "Drops `new` and the type before the elements of a declared array.",
		Before: `
int[] ports = new int[] {80, 443};`,
		After: `
int[] ports = {80, 443};`,
		Safety:   Safe,
		Declines: "The array is of another type than its variable, or that is generic.",
	},
	shape:   func(n *syntax.Node) bool { return n.Is("variable_declarator") && elementsOf(n.Child("value")) != nil },
	certain: always,
	fix: func(declarator *syntax.Node, _ repair.Defect) repair.Answer {
		creation, variable := declarator.Child("value"), java.Resolve(declarator)
		if variable.Declared() != java.TypeOf(creation) || variable.Type.Text() == "var" || strings.Contains(variable.Type.Text(), "<") {
			return decline(noMechanicalFix, "the variable's type would make another array")
		}
		return safe("Give only the elements.", repair.Edit{Start: creation.Start, End: elementsOf(creation).Start})
	},
}

// elementsOf returns the braces of new T[] {...}, or nil.
func elementsOf(creation *syntax.Node) *syntax.Node {
	if creation.Is("array_creation_expression") {
		return creation.ChildOfKind("array_initializer")
	}
	return nil
}

var unnecessaryVarargsArrayCreation = rule{
	Doc: Doc{
		PMD:     []string{"UnnecessaryVarargsArrayCreation"},
		Summary: "Passes the elements of a new array as variable arguments.",
		Before: `
List<String> names() {
    return Arrays.asList(new String[] {"a", "b"});
}`,
		After: `
List<String> names() {
    return Arrays.asList("a", "b");
}`,
		Safety:   Sometimes,
		Changes:  "Another overload may take the elements. The fix is safe where the compiler knows of none.",
		Declines: "The array is empty or has arrays as elements, or its only element may be null or an array.",
	},
	shape: func(n *syntax.Node) bool {
		return elementsOf(n) != nil && n.Parent.Is("argument_list") && n.Next().Is(")")
	},
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		elements, call := elementsOf(creation).NamedChildren(), creation.Parent.Parent
		if len(elements) == 0 || strings.HasSuffix(string(java.TypeOf(creation)), "[][]") {
			return decline(noMechanicalFix, "the elements cannot stand as arguments")
		}
		if only := java.TypeOf(elements[0]); len(elements) == 1 && (only.Is("", "null") || only.IsArray()) {
			return decline(noMechanicalFix, "the only element may be taken for the whole array")
		}
		first, last := elements[0], elements[len(elements)-1]
		opening := repair.Edit{Start: creation.Start, End: first.Start}
		if java.OpensLine(first) && !java.OpensLine(creation) {
			opening.Start, opening.End = creation.Previous().End, elementsOf(creation).Start+1
		}
		change := ""
		if !hasNoRival(call, java.ArgumentCount(call)-1+len(elements)) {
			change = "another overload may then take them"
		}
		answer := offer("Pass the elements themselves", change, opening, repair.Edit{Start: last.End, End: creation.End})
		return rebinding(answer, cmp.Or(java.Name(call), java.SimpleName(call.Child("type").Text())))
	},
}
