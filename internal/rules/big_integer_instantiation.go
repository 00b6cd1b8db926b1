package rules

import (
	"strconv"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var bigIntegerInstantiation = rule{
	Doc: Doc{
		PMD:     []string{"BigIntegerInstantiation"},
		Summary: "Uses the constants of `BigInteger` and `BigDecimal` instead of new objects.",
		Before: `
boolean isFree(BigDecimal price) {
    return price.compareTo(new BigDecimal("0")) == 0;
}`,
		After: `
boolean isFree(BigDecimal price) {
    return price.compareTo(BigDecimal.ZERO) == 0;
}`,
		Safety:   Sometimes,
		Changes:  "The object is shared, which `==` and locks can tell. The fix is safe where only its value is used.",
		Declines: "The argument is not a literal with the constant's value and scale, or the file compares or locks the object.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsNew(n, "java.math.BigInteger", "java.math.BigDecimal") && len(java.Arguments(n)) == 1
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool { return bigConstant(java.Argument(n)) != "" },
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		constant := bigConstant(java.Argument(creation))
		switch {
		case constant == "":
			return decline(noMechanicalFix, "the argument is not a literal with the value and scale of a constant")
		case java.IsStatementExpression(creation):
			return decline(noMechanicalFix, "the number is not used")
		}
		class := jdk.Find(java.ClassWritten(creation.Child("type")))
		if constant == "valueOf(2)" && class.Has(java.Level(creation.Tree), "TWO") {
			constant = "TWO"
		}
		code := creation.Child("type").Text() + "." + constant
		return share(creation, "Use `"+code+"` instead of a new object", java.Replace(creation, code))
	},
}

func bigConstant(argument *syntax.Node) string {
	digits, _ := java.Quoted(java.Unwrap(argument))
	if value, isNumber := java.IntValue(argument); isNumber {
		digits = strconv.FormatInt(value, 10)
	} else if !java.Unwrap(argument).Is("string_literal") {
		return ""
	}
	// The constant TWO is newer than Java 8.
	return map[string]string{"0": "ZERO", "1": "ONE", "2": "valueOf(2)", "10": "TEN"}[digits]
}
