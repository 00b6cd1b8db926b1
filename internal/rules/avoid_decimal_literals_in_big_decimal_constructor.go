package rules

import (
	"math/big"
	"strconv"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidDecimalLiteralsInBigDecimalConstructor = rule{
	Doc: Doc{
		PMD:      []string{"AvoidDecimalLiteralsInBigDecimalConstructor"},
		SpotBugs: []string{"DMI_BIGDECIMAL_CONSTRUCTED_FROM_DOUBLE"},
		Summary:  "Makes a `BigDecimal` from the digits of a number instead of its binary approximation.",
		Before: `
BigDecimal rate() {
    return new BigDecimal(0.1);
}`,
		After: `
BigDecimal rate() {
    return new BigDecimal("0.1");
}`,
		Safety:   Sometimes,
		Changes:  "The value and scale are those of the decimal digits. The fix is safe for a literal that a `double` holds exactly.",
		Declines: "A value that is not a literal comes with a `MathContext`.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsNew(n, "java.math.BigDecimal") && java.Argument(n) != nil &&
			java.TypeOf(java.Argument(n)).Unboxed().Is("double", "float", "")
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool { return java.TypeOf(java.Argument(n)) != "" },
	rebinds: []string{"BigDecimal"},
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		const change = "the value is then that of the decimal digits, not of the nearest binary fraction"
		argument := java.Argument(creation)
		if digits, exact := decimalDigits(java.Unwrap(argument)); exact {
			return safe("Pass the number as a string.", java.Replace(argument, `"`+digits+`"`))
		} else if digits != "" {
			return offer("Pass the number as a string", change, java.Replace(argument, `"`+digits+`"`))
		}
		if len(java.Arguments(creation)) > 1 {
			return decline(noMechanicalFix, "`BigDecimal.valueOf` takes no MathContext")
		}
		return offer("Use `BigDecimal.valueOf`", change+", and a whole number gains a decimal place",
			repair.Edit{Start: creation.Start, End: creation.Child("arguments").Start, Text: creation.Child("type").Text() + ".valueOf"})
	},
}

// decimalDigits writes a floating-point literal for BigDecimal. If its type holds it exactly, the scale stays the same too.
func decimalDigits(n *syntax.Node) (digits string, exact bool) {
	sign := ""
	if n.Is("unary_expression") {
		sign, n = java.Operator(n), n.Child("operand")
	}
	if !n.Is("decimal_floating_point_literal") {
		return "", false
	}
	digits, size := sign+strings.TrimRight(strings.ReplaceAll(n.Text(), "_", ""), "dDfF"), 64
	if java.TypeOf(n) == "float" {
		size = 32
	}
	if value, err := strconv.ParseFloat(digits, size); err == nil && len(digits) < 40 &&
		(value != 0 || strings.Trim(digits, "+-0.") == "") {
		if written, ok := new(big.Rat).SetString(digits); ok && written.Cmp(new(big.Rat).SetFloat64(value)) == 0 {
			places, _ := written.FloatPrec()
			return written.FloatString(places), true
		}
	}
	return digits, false
}
