package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var prematureDeclaration = rule{
	Doc: Doc{
		PMD:     []string{"PrematureDeclaration"},
		Summary: "Moves a declaration down to the statement that first needs it.",
		Before: `
int sum(int[] values) {
    int total = 0;
    if (values == null) {
        return -1;
    }
    for (int value : values) {
        total += value;
    }
    return total;
}`,
		After: `
int sum(int[] values) {
    if (values == null) {
        return -1;
    }
    int total = 0;
    for (int value : values) {
        total += value;
    }
    return total;
}`,
		Safety:   Safe,
		Declines: "The value is neither a constant nor an empty collection, or a comment stands at the declaration or at its first use.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("local_variable_declaration") && n.Parent.Is("block", "constructor_body")
	},
	fix: func(declaration *syntax.Node, _ repair.Defect) repair.Answer {
		variable := java.Resolve(java.Declarators(declaration)[0])
		if len(java.Declarators(declaration)) > 1 || len(variable.Uses) == 0 {
			return decline(noMechanicalFix, "the declaration is not that of one variable which is used")
		}
		user, value := variable.Uses[0], variable.Value
		for user.Parent != declaration.Parent {
			user = user.Parent
		}
		switch {
		case value != nil && !java.IsLiteral(value) && !java.CreatesEmpty(value):
			return decline(sideEffects, "the value may be another one later")
		case user == declaration || user == java.NextStatement(declaration):
			return decline(stale, "the next statement uses the variable")
		case java.IsCommented(declaration), java.IsCommented(user), !java.OpensLine(user), !hasOwnLines(declaration):
			return decline(noMechanicalFix, "a comment or the layout ties the statements to their places")
		}
		moved := declaration.Text() + java.Separator(user)
		if first := java.First(user); value == nil && isPlainAssignment(first) && first.Child("left") == variable.Uses[0] &&
			user.Is("expression_statement") && variable.Name.End == variable.Name.Parent.End {
			moved = java.Between(user.Tree, declaration.Start, variable.Name.Start)
		}
		return rebinding(safe("Declare `"+variable.Name.Text()+"` where it is first needed.",
			java.DeleteMember(declaration), java.Insert(user.Start, moved)), variable.Name.Text())
	},
}
