package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidThrowingRawExceptionTypes = rule{
	Doc: Doc{
		PMD:     []string{"AvoidThrowingRawExceptionTypes"},
		Summary: "Wraps an `IOException` in an `UncheckedIOException`, instead of a bare `RuntimeException`.",
		Before: `
int next(Reader reader) {
    try {
        return reader.read();
    } catch (IOException e) {
        throw new RuntimeException("cannot read", e);
    }
}`,
		After: `
int next(Reader reader) {
    try {
        return reader.read();
    } catch (IOException e) {
        throw new UncheckedIOException("cannot read", e);
    }
}`,
		Safety:   Unsafe,
		Changes:  "Code that tests for the exact class, or catches `UncheckedIOException`, tells the difference.",
		Declines: "The cause is anything else: which exception fits is then the author's choice.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("object_creation_expression") && java.Wrapped(n).Parent.Is("throw_statement")
	},
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		arguments := java.Arguments(creation)
		if !java.IsNew(creation, "java.lang.RuntimeException") || len(arguments) == 0 ||
			java.Level(creation.Tree) < 8 || !isCaughtIOException(arguments[len(arguments)-1]) {
			return decline(noMechanicalFix, "which exception fits is the author's choice")
		}
		return unsafe("Throw an `UncheckedIOException`; code that tests for the exact class tells the difference.",
			java.Replace(creation.Child("type"), "java.io.UncheckedIOException"))
	},
}

func isCaughtIOException(cause *syntax.Node) bool {
	caught := caughtAt(cause)
	if caught == nil || java.Resolve(cause) != caught {
		return false
	}
	for _, class := range caught.Declaration.ChildOfKind("catch_type").NamedChildren() {
		if java.Subclass(cause.Tree, java.ClassWritten(class), "java.io.IOException") != java.Yes {
			return false
		}
	}
	return true
}
