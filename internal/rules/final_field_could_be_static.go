package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var finalFieldCouldBeStatic = rule{
	Doc: Doc{
		PMD:      []string{"FinalFieldCouldBeStatic"},
		SpotBugs: []string{"SS_SHOULD_BE_STATIC"},
		Summary:  "Makes a final field with a constant value static.",
		Before: `
private final int limit = 10;

boolean fits(int count) {
    return count <= limit;
}`,
		After: `
private static final int limit = 10;

boolean fits(int count) {
    return count <= limit;
}`,
		Safety:  Unsafe,
		Changes: "Code that reads objects by reflection, as JSON libraries do, no longer sees the field.",
		Declines: "The field or its class has an annotation that is not known to be inert, the class is serializable, the file uses reflection, " +
			"or the value could differ or be missing when the class is initialized.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("field_declaration") && java.HasModifier(n, "final") && !java.HasModifier(n, "static")
	},
	fix: func(declaration *syntax.Node, _ repair.Defect) repair.Answer {
		if annotation := java.ActiveAnnotation(declaration); annotation != "" {
			return decline(framework, annotation+" may treat static fields differently")
		}
		if java.IsSerializable(java.Owner(declaration)) {
			return decline(framework, "the field is part of the class's serialized form")
		}
		for _, declarator := range java.Declarators(declaration) {
			if !canBeStatic(java.Resolve(declarator)) {
				return decline(noMechanicalFix, "the value of "+java.Name(declarator)+" is not known to be the same when the class is initialized")
			}
			if java.IsReflectedOn(java.Resolve(declarator)) {
				return decline(framework, "the file reads fields by reflection")
			}
		}
		return unsafe("Make the constant field `static`; libraries that read objects by reflection then no longer see it.",
			java.AddModifier(declaration, "static"))
	},
}

func canBeStatic(field *java.Variable) bool {
	if field == nil || field.Value == nil {
		return false
	}
	for n := range field.Value.All() {
		if used := java.Resolve(n); used != nil && (!used.IsStatic() || !used.IsFinal() || used.Scope == field.Scope && used.Name.Start > field.Name.Start) {
			return false
		}
	}
	if java.IsConstant(field.Value) && (field.Declared().IsPrimitive() || field.Declared() == "String") {
		return true
	}
	// Any other value is set by the class's initializer: inner classes have none before Java 16, and it must not come too late.
	owner := java.Owner(field.Name)
	return java.MayBeConstant(field.Value) && owner.Is("class_declaration") && (java.Owner(owner) == nil || java.HasModifier(owner, "static")) &&
		int(syntax.Derived(owner, firstStaticCode)) > field.Name.Start
}

type staticCodeOffset int

// firstStaticCode is where a class's initializer first runs code, which could create an instance.
func firstStaticCode(owner *syntax.Node) staticCodeOffset {
	for _, member := range java.Members(owner) {
		if member.Is("static_initializer") || member.Is("field_declaration") && java.HasModifier(member, "static") && java.HasSideEffects(member) {
			return staticCodeOffset(member.Start)
		}
	}
	return staticCodeOffset(owner.End)
}
