package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// immutableCopies holds, by a record component's class, the method that copies it so that nobody can change it.
// Those of Set and Map would lose the order of the elements.
var immutableCopies = map[string]string{
	"java.util.List": "java.util.List.copyOf($)",
	"java.util.Set":  "java.util.Collections.unmodifiableSet(new java.util.LinkedHashSet<>($))",
	"java.util.Map":  "java.util.Collections.unmodifiableMap(new java.util.LinkedHashMap<>($))",
}

// recordAt returns the record that a node is, or is the compact constructor of, or nil.
func recordAt(n *syntax.Node) *syntax.Node {
	if n.Is("compact_constructor_declaration") {
		return java.Owner(n)
	}
	if n.Is("record_declaration") {
		return n
	}
	return nil
}

// protectRecord copies a record's collections in its compact constructor. All findings in a record get the same fix.
func protectRecord(record *syntax.Node, defect repair.Defect) repair.Answer {
	var copies []string
	unseen, isMeant := "", false
	for _, component := range java.Parameters(record) {
		name, field := java.Name(component), java.Resolve(component.Child("name"))
		template := immutableCopies[java.ClassWritten(component.Child("type"))]
		if template == "" || len(field.Writes) > 0 || len(java.MethodsOf(record, name)) > 0 ||
			slices.ContainsFunc(field.Uses, mayChangeData) {
			continue
		}
		switch accessorIsChanged(component) {
		case java.Yes:
			continue
		case java.Maybe:
			unseen = "no caller changes the collections"
		case java.No:
		}
		isMeant = isMeant || strings.HasSuffix(defect.Message, "."+name) || !strings.Contains(defect.Message, ".")
		copies = append(copies, name+" = "+name+" == null ? null : "+strings.Replace(template, "$", name, 1)+";")
	}
	isCanonical := func(constructor *syntax.Node) bool {
		return len(java.Parameters(constructor)) == len(java.Parameters(record))
	}
	isActive := func(name string) bool {
		return !java.IsInertAnnotation(name) && !dataAnnotations.MatchString(name) && name != "Builder"
	}
	switch {
	case !isMeant, slices.ContainsFunc(java.Constructors(record), isCanonical):
		return decline(noMechanicalFix, "the component is no collection that is only read, or the record assigns it itself")
	case slices.ContainsFunc(java.Annotations(record), isActive):
		return decline(framework, "a framework may rely on sharing the collections")
	}
	const summary = "Copy the record's collections; changing them then throws, and so does a null element of a list."
	return relyingOn(unseen, unsafe(summary, inCompactConstructor(record, copies)))
}

// accessorIsChanged tells whether code in the project changes what a record's accessor returns.
func accessorIsChanged(component *syntax.Node) java.Verdict {
	file := workspace.Of(component.Tree)
	if file == nil {
		return java.Maybe
	}
	name := java.Name(component)
	for tree := range java.TreesWith(file.Workspace, name, java.AsCallee) {
		for _, mention := range java.Mentions(tree, name) {
			if call := mention.Parent; java.IsCall(call, 0, name) && mention.Field == "name" && mayChangeData(call) {
				return java.Yes
			}
		}
	}
	return java.No
}

// inCompactConstructor puts statements at the end of a record's compact constructor, which it writes if there is none.
func inCompactConstructor(record *syntax.Node, statements []string) repair.Edit {
	style, body := java.StyleOf(record.Tree), record.Child("body")
	indent := java.Indent(record) + style.Unit
	if constructor := body.ChildOfKind("compact_constructor_declaration"); constructor != nil {
		block := constructor.Child("body")
		closing := block.Children[len(block.Children)-1]
		lines := "\n" + indent + style.Unit + strings.Join(statements, "\n"+indent+style.Unit) + "\n" + indent
		return repair.Edit{Start: lastCommentEnd(closing.Previous(), closing), End: closing.Start, Text: lines}
	}
	access := java.Modifier(record, "public", "protected").Text()
	if java.IsInterface(java.Owner(record)) {
		access = "public"
	}
	constructor := "\n" + indent + strings.TrimSpace(access+" "+java.Name(record)) + style.Block(indent, statements...)
	opening := body.Children[0]
	if next := opening.Next(); next.Is("}") {
		return repair.Edit{Start: lastCommentEnd(opening, next), End: next.Start, Text: constructor + "\n" + java.Indent(record)}
	}
	// Static fields stay first.
	last := opening
	for last.Next().Is("field_declaration") {
		last = last.Next()
	}
	return java.Insert(afterComments(last), "\n"+constructor)
}
