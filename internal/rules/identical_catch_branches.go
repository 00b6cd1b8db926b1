package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var identicalCatchBranches = rule{
	Doc: Doc{
		PMD:     []string{"IdenticalCatchBranches"},
		Summary: "Joins neighbouring `catch` clauses that do the same.",
		Before: `
int read(Reader reader) {
    try {
        return reader.read();
    } catch (IOException e) {
        return -1;
    } catch (IllegalStateException e) {
        return -1;
    }
}`,
		After: `
int read(Reader reader) {
    try {
        return reader.read();
    } catch (IOException | IllegalStateException e) {
        return -1;
    }
}`,
		Safety:  Sometimes,
		Changes: "Without the compiler, a method of another file that is given the exception may be overloaded for its types.",
		Declines: "Another clause stands between them, one exception may be a subclass of another, " +
			"or the code may depend on the exception's type.",
	},
	shape:   ofKind("catch_clause"),
	certain: func(clause *syntax.Node, _ repair.Defect) bool { return len(identicalClauses(clause)) > 1 },
	fix: func(clause *syntax.Node, _ repair.Defect) repair.Answer {
		clauses := identicalClauses(clause)
		if len(clauses) < 2 {
			return decline(noMechanicalFix, "the clause before this one differs")
		}
		first, last := clauses[0], clauses[len(clauses)-1]
		types, known := joinedTypes(clauses)
		if !known {
			return decline(unknownType, "one exception may be a subclass of another")
		}
		verdict, caught := java.Yes, catchVariable(first)
		for i, use := range caught.Uses {
			if same := meansTheSameInAll(clauses, i); same != java.Maybe {
				verdict = min(verdict, same)
			} else {
				verdict = min(verdict, suitsAnyException(use))
			}
		}
		change := ""
		switch verdict {
		case java.No:
			return decline(noMechanicalFix, "the code may depend on the exception's type")
		case java.Maybe:
			change = "a call that is overloaded for these exceptions would now pick another method"
		case java.Yes:
		}
		joined := java.Between(first.Tree, first.Start, caught.Type.Start) + strings.Join(types, " | ") + restWithComments(caught.Type,
			clauses)
		return offer("Join the `catch` clauses", change, repair.Edit{Start: first.Start, End: last.End, Text: joined})
	},
	span: func(clause *syntax.Node) (first, last *syntax.Node) {
		return clause.Parent.ChildOfKind("catch_clause"), clause
	},
}

// restWithComments is the first clause after its types. The comments that only the others have follow those that open its body.
func restWithComments(types *syntax.Node, clauses []*syntax.Node) string {
	tree, first := types.Tree, clauses[0]
	body, indent := first.Child("body"), java.Indent(first)+java.StyleOf(types.Tree).Unit
	opened, added := lastCommentEnd(body.Children[0], body.Children[1]), ""
	if java.OpensLine(body.Children[1]) {
		for _, comment := range tree.CommentsIn(first.End, clauses[len(clauses)-1].End) {
			if !strings.Contains(first.Text()+added, comment.Text()) {
				added += "\n" + indent + java.Moved(comment, indent)
			}
		}
	}
	return java.Between(tree, types.End, opened) + added + java.Between(tree, opened, first.End)
}

func catchVariable(clause *syntax.Node) *java.Variable {
	return java.Resolve(clause.ChildOfKind("catch_formal_parameter").Child("name"))
}

// identicalClauses returns the whole run around a clause, so that all of its findings get the same fix.
func identicalClauses(clause *syntax.Node) []*syntax.Node {
	for doTheSame(clause.Previous(), clause) {
		clause = clause.Previous()
	}
	clauses := []*syntax.Node{clause}
	for ; doTheSame(clause, clause.Next()); clause = clause.Next() {
		clauses = append(clauses, clause.Next())
	}
	return clauses
}

// doTheSame compares two catch clauses, whatever their parameters are called.
func doTheSame(a, b *syntax.Node) bool {
	if !a.Is("catch_clause") || !b.Is("catch_clause") {
		return false
	}
	first, second := catchVariable(a), catchVariable(b)
	var same func(x, y *syntax.Node) bool
	same = func(x, y *syntax.Node) bool {
		switch {
		case x.Is("identifier") && (java.Resolve(x) == first || java.Resolve(y) == second):
			return java.Resolve(x) == first && java.Resolve(y) == second
		case len(x.Children) == 0, x.Is("string_literal"):
			return java.Same(x, y)
		}
		return x.Kind == y.Kind && slices.EqualFunc(x.Children, y.Children, same)
	}
	return same(a.Child("body"), b.Child("body"))
}

// joinedTypes leaves out each type that a later one covers, as the compiler demands. It fails if that is not known.
func joinedTypes(clauses []*syntax.Node) (types []string, known bool) {
	for i, clause := range clauses {
		for _, caught := range catchVariable(clause).Type.NamedChildren() {
			covered := java.No
			for _, later := range clauses[i+1:] {
				for _, other := range catchVariable(later).Type.NamedChildren() {
					covered = max(covered, java.Extends(caught, other))
				}
			}
			switch covered {
			case java.Maybe:
				return nil, false
			case java.No:
				types = append(types, caught.Text())
			case java.Yes:
			}
		}
	}
	return types, true
}

// meansTheSameInAll tells whether the compiler finds one and the same method or constructor for the call that the
// exception is given to, at one of its uses in each clause.
func meansTheSameInAll(clauses []*syntax.Node, use int) java.Verdict {
	callees := map[string]bool{}
	for _, clause := range clauses {
		parent := catchVariable(clause).Uses[use].Parent
		callee := java.FactOf(parent.Parent).Symbol
		if !parent.Is("argument_list") || callee == nil || len(callee.TypeParameters) > 0 {
			return java.Maybe
		}
		callees[callee.ID] = true
	}
	if len(callees) > 1 {
		return java.No
	}
	return java.Yes
}

// suitsAnyException tells whether a use of a caught exception means the same whatever its static type is.
func suitsAnyException(use *syntax.Node) java.Verdict {
	switch parent := use.Parent; {
	case parent.Is("throw_statement"), java.IsBinary(parent, "+"),
		java.IsCall(parent, -1, "getMessage", "getLocalizedMessage", "toString", "printStackTrace", "getStackTrace"),
		java.IsCall(parent, 0, "getClass") && java.IsCall(parent.Parent, 0, "getName", "getSimpleName"):
		return java.Yes
	case !parent.Is("argument_list"):
		return java.No
	}
	call := use.Parent.Parent
	overloads := java.Methods(use.Tree, java.Name(call))
	if call.Is("object_creation_expression") {
		if java.JDKException(call.Child("type")) != "" {
			return java.Yes
		}
		overloads = java.Constructors(java.TypeNamed(use.Tree, java.SimpleName(call.Child("type").Text())))
	}
	index := slices.Index(java.Arguments(call), use)
	if slices.ContainsFunc(overloads, func(overload *syntax.Node) bool {
		parameters := java.Parameters(overload)
		return len(parameters) == len(java.Arguments(call)) &&
			!java.TypeWritten(parameters[index].Child("type")).Is("Throwable", "Object", "String") &&
			(len(overloads) > 1 || java.TypeWritten(parameters[index].Child("type")) != "Exception")
	}) {
		return java.No
	}
	return java.Maybe
}
