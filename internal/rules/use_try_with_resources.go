package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useTryWithResources = rule{
	Doc: Doc{
		PMD:     []string{"UseTryWithResources"},
		Summary: "Lets a `try` statement close the resource that its `finally` block closed.",
		Before: `
int first(File file) throws IOException {
    InputStream in = new FileInputStream(file);
    try {
        return in.read();
    } finally {
        in.close();
    }
}`,
		After: `
int first(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
        return in.read();
    }
}`,
		Safety: Unsafe,
		Changes: "An exception from `close` no longer hides one from the block. " +
			"The statement's `catch` clauses also take those from opening and closing, and run after the resource is closed.",
		Declines: "The `finally` block does more than close one variable, or that is not declared right before the statement, " +
			"is assigned twice, or is used outside the block.",
	},
	shape: func(n *syntax.Node) bool { return n.Is("try_statement") && n.ChildOfKind("finally_clause") != nil },
	span:  wholeNode,
	fix: func(statement *syntax.Node, _ repair.Defect) repair.Answer {
		finally, body := statement.ChildOfKind("finally_clause"), statement.Child("body")
		resource := closedBy(java.OnlyStatement(java.First(finally)))
		if resource == nil || resource.Declaration != statement.Previous() || !canBeResource(resource) {
			return decline(noMechanicalFix, "the finally block does not just close the variable that is declared before the statement")
		}
		value, edits := resource.Value, []repair.Edit{{Start: finally.Previous().End, End: finally.End}}
		if opening := java.First(java.First(body)); len(resource.Writes) == 1 && isPlainAssignment(opening) &&
			java.Resolve(opening.Child("left")) == resource && (value == nil || value.Is("null_literal")) {
			value, edits = opening.Child("right"), append(edits, java.Delete(opening.Parent))
		} else if len(resource.Writes) > 0 || value == nil {
			return decline(noMechanicalFix, "the resource is not opened first, and once")
		}
		if slices.ContainsFunc(resource.Uses, func(use *syntax.Node) bool {
			return !java.Contains(body, use) && !java.Contains(finally, use)
		}) {
			return decline(noMechanicalFix, "the resource is used outside the block")
		}
		head := repair.Edit{Start: resource.Declaration.Start, End: statement.Children[0].End, Text: tryHead(resource, value)}
		answer := unsafe("Let the `try` statement close the resource; an exception from `close` then no longer hides another.",
			append(edits, head)...)
		if len(edits) > 1 {
			answer = rebinding(answer, resource.Name.Text())
		}
		return relyingOn(unlessCloseable(resource), answer)
	},
}

// closedBy returns the local variable of x.close(); or if (x != null) x.close();, or nil.
func closedBy(statement *syntax.Node) *java.Variable {
	if statement.Is("if_statement") && statement.Child("alternative") == nil {
		test, closed := java.Unwrap(statement.Child("condition")), closedBy(java.OnlyStatement(statement.Child("consequence")))
		if left, right := java.Operands(test); java.IsBinary(test, "!=") && right.Is("null_literal") && java.Resolve(left) == closed {
			return closed
		}
		return nil
	}
	call := java.First(statement)
	if variable := java.Resolve(java.Receiver(call)); statement.Is("expression_statement") && java.IsCall(call, 0, "close") &&
		variable.IsLocal() {
		return variable
	}
	return nil
}

func canBeResource(variable *java.Variable) bool {
	declaration := variable.Declaration
	return declaration.Is("local_variable_declaration") && len(java.Declarators(declaration)) == 1 &&
		declaration.Parent.Is("block", "constructor_body") &&
		len(java.Annotations(declaration)) == 0 && isCloseable(variable) != java.No
}

func isCloseable(variable *java.Variable) java.Verdict {
	return java.Subclass(variable.Name.Tree, java.ClassOf(variable.Name), "java.lang.AutoCloseable")
}

func unlessCloseable(variable *java.Variable) string {
	if isCloseable(variable) == java.Yes {
		return ""
	}
	return "the variable's type is AutoCloseable"
}

func tryHead(resource *java.Variable, value *syntax.Node) string {
	return "try (" + resource.Type.Text() + " " + resource.Name.Text() + " = " + java.Moved(value, java.Indent(resource.Declaration)) + ")"
}
