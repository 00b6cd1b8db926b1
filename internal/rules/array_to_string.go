package rules

import (
	"regexp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var arrayToString = rule{
	Doc: Doc{
		SpotBugs: []string{"DMI_INVOKING_TOSTRING_ON_ARRAY", "DMI_INVOKING_TOSTRING_ON_ANONYMOUS_ARRAY"},
		Summary:  "Prints an array's elements instead of its address.",
		Before: `
String describe(int[] ports) {
    return ports.toString();
}`,
		After: `
String describe(int[] ports) {
    return Arrays.toString(ports);
}`,
		Safety:   Unsafe,
		Changes:  "The text holds the elements, and a null array gives `null` instead of throwing.",
		Declines: "The file does not show that the value is an array, or its type or name suggests a secret, which must not reach a log.",
	},
	shape: func(n *syntax.Node) bool {
		if n.Is("parenthesized_expression") || !n.Named || n.Parent == nil {
			return false
		}
		place := java.Wrapped(n)
		switch parent := place.Parent; {
		case parent.Is("argument_list"):
			call := parent.Parent
			return java.TypeOf(n).IsArray() && java.TypeOf(n) != "char[]" &&
				(java.IsCall(call, 1, "valueOf") && java.Refers(java.Receiver(call), "java.lang.String") ||
					java.IsCall(call, 1, "append", "print", "println") && takesAnyObject(java.Receiver(call)))
		case java.IsBinary(parent, "+"), java.Operator(parent) == "+=" && place.Field == "right",
			java.IsCall(parent, 0, "toString") && place.Field == "object":
			return java.TypeOf(n).IsArray()
		}
		return false
	},
	hasOtherForms: true,
	certain:       func(array *syntax.Node, _ repair.Defect) bool { return !mayBeSecret(array) },
	rebinds:       []string{"append", "print", "println", "valueOf", "toString"},
	fix: func(array *syntax.Node, _ repair.Defect) repair.Answer {
		if mayBeSecret(array) {
			return decline(noMechanicalFix, "the array may hold text, a key or a password")
		}
		whole := array
		if call := java.Wrapped(array).Parent; java.IsCall(call, 0, "toString") {
			whole = call
		}
		return unsafe("Print the array's elements; the text then holds them instead of an address.",
			java.ReplaceExpression(whole, arraysCall("toString", array)))
	},
}

var secretName = regexp.MustCompile(`(?i)passw|passphrase|secret|credential|token`)

func mayBeSecret(array *syntax.Node) bool {
	return java.Type(strings.TrimRight(string(java.TypeOf(array)), "[]")).Is("char", "byte") || secretName.MatchString(array.Text())
}

// takesAnyObject reports whether a receiver is one of the JDK's that turn any argument into text.
func takesAnyObject(receiver *syntax.Node) bool {
	return java.TypeOf(receiver).Is("StringBuilder", "StringBuffer", "PrintStream", "PrintWriter") ||
		java.Refers(java.Receiver(receiver), "java.lang.System")
}

// arraysCall calls a method of Arrays, or its deep variant for an array of arrays.
func arraysCall(method string, arrays ...*syntax.Node) java.Code {
	if strings.HasSuffix(string(java.TypeOf(arrays[0])), "[][]") {
		method = "deep" + strings.ToUpper(method[:1]) + method[1:]
	}
	var arguments []string
	for _, array := range arrays {
		arguments = append(arguments, java.Unwrap(array).Text())
	}
	return java.Atom(java.ClassName(arrays[0].Tree, "java.util.Arrays")).Call(method, strings.Join(arguments, ", "))
}
