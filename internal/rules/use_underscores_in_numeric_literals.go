package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useUnderscoresInNumericLiterals = rule{
	Doc: Doc{
		PMD:     []string{"UseUnderscoresInNumericLiterals"},
		Summary: "Groups the digits of a long number by threes.",
		Before: `
long limit = 25000000L;`,
		After: `
long limit = 25_000_000L;`,
		Safety:   Safe,
		Declines: "The number is grouped in another way already, or only its fraction is long.",
	},
	shape: ofKind("decimal_integer_literal", "decimal_floating_point_literal"),
	fix: func(literal *syntax.Node, _ repair.Defect) repair.Answer {
		rest := strings.TrimLeft(literal.Text(), "0123456789")
		whole := strings.TrimSuffix(literal.Text(), rest)
		if strings.Contains(rest, "_") || len(whole) < 4 || len(strings.Trim(rest, ".dDfFlL")) > 3 {
			return decline(noMechanicalFix, "the digits are not those of a long whole number")
		}
		for at := len(whole) - 3; at > 0; at -= 3 {
			whole = whole[:at] + "_" + whole[at:]
		}
		return safe("Group the digits.", java.Replace(literal, whole+rest))
	},
}
