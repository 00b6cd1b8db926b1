package rules

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var exposedField = rule{
	Doc: Doc{
		SpotBugs: []string{"EI_EXPOSE_REP", "EI_EXPOSE_REP2", "MS_EXPOSE_REP"},
		Summary:  "Copies an array, a date or a collection that a class stores in a private field, and protects one that it returns.",
		Before: `
private String[] names;

public String[] names() {
    return names;
}`,
		After: `
private String[] names;

public String[] names() {
    return names == null ? null : names.clone();
}`,
		Safety: Unsafe,
		Changes: "Code that relies on sharing the object no longer sees the other side's changes, and a copy has its cost. " +
			"A caller that changes a returned collection throws.",
		Declines: "The value is not data, but a service, say. The field is not private, the class changes what it was given, " +
			"or a caller changes what it gets. A framework such as JPA or Spring may manage the field. It is a context's map of " +
			"attributes, is documented as shared, or cannot be changed anyway. It is a builder's, and may be null.",
	},
	shape: func(n *syntax.Node) bool {
		field, _ := exposure(n)
		return recordAt(n) != nil || field.IsField() && !field.Declared().IsPrimitive() && field.Declared() != "String"
	},
	hasOtherForms: true,
	fits: func(n *syntax.Node, defect repair.Defect) bool {
		field, _ := exposure(n)
		return recordAt(n) != nil || strings.HasSuffix(defect.Message, "."+field.Name.Text()) || !strings.Contains(defect.Message, ".")
	},
	fix: func(statement *syntax.Node, defect repair.Defect) repair.Answer {
		if record := recordAt(statement); record != nil {
			return protectRecord(record, defect)
		}
		field, value := exposure(statement)
		switch function := java.Function(statement); {
		case !field.Declared().IsArray():
			return protectData(statement, field, value)
		case !java.TypeOf(value).IsArray():
			return decline(noMechanicalFix, "the value is no array")
		case java.ActiveAnnotation(field.Declaration) != "":
			return declineAnnotated(field.Declaration)
		case !java.HasModifier(field.Declaration, "private"), !java.HasModifier(function, "public"),
			bool(syntax.Derived(field.Name, isWorkingBuffer)):
			return decline(noMechanicalFix, "the array may be a buffer that is shared on purpose")
		case java.Resolve(value) != field && slices.ContainsFunc(java.Resolve(value).Uses, mayWriteElements):
			return decline(noMechanicalFix, "the array may be filled after it is stored")
		case java.HasModifier(field.Declaration, "volatile"):
			return decline(sideEffects, "the field could change between the test for null and the copy")
		}
		return replaceUnlessNull(value, java.CodeOf(value).Call("clone", ""),
			"Copy the array", "code that relies on sharing it then no longer sees the other side's changes")
	},
}

// exposure reads return field; and field = parameter;. The value is the name to copy.
func exposure(statement *syntax.Node) (field *java.Variable, value *syntax.Node) {
	value = java.Unwrap(java.First(statement))
	switch {
	case statement.Is("return_statement"):
		return java.Resolve(value), value
	case statement.Is("expression_statement") && java.Operator(value) == "=":
		left, right := java.Operands(value)
		if parameter := java.Resolve(right); parameter.IsLocal() && parameter.Declaration.Is("formal_parameter", "spread_parameter") {
			return java.Resolve(left), java.Unwrap(right)
		}
	}
	return nil, nil
}

type workingBuffer bool

// isWorkingBuffer also counts other.name, which may be the same field.
func isWorkingBuffer(name *syntax.Node) workingBuffer {
	return workingBuffer(slices.ContainsFunc(java.Mentions(name.Tree, name.Text()), func(mention *syntax.Node) bool {
		return mention != name && (mention.Field == "field" || java.Resolve(mention) == java.Resolve(name)) && mayWriteElements(mention)
	}))
}

// mayWriteElements is true for a use of an array that assigns an element, or gives the array to code that could.
func mayWriteElements(use *syntax.Node) bool {
	if use.Field == "field" {
		use = use.Parent
	}
	use = java.Wrapped(use)
	switch parent := use.Parent; {
	case use.Field == "array":
		for parent.Field == "array" {
			parent = parent.Parent
		}
		return java.IsWritten(parent)
	case parent.Is("argument_list"):
		call := parent.Parent
		return !java.IsNew(call, "java.lang.String") &&
			!java.IsCall(call, -1, "toString", "deepToString", "hashCode", "equals", "copyOf", "copyOfRange", "requireNonNull") &&
			(!java.IsCall(call, 5, "arraycopy") || use != java.Argument(call))
	case parent.Is("assignment_expression") && use.Field == "right":
		field, _ := exposure(parent.Parent)
		return !field.IsField()
	}
	return use.Parent.Is("variable_declarator", "ternary_expression", "cast_expression")
}
