package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidRethrowingException = rule{
	Doc: Doc{
		PMD:     []string{"AvoidRethrowingException"},
		Summary: "Removes a last `catch` clause that only throws its exception again.",
		Before: `
int first(File file) throws IOException {
    try (Reader reader = new FileReader(file)) {
        return reader.read();
    } catch (IOException e) {
        throw e;
    }
}`,
		After: `
int first(File file) throws IOException {
    try (Reader reader = new FileReader(file)) {
        return reader.read();
    }
}`,
		Safety:   Safe,
		Declines: "The clause has a comment, or keeps its exception from a later one. A `try` that would go declares a variable.",
	},
	shape: ofKind("catch_clause"),
	span:  func(n *syntax.Node) (first, last *syntax.Node) { return wholeNode(n.Parent) },
	fix: func(clause *syntax.Node, _ repair.Defect) repair.Answer {
		statement, throw := clause.Parent, java.OnlyStatement(clause.Child("body"))
		const action = "Remove the `catch` clause that only throws the exception again."
		switch {
		case !throw.Is("throw_statement") || caughtAt(throw) == nil || java.Resolve(java.First(throw)) != caughtAt(throw):
			return decline(stale, "the clause does more than throw its exception")
		case clause.Next().Is("catch_clause"), java.HasComments(clause):
			return decline(noMechanicalFix, "the clause may be there on purpose")
		case statement.Is("try_with_resources_statement") || clause.Previous().Is("catch_clause") || clause.Next() != nil:
			return safe(action, repair.Edit{Start: clause.Previous().End, End: clause.End})
		}
		edit, ok := unwrapped(statement, statement.Child("body"))
		if !ok {
			return decline(noMechanicalFix, "the block of the try statement cannot be merged with the code around it")
		}
		return safe(action, edit)
	},
}
