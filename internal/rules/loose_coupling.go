package rules

import (
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var looseCoupling = rule{
	Doc: Doc{
		PMD:     []string{"LooseCoupling"},
		Summary: "Declares a local variable or a private field as a `List`, `Set` or `Map` instead of the class behind it.",
		Before: `
int count(String name) {
    ArrayList<String> names = new ArrayList<>();
    names.add(name);
    return names.size();
}`,
		After: `
int count(String name) {
    List<String> names = new ArrayList<>();
    names.add(name);
    return names.size();
}`,
		Safety:  Sometimes,
		Changes: "A library that fills in an instance field by reflection may choose another implementation.",
		Declines: "The type is part of another type, a signature or a serialized form, the field has an annotation, " +
			"or a use may need the class: a method that the interface lacks, or a call that may be overloaded.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("type_identifier", "scoped_type_identifier", "generic_type") &&
			(n.Field == "type" && !n.Parent.Is("object_creation_expression", "cast_expression") || n.Parent.Is("type_arguments", "array_type"))
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool { return interfaceOf(n) != "" },
	fix: func(written *syntax.Node, defect repair.Defect) repair.Answer {
		declaration, wanted := written.Parent, interfaceOf(written)
		isField := declaration.Is("field_declaration")
		switch {
		case wanted == "", namesAnother(defect, java.SimpleName(written.Text())):
			return decline(noMechanicalFix, "the type is no collection class with an interface that can stand for it")
		case declaration.Is("type_arguments", "array_type"):
			return decline(noMechanicalFix, "the class is part of another type")
		case !declaration.Is("local_variable_declaration") && (!isField || !java.HasModifier(declaration, "private")):
			return decline(unknownType, "other files may rely on the class")
		case isField && java.ActiveAnnotation(declaration) != "":
			return declineAnnotated(declaration)
		case isField && java.IsSerializable(java.Owner(declaration)) && !java.HasModifier(declaration, "static", "transient"):
			return decline(framework, "the field's type is part of the serialized form")
		case slices.ContainsFunc(java.Declarators(declaration), func(d *syntax.Node) bool { return needsClass(java.Resolve(d), wanted) }):
			return decline(noMechanicalFix, "a use of the variable may need the class")
		}
		change := ""
		if isField && !java.HasModifier(declaration, "static") {
			change = "a library that fills in the field by reflection may choose another implementation"
		}
		if written.Is("generic_type") {
			written = java.First(written)
		}
		return offer("Declare the variable as a `"+wanted+"`", change, java.Replace(written, java.ClassName(written.Tree, "java.util."+wanted)))
	},
}

var collectionInterfaces = map[string]string{
	"ArrayList": "List", "LinkedList": "List", "Vector": "List",
	"HashSet": "Set", "LinkedHashSet": "Set", "TreeSet": "Set",
	"HashMap": "Map", "LinkedHashMap": "Map", "TreeMap": "Map", "Hashtable": "Map", "WeakHashMap": "Map",
}

func interfaceOf(written *syntax.Node) string {
	if name := java.SimpleName(written.Text()); java.Refers(written, "java.util."+name) {
		return collectionInterfaces[name]
	}
	return ""
}

const (
	containerMethods  = "size/0 isEmpty/0 clear/0 remove/1 forEach/1 equals/1 hashCode/0 toString/0 getClass/0 "
	collectionMethods = containerMethods + "add/1 addAll/1 contains/1 containsAll/1 iterator/0 removeAll/1 removeIf/1 retainAll/1 " +
		"stream/0 parallelStream/0 toArray/0 toArray/1 "
)

// interfaceMethods holds what each interface has had since Java 8, with the number of arguments.
var interfaceMethods = map[string][]string{
	"Set": strings.Fields(collectionMethods),
	"List": strings.Fields(collectionMethods + "add/2 addAll/2 get/1 set/2 indexOf/1 lastIndexOf/1 listIterator/0 listIterator/1 " +
		"subList/2 sort/1 replaceAll/1"),
	"Map": strings.Fields(containerMethods + "get/1 getOrDefault/2 put/2 putAll/1 putIfAbsent/2 remove/2 containsKey/1 containsValue/1 " +
		"keySet/0 values/0 entrySet/0 compute/2 computeIfAbsent/2 computeIfPresent/2 merge/3 replace/2 replace/3 replaceAll/1"),
}

func needsClass(variable *java.Variable, wanted string) bool {
	if variable.Declared().IsArray() || variable.IsField() && java.InString(variable.Name.Tree, variable.Name.Text()) {
		return true
	}
	uses := variable.Uses
	if variable.IsField() { // As in other.items.
		uses = slices.DeleteFunc(slices.Clone(java.Mentions(variable.Name.Tree, variable.Name.Text())), func(n *syntax.Node) bool {
			return n.Field != "field" && !slices.Contains(variable.Uses, n)
		})
	}
	return slices.ContainsFunc(uses, func(use *syntax.Node) bool {
		if use.Field == "field" {
			use = use.Parent
		}
		return !interfaceServes(java.Wrapped(use), wanted)
	})
}

// interfaceServes reports whether an expression means the same with the interface as its type.
func interfaceServes(use *syntax.Node, wanted string) bool {
	takes := func(t java.Type) bool {
		return t.Is(java.Type(wanted), "Object") || wanted != "Map" && t.Is("Collection", "Iterable")
	}
	switch parent := use.Parent; parent.Kind {
	case "method_invocation":
		return slices.Contains(interfaceMethods[wanted], fmt.Sprint(java.Name(parent), "/", len(java.Arguments(parent))))
	case "enhanced_for_statement", "binary_expression":
		return true
	case "parenthesized_expression":
		return parent.Parent.Is("synchronized_statement")
	case "assignment_expression":
		return parent.Parent.Is("expression_statement") && (use.Field == "left" || takes(java.TypeOf(parent)))
	case "variable_declarator":
		return java.Resolve(parent).Type.Text() != "var" && takes(java.Resolve(parent).Declared())
	case "return_statement":
		return takes(java.TypeWritten(java.Function(parent).Child("type")))
	case "argument_list":
		call := parent.Parent
		if callee := java.Callee(call); call.Is("method_invocation") && callee != nil {
			index, parameters := slices.Index(java.Arguments(call), use), java.Parameters(callee)
			_, noOverloads := java.Ancestors(java.Owner(callee))
			return noOverloads && index < len(parameters) && takes(java.TypeWritten(parameters[index].Child("type")))
		}
		return java.IsNew(call, "java.util.ArrayList", "java.util.HashSet", "java.util.HashMap") ||
			java.Refers(java.Receiver(call), "java.util.Collections") && java.IsCall(call, -1, "sort", "reverse", "shuffle", "unmodifiable"+wanted)
	}
	return false
}
