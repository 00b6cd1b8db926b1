package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var guardLogStatement = rule{
	Doc: Doc{
		PMD:     []string{"GuardLogStatement"},
		Summary: "Gives a logger of SLF4J or Log4j 2 the parts of its message as parameters, or guards a debug message that calls methods.",
		Before: `
import org.slf4j.Logger;

class Example {
    void greet(Logger log, String name) {
        log.debug("Hello, " + name + "!");
    }
}`,
		After: `
import org.slf4j.Logger;

class Example {
    void greet(Logger log, String name) {
        log.debug("Hello, {}!", name);
    }
}`,
		Safety:  Unsafe,
		Changes: "The parts are no longer evaluated, or turned into text, when the level is off.",
		Declines: "The message calls methods and its level is info or above, which is nearly always on. " +
			"It assigns a variable, or the logger is of another library.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, -1, "trace", "debug", "info", "warn", "error", "fatal") && java.Receiver(n) != nil && java.Argument(n) != nil
	},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		if !takesPlaceholders(java.Receiver(call)) {
			return decline(unknownType, "the logger is not known to be SLF4J's or Log4j 2's")
		}
		if edit, ok := withPlaceholders(call); ok {
			answer := unsafe("Pass the parts as parameters; they are then turned into text only if the level is on.", edit)
			return rebinding(answer, java.Name(call))
		}
		statement, level := call.Parent, java.Name(call)
		switch {
		case level != "debug" && level != "trace":
			return decline(noMechanicalFix, "the level is nearly always on, so that a guard would only add lines")
		case !statement.Is("expression_statement") || !java.IsStatementList(statement.Parent) || !java.OpensLine(statement):
			return decline(noMechanicalFix, "the call has no line of its own")
		case slices.ContainsFunc(slices.Collect(call.All()), changesVariable):
			return decline(sideEffects, "the message assigns a variable")
		}
		style, indent := java.StyleOf(call.Tree), java.Indent(statement)
		test := java.Receiver(call).Text() + ".is" + strings.ToUpper(level[:1]) + level[1:] + "Enabled()"
		return unsafe("Guard the message; its calls then run only if the level is on.",
			java.Replace(statement, "if ("+test+")"+style.Block(indent, java.Moved(statement, indent+style.Unit))))
	},
}

func changesVariable(n *syntax.Node) bool { return n.Is("assignment_expression", "update_expression") }

func takesPlaceholders(logger *syntax.Node) bool {
	class := java.ClassOf(logger)
	if class != "" || java.Resolve(logger) != nil || logger.Text() != "log" {
		return isVariableName(logger) && (class == "org.slf4j.Logger" || class == "org.apache.logging.log4j.Logger")
	}
	for owner := java.Owner(logger); owner != nil; owner = java.Owner(owner) {
		if annotations := java.Annotations(owner); slices.Contains(annotations, "Slf4j") || slices.Contains(annotations, "Log4j2") {
			return true
		}
	}
	return false
}

// withPlaceholders rewrites a message that joins literals and variables. After it may only come the exception.
func withPlaceholders(call *syntax.Node) (edit repair.Edit, ok bool) {
	arguments := java.Arguments(call)
	parts := java.Chain(java.Unwrap(arguments[0]), "+")
	if len(parts) < 2 || len(arguments) > 2 || !parts[0].Is("string_literal") && !parts[1].Is("string_literal") {
		return edit, false
	}
	if len(arguments) == 2 && (isThrowable(arguments[1]) != java.Yes || !isVariableName(arguments[1])) {
		return edit, false
	}
	format, values := "", ""
	for _, part := range parts {
		content, isText := stringContent(part)
		switch {
		case isText && !strings.Contains(format+content, `\{`) && !strings.ContainsAny(content, "{}") && !strings.HasSuffix(content, `\`):
			format += content
		case !isText && isVariableName(part) && !java.TypeOf(part).IsArray():
			format, values = format+"{}", values+", "+part.Text()
		default:
			return edit, false
		}
	}
	// A last parameter that is an exception fills no placeholder.
	last := parts[len(parts)-1]
	for i := len(parts) - 1; i >= 0 && java.IsLiteral(last); i-- {
		last = parts[i]
	}
	return java.Replace(arguments[0], `"`+format+`"`+values), values != "" && (len(arguments) == 2 || isThrowable(last) != java.Yes)
}

func isThrowable(n *syntax.Node) java.Verdict {
	if variable := java.Resolve(n); variable != nil && variable.Declaration.Is("catch_formal_parameter") {
		return java.Yes
	}
	return java.Subclass(n.Tree, java.ClassOf(n), "java.lang.Throwable")
}
