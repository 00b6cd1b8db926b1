package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var protectedInFinalClass = rule{
	Doc: Doc{
		PMD:      []string{"AvoidProtectedFieldInFinalClass", "AvoidProtectedMethodInFinalClassNotExtending"},
		SpotBugs: []string{"CI_CONFUSED_INHERITANCE"},
		Summary:  "Drops `protected` from a member of a class that can have no subclass.",
		Before: `
static final class Point {
    protected int x;
}`,
		After: `
static final class Point {
    int x;
}`,
		Safety:   Safe,
		Declines: "The method may override another, or the member or its class has an annotation that is not known to be inert.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("field_declaration", "method_declaration") && java.HasModifier(n, "protected") &&
			java.HasModifier(java.Owner(n), "final")
	},
	certain: always,
	fix: func(member *syntax.Node, _ repair.Defect) repair.Answer {
		switch owner := java.Owner(member); {
		case java.ActiveAnnotation(member) != "":
			return declineAnnotated(member)
		case java.HasDefaultSerialVersion(owner):
			return decline(framework, "the modifier is part of the class's default serialVersionUID")
		case member.Is("method_declaration") && mayOverride(member):
			return decline(falsePositive, "the method may override a protected one")
		}
		return safe("Drop `protected`, as the class can have no subclass.",
			deleteModifiers([]*syntax.Node{java.Modifier(member, "protected")})...)
	},
}

var constructorThrow = rule{
	Doc: Doc{
		SpotBugs: []string{"CT_CONSTRUCTOR_THROW"},
		Summary:  "Makes a class final whose constructor throws, so that no subclass can keep a half-made object.",
		Before: `
private static class Port {
    Port(int number) {
        if (number < 0) {
            throw new IllegalArgumentException();
        }
    }
}`,
		After: `
private static final class Port {
    Port(int number) {
        if (number < 0) {
            throw new IllegalArgumentException();
        }
    }
}`,
		Safety:   Sometimes,
		Changes:  "A library that makes subclasses at run time, as for mocks, may refuse the class.",
		Declines: "The class is abstract, has a subclass or an annotation, or code in other repositories may extend it.",
	},
	shape:         ofKind("constructor_declaration"),
	hasOtherForms: true,
	certain:       always,
	fix: func(constructor *syntax.Node, defect repair.Defect) repair.Answer {
		class := java.Owner(constructor)
		if !class.Is("class_declaration") || java.HasModifier(class, "abstract") || refactor.IsExported(class) {
			return decline(noMechanicalFix, "the class may be meant to be extended")
		}
		return adding("final")(class, defect)
	},
}
