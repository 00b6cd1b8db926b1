package rules

import (
	"regexp"
	"strings"

	"reviewfix/internal/java"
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
		content, _ := java.Quoted(literal)
		words := strings.FieldsFunc(wordBoundary.ReplaceAllString(content, "$1 $2"), func(char rune) bool {
			return strings.ContainsRune(" ._-", char)
		})
		if !plainKey.MatchString(content) || len(words) > 4 {
			return decline(noMechanicalFix, "the string does not tell what to call it")
		}
		return refactored(refactor.ExtractConstant(literal, strings.ToUpper(strings.Join(words, "_"))))
	},
}

var (
	plainKey     = regexp.MustCompile(`^[A-Za-z]{2}[A-Za-z\d]*(?:[ ._-][A-Za-z\d]+)*$`)
	wordBoundary = regexp.MustCompile(`([a-z\d])([A-Z])`)
)
