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
		return n.Is("block") && n.Parent.Is("class_body") && len(n.Parent.Children) == 3 && n.Parent.Parent.Is("object_creation_expression")
	},
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		return java.Statement(n.Parent.Parent), java.Statement(n.Parent.Parent)
	},
	fix: func(block *syntax.Node, _ repair.Defect) repair.Answer {
		body, creation := block.Parent, block.Parent.Parent
		declaration := creation.Parent.Parent
		isLocal := declaration.Is("local_variable_declaration") && java.IsStatementList(declaration.Parent)
		if !isLocal || len(java.Declarators(declaration)) > 1 || !isCollectionOrMap(creation.Tree, java.ClassOf(creation)) {
			return decline(noMechanicalFix, "the value is not a collection in a local variable of its own")
		}
		name, code := java.Name(creation.Parent), ";"
		for _, statement := range java.Statements(block) {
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
