package rules

import (
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var simplifiableTestAssertion = rule{
	Doc: Doc{
		PMD:     []string{"SimplifiableTestAssertion"},
		PMD6:    []string{"UseAssertEqualsInsteadOfAssertTrue", "UseAssertNullInsteadOfAssertTrue", "UseAssertSameInsteadOfAssertTrue"},
		Summary: "Uses the assertion of JUnit 4 or 5 that says what is tested, and so shows the values when it fails.",
		Before: `
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Example {
    @Test
    void trims() {
        assertTrue(" a".trim().equals("a"));
    }
}`,
		After: `
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Example {
    @Test
    void trims() {
        assertEquals("a", " a".trim());
    }
}`,
		Safety:   Unsafe,
		Changes:  "A failure has another message, and the expected value is the one whose `equals` is called.",
		Declines: "The test is of `equals` itself, compares floating-point numbers, or has values whose types would choose no overload.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsCall(n, -1, "assertTrue", "assertFalse", "assertEquals", "assertNotEquals") && java.ArgumentCount(n) > 0
	},
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		class := assertionClass(call)
		values := assertedValues(call, class)
		if len(values) == 0 {
			return decline(unknownType, "the assertion is not known to be JUnit's")
		}
		name, arguments := plainerAssertion(java.Name(call), values)
		if name == "" {
			return decline(noMechanicalFix, "no other assertion is known to test the same")
		}
		var texts []string
		for _, argument := range arguments {
			texts = append(texts, java.Unwrap(argument).Text())
		}
		method := name
		if java.Receiver(call) == nil {
			method = class + "." + name
		}
		answer := unsafe("Use `"+name+"`; a failure then has another message.", java.Replace(call.Child("name"), method),
			repair.Edit{Start: values[0].Start, End: values[len(values)-1].End, Text: strings.Join(texts, ", ")})
		if java.Receiver(call) == nil {
			answer.Candidates[0].Imports = []string{"static " + method}
		}
		return answer
	},
}

const junit4, junit5 = "org.junit.Assert", "org.junit.jupiter.api.Assertions"

// assertionClass is the qualified name of the class that declares the method of a call, or empty.
func assertionClass(call *syntax.Node) string {
	if callee := java.FactOf(call).Symbol; callee != nil {
		return callee.Owner
	}
	if receiver := java.Receiver(call); receiver != nil {
		return java.ClassWritten(receiver)
	}
	if imports := java.Imports(call.Tree, java.Name(call)); len(imports) == 1 {
		return strings.TrimSuffix(imports[0].Path, "."+java.Name(call))
	}
	for _, imported := range java.Imports(call.Tree, "*") {
		if (imported.Path == junit4 || imported.Path == junit5) && len(java.Methods(call.Tree, java.Name(call))) == 0 {
			return imported.Path
		}
	}
	return ""
}

// assertedValues leaves out the message, which JUnit 4 takes first and JUnit 5 last.
func assertedValues(call *syntax.Node, class string) []*syntax.Node {
	arguments, count := java.Arguments(call), 1
	if strings.HasSuffix(java.Name(call), "Equals") {
		count = 2
	}
	switch {
	case len(arguments) < count, len(arguments) > count+1:
	case class == junit4:
		return arguments[len(arguments)-count:]
	case class == junit5:
		return arguments[:count]
	}
	return nil
}

// plainerAssertion returns the name and the values of an assertion that tests the same. The name is empty if there is none.
func plainerAssertion(name string, values []*syntax.Node) (string, []*syntax.Node) {
	holds := name == "assertTrue" || name == "assertEquals"
	if len(values) == 2 {
		return assertionOfEquality(java.Unwrap(values[0]), java.Unwrap(values[1]), holds)
	}
	test := java.Unwrap(values[0])
	left, right := java.Operands(test)
	switch {
	case java.IsNot(test):
		opposite, operand := either(holds, "assertFalse", "assertTrue"), []*syntax.Node{test.Child("operand")}
		if plainer, values := plainerAssertion(opposite, operand); plainer != "" {
			return plainer, values
		}
		return opposite, operand
	case java.IsBinary(test, "==", "!="):
		return assertionOfComparison(java.Unwrap(left), java.Unwrap(right), holds == java.IsBinary(test, "=="))
	case !java.IsCall(test, 1, "equals") || java.Receiver(test) == nil:
		return "", nil
	}
	actual, expected := java.Unwrap(java.Receiver(test)), java.Unwrap(java.Argument(test))
	isOfEquals := expected.Is("null_literal") || java.Same(actual, expected) || actual.Is("this", "super") ||
		java.TypeOf(actual) != "" && java.TypeOf(expected) != "" && java.TypeOf(actual).Unboxed() != java.TypeOf(expected).Unboxed()
	if isOfEquals || java.TypeOf(expected).IsPrimitive() {
		return "", nil
	}
	return either(holds, "assertEquals", "assertNotEquals"), expectedFirst(actual, expected)
}

func assertionOfEquality(first, second *syntax.Node, equal bool) (string, []*syntax.Node) {
	if java.IsLiteral(second) {
		first, second = second, first
	}
	switch {
	case first.Is("null_literal"):
		return either(equal, "assertNull", "assertNotNull"), []*syntax.Node{second}
	case first.Is("true", "false") && (java.TypeOf(second) == "boolean" || equal && java.TypeOf(second) == "Boolean"):
		return either(equal == first.Is("true"), "assertTrue", "assertFalse"), []*syntax.Node{second}
	}
	return "", nil
}

func assertionOfComparison(left, right *syntax.Node, same bool) (string, []*syntax.Node) {
	first, second := java.TypeOf(left), java.TypeOf(right)
	isExact := func(t java.Type) bool { return t.IsPrimitive() && !t.Is("float", "double") }
	isObject := func(t java.Type) bool { return t != "" && !t.IsPrimitive() }
	switch {
	case left.Is("null_literal", "true", "false"), right.Is("null_literal", "true", "false"):
		return assertionOfEquality(left, right, same)
	case isExact(first) && isExact(second):
		return either(same, "assertEquals", "assertNotEquals"), expectedFirst(left, right)
	case isObject(first) && isObject(second):
		return either(same, "assertSame", "assertNotSame"), expectedFirst(left, right)
	}
	return "", nil
}

// expectedFirst puts a constant first. Any other values keep their order, in which they are evaluated.
func expectedFirst(left, right *syntax.Node) []*syntax.Node {
	if java.MayBeConstant(right) || isConstantName(right) || right.Is("identifier") && strings.HasPrefix(right.Text(), "expected") {
		return []*syntax.Node{right, left}
	}
	return []*syntax.Node{left, right}
}

func either(holds bool, then, otherwise string) string {
	if holds {
		return then
	}
	return otherwise
}
