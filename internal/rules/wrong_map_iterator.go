package rules

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var wrongMapIterator = rule{
	Doc: Doc{
		SpotBugs: []string{"WMI_WRONG_MAP_ITERATOR"},
		Summary:  "Loops over a map's entries, instead of looking up each of its keys.",
		Before: `
public void print(Map<String, Integer> counts) {
    for (String name : counts.keySet()) {
        System.out.println(name + counts.get(name));
    }
}`,
		After: `
public void print(Map<String, Integer> counts) {
    for (Map.Entry<String, Integer> entry : counts.entrySet()) {
        String name = entry.getKey();
        System.out.println(name + entry.getValue());
    }
}`,
		Safety:   Unsafe,
		Changes:  "The map's `get` is no longer called, which matters if it is overridden, or the map changes during the loop.",
		Declines: "The loop uses an iterator, changes the key or uses the map in another way, or the map's type arguments are not known.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "get") && loopOverKeys(n) != nil
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(lookup *syntax.Node, _ repair.Defect) repair.Answer {
		loop, variable := loopOverKeys(lookup), java.Resolve(java.Receiver(lookup))
		key, body := java.Resolve(loop.Child("name")), loop.Child("body")
		entryType := cmp.Or(entryTypeOf(variable, loop), compiledEntryType(java.Receiver(lookup)))
		if loop.Child("type").Text() == "var" {
			entryType = "var"
		}
		switch {
		case entryType == "", !isVariableName(java.Receiver(lookup)):
			return decline(unknownType, "the type of the map's entries is not known, or the map is no variable")
		case len(key.Writes) > 0, loop.Child("dimensions") != nil, !body.Is("block"):
			return decline(noMechanicalFix, "the loop assigns its key, or has no braces")
		}
		entry := entryName(loop)
		var lookups []repair.Edit
		for _, mention := range java.MentionsIn(body, java.SimpleName(java.Receiver(lookup).Text())) {
			if mention.Field == "field" {
				mention = mention.Parent
			}
			switch call := mention.Parent; {
			case java.IsCall(call, 0, "size", "isEmpty") && mention.Field == "object":
			case !java.IsCall(call, 1, "get") || mention.Field != "object", java.Function(call) != java.Function(loop):
				return decline(sideEffects, "the loop may change the map, or reads it later")
			case loopOverKeys(call) == loop:
				lookups = append(lookups, java.Replace(call, entry+".getValue()"))
			}
		}
		head := loop.ChildOfKind("(").Next()
		edits := append(lookups, repair.Edit{Start: head.Start, End: loop.Child("name").End, Text: entryType + " " + entry},
			java.Replace(java.Unwrap(loop.Child("value")).Child("name"), "entrySet"))
		// A key that is unboxed can throw, even if nothing else uses it.
		if len(key.Uses) > len(lookups) || key.Declared().IsPrimitive() {
			declaration := java.Between(loop.Tree, head.Start, loop.Child("name").End) + " = " + entry + ".getKey();"
			edits = append(edits, prepend(body, declaration))
		}
		return rebinding(unsafe("Loop over the map's entries; its `get` is then no longer called.", edits...), entry)
	},
	span: func(lookup *syntax.Node) (first, last *syntax.Node) { return wholeNode(loopOverKeys(lookup)) },
}

// loopOverKeys returns the loop for (key : map.keySet()) that gives the call map.get(key) its key, or nil.
func loopOverKeys(lookup *syntax.Node) *syntax.Node {
	key := java.Resolve(java.Argument(lookup))
	if key == nil || !key.Declaration.Is("enhanced_for_statement") {
		return nil
	}
	keys, on := java.Unwrap(key.Declaration.Child("value")), java.Receiver(lookup)
	if !java.IsCall(keys, 0, "keySet") || java.Resolve(on) != java.Resolve(java.Receiver(keys)) ||
		java.Resolve(on) == nil && !java.Same(on, java.Receiver(keys)) {
		return nil
	}
	return key.Declaration
}

// entryTypeOf writes the type of a map's entries for a place. It is empty unless the map is one of the JDK's, with type arguments.
func entryTypeOf(variable *java.Variable, at *syntax.Node) string {
	if variable == nil || !jdk.Find(java.ClassWritten(variable.Type)).Is("java.util.Map") {
		return ""
	}
	arguments := variable.Type.ChildOfKind("type_arguments")
	for n := range arguments.All() {
		if n.Is("type_identifier") && java.TypeParameterOf(at, n.Text()) != java.TypeParameterOf(n, n.Text()) {
			return ""
		}
	}
	if arguments == nil || java.Owner(variable.Name) != java.Owner(at) && !java.Contains(java.Owner(variable.Name), at) {
		return ""
	}
	class := java.ClassName(at.Tree, "java.util.Map")
	if java.First(variable.Type).Text() == "Map" {
		class = "Map"
	}
	return class + ".Entry" + arguments.Text()
}

func compiledEntryType(of *syntax.Node) string {
	known := java.TypeAsCode(of, java.FactOf(of).Type)
	if arguments := java.TypeArguments(known); len(arguments) == 2 && jdk.Find(java.Erased(known)).Is("java.util.Map") {
		return "java.util.Map.Entry<" + strings.Join(arguments, ", ") + ">"
	}
	return ""
}

// entryName avoids the plain name in nested loops, since a fix of the other loop may take it.
func entryName(loop *syntax.Node) string {
	nested := loop.Parent.Enclosing("enhanced_for_statement", "for_statement") != nil
	for n := range loop.All() {
		nested = nested || n.Is("for_statement")
	}
	if !nested && java.IsFreeName(loop, "entry", "") {
		return "entry"
	}
	return java.FreeName(loop.Tree, java.Name(loop)+"Entry")
}

// prepend adds a statement at the start of a block, above any comment there.
func prepend(block *syntax.Node, statement string) repair.Edit {
	first := block.Children[1]
	if !java.OpensLine(first) {
		return java.Insert(first.Start, statement+" ")
	}
	start := first.Start
	for _, comment := range slices.Backward(block.Tree.CommentsIn(block.Start, first.Start)) {
		if java.OpensLine(comment) {
			start = comment.Start
		}
	}
	return java.Insert(block.Tree.Lines.Start(block.Tree.Lines.At(start)), java.Indent(first)+statement+"\n")
}
