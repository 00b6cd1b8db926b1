package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var localVariableCouldBeFinal = rule{
	Doc: Doc{
		PMD:        []string{"LocalVariableCouldBeFinal"},
		Checkstyle: []string{"FinalLocalVariable"},
		Summary:    "Makes a local variable that is assigned once `final`.",
		Before: `
int twice(int count) {
    int result = count * 2;
    return result;
}`,
		After: `
int twice(int count) {
    final int result = count * 2;
    return result;
}`,
		Safety:  Sometimes,
		Changes: "Strings that are joined from a new constant are interned, which `==` can tell.",
		Declines: "Another variable of the declaration is assigned again, " +
			"or as a constant the variable would change what a loop or a conditional means.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("local_variable_declaration", "enhanced_for_statement") && !java.HasModifier(n, "final")
	},
	certain: func(n *syntax.Node, defect repair.Defect) bool {
		return quotedName(defect) == java.Name(n)+java.Name(n.Child("declarator"))
	},
	fix: adding("final"),
}

var methodArgumentCouldBeFinal = rule{
	Doc: Doc{
		PMD:        []string{"MethodArgumentCouldBeFinal"},
		Checkstyle: []string{"FinalParameters"},
		Summary:    "Makes a parameter that is never assigned `final`.",
		Before: `
int twice(int count) {
    return count * 2;
}`,
		After: `
int twice(final int count) {
    return count * 2;
}`,
		Safety:   Safe,
		Declines: "The parameter is assigned.",
	},
	shape: func(n *syntax.Node) bool {
		isParameter := n.Is("formal_parameter", "spread_parameter", "catch_formal_parameter") && !n.Parent.Parent.Is("record_declaration")
		return isParameter && !java.HasModifier(n, "final")
	},
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == java.Name(n) },
	fix:     adding("final"),
}
