package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unusedLocalVariable = rule{
	Doc: Doc{
		PMD:        []string{"UnusedLocalVariable"},
		Checkstyle: []string{"UnusedLocalVariable"},
		Summary:    "Removes a variable that is never read, with its assignments, and keeps the calls in their values.",
		Before: `
void skip(Iterator<String> lines) {
    String header = lines.next();
}`,
		After: `
void skip(Iterator<String> lines) {
    lines.next();
}`,
		Safety:  Sometimes,
		Changes: "A field access, an index or an unboxing that is dropped can no longer throw.",
		Declines: "The variable belongs to a loop or a resource, has an annotation such as `@Cleanup`, " +
			"or a value has several effects or may be computed for its exception, as a cast may.",
	},
	shape:   declaresLocal,
	certain: func(name *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == name.Text() },
	span: func(name *syntax.Node) (first, last *syntax.Node) {
		variable := java.Resolve(name)
		if !variable.Declaration.Is("local_variable_declaration") {
			return name, name
		}
		if writes := variable.Writes; len(writes) > 0 {
			return variable.Declaration, java.Wrapped(writes[len(writes)-1]).Parent
		}
		return variable.Declaration, variable.Declaration
	},
	fix: func(name *syntax.Node, _ repair.Defect) repair.Answer {
		action, variable := "Remove the unused variable `"+name.Text()+"`", java.Resolve(name)
		declaration := variable.Declaration
		switch {
		case len(variable.Uses) > len(variable.Writes):
			return decline(falsePositive, "the variable is read")
		case slices.ContainsFunc(variable.Writes, func(write *syntax.Node) bool { return java.Owner(write) != java.Owner(name) }):
			return decline(unknownType, "an inner class assigns an inherited field of the same name")
		case declaration.Is("instanceof_expression") && len(variable.Uses) == 0 && declaration.ChildOfKind("final") == nil:
			return offer(action, "", repair.Edit{Start: name.Previous().End, End: name.End})
		case !declaration.Is("local_variable_declaration"):
			return decline(noMechanicalFix, "the statement needs a variable")
		case slices.ContainsFunc(java.Annotations(declaration), func(annotation string) bool { return annotation != "SuppressWarnings" }):
			return decline(framework, "the variable has an annotation")
		}
		edit, exact, ok := withoutDeclarator(variable)
		edits := []repair.Edit{edit}
		for _, write := range variable.Writes {
			edit, exactWrite, okWrite := withoutWrite(variable, java.Wrapped(write).Parent)
			edits, exact, ok = append(edits, edit), exact && exactWrite, ok && okWrite
		}
		switch {
		case !ok:
			return decline(sideEffects, "a value has several effects, or may be computed for its exception")
		case !exact:
			return offer(action, "computing its value can then no longer throw", edits...)
		}
		return offer(action, "", edits...)
	},
}

func withoutDeclarator(variable *java.Variable) (edit repair.Edit, exact, ok bool) {
	declaration, declarator := variable.Declaration, variable.Name.Parent
	residue, ok := java.Residue{Exact: true}, true
	if variable.Value != nil {
		residue, ok = java.ResidueOf(variable.Value, variable.Declared().IsPrimitive())
	}
	// The edits for two neighbours overlap at their comma, so that they cannot leave an empty declaration together.
	switch {
	case declarator.Previous().Is(","):
		edit, ok = repair.Edit{Start: declarator.Previous().Previous().End, End: declarator.End}, ok && residue.Effect == nil
	case declarator.Next().Is(","):
		edit, ok = repair.Edit{Start: declarator.Start, End: declarator.Next().Next().Start}, ok && residue.Effect == nil
	case residue.Effect != nil:
		edit = java.Replace(declaration, residue.Statement())
	case declaration.Field == "init":
		edit = java.Replace(declaration, ";")
	default:
		edit = java.Delete(declaration)
	}
	return edit, residue.Exact, ok
}

func withoutWrite(variable *java.Variable, write *syntax.Node) (edit repair.Edit, exact, ok bool) {
	statement, primitive := write.Parent, variable.Declared().IsPrimitive()
	if !statement.Is("expression_statement") || statement.Parent.Is("switch_rule") || len(java.Within(variable.Writes, write.Start, write.End)) > 1 {
		return edit, false, false
	}
	if write.Is("update_expression") {
		return java.DeleteStatement(statement), primitive, true
	}
	residue, ok := java.ResidueOf(write.Child("right"), primitive)
	exact = residue.Exact && (java.Operator(write) == "=" || primitive && !strings.ContainsAny(java.Operator(write), "/%"))
	if residue.Effect != nil {
		return java.Replace(statement, residue.Statement()), exact, ok
	}
	return java.DeleteStatement(statement), exact, ok
}

func declaresLocal(n *syntax.Node) bool {
	variable := java.Resolve(n)
	return n.Is("identifier") && variable.IsLocal() && variable.Name == n
}
