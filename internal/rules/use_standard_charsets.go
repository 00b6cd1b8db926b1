package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useStandardCharsets = rule{
	Doc: Doc{
		PMD:     []string{"UseStandardCharsets"},
		Summary: "Uses the constant for a standard character set instead of looking it up by name.",
		Before: `
import java.nio.charset.Charset;

class Example {
    Charset encoding = Charset.forName("UTF-8");
}`,
		After: `
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

class Example {
    Charset encoding = StandardCharsets.UTF_8;
}`,
		Safety:   Safe,
		Declines: "The name is no literal in a call of `Charset.forName`, or a comment in the file speaks of `StandardCharsets`.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, 1, "forName") && java.Refers(java.Receiver(n), "java.nio.charset.Charset")
	},
	certain: func(call *syntax.Node, _ repair.Defect) bool { return standardCharset(java.Argument(call)) != "" },
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		constant := standardCharset(java.Argument(call))
		switch {
		case constant == "", java.ValueIsDropped(call):
			return decline(noMechanicalFix, "no constant can stand for the call")
		case slices.ContainsFunc(call.Tree.Comments,
			func(comment *syntax.Node) bool { return strings.Contains(comment.Text(), "StandardCharsets") }):
			return decline(noMechanicalFix, "a comment may say why the constants are not used")
		}
		return safe("Use the constant for the character set.",
			java.ReplaceExpression(call, java.Atom(java.ClassName(call.Tree, "java.nio.charset.StandardCharsets")+"."+constant)))
	},
}

// standardCharset is the constant's name for a string literal, or empty.
func standardCharset(literal *syntax.Node) string {
	name, _ := java.Quoted(literal)
	if name = strings.ToUpper(name); !slices.Contains([]string{"US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE"}, name) {
		return ""
	}
	return strings.ReplaceAll(name, "-", "_")
}
