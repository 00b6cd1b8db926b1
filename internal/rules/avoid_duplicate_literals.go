package rules

import (
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidDuplicateLiterals = rule{
	Doc: Doc{
		PMD:     []string{"AvoidDuplicateLiterals"},
		Summary: "Gives a repeated string of a few words a constant that is named after it.",
		Before: `
void copy(Map<String, String> from, Map<String, String> to) {
    to.put("userId", from.get("userId"));
    from.remove("userId");
    to.putIfAbsent("userId", "");
}`,
		After: `
private static final String USER_ID = "userId";

void copy(Map<String, String> from, Map<String, String> to) {
    to.put(USER_ID, from.get(USER_ID));
    from.remove(USER_ID);
    to.putIfAbsent(USER_ID, "");
}`,
		Safety: Safe,
		Declines: "The string is more than four plain words, so that its name needs judgement. " +
			"The name is taken, a constant has that value already, or the type is an enum or an interface.",
	},
	shape: ofKind("string_literal"),
	fix: func(literal *syntax.Node, _ repair.Defect) repair.Answer {
		return refactored(refactor.ExtractConstant(literal, refactor.ConstantFor(literal), repair.Checker))
	},
}
