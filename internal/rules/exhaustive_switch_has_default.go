package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var exhaustiveSwitchHasDefault = rule{
	Doc: Doc{
		PMD:     []string{"ExhaustiveSwitchHasDefault"},
		Summary: "Removes the `default` that a `switch` expression never reaches, so that a new case becomes a compile error.",
		Before: `
enum Side { LEFT, RIGHT }

int sign(Side side) {
    return switch (side) {
        case LEFT -> -1;
        case RIGHT -> 1;
        default -> throw new IllegalStateException();
    };
}`,
		After: `
enum Side { LEFT, RIGHT }

int sign(Side side) {
    return switch (side) {
        case LEFT -> -1;
        case RIGHT -> 1;
    };
}`,
		Safety:   Unsafe,
		Changes:  "A constant that a library adds later throws another exception.",
		Declines: "The `switch` is a statement, which the compiler does not check, or its `default` does more than throw.",
	},
	shape: func(n *syntax.Node) bool { return n.Is("switch_expression") && java.HasDefault(n) },
	span:  wholeNode,
	fix: func(expression *syntax.Node, _ repair.Defect) repair.Answer {
		cases := expression.Child("body").NamedChildren()
		last := cases[len(cases)-1]
		onlyThrows := last.Is("switch_rule") && java.First(last).Text() == "default" && last.ChildOfKind("throw_statement") != nil
		if java.IsStatement(expression) || !onlyThrows {
			return decline(noMechanicalFix, "the default is not a mere guard that the compiler would stand in for")
		}
		answer := unsafe("Remove the `default`; a missing case is then a compile error, or throws another exception.", java.Delete(last))
		return relyingOn(unlessResolved(expression.Child("condition").Children[1], "the cases are all that there are"), answer)
	},
}
