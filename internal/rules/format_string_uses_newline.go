package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var formatStringUsesNewline = rule{
	Doc: Doc{
		SpotBugs: []string{"VA_FORMAT_STRING_USES_NEWLINE"},
		Summary:  "Ends the lines of printed text with `%n`, the platform's line separator.",
		Before: `
void row(PrintStream out, String name, int count) {
    out.printf("%s: %d\n", name, count);
}`,
		After: `
void row(PrintStream out, String name, int count) {
    out.printf("%s: %d%n", name, count);
}`,
		Safety:  Unsafe,
		Changes: "On Windows the lines end with CR LF.",
		Declines: "The text is not printed, logged or thrown, and so may be data. The format is a text block or a constant that is " +
			"declared elsewhere, or has `\\r\\n`, as protocols require.",
	},
	shape: func(n *syntax.Node) bool {
		return slices.ContainsFunc(formatParts(n), func(part *syntax.Node) bool {
			return !java.IsLiteral(part) || java.IsTextBlock(part) || strings.Contains(part.Text(), `\n`)
		})
	},
	hasOtherForms: true,
	certain: func(call *syntax.Node, _ repair.Defect) bool {
		return java.Refers(java.Receiver(call), "java.lang.String") || java.Name(call) == "formatted" ||
			java.TypeOf(java.Receiver(call)).Is("PrintStream", "PrintWriter", "Formatter") ||
			java.Refers(java.Receiver(java.Receiver(call)), "java.lang.System")
	},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		var edits []repair.Edit
		var format string
		for _, part := range formatParts(call) {
			content, ok := java.Quoted(part)
			if !ok {
				return decline(noMechanicalFix, "the format is a text block, or is declared elsewhere")
			}
			format += content
			if mended := formatToken.ReplaceAllStringFunc(content,
				func(token string) string { return strings.Replace(token, `\n`, "%n", 1) }); mended != content {
				edits = append(edits, java.Replace(part, `"`+mended+`"`))
			}
		}
		switch tokens := formatToken.FindAllString(format, -1); {
		case len(edits) == 0, strings.Contains(format, `\u005`):
			return decline(noMechanicalFix, "the line feed is not written as \\n")
		case slices.Contains(tokens, `\r`):
			return decline(falsePositive, "the format spells out its line endings")
		case strings.Contains(strings.ReplaceAll(format, "%%", ""), `%\n`):
			return decline(noMechanicalFix, "the format is invalid")
		case !isShownToPeople(call):
			return decline(noMechanicalFix, "the text may be data, which should be the same on each platform")
		}
		return unsafe("Write `%n` for the line feed; on Windows the lines then end with CR LF.", edits...)
	},
}

// isShownToPeople reports whether a call prints its text, or makes it for a call that prints, logs or throws.
func isShownToPeople(call *syntax.Node) bool {
	if java.Name(call) == "printf" || java.IsStatementExpression(call) {
		return true
	}
	place := java.Wrapped(call)
	for java.IsBinary(place.Parent, "+") {
		place = java.Wrapped(place.Parent)
	}
	taker := place.Parent.Parent
	return place.Parent.Is("argument_list") && (taker.Parent.Is("throw_statement") ||
		java.IsCall(taker, -1, "print", "println", "log", "trace", "debug", "fine", "info", "warn", "warning", "error", "severe"))
}

// formatToken matches the start of every escape, so that an escaped backslash does not begin another.
var formatToken = regexp.MustCompile(`\\.`)

// formatParts returns the operands that a call's format is joined from. MessageFormat knows no %n.
func formatParts(call *syntax.Node) []*syntax.Node {
	format := java.Argument(call)
	switch {
	case java.IsCall(call, -1, "formatted"):
		format = java.Receiver(call)
	case !java.IsCall(call, -1, "format", "printf"), strings.HasSuffix(java.Receiver(call).Text(), "Format"),
		strings.HasSuffix(string(java.TypeOf(java.Receiver(call))), "Format"):
		return nil
	case len(java.Arguments(call)) > 1 && (java.TypeOf(format).Is("Locale", "null") ||
		java.Refers(java.Receiver(format), "java.util.Locale")):
		format = java.Arguments(call)[1]
	}
	if format == nil {
		return nil
	}
	return java.Chain(java.Unwrap(format), "+")
}
