package rules

import (
	"regexp"
	"strconv"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var consecutiveLiteralAppends = rule{
	Doc: Doc{
		PMD:     []string{"ConsecutiveLiteralAppends"},
		Summary: "Appends literals that follow each other as one.",
		Before: `
String link(String url) {
    StringBuilder out = new StringBuilder();
    out.append("<a").append(' ');
    out.append("href=").append(url);
    return out.toString();
}`,
		After: `
String link(String url) {
    StringBuilder out = new StringBuilder();
    out.append("<a href=");
    out.append(url);
    return out.toString();
}`,
		Safety:   Safe,
		Declines: "Other code stands between the calls, or the file asks a builder for its capacity.",
	},
	shape: func(n *syntax.Node) bool { return isBuilderStep(n) && appendsConstant(n) },
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return java.TypeOf(builderOf(n)) != "" && appendsConstant(nextAppend(n))
	},
	span: func(n *syntax.Node) (first, last *syntax.Node) {
		run := constantRun(n)
		return java.Statement(n), java.Statement(run[len(run)-1])
	},
	rebinds: []string{"append"},
	fix: func(step *syntax.Node, _ repair.Defect) repair.Answer {
		run := constantRun(step)
		switch {
		case !mayBeBuilder(builderOf(step)), java.Calls(step.Tree, "capacity"):
			return decline(falsePositive, "the number of calls may matter")
		case len(run) < 2:
			return decline(noMechanicalFix, "no other literal is appended right after this one")
		}
		edits := []repair.Edit{java.Replace(java.Argument(step), joinedConstants(run))}
		for i := 1; i < len(run); {
			first := run[i]
			for i++; i < len(run) && java.Receiver(run[i]) == run[i-1]; {
				i++
			}
			if last, builder := run[i-1], java.Receiver(first); last.Parent.Is("expression_statement") && builder != run[0] {
				edits = append(edits, java.Delete(last.Parent))
			} else {
				edits = append(edits, repair.Edit{Start: builder.End, End: last.End})
			}
		}
		return safe("Append the literals in one call.", edits...)
	},
}

func appendsConstant(step *syntax.Node) bool {
	argument := java.Argument(step)
	return step != nil && java.IsConstant(argument) && (step.Is("method_invocation") || java.TypeOf(argument) == "String")
}

func constantRun(step *syntax.Node) []*syntax.Node {
	run := []*syntax.Node{step}
	for next := nextAppend(step); appendsConstant(next); next = nextAppend(next) {
		run = append(run, next)
	}
	return run
}

// nextAppend returns the append that runs right after a step on the same builder: in its chain, or first in the next statement.
func nextAppend(step *syntax.Node) *syntax.Node {
	if step.Field == "object" {
		if java.IsCall(step.Parent, 1, "append") {
			return step.Parent
		}
		return nil
	}
	statement, builder := step.Parent, builderOf(step)
	if statement.Is("variable_declarator") && statement.Next().Is(";") {
		statement, builder = statement.Parent, statement.Child("name")
	} else if !statement.Is("expression_statement") {
		return nil
	}
	next := java.NextStatement(statement)
	if !next.Is("expression_statement") || !builder.Is("identifier", "field_access") || java.HasSideEffects(builder) {
		return nil
	}
	if variable := java.Field(builder); variable.IsField() && len(variable.Writes) > 0 && !variable.IsFinal() && hasEffectsBefore(step) {
		return nil // An earlier argument may have put another builder in the variable.
	}
	call := java.First(next)
	for java.Receiver(call).Is("method_invocation") {
		call = java.Receiver(call)
	}
	if java.IsCall(call, 1, "append") && java.Same(java.Receiver(call), builder) {
		return call
	}
	return nil
}

func hasEffectsBefore(step *syntax.Node) bool {
	for step = java.Receiver(step); java.IsCall(step, -1, "append"); step = java.Receiver(step) {
		if java.HasSideEffects(step.Child("arguments")) {
			return true
		}
	}
	return false
}

var endsInOctalEscape = regexp.MustCompile(`\\[0-7]{1,2}$`)

// joinedConstants makes one constant of the arguments. Literals become one literal, unless that would be long.
func joinedConstants(run []*syntax.Node) string {
	statement := java.Statement(run[0])
	var operands []java.Code
	open := "" // The content of the last operand, if that is a string literal that can grow.
	for _, step := range run {
		argument := java.Unwrap(java.Argument(step))
		content, isText := stringContent(argument)
		fits := len(java.Indent(statement))+len(open)+len(content) < 80
		switch {
		case isText && open != "" && fits && !endsInOctalEscape.MatchString(open):
			open += content
			operands[len(operands)-1] = java.Atom(`"` + open + `"`)
		case isText:
			open, operands = content, append(operands, java.Atom(`"`+content+`"`))
		case len(operands) == 0 && java.TypeOf(argument) != "String":
			operands = append(operands, java.Atom(`""`), java.Atom(java.CodeOf(argument).At(java.Multiplicative)))
		case java.IsBinary(argument, "+") && java.TypeOf(java.Chain(argument, "+")[0]) == "String":
			open, operands = "", append(operands, java.CodeOf(argument))
		default:
			open, operands = "", append(operands, java.Atom(java.CodeOf(argument).At(java.Multiplicative)))
		}
	}
	return java.Join(statement, java.Column(java.Argument(run[0])), "+", operands...).Text
}

// stringContent writes a string, character or integer literal for a place between double quotes.
func stringContent(literal *syntax.Node) (content string, ok bool) {
	if value, isNumber := java.IntValue(literal); isNumber && !literal.Is("unary_expression") {
		return strconv.FormatInt(value, 10), true
	}
	_, ok = java.Chars(literal)
	switch content, _ = java.Quoted(literal); content {
	case `"`:
		return `\"`, ok
	case `\'`:
		return `'`, ok
	}
	return content, ok
}
