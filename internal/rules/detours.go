package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/pattern"
	"reviewfix/internal/syntax"
)

var enumComparison = rewriting(Doc{
	PMD:     []string{"EnumComparison"},
	Summary: "Compares constants of an enum with `==`.",
	Before: `
boolean isNew(Thread.State state) {
    return state.equals(Thread.State.NEW);
}`,
	After: `
boolean isNew(Thread.State state) {
    return state == Thread.State.NEW;
}`,
	Safety:   Sometimes,
	Changes:  "A null on the left no longer throws.",
	Declines: "The two sides are of different types.",
}, "Compare the constants with `==`", "a null then no longer throws",
	rewrite{from: "$a.equals($b)", to: "$b == $a", isSafe: true, when: func(holes pattern.Holes) bool {
		constant := java.FactOf(holes["$a"]).Symbol
		return areOfOneEnum(holes) && constant != nil && constant.Kind == "ENUM_CONSTANT" && !isConstantName(holes["$b"])
	}},
	rewrite{from: "$a.equals($b)", to: "$b == $a", when: func(holes pattern.Holes) bool {
		return areOfOneEnum(holes) && isConstantName(holes["$a"]) && !isConstantName(holes["$b"])
	}},
	rewrite{from: "$a.equals($b)", to: "$a == $b", when: areOfOneEnum},
)

func areOfOneEnum(holes pattern.Holes) bool {
	first, second := java.TypeOf(holes["$a"]), java.TypeOf(holes["$b"])
	isAlike := first == second && first != "" ||
		(first == "" || second == "") && (isConstantName(holes["$a"]) || isConstantName(holes["$b"]))
	return isAlike && mayBeA("$a", "java.lang.Enum")(holes) && mayBeA("$b", "java.lang.Enum")(holes)
}

// isConstantName goes by Java's naming customs.
func isConstantName(n *syntax.Node) bool {
	if !n.Is("identifier", "field_access") {
		return false
	}
	name := java.SimpleName(n.Text())
	return name == strings.ToUpper(name)
}

var stringToString = rewriting(Doc{
	PMD:      []string{"StringToString"},
	SpotBugs: []string{"DM_STRING_TOSTRING"},
	Summary:  "Drops `toString` from a string.",
	Before: `
String label(String name) {
    return name.toString();
}`,
	After: `
String label(String name) {
    return name;
}`,
	Safety:  Unsafe,
	Changes: "A null is passed on instead of throwing.",
}, "Use the string itself", "a null is then passed on instead of throwing",
	rewrite{from: "$text.toString()", to: "$text", when: mayBeA("$text", "java.lang.String")},
)

var useStringBufferLength = rewriting(Doc{
	PMD:     []string{"UseStringBufferLength"},
	Summary: "Asks a builder for its length, without making a string of it.",
	Before: `
int width(StringBuilder line) {
    return line.toString().length();
}`,
	After: `
int width(StringBuilder line) {
    return line.length();
}`,
	Safety: Safe,
}, "Ask the builder for its length", "",
	rewrite{from: "$text.toString().length()", to: "$text.length()", when: mayBeA("$text", "java.lang.CharSequence")},
	rewrite{from: `$text.toString().equals("")`, to: "$text.length() == 0", when: mayBeA("$text", "java.lang.CharSequence")},
)

var addEmptyString = rewriting(Doc{
	PMD:     []string{"AddEmptyString"},
	Summary: "Converts a value with `String.valueOf`, instead of adding an empty string.",
	Before: `
String label(int page) {
    return "" + page;
}`,
	After: `
String label(int page) {
    return String.valueOf(page);
}`,
	Safety:   Safe,
	Declines: "The value is not known to be a number, a character or a boolean, may be a constant, or more is added to it.",
}, "Convert the value with `String.valueOf`", "",
	rewrite{from: `"" + $value`, to: "java.lang.String.valueOf($value)", when: isConvertedAlone},
	rewrite{from: `$value + ""`, to: "java.lang.String.valueOf($value)", when: isConvertedAlone},
)

func isConvertedAlone(holes pattern.Holes) bool {
	value := holes["$value"]
	sum := java.Wrapped(value).Parent
	return java.TypeOf(value).Unboxed().IsPrimitive() && !java.MayBeConstant(value) && !java.IsBinary(sum.Parent, "+")
}

var instantiationToGetClass = rewriting(Doc{
	PMD:      []string{"InstantiationToGetClass"},
	SpotBugs: []string{"DM_NEW_FOR_GETCLASS"},
	Summary:  "Names a class, instead of creating an object to ask for it.",
	Before: `
Class<?> kind() {
    return new Date().getClass();
}`,
	After: `
Class<?> kind() {
    return Date.class;
}`,
	Safety:  Unsafe,
	Changes: "The constructor no longer runs.",
}, "Name the class", "its constructor then no longer runs",
	rewrite{from: "new $T().getClass()", to: "$T.class", when: func(holes pattern.Holes) bool { return !holes["$T"].Is("generic_type") }},
)

var avoidCalendarDateCreation = rewriting(Doc{
	PMD:     []string{"AvoidCalendarDateCreation"},
	Summary: "Gets the time without making a calendar.",
	Before: `
long now() {
    return Calendar.getInstance().getTimeInMillis();
}`,
	After: `
long now() {
    return System.currentTimeMillis();
}`,
	Safety:   Safe,
	Declines: "The calendar is kept in a variable.",
}, "Get the time without a calendar", "",
	rewrite{from: "java.util.Calendar.getInstance().getTimeInMillis()", to: "java.lang.System.currentTimeMillis()"},
	rewrite{from: "java.util.Calendar.getInstance().getTime()", to: "new java.util.Date()"},
)

var avoidMultipleUnaryOperators = rewriting(Doc{
	PMD:     []string{"AvoidMultipleUnaryOperators"},
	Summary: "Drops two negations that undo each other.",
	Before: `
boolean isOn(boolean enabled) {
    return !!enabled;
}`,
	After: `
boolean isOn(boolean enabled) {
    return enabled;
}`,
	Safety:   Safe,
	Declines: "The operators are not `!`, or unbox their value: `- -x` may be a slip for `--x`.",
}, "Drop the double negation", "",
	rewrite{from: "!!$test", to: "$test", when: func(holes pattern.Holes) bool { return java.TypeOf(holes["$test"]) == "boolean" }},
)
