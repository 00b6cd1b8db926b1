package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var unusedPrivateMethod = rule{
	Doc: Doc{
		PMD:      []string{"UnusedPrivateMethod"},
		SpotBugs: []string{"UPM_UNCALLED_PRIVATE_METHOD"},
		Summary:  "Removes a private method that nothing calls.",
		Before: `
private int twice(int n) {
    return 2 * n;
}

int count;`,
		After: `
int count;`,
		Safety:  Unsafe,
		Changes: "Reflection from another file no longer finds the method.",
		Declines: "A call or a method reference may mean the method, it has a comment, or it is named in a string. " +
			"Serialization, native code or an annotation may depend on it.",
	},
	shape:   ofKind("method_declaration"),
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == java.Name(n) },
	fix: func(method *syntax.Node, defect repair.Defect) repair.Answer {
		name := java.Name(method)
		switch {
		case namesAnother(defect, name), !java.HasModifier(method, "private"):
			return decline(stale, "this is not the private method that the finding names")
		case java.ActiveAnnotation(method) != "":
			return declineAnnotated(method)
		case slices.Contains([]string{"readObject", "readObjectNoData", "writeObject", "readResolve", "writeReplace"}, name):
			return decline(framework, "serialization calls the method")
		case mayBeFoundByName(method, name):
			return decline(framework, "reflection or native code may call the method")
		case slices.ContainsFunc(java.Mentions(method.Tree, name), func(n *syntax.Node) bool { return mayMeanMethod(n, method) }):
			return decline(falsePositive, "the method may be in use")
		case isDocumented(method, name):
			return decline(noMechanicalFix, "the method is documented")
		}
		return unsafe("Remove the unused method; reflection no longer finds it.", java.DeleteMember(method))
	},
	span: wholeNode,
}

func mayMeanMethod(mention, method *syntax.Node) bool {
	switch parent := mention.Parent; {
	case java.Contains(method, mention):
		return false
	case parent.Is("method_invocation") && mention.Field == "name":
		return len(java.Arguments(parent)) == len(java.Parameters(method)) || method.Child("parameters").ChildOfKind("spread_parameter") != nil
	case parent.Is("method_declaration"): // JUnit takes a test's arguments from the method with the same name.
		return java.ActiveAnnotation(parent) != ""
	}
	return mention.Previous().Is("::")
}
