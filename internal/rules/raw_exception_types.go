package rules

import (
	"cmp"
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidThrowingRawExceptionTypes = rule{
	Doc: Doc{
		PMD:     []string{"AvoidThrowingRawExceptionTypes"},
		Summary: "Throws the exception that fits the cause or the failed test, instead of a bare `RuntimeException`.",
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
		Safety:  Unsafe,
		Changes: "Code that tests for the exact class, or catches the new one, tells the difference.",
		Declines: "Neither the cause nor the condition around the statement says which exception fits, " +
			"or the function catches the one that does.",
	},
	shape: isThrownCreation,
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		fitting := cmp.Or(exceptionForCause(creation), exceptionForCondition(creation))
		if !java.IsNew(creation, "java.lang.RuntimeException") || fitting == "" || creation.ChildOfKind("class_body") != nil {
			return decline(noMechanicalFix, "which exception fits is the author's choice")
		}
		for _, mention := range java.MentionsIn(java.Member(creation), java.SimpleName(fitting)) {
			if mention.Enclosing("catch_type") != nil {
				return decline(sideEffects, "the function would catch the new exception itself")
			}
		}
		return unsafe("Throw an `"+java.SimpleName(fitting)+"`; code that catches that class tells the difference.",
			java.Replace(creation.Child("type"), java.ClassName(creation.Tree, fitting)))
	},
}

func isThrownCreation(n *syntax.Node) bool {
	return n.Is("object_creation_expression") && java.Wrapped(n).Parent.Is("throw_statement")
}

const illegalState, illegalArgument = "java.lang.IllegalStateException", "java.lang.IllegalArgumentException"

// wrappers holds, for the checked exceptions that have one, the unchecked exception that customarily wraps it.
var wrappers = map[string]string{
	"java.io.IOException":                    "java.io.UncheckedIOException",
	"java.lang.ReflectiveOperationException": illegalState,
	"java.lang.CloneNotSupportedException":   illegalState,
	"java.lang.InterruptedException":         illegalState,
	"java.security.NoSuchAlgorithmException": illegalState,
	"java.net.URISyntaxException":            illegalArgument,
	"java.text.ParseException":               illegalArgument,
}

func exceptionForCause(creation *syntax.Node) string {
	arguments, caught := java.Arguments(creation), caughtAt(creation)
	if len(arguments) == 0 || caught == nil || java.Resolve(arguments[len(arguments)-1]) != caught || java.Level(creation.Tree) < 8 {
		return ""
	}
	var found []string
	for _, class := range caught.Declaration.ChildOfKind("catch_type").NamedChildren() {
		found = append(found, "")
		for cause, wrapper := range wrappers {
			if java.Subclass(creation.Tree, java.ClassWritten(class), cause) == java.Yes {
				found[len(found)-1] = wrapper
			}
		}
	}
	if found = slices.Compact(found); len(found) != 1 {
		return ""
	}
	return found[0]
}

// exceptionForCondition reads a guard at the top level of a function, which tests either its parameters or the object's fields.
func exceptionForCondition(creation *syntax.Node) string {
	branch, function := java.Statement(creation), java.Function(creation)
	if java.OnlyStatement(branch.Parent) == branch {
		branch = branch.Parent
	}
	if branch.Field != "consequence" || branch.Parent.Parent != function.Child("body") || function.Is("lambda_expression") {
		return ""
	}
	test, found := branch.Parent.Child("condition"), []string{}
	for n := range test.All() {
		switch variable := java.Resolve(n); {
		case variable == nil || java.IsConstant(n):
		case variable.IsField():
			found = append(found, illegalState)
		case variable.Declaration.Is("formal_parameter", "spread_parameter") && len(variable.Writes) == 0:
			found = append(found, illegalArgument)
		default:
			return ""
		}
	}
	if found = slices.Compact(found); len(found) != 1 || java.HasSideEffects(test) {
		return ""
	}
	return found[0]
}
