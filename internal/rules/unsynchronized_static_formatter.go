package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unsynchronizedStaticFormatter = rule{
	Doc: Doc{
		PMD:      []string{"UnsynchronizedStaticFormatter"},
		PMD6:     []string{"UnsynchronizedStaticDateFormatter"},
		SpotBugs: []string{"STCAL_INVOKE_ON_STATIC_DATE_FORMAT_INSTANCE"},
		Summary:  "Locks a shared formatter for the statement that uses it.",
		Before: `
private static final DateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");

public String day(Date date) {
    return DAY.format(date);
}`,
		After: `
private static final DateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");

public String day(Date date) {
    synchronized (DAY) {
        return DAY.format(date);
    }
}`,
		Safety:   Unsafe,
		Changes:  "Threads wait for each other, for as long as the whole statement takes.",
		Declines: "The field may be null or reassigned, or the call is in a condition, a lambda or an initializer.",
	},
	shape: func(n *syntax.Node) bool {
		field := java.Field(java.Receiver(n))
		return n.Is("method_invocation") && field.IsStatic() &&
			(strings.Contains(string(field.Declared()), "Format") || java.IsCall(n, -1, "format", "parse"))
	},
	certain: func(call *syntax.Node, _ repair.Defect) bool {
		return java.TypeOf(java.Receiver(call)).Is("DateFormat", "SimpleDateFormat")
	},
	span: func(call *syntax.Node) (first, last *syntax.Node) { return java.Statement(call), java.Statement(call) },
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		field, statement := java.Field(java.Receiver(call)), java.Statement(call)
		switch function := java.Function(call); {
		case function == nil, function.Is("static_initializer"):
			return decline(noMechanicalFix, "the call is part of an initializer")
		case !field.IsFinal() && (field.Value == nil || len(field.Writes) > 0), java.Unwrap(field.Value).Is("null_literal"):
			return decline(noMechanicalFix, "the field may be null or reassigned, so it is no lock")
		case !java.Contains(function, statement), statement.Parent.Is("switch_rule"):
			return decline(noMechanicalFix, "the call has no statement of its own")
		}
		style, indent := java.StyleOf(call.Tree), java.Indent(statement)
		declared, locked := "", java.Moved(statement, indent+style.Unit)
		if declarators := java.Declarators(statement); len(declarators) == 1 && statement.Field != "init" &&
			canSplit(java.Resolve(declarators[0])) {
			name := declarators[0].Child("name")
			declared = java.Between(call.Tree, statement.Start, name.End) + ";\n" + indent
			locked = java.Shifted(call.Tree, name.Start, statement.End, indent, indent+style.Unit)
		} else if !statement.Is("expression_statement", "return_statement", "throw_statement") {
			return decline(noMechanicalFix, "the call has no statement of its own")
		}
		return unsafe("Lock the shared formatter while it is used; threads then wait for each other during this statement.",
			java.Replace(statement, declared+"synchronized ("+java.Receiver(call).Text()+")"+style.Block(indent, locked)))
	},
}

// canSplit reports whether a declaration can become one without a value, and an assignment.
func canSplit(variable *java.Variable) bool {
	return variable != nil && variable.Name.Next().Is("=") && !variable.Value.Is("array_initializer") &&
		variable.Type.Text() != "var" && variable.Type.Text() != "val" && len(java.Annotations(variable.Declaration)) == 0
}
