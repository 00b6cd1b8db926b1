package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var assignmentInOperand = rule{
	Doc: Doc{
		PMD:        []string{"AssignmentInOperand"},
		Checkstyle: []string{"InnerAssignment"},
		Summary:    "Moves an assignment out of an expression, into a statement of its own.",
		Before: `
boolean hasMore(Reader reader) throws IOException {
    int c;
    if ((c = reader.read()) < 0) {
        return false;
    }
    return c != 4;
}`,
		After: `
boolean hasMore(Reader reader) throws IOException {
    int c;
    c = reader.read();
    if (c < 0) {
        return false;
    }
    return c != 4;
}`,
		Safety:  Sometimes,
		Changes: "Another thread may change a field between the two statements.",
		Declines: "It is an increment, as in `order[count++]`. The assignment runs only sometimes, is in the head of a loop, " +
			"or would pass code that may use the variable. The field is volatile, or declared in another file.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("assignment_expression", "update_expression") && !java.ValueIsDropped(n)
	},
	fix: func(write *syntax.Node, _ repair.Defect) repair.Answer {
		target, statement := java.Unwrap(java.First(write)), java.Statement(write)
		variable := java.Resolve(target)
		switch {
		case write.Is("update_expression"):
			return decline(noMechanicalFix, "an increment in an expression is an idiom, and reads no better on a line of its own")
		case variable == nil, java.MayBeInherited(target), java.HasModifier(variable.Declaration, "volatile"):
			return decline(unknownType, "the target may be volatile, or an expression with effects")
		case !java.IsStatementList(statement.Parent) || !runsOnce(write, statement):
			return decline(noMechanicalFix, "the assignment does not run exactly once before or after a statement")
		case isPlainAssignment(write) && isPlainAssignment(write.Parent):
			if answer := splitChain(statement); len(answer.Candidates) > 0 || write.Parent.Parent != statement {
				return answer
			}
		}
		if !runsFirst(write, statement, variable) {
			return decline(sideEffects, "the code before the assignment may depend on it")
		}
		change := ""
		if variable.IsField() {
			change = "another thread may change the field between the two statements"
		}
		// Only the start of an if is rewritten, so that fixes in its branches remain possible.
		read := java.ReplaceExpression(write, java.CodeOf(target))
		read.Start, read.Text = statement.Start,
			write.Text()+";"+java.Separator(statement)+java.Between(write.Tree, statement.Start, read.Start)+read.Text
		return offer("Assign in a statement of its own", change, read)
	},
}

func isPlainAssignment(n *syntax.Node) bool {
	return n.Is("assignment_expression") && java.Operator(n) == "="
}

// splitChain turns a = b = 0 into a = 0; b = 0.
func splitChain(statement *syntax.Node) repair.Answer {
	var targets []*syntax.Node
	value := java.First(statement)
	for ; isPlainAssignment(value); value = value.Child("right") {
		targets = append(targets, value.Child("left"))
	}
	if !statement.Is("expression_statement") || !java.IsLiteral(value) || java.IsTextBlock(value) {
		return decline(noMechanicalFix, "the chain of assignments does not end in a literal")
	}
	var statements []string
	for _, target := range targets {
		variable := java.Resolve(target)
		if variable.Declared() == "" || variable.Declared() != java.TypeOf(targets[0]) || java.MayBeInherited(target) ||
			java.HasModifier(variable.Declaration, "volatile") {
			return decline(unknownType, "the targets may differ in type, or be volatile")
		}
		// Each would get a box of its own, where they shared one.
		if !variable.Declared().IsPrimitive() && java.TypeOf(value).IsPrimitive() {
			return decline(noMechanicalFix, "the targets share one boxed value")
		}
		statements = append(statements, target.Text()+" = "+value.Text()+";")
	}
	return safe("Assign each variable in a statement of its own.",
		java.Replace(statement, strings.Join(statements, java.Separator(statement))))
}

// runsOnce reports whether each run of a statement evaluates an expression in it exactly once, unless something throws.
func runsOnce(n, statement *syntax.Node) bool {
	for ; n != statement; n = n.Parent {
		if n.Parent.Is("lambda_expression") || n.Parent.Is("ternary_expression") && n.Field != "condition" ||
			n.Field == "right" && java.IsBinary(n.Parent, "&&", "||") {
			return false
		}
	}
	return statement.Is("expression_statement", "return_statement", "if_statement", "throw_statement") ||
		len(java.Declarators(statement)) == 1
}

// runsFirst reports whether all that a statement evaluates before a write is variables that the write cannot change.
func runsFirst(write, statement *syntax.Node, variable *java.Variable) bool {
	if slices.ContainsFunc(slices.Collect(write.All())[1:],
		func(n *syntax.Node) bool { return n.Is("assignment_expression", "update_expression") }) ||
		java.DeclaresPattern(write) || java.Contains(statement, variable.Name) {
		return false
	}
	for n := write; n != statement; n = n.Parent {
		for _, earlier := range n.Parent.Children {
			isDeclared := n.Parent.Is("local_variable_declaration", "variable_declarator") || earlier.Field == "type" ||
				earlier.Field == "name"
			if earlier.End > n.Start || !earlier.Named || isDeclared || java.IsLiteral(earlier) {
				continue
			}
			if !isUnaffected(earlier, write, variable) {
				return false
			}
		}
		if n.Parent.Is("object_creation_expression") { // The class is initialized before its arguments are evaluated.
			return false
		}
	}
	return true
}

// isUnaffected reports whether an operand is a variable that may as well be evaluated after a write to another.
func isUnaffected(operand, write *syntax.Node, written *java.Variable) bool {
	other := java.Resolve(operand)
	if other == nil || other == written {
		return false
	}
	isOnlyAssigned := operand.Field == "left" && java.Operator(operand.Parent) == "="
	isOutOfReach := other.IsLocal() || !callsOtherCode(write) && !java.HasModifier(other.Declaration, "volatile")
	return isOnlyAssigned || isOutOfReach && other.Declared() == other.Declared().Unboxed()
}

// callsOtherCode counts a concatenation too, which may call toString.
func callsOtherCode(n *syntax.Node) bool {
	return n.Is("method_invocation", "object_creation_expression", "switch_expression") ||
		java.Operator(n) != "" && java.TypeOf(n) == "String" && java.Operator(n) != "=" || slices.ContainsFunc(n.Children, callsOtherCode)
}
