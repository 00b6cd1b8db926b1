package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var doubleBraceInitialization = rule{
	Doc: Doc{
		PMD:     []string{"DoubleBraceInitialization"},
		Summary: "Fills a local collection by statements, instead of by an anonymous subclass.",
		Before: `
Map<String, Integer> ports() {
    Map<String, Integer> ports = new HashMap<String, Integer>() {{
        put("http", 80);
        put("https", 443);
    }};
    return ports;
}`,
		After: `
Map<String, Integer> ports() {
    Map<String, Integer> ports = new HashMap<String, Integer>();
    ports.put("http", 80);
    ports.put("https", 443);
    return ports;
}`,
		Safety:   Unsafe,
		Changes:  "The object is of the collection's own class, and no longer holds on to the one around it.",
		Declines: "The value is not that of a local variable, or the block does more than call `add` or `put` with plain values.",
	},
	shape: func(n *syntax.Node) bool {
		members := n.ChildOfKind("class_body").NamedChildren()
		return n.Is("object_creation_expression") && len(members) == 1 && members[0].Is("block")
	},
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		body, declaration := creation.ChildOfKind("class_body"), creation.Parent.Parent
		isLocal := declaration.Is("local_variable_declaration") && java.IsStatementList(declaration.Parent)
		if !isLocal || len(java.Declarators(declaration)) > 1 || !isCollectionOrMap(creation.Tree, java.ClassOf(creation)) {
			return decline(noMechanicalFix, "the value is not a collection in a local variable of its own")
		}
		name, code := java.Name(creation.Parent), ";"
		for _, statement := range java.Statements(java.First(body)) {
			if !statement.Is("expression_statement") || !onlyFills(java.First(statement)) {
				return decline(noMechanicalFix, "the block does more than fill the collection")
			}
			code += java.Separator(declaration) + name + "." + java.Moved(statement, java.Indent(declaration))
		}
		answer := unsafe("Fill the collection by statements; it is then of its own class, not of an anonymous one.",
			repair.Edit{Start: body.Previous().End, End: declaration.End, Text: code})
		return rebinding(answer, java.SimpleName(creation.Child("type").Text()))
	},
}

// onlyFills reports whether a call adds to the object around it, with arguments that cannot mean that object's members.
func onlyFills(call *syntax.Node) bool {
	if !java.IsCall(call, -1, "add", "addAll", "put", "putAll") || java.Receiver(call) != nil {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(call.Child("arguments").All()), func(n *syntax.Node) bool {
		return n.Is("this", "super") || n.Is("method_invocation") && java.Receiver(n) == nil && java.Callee(n) == nil
	})
}
