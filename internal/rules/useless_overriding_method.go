package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var uselessOverridingMethod = rule{
	Doc: Doc{
		PMD:     []string{"UselessOverridingMethod"},
		Summary: "Removes a method that only calls the one that it overrides.",
		Before: `
int size;

@Override
public String toString() {
    return super.toString();
}`,
		After: `
int size;`,
		Safety:  Sometimes,
		Changes: "If the class is serializable, its default `serialVersionUID` changes.",
		Declines: "The method has a comment or another annotation, is protected or synchronized, has another result or other exceptions, " +
			"or is `equals` or `hashCode`, which are overridden together.",
	},
	shape: ofKind("method_declaration"),
	span:  wholeNode,
	fix: func(method *syntax.Node, _ repair.Defect) repair.Answer {
		call, own := java.Unwrap(java.First(java.OnlyStatement(method.Child("body")))), java.FactOf(method.Child("name"))
		inherited := java.FactOf(call).Symbol
		isOwnAnnotation := func(name string) bool { return name != "Override" }
		switch {
		case !java.Receiver(call).Is("super") || java.Name(call) != java.Name(method):
			return decline(stale, "the method does more than call its namesake")
		case own.Symbol == nil || inherited == nil:
			return decline(unknownType, "only a compiler knows the method that is overridden")
		case java.IsCommented(method), slices.ContainsFunc(java.Annotations(method), isOwnAnnotation),
			java.HasModifier(method, "protected", "synchronized", "final"), java.IsCall(call, -1, "equals", "hashCode", "clone"):
			return decline(noMechanicalFix, "the method may be there on purpose")
		case java.ActiveAnnotation(method) != "":
			return declineAnnotated(method)
		case own.Symbol.Type != inherited.Type || !slices.Equal(own.Symbol.Throws, inherited.Throws) || len(own.Overrides) == 0 ||
			own.Symbol.Has("public") != inherited.Has("public") || !slices.Equal(own.Symbol.Parameters, inherited.Parameters):
			return decline(falsePositive, "the method is declared otherwise than the one that it calls")
		case len(java.Parameters(method)) > 0 && !areUsesOf(java.Arguments(call), parametersOf(method)):
			return decline(falsePositive, "the method passes other arguments on")
		}
		change := ""
		if java.MayHaveDefaultSerialVersion(java.Owner(method)) {
			change = changesSerialVersion
		}
		return rebinding(offer("Remove the method, as the inherited one does the same", change, refactor.DeleteMember(method)),
			java.Name(method))
	},
}
