package rules

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var looseCoupling = rule{
	Doc: Doc{
		PMD:     []string{"LooseCoupling"},
		Summary: "Declares a variable, a field, a parameter or a result by its interface, such as `List`, instead of the class behind it.",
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
		Safety: Sometimes,
		Changes: "A library that fills in a field by reflection may choose another implementation. " +
			"Code in other repositories may rely on the class of a public member.",
		Declines: "The type is part of another type or of a serialized form, the member has an annotation, the method is protected " +
			"or has overloads or overrides, or a use may need the class: a method that the interface lacks, say.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("type_identifier", "scoped_type_identifier", "generic_type") &&
			(n.Field == "type" && !n.Parent.Is("object_creation_expression", "cast_expression") ||
				n.Parent.Is("type_arguments", "array_type"))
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
			return loosenMember(written, wanted)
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
		return loosened(written, wanted, change)
	},
}

func loosened(written *syntax.Node, wanted, change string) repair.Answer {
	class := written
	if written.Is("generic_type") {
		class = java.First(written)
	}
	answer := offer("Declare it as a `"+java.SimpleName(wanted)+"`", change, java.Replace(class, java.ClassName(written.Tree, wanted)))
	for _, name := range namesDeclaredBy(written.Parent) {
		answer = rebinding(answer, name.Text())
	}
	return answer
}

func namesDeclaredBy(declaration *syntax.Node) (names []*syntax.Node) {
	for _, declarator := range append(java.Declarators(declaration), declaration) {
		if name := declarator.Child("name"); name != nil {
			names = append(names, name)
		}
	}
	return names
}

// loosenMember is for a parameter, a result or a field that other files see, all of whose uses only the compiler finds.
func loosenMember(written *syntax.Node, wanted string) repair.Answer {
	declaration, member := written.Parent, written.Parent
	if declaration.Is("formal_parameter") {
		member = declaration.Parent.Parent
	}
	symbol := java.FactOf(cmp.Or(member.Child("name"), member.Child("declarator").Child("name"))).Symbol
	switch {
	case symbol == nil || !member.Is("field_declaration", "method_declaration", "constructor_declaration"):
		return decline(unknownType, "other files may rely on the class")
	case java.ActiveAnnotation(member) != "":
		return declineAnnotated(member)
	case member.Is("field_declaration") && java.IsSerializable(java.Owner(member)):
		return decline(framework, "the field's type is part of the serialized form")
	case member.Is("method_declaration") && (member.Child("body") == nil || hasRelatives(member, symbol)):
		return decline(noMechanicalFix, "the method overrides another, or is overridden")
	case member.Is("method_declaration") && java.HasModifier(member, "protected") && refactor.IsExported(member):
		return decline(noMechanicalFix, "an override in another repository would no longer fit the method")
	case member != declaration && isOverloaded(member, symbol):
		return decline(noMechanicalFix, "the parameter's class may choose among overloads")
	}
	for _, name := range namesDeclaredBy(declaration) {
		uses, complete := java.UsesInProject(name)
		if !complete || slices.ContainsFunc(uses, func(use *syntax.Node) bool { return !interfaceServes(valueOf(use), wanted) }) {
			return decline(noMechanicalFix, "a use may need the class")
		}
	}
	change := ""
	if refactor.IsExported(member) {
		change = "code in other repositories may rely on the class, and must be compiled again"
	}
	return rebinding(loosened(written, wanted, change), symbol.Name)
}

func hasRelatives(method *syntax.Node, symbol *java.Symbol) bool {
	family, complete := java.CompilerOf(method.Tree).Family(symbol)
	return len(family) > 1 || !complete
}

func isOverloaded(function *syntax.Node, symbol *java.Symbol) bool {
	class := java.CompiledClass(function.Tree, symbol.Owner)
	return class == nil || slices.ContainsFunc(class.Members, func(other *java.Symbol) bool {
		return other.Name == symbol.Name && other.ID != symbol.ID && len(other.Parameters) == len(symbol.Parameters)
	})
}

// valueOf returns the expression that has the type of a used name: the call of a method, the access to a field.
func valueOf(use *syntax.Node) *syntax.Node {
	if use.Field == "field" || use.Field == "name" && use.Parent.Is("method_invocation") {
		use = use.Parent
	}
	return java.Wrapped(use)
}

// interfaceOf is the interface that stands for a collection class of the JDK, or empty.
func interfaceOf(written *syntax.Node) string {
	class := jdk.Find(java.ClassWritten(written))
	if class == nil || class.Interface || !class.Generic {
		return ""
	}
	for _, name := range collectionInterfaces {
		if class.Is(name) {
			return name
		}
	}
	return ""
}

// collectionInterfaces start with those that promise something about threads, which the declaration should go on saying.
var collectionInterfaces = []string{
	"java.util.concurrent.ConcurrentMap", "java.util.concurrent.BlockingDeque", "java.util.concurrent.BlockingQueue",
	"java.util.List", "java.util.Set", "java.util.Map", "java.util.Deque", "java.util.Queue",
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
	return slices.ContainsFunc(uses, func(use *syntax.Node) bool { return !interfaceServes(valueOf(use), wanted) })
}

// interfaceServes reports whether an expression means the same with the interface as its type.
func interfaceServes(use *syntax.Node, wanted string) bool {
	takes := func(t java.Type) bool {
		return t.Is(java.Type(java.SimpleName(wanted)), "Object") || jdk.Find(wanted).Is("java.util."+string(t)) ||
			t == "Iterable" && jdk.Find(wanted).Is("java.lang.Iterable")
	}
	switch parent := use.Parent; parent.Kind {
	case "method_invocation":
		return interfaceHas(wanted, parent)
	case "expression_statement":
		return !parent.Parent.Is("switch_rule")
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
		if callee := java.FactOf(call).Symbol; callee != nil && !callee.Varargs {
			return takes(java.Type(java.SimpleName(callee.Parameters[slices.Index(java.Arguments(call), use)])))
		}
		if callee := java.Callee(call); call.Is("method_invocation") && callee != nil {
			index, parameters := slices.Index(java.Arguments(call), use), java.Parameters(callee)
			_, noOverloads := java.Ancestors(java.Owner(callee))
			return noOverloads && index < len(parameters) && takes(java.TypeWritten(parameters[index].Child("type")))
		}
		return java.IsNew(call, "java.util.ArrayList", "java.util.HashSet", "java.util.HashMap") ||
			java.Refers(java.Receiver(call), "java.util.Collections") &&
				java.IsCall(call, -1, "sort", "reverse", "shuffle", "addAll", "unmodifiable"+java.SimpleName(wanted))
	}
	return false
}

func interfaceHas(wanted string, call *syntax.Node) bool {
	if java.Name(call) == "keySet" && java.SimpleName(wanted) == "ConcurrentMap" {
		return call.Parent.Is("enhanced_for_statement") // The class returns more than a Set.
	}
	return slices.ContainsFunc(jdk.Find(wanted).Members(java.Name(call)), func(method jdk.Member) bool {
		return method.Takes(java.ArgumentCount(call)) && method.Since <= java.Level(call.Tree) && !method.Static
	})
}
