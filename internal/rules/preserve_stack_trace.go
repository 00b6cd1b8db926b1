package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The cause goes to a constructor only. Calling initCause instead compiles for any class, but throws if it has set a cause itself.
var preserveStackTrace = rule{
	Doc: Doc{
		PMD:     []string{"PreserveStackTrace"},
		Summary: "Passes a caught exception as the cause of the one that is thrown in its place.",
		Before: `
int port(String text) throws IOException {
    try {
        return Integer.parseInt(text);
    } catch (NumberFormatException e) {
        throw new IOException("not a port: " + text);
    }
}`,
		After: `
int port(String text) throws IOException {
    try {
        return Integer.parseInt(text);
    } catch (NumberFormatException e) {
        throw new IOException("not a port: " + text, e);
    }
}`,
		Safety:   Unsafe,
		Changes:  "The new exception has a cause.",
		Declines: "No constructor is known that takes the same arguments and a cause.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Parent.Is("throw_statement") && n.Named && n.Enclosing("catch_clause") != nil
	},
	fix: func(thrown *syntax.Node, defect repair.Defect) repair.Answer {
		creation, caught := java.Unwrap(thrown), caughtAt(thrown)
		switch {
		case caught == nil, namesAnother(defect, caught.Name.Text()):
			return decline(noMechanicalFix, "the exception that is lost is not that of the nearest catch clause")
		case !creation.Is("object_creation_expression") || creation.ChildOfKind("class_body") != nil || len(java.Arguments(creation)) == 0:
			return decline(noMechanicalFix, "the exception is not created here from a message")
		case slices.ContainsFunc(java.Arguments(creation), func(n *syntax.Node) bool { return java.Resolve(n) == caught }):
			return decline(stale, "the cause is passed already")
		case !takesCause(creation, caught):
			return decline(unknownType, "no constructor with a cause is known")
		}
		arguments := java.Arguments(creation)
		last := arguments[len(arguments)-1]
		return unsafe("Pass the caught exception as the cause, which then shows in the stack trace.",
			java.Insert(last.End, commaAfter(last)+caught.Name.Text()))
	},
}

// commaAfter starts a new line after an argument that has several to itself, of which the next would look like a part.
func commaAfter(argument *syntax.Node) string {
	if java.OpensLine(argument) && argument.EndLine() > argument.StartLine() {
		return ",\n" + java.Indent(argument)
	}
	return ", "
}

// caughtAt returns the parameter of the catch clause whose own code a node is, or nil.
func caughtAt(n *syntax.Node) *java.Variable {
	clause := n.Enclosing("catch_clause")
	if clause == nil || java.Function(clause) != java.Function(n) {
		return nil
	}
	caught := java.Resolve(clause.ChildOfKind("catch_formal_parameter").Child("name"))
	if caught == nil || len(caught.Writes) > 0 {
		return nil
	}
	return caught
}

func takesCause(creation *syntax.Node, caught *java.Variable) bool {
	class, arguments := creation.Child("type"), java.Arguments(creation)
	if known := jdk.Find(java.ClassWritten(class)); known != nil {
		return len(arguments) == 1 && isMessage(arguments[0]) &&
			known.Has(java.Level(class.Tree), jdk.Constructor, "java.lang.String", "java.lang.Throwable")
	}
	if constructor := java.FactOf(creation).Symbol; constructor != nil {
		return hasTwinWithCause(creation, constructor, caught)
	}
	if declared := java.TypeNamed(class.Tree, java.SimpleName(class.Text())); declared != nil {
		return slices.ContainsFunc(java.Constructors(declared), func(constructor *syntax.Node) bool {
			parameters := java.Parameters(constructor)
			return len(parameters) == len(arguments)+1 && !java.HasModifier(constructor, "private") &&
				constructor.ChildOfKind("throws") == nil &&
				isCauseType(parameters[len(arguments)].Child("type"), caught) &&
				slices.EqualFunc(arguments, parameters[:len(arguments)], func(argument, parameter *syntax.Node) bool {
					return messageType(argument) != "" && messageType(argument) == java.Resolve(parameter.Child("name")).Declared()
				})
		})
	}
	return slices.ContainsFunc(java.Mentions(class.Tree, java.SimpleName(class.Text())), func(mention *syntax.Node) bool {
		return showsConstructor(mention.Parent, creation, caught)
	})
}

// hasTwinWithCause reports whether a class has a constructor with the parameters of another, and one for the caught exception.
func hasTwinWithCause(creation *syntax.Node, constructor *java.Symbol, caught *java.Variable) bool {
	class, count := java.CompiledClass(creation.Tree, constructor.Owner), len(constructor.Parameters)
	return class != nil && !constructor.Varargs && slices.ContainsFunc(class.Members, func(twin *java.Symbol) bool {
		if twin.Kind != "CONSTRUCTOR" || len(twin.Parameters) != count+1 || twin.Has("private") || len(twin.Throws) > 0 {
			return false
		}
		cause := twin.Parameters[count]
		return slices.Equal(twin.Parameters[:count], constructor.Parameters) &&
			java.Subclass(creation.Tree, cause, "java.lang.Throwable") == java.Yes && takesAll(cause, caught.Type.NamedChildren())
	})
}

// takesAll reports whether a parameter's class is known to take each of some written types of exceptions.
func takesAll(parameter string, types []*syntax.Node) bool {
	return parameter == "java.lang.Throwable" || !slices.ContainsFunc(types, func(each *syntax.Node) bool {
		return java.Subclass(each.Tree, java.ClassWritten(each), parameter) != java.Yes
	})
}

// showsConstructor reports whether other creates the same class from the same types of arguments, and a cause.
func showsConstructor(other, creation *syntax.Node, caught *java.Variable) bool {
	own, others := java.Arguments(creation), java.Arguments(other)
	if !other.Is("object_creation_expression") || !java.Same(other.Child("type"), creation.Child("type")) || len(others) != len(own)+1 {
		return false
	}
	last := java.Unwrap(others[len(own)])
	cause := java.Resolve(last)
	return (last.Is("cast_expression") && isCauseType(last.Child("type"), caught) ||
		cause != nil && cause.Declaration.Is("catch_formal_parameter") &&
			slices.ContainsFunc(cause.Type.NamedChildren(), func(t *syntax.Node) bool { return isCauseType(t, caught) })) &&
		slices.EqualFunc(own, others[:len(own)], func(a, b *syntax.Node) bool {
			return messageType(a) != "" && messageType(a) == messageType(b) || java.Same(a, b) && java.MayBeConstant(a)
		})
}

func isCauseType(written *syntax.Node, caught *java.Variable) bool {
	return written != nil && !slices.ContainsFunc(caught.Type.NamedChildren(),
		func(t *syntax.Node) bool { return java.Extends(t, written) != java.Yes })
}

func isMessage(n *syntax.Node) bool { return messageType(n) == "String" }

// messageType is TypeOf, and knows the methods that give an exception's message too.
func messageType(n *syntax.Node) java.Type {
	if java.IsCall(n, 0, "getMessage", "getLocalizedMessage") && java.Resolve(java.Receiver(n)) != nil &&
		java.Resolve(java.Receiver(n)).Declaration.Is("catch_formal_parameter") {
		return "String"
	}
	return java.TypeOf(n)
}
