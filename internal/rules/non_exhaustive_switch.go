package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var nonExhaustiveSwitch = rule{
	Doc: Doc{
		PMD:        []string{"NonExhaustiveSwitch"},
		PMD6:       []string{"SwitchStmtsShouldHaveDefault"},
		SpotBugs:   []string{"SF_SWITCH_NO_DEFAULT"},
		Checkstyle: []string{"MissingSwitchDefault"},
		Summary:    "Adds a `default` that does what the `switch` did before: nothing, or the `throw` or `return` after it.",
		Before: `
void log(int level) {
    switch (level) {
        case 1:
            System.out.println("error");
            break;
    }
}`,
		After: `
void log(int level) {
    switch (level) {
        case 1:
            System.out.println("error");
            break;
        default:
            break;
    }
}`,
		Safety:   Safe,
		Declines: "The compiler already demands that the `switch` is exhaustive.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("switch_expression") && java.First(n.Child("body")) != nil && !java.HasDefault(n)
	},
	span: func(n *syntax.Node) (first, last *syntax.Node) { return n, n },
	fix: func(statement *syntax.Node, _ repair.Defect) repair.Answer {
		if !java.IsStatement(statement) || java.HasPatterns(statement) || isOverSealedType(statement) {
			return decline(falsePositive, "the compiler demands that this switch is exhaustive")
		}
		const summary = "Add a `default` case that does nothing, as before."
		body := statement.Child("body")
		closing := body.Children[len(body.Children)-1]
		last := closing.Previous()
		indent := java.Indent(last)
		inner := caseBodyIndent(body, indent)
		lines := []string{indent + "default:", inner + "break;"}
		switch rest := java.NextStatement(statement); {
		case isOnlyReachedByDefault(rest, statement, last) && java.OpensLine(closing):
			moved := indent + "default:\n" + inner + java.Moved(rest, inner) + "\n"
			if last.StartLine() == last.EndLine() && rest.StartLine() == rest.EndLine() {
				moved = indent + "default: " + rest.Text() + "\n"
			}
			return safe("Make the statement that follows the `switch` its `default` case.",
				java.Insert(closing.Start-java.Column(closing), moved), repair.Edit{Start: statement.End, End: rest.End})
		case last.Is("switch_rule"):
			lines = []string{indent + "default -> { }"}
		case java.Completes(last) == java.Yes && !last.Children[len(last.Children)-1].Is(":"):
			lines = slices.Insert(lines, 0, inner+"break;")
		}
		if java.OpensLine(closing) {
			return safe(summary, java.Insert(closing.Start-java.Column(closing), strings.Join(lines, "\n")+"\n"))
		}
		return safe(summary, java.Insert(last.End, " "+strings.Join(strings.Fields(strings.Join(lines, " ")), " ")))
	},
}

// isOnlyReachedByDefault reports whether a throw or a return after a switch already does the work of its default case.
func isOnlyReachedByDefault(rest, statement, lastCase *syntax.Node) bool {
	if !rest.Is("throw_statement", "return_statement") || lastCase.Is("switch_rule") || java.Completes(lastCase) != java.No ||
		len(statement.Tree.CommentsIn(statement.End, statement.Tree.Lines.End(rest.EndLine()))) > 0 {
		return false
	}
	for n := range statement.All() {
		if n.Is("break_statement") && !java.IsLoop(java.Target(n)) {
			return false
		}
	}
	return true
}

// caseBodyIndent is how a switch indents the statements of its cases.
func caseBodyIndent(body *syntax.Node, labelIndent string) string {
	for _, group := range slices.Backward(body.Children) {
		if first := group.ChildOfKind(":").Next(); java.IsStatement(first) && !first.Is("block") && java.OpensLine(first) {
			return java.Indent(first)
		}
	}
	return labelIndent + java.StyleOf(body.Tree).Unit
}

// isOverSealedType reports whether the cases are constants of enums, while the value is of a type that those implement.
func isOverSealedType(statement *syntax.Node) bool {
	selector := java.TypeOf(statement.Child("condition"))
	return !isSwitchOnValue(statement) && selector != "" && slices.ContainsFunc(java.Labels(statement), func(label *syntax.Node) bool {
		constant := java.First(label)
		return constant.Is("field_access") && java.Type(java.SimpleName(java.Receiver(constant).Text())) != selector
	})
}
