package rules

import (
	"cmp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var consecutiveAppendsShouldReuse = rule{
	Doc: Doc{
		PMD:     []string{"ConsecutiveAppendsShouldReuse"},
		Summary: "Chains the appends of neighbouring statements.",
		Before: `
void pair(StringBuilder out, String key, String value) {
    out.append(key);
    out.append(value);
}`,
		After: `
void pair(StringBuilder out, String key, String value) {
    out.append(key).append(value);
}`,
		Safety:   Safe,
		Declines: "The builder is a field that is not final, or is assigned in the statements.",
	},
	shape: func(n *syntax.Node) bool { return appendedTo(n) != nil },
	// The first statement of a pair may be the builder's declaration.
	hasOtherForms: true,
	span:          func(n *syntax.Node) (first, last *syntax.Node) { return n, cmp.Or(java.NextStatement(n), n) },
	fix: func(statement *syntax.Node, _ repair.Defect) repair.Answer {
		// Every finding in a run gets the same edits, which chain all of it.
		for continuesAppending(statement.Previous(), statement) {
			statement = statement.Previous()
		}
		builder := java.Resolve(appendedTo(statement))
		if !builder.IsLocal() && !builder.IsFinal() {
			return decline(sideEffects, "an argument may put another builder in the field")
		}
		var edits []repair.Edit
		isShort := isShortPair(statement)
		for ; continuesAppending(statement, statement.Next()); statement = statement.Next() {
			next := appendedTo(statement.Next())
			if len(java.Within(builder.Writes, statement.Start, statement.End)) > 0 {
				return decline(sideEffects, "an argument assigns the builder")
			}
			edits = append(edits, chainOn(statement, next, isShort)...)
		}
		if len(edits) == 0 {
			return decline(noMechanicalFix, "no append to the same builder follows")
		}
		return safe("Chain the calls of `append`.", edits...)
	},
}

// isShortPair reports whether a run is two neighbouring lines that read well as one.
func isShortPair(first *syntax.Node) bool {
	second := first.Next()
	return continuesAppending(first, second) && !continuesAppending(second, second.Next()) && second.EndLine() == first.StartLine()+1 &&
		len(first.Tree.CommentsIn(first.Start, second.End)) == 0 && java.Column(first)+len(first.Text())+len(second.Text()) <= 80
}

// chainOn drops a statement's semicolon and the builder's name in the next. What stands between them stays.
func chainOn(statement, builder *syntax.Node, joinsLines bool) []repair.Edit {
	semicolon := repair.Edit{Start: java.First(statement).End, End: statement.End}
	if joinsLines || !java.OpensLine(builder) {
		return []repair.Edit{{Start: semicolon.Start, End: builder.End}}
	}
	return []repair.Edit{semicolon, java.Replace(builder, strings.Repeat(java.StyleOf(builder.Tree).Unit, 2))}
}

// appendedTo returns the variable that a statement only appends to, or nil.
func appendedTo(statement *syntax.Node) *syntax.Node {
	if !statement.Is("expression_statement") || !java.IsStatementList(statement.Parent) ||
		!java.IsCall(java.First(statement), -1, "append") {
		return nil
	}
	if builder := builderOf(java.First(statement)); java.Resolve(builder) != nil && mayBeBuilder(builder) {
		return builder
	}
	return nil
}

func continuesAppending(first, second *syntax.Node) bool {
	return java.Same(appendedTo(first), appendedTo(second))
}
