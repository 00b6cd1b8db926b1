package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidThrowingNullPointerException = rule{
	Doc: Doc{
		PMD:     []string{"AvoidThrowingNullPointerException"},
		Summary: "Checks for null with `Objects.requireNonNull`, which throws the same exception.",
		Before: `
int length(String name) {
    if (name == null) {
        throw new NullPointerException("name");
    }
    return name.length();
}`,
		After: `
int length(String name) {
    Objects.requireNonNull(name, "name");
    return name.length();
}`,
		Safety:   Safe,
		Declines: "The statement does more than test one value for null, or the message is computed.",
	},
	shape: isThrownCreation,
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		guard, message := creation.Enclosing("if_statement"), java.Argument(creation)
		value, thrown := nullGuard(guard)
		switch {
		case thrown != creation || !java.IsNew(creation, "java.lang.NullPointerException") || guard.Child("alternative") != nil ||
			!java.IsStatementList(guard.Parent):
			return decline(noMechanicalFix, "the exception is not all that follows from one test for null")
		case message != nil && !java.IsConstant(message):
			return decline(sideEffects, "the message would be computed even if the value is not null")
		}
		arguments := value.Text()
		if message != nil {
			arguments += ", " + java.Moved(message, java.Indent(guard))
		}
		return safe("Check the value with `Objects.requireNonNull`.",
			java.Replace(guard, java.ClassName(guard.Tree, "java.util.Objects")+".requireNonNull("+arguments+");"))
	},
}

// nullGuard reads if (value == null) throw thrown;. Both are nil for any other statement.
func nullGuard(statement *syntax.Node) (value, thrown *syntax.Node) {
	test, throw := java.Unwrap(statement.Child("condition")), java.OnlyStatement(statement.Child("consequence"))
	if !statement.Is("if_statement") || !java.IsBinary(test, "==") || !throw.Is("throw_statement") {
		return nil, nil
	}
	value, null := java.Operands(test)
	if value.Is("null_literal") {
		value, null = null, value
	}
	if !null.Is("null_literal") {
		return nil, nil
	}
	return java.Unwrap(value), java.Unwrap(java.First(throw))
}
