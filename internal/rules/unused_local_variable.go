package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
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
	fix: func(name *syntax.Node, defect repair.Defect) repair.Answer {
		if isParameterName(name) {
			return decline(stale, "this is a parameter")
		}
		return refactored(refactor.Remove(name, defect.Origin))
	},
}

func declaresLocal(n *syntax.Node) bool {
	variable := java.Resolve(n)
	return n.Is("identifier") && variable.IsLocal() && variable.Name == n
}
