package rules

import (
	"regexp"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// identityChange is how a fix that shares an object, instead of creating one, can change behaviour.
const identityChange = "the object may now be shared, which `==` and locks can tell"

// reliesOnIdentity reports whether the file compares a new object with ==, or locks it.
func reliesOnIdentity(creation *syntax.Node) bool {
	return testsIdentity(creation) || syntax.Derived(creation.Tree.Root, findIdentityHolders)[holderOf(creation)]
}

// identityHolders are the variables whose objects are told apart, there or in a variable that they are handed to.
type identityHolders map[*java.Variable]bool

func findIdentityHolders(root *syntax.Node) identityHolders {
	var found []*java.Variable
	sources := map[*java.Variable][]*java.Variable{}
	for n := range root.All() {
		if !n.Is("identifier", "field_access") || n.Field == "field" {
			continue
		}
		if variable := java.Field(n); variable == nil || variable.Name == n || variable.Declared().IsPrimitive() {
			continue
		} else if testsIdentity(n) {
			found = append(found, variable)
		} else if holder := holderOf(n); holder != nil {
			sources[holder] = append(sources[holder], variable)
		}
	}
	holders := identityHolders{}
	for i := 0; i < len(found); i++ {
		if !holders[found[i]] {
			holders[found[i]], found = true, append(found, sources[found[i]]...)
		}
	}
	return holders
}

// holderOf returns the variable, or the parameter of a method of the file, that a value goes to.
func holderOf(value *syntax.Node) *java.Variable {
	value = java.Wrapped(value)
	switch parent := value.Parent; {
	case parent.Is("variable_declarator"):
		return java.Resolve(parent)
	case parent.Is("cast_expression"), parent.Is("ternary_expression") && value.Field != "condition":
		return holderOf(parent)
	case parent.Is("assignment_expression") && value.Field == "right":
		return java.Field(parent.Child("left"))
	case parent.Is("argument_list") && parent.Parent.Is("method_invocation"):
		for i, parameter := range java.Parameters(java.Callee(parent.Parent)) {
			if at := 2*i + 1; at < len(parent.Children) && parent.Children[at] == value {
				return java.Resolve(parameter.Child("name"))
			}
		}
	}
	return nil
}

func testsIdentity(n *syntax.Node) bool {
	parent := java.Wrapped(n).Parent
	if left, right := java.Operands(parent); java.IsBinary(parent, "==", "!=") {
		byValue := func(operand *syntax.Node) bool {
			return java.TypeOf(operand).IsPrimitive() || java.TypeOf(operand) == "null"
		}
		return !byValue(left) && !byValue(right)
	}
	if !parent.Is("argument_list") {
		return parent.Parent.Is("synchronized_statement") || java.IsCall(parent, -1, "wait", "notify", "notifyAll")
	}
	call, holder := parent.Parent, java.Field(java.Receiver(parent.Parent))
	return java.IsCall(call, -1, "identityHashCode", "assertSame", "assertNotSame", "isSameAs", "isNotSameAs") ||
		isIdentityClass(call.Child("type")) ||
		holder != nil && (isIdentityClass(holder.Type) || isIdentityClass(holder.Value))
}

var identityClass = regexp.MustCompile(`Identity|WeakHashMap|(Weak|Soft|Phantom)Reference`)

// isIdentityClass reports whether code names a container that tells equal objects apart.
func isIdentityClass(n *syntax.Node) bool {
	return n != nil && identityClass.Match(n.Tree.Source[n.Start:min(n.End, n.Start+200)])
}

// identityEscapes is false if only the value of a new object is used, at once.
func identityEscapes(creation *syntax.Node) bool {
	parent := java.Wrapped(creation).Parent
	isCompared := parent.Is("argument_list") && java.IsCall(parent.Parent, 1, "compareTo", "equalsIgnoreCase")
	return !isCompared && !java.IsUnboxed(creation) && !java.IsBinary(parent, "+") &&
		(!parent.Is("expression_statement") || parent.Parent.Is("switch_rule")) &&
		!java.IsCall(parent, -1, "equals", "compareTo", "hashCode", "length", "booleanValue", "byteValue", "shortValue", "intValue",
			"longValue", "floatValue", "doubleValue")
}

// share offers edits that reuse an object in the place of a new one.
func share(creation *syntax.Node, action string, edits ...repair.Edit) repair.Answer {
	switch {
	case reliesOnIdentity(creation):
		return decline(falsePositive, "the code relies on the identity of the new object")
	case identityEscapes(creation):
		return offer(action, identityChange, edits...)
	}
	return offer(action, "", edits...)
}
