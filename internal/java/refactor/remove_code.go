package refactor

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/java/imports"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// ObjectionToDeleting says what needs some neighbouring statements, members or imports that are to go with all that they do.
func ObjectionToDeleting(units []*syntax.Node) error {
	if len(units) == 0 {
		return nil
	}
	first, last := units[0], units[len(units)-1]
	if endsItsMethod(first, last) {
		return repair.WouldBreak.Because("the method would not return")
	}
	staysBehind := func(n *syntax.Node) bool { return n.End <= first.Start || n.Start >= last.End }
	for _, unit := range units {
		if err := cmp.Or(leavesUnassigned(unit), neededBy(unit, staysBehind)); err != nil {
			return err
		}
	}
	return nil
}

// DeleteMember is the edit that takes out a member with its documentation.
func DeleteMember(member *syntax.Node) repair.Edit { return withoutMember(member, repair.Reviewer) }

func endsItsMethod(first, last *syntax.Node) bool {
	method := java.Function(last)
	returns := java.Completes(last) == java.No && !last.Is("break_statement", "continue_statement")
	if !returns || !method.Is("method_declaration") || method.Child("type").Is("void_type") {
		return false
	}
	previous, body := first.Previous(), java.Statements(method.Child("body"))
	isReached := !java.IsStatement(previous) || java.Completes(previous) != java.No
	return len(body) > 0 && java.Contains(body[len(body)-1], last) && isReached
}

func leavesUnassigned(statement *syntax.Node) error {
	variable := java.Resolve(java.First(statement).Child("left"))
	if variable == nil || variable.Value != nil || len(variable.Writes) != 1 {
		return nil
	}
	if variable.IsFinal() || variable.Declaration.Is("local_variable_declaration") && len(variable.Uses) > 1 {
		return repair.WouldBreak.Because(variable.Name.Text() + " would have no value")
	}
	return nil
}

// neededBy looks, in the code that stays, for a use of what a unit declares.
func neededBy(unit *syntax.Node, stays func(*syntax.Node) bool) error {
	used := func(name string) error { return repair.StillUsed.Because("other code uses " + name) }
	for _, variable := range variablesOf(unit) {
		name := variable.Name.Text()
		if !variable.IsField() && !unit.Is("local_variable_declaration") {
			continue
		}
		isAccessed := func(n *syntax.Node) bool { return variable.IsField() && n.Field == "field" && stays(n) }
		if slices.ContainsFunc(variable.Uses, stays) || slices.ContainsFunc(java.Mentions(unit.Tree, name), isAccessed) {
			return used(name)
		}
		if variable.IsField() {
			if err := cmp.Or(linkedTo(unit, name), accessorInUse(variable)); err != nil {
				return err
			}
		}
	}
	name, means := java.Name(unit), func(*syntax.Node) bool { return true }
	switch {
	case unit.Is("import_declaration"):
		return importInUse(java.ImportOf(unit), stays)
	case unit.Is("method_declaration") && !slices.Contains(java.Annotations(unit), "Override"):
		means = func(n *syntax.Node) bool { return !n.Parent.Is("method_declaration") && mayMeanMethod(n, unit) }
	case !unit.Is(java.TypeKinds...):
		return nil
	}
	if slices.ContainsFunc(java.Mentions(unit.Tree, name), func(n *syntax.Node) bool { return stays(n) && means(n) }) {
		return used(name)
	}
	return linkedTo(unit, name)
}

func importInUse(imported java.Import, stays func(*syntax.Node) bool) error {
	tree, name := imported.Node.Tree, java.SimpleName(imported.Path)
	hasTwin := slices.ContainsFunc(java.Imports(tree, name), func(twin java.Import) bool {
		return twin.Path == imported.Path && stays(twin.Node)
	})
	if imported.Wildcard && java.NeedsWildcard(imported) == java.Yes {
		return repair.StillUsed.Because("other code uses " + imported.Path)
	}
	if !imported.Wildcard && !hasTwin && imports.IsUsed(tree, name) {
		return repair.StillUsed.Because("other code uses " + name)
	}
	return nil
}
