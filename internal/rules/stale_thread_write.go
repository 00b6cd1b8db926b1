package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var staleThreadWrite = rule{
	Doc: Doc{
		SpotBugs: []string{"AT_STALE_THREAD_WRITE_OF_PRIMITIVE", "AT_NONATOMIC_64BIT_PRIMITIVE"},
		Summary:  "Makes a primitive field that threads share `volatile`.",
		Before: `
private boolean stopped;

public void stop() {
    stopped = true;
}

public synchronized boolean isStopped() {
    return stopped;
}

public boolean isRunning() {
    return !stopped;
}`,
		After: `
private volatile boolean stopped;

public void stop() {
    stopped = true;
}

public synchronized boolean isStopped() {
    return stopped;
}

public boolean isRunning() {
    return !stopped;
}`,
		Safety: Unsafe,
		Changes: "Each access costs more, and PMD's AvoidUsingVolatile reports the field. If a superclass is serializable, the " +
			"default `serialVersionUID` changes.",
		Declines: "The field is updated from its own value, as by `++`, which `volatile` would not make atomic. It is declared in " +
			"another file or " +
			"together with another, its class is serializable, or either has an annotation that is not known to be inert.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("assignment_expression") && java.Field(n.Child("left")).IsField() && java.TypeOf(n).IsPrimitive()
	},
	hasOtherForms: true,
	fits: func(n *syntax.Node, defect repair.Defect) bool {
		return !namesAnother(defect, java.Field(n.Child("left")).Name.Text())
	},
	fix: func(assignment *syntax.Node, _ repair.Defect) repair.Answer {
		field := java.Field(assignment.Child("left"))
		switch declaration, owner := field.Declaration, java.Owner(field.Name); {
		case java.HasModifier(declaration, "volatile", "final"):
			return decline(stale, "the field is volatile or final")
		case java.ActiveAnnotation(declaration) != "":
			return declineAnnotated(declaration)
		case java.HasDefaultSerialVersion(owner):
			return decline(framework, "the modifier is part of the class's default serialVersionUID")
		case len(java.Declarators(declaration)) > 1:
			return decline(noMechanicalFix, "the field is declared together with another")
		case bool(syntax.Derived(field.Name, isSelfUpdated)):
			return decline(noMechanicalFix, "the field is updated from its own value, which needs a lock or an atomic class")
		}
		return unsafe("Make `"+field.Name.Text()+"` `volatile`; other threads then see each write, and each access costs more.",
			java.AddModifier(field.Declaration, "volatile"))
	},
}

type selfUpdated bool

func isSelfUpdated(name *syntax.Node) selfUpdated {
	return selfUpdated(slices.ContainsFunc(java.Mentions(name.Tree, name.Text()), updatesItself))
}

func updatesItself(name *syntax.Node) bool {
	if !java.IsWritten(name) || java.Resolve(name).IsLocal() {
		return false
	}
	write := name.Enclosing("assignment_expression", "update_expression")
	return java.Operator(write) != "=" || slices.ContainsFunc(java.MentionsIn(write.Child("right"), name.Text()),
		func(n *syntax.Node) bool { return !java.Resolve(n).IsLocal() })
}
