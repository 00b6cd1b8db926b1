package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var deadLocalStore = rule{
	Doc: Doc{
		SpotBugs: []string{"DLS_DEAD_LOCAL_STORE"},
		Summary:  "Removes a value that is stored in a local variable and never read, and keeps the call in it.",
		Before: `
List<String> split(String line) {
    List<String> words = new ArrayList<>();
    words = Arrays.asList(line.split(" "));
    return words;
}`,
		After: `
List<String> split(String line) {
    List<String> words;
    words = Arrays.asList(line.split(" "));
    return words;
}`,
		Safety:  Sometimes,
		Changes: "A cast, an index, a division or an unboxing that is dropped can no longer throw.",
		Declines: "The file does not show that the value is never read: a class file lacks the reads under a false constant, " +
			"and has several copies of a `finally` block. Or the value has several effects, or is a new object whose constructor may have one.",
	},
	shape:         func(n *syntax.Node) bool { return storedIn(n).IsLocal() },
	hasOtherForms: true,
	fits: func(n *syntax.Node, defect repair.Defect) bool {
		return strings.Contains(defect.Message, " to "+storedIn(n).Name.Text()+" in ") || !namedStore.MatchString(defect.Message)
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool { return len(storedIn(n).Uses) == len(storedIn(n).Writes) },
	fix: func(store *syntax.Node, defect repair.Defect) repair.Answer {
		variable, statement := storedIn(store), store.Parent
		switch {
		case leavesUselessStatement(cmp.Or(store.Child("value"), store.Child("right"))):
			return decline(noMechanicalFix, "the value would stay as a statement that may do nothing")
		case len(variable.Uses) == len(variable.Writes) && variable.Declaration.Is("local_variable_declaration"):
			return unusedLocalVariable.fix(variable.Name, defect)
		case len(java.Annotations(variable.Declaration)) > 0:
			return decline(framework, "the variable has an annotation")
		case !statement.Is("local_variable_declaration", "expression_statement") || !java.IsStatementList(statement.Parent) || !isNeverRead(statement, variable):
			return decline(noMechanicalFix, "the file does not show that the value is never read")
		}
		edit, exact, ok := withoutStore(variable, store)
		switch action := "Remove the value of `" + variable.Name.Text() + "` that is never read"; {
		case !ok:
			return decline(sideEffects, "the value has effects that cannot be kept, or an exception that is caught")
		case !exact:
			return offer(action, "computing it can then no longer throw", edit)
		default:
			return offer(action, "", edit)
		}
	},
}

func withoutStore(variable *java.Variable, store *syntax.Node) (edit repair.Edit, exact, ok bool) {
	if !store.Is("variable_declarator") {
		return withoutWrite(variable, store)
	}
	residue, ok := java.ResidueOf(variable.Value, variable.Declared().IsPrimitive())
	ok = ok && residue.Effect == nil && variable.Type.Text() != "var" && len(java.Declarators(store.Parent)) == 1
	return repair.Edit{Start: store.ChildOfKind("=").Previous().End, End: store.End}, residue.Exact, ok
}

// leavesUselessStatement reports whether what must be kept of a value is a creation or getClass(). SpotBugs would report that instead.
func leavesUselessStatement(value *syntax.Node) bool {
	residue, _ := java.ResidueOf(value, false)
	return residue.Effect.Is("object_creation_expression") || java.IsCall(residue.Effect, 0, "getClass")
}

// storedIn is the variable of a declarator with a value, or of a plain assignment.
func storedIn(n *syntax.Node) *java.Variable {
	if n.Is("variable_declarator") && n.Child("value") != nil {
		return java.Resolve(n)
	}
	if n.Is("assignment_expression") && java.Operator(n) == "=" {
		return java.Resolve(n.Child("left"))
	}
	return nil
}

// namedStore does not match the number, such as $L2, that is all that a class without debug information has for a variable.
var namedStore = regexp.MustCompile(`^Dead store to [^$]`)

// isNeverRead reports whether no code can read what a statement stores: it is the variable's last use, or the next one replaces it.
func isNeverRead(statement *syntax.Node, variable *java.Variable) bool {
	later := java.Within(variable.Uses, statement.End, variable.Scope.End)
	for n := statement.Parent; n != variable.Scope && n != nil; n = n.Parent {
		if java.IsLoop(n) || n.Is("try_statement", "try_with_resources_statement") && len(later) > 0 {
			return false
		}
	}
	if len(later) == 0 {
		return !java.IsLoop(variable.Scope)
	}
	if statement.Parent.Is("switch_block_statement_group") || statement.Parent != variable.Scope && !variable.Scope.Is(java.FunctionKinds...) {
		return false
	}
	next := statement.Parent.Overlapping(later[0].Start, later[0].End)
	if len(next) == 0 || statement.Parent != variable.Scope && statement.Parent.Parent != variable.Scope {
		return false
	}
	inside := java.Within(later, next[0].Start, next[0].End)
	return java.Assigns(next[0], variable) && !slices.ContainsFunc(inside, func(use *syntax.Node) bool {
		return !java.IsWritten(use) || java.Operator(java.Wrapped(use).Parent) != "="
	})
}
