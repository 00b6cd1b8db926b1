package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const renameDeclines = "Neither camel case nor capitals fit the pattern in the finding, or the new name is taken. " +
	"The name may be used as text, as by serialization or a template. The compiler cannot find every use."

var fieldNamingConventions = rule{
	Doc: Doc{
		PMD:        []string{"FieldNamingConventions"},
		SpotBugs:   []string{"NM_FIELD_NAMING_CONVENTION"},
		Checkstyle: []string{"ConstantName", "MemberName", "StaticVariableName"},
		Summary: "Renames a field to camel case, or a constant to capitals, in the whole project. " +
			"A static field in capitals that is never assigned becomes `final` instead.",
		Before: `
private static final int maxSize = 3;
public int Size;

boolean isFull() {
    return Size >= maxSize;
}`,
		After: `
private static final int MAX_SIZE = 3;
public int size;

boolean isFull() {
    return size >= MAX_SIZE;
}`,
		Safety:   Sometimes,
		Changes:  "Reflection, and code outside the repository, no longer find the field by its old name.",
		Declines: renameDeclines + " The field is public, and nothing in the repository uses it.",
	},
	shape: func(n *syntax.Node) bool {
		return n.Is("variable_declarator") && n.Parent.Is("field_declaration", "constant_declaration")
	},
	certain: isNamedByFinding,
	fix:     renameToFit,
}

var methodNamingConventions = rule{
	Doc: Doc{
		PMD:        []string{"MethodNamingConventions"},
		SpotBugs:   []string{"NM_METHOD_NAMING_CONVENTION"},
		Checkstyle: []string{"MethodName"},
		Summary:    "Renames a method to camel case, with its overrides and calls in the whole project.",
		Before: `
public int GetSize() {
    return 0;
}`,
		After: `
public int getSize() {
    return 0;
}`,
		Safety:   Unsafe,
		Changes:  "Reflection, and code outside the repository, no longer find the method by its old name.",
		Declines: renameDeclines,
	},
	shape:   ofKind("method_declaration"),
	certain: isNamedByFinding,
	fix:     renameToFit,
}

func isNamedByFinding(declaration *syntax.Node, defect repair.Defect) bool {
	return quotedName(defect) == java.Name(declaration)
}

func renameToFit(declaration *syntax.Node, defect repair.Defect) repair.Answer {
	name := java.Name(declaration)
	spell := camelCase
	if declaration.Is("variable_declarator") && (!fitsPattern(camelCase(name), defect) || camelCase(name) == name) {
		spell = constantCase
	}
	renamed := spell(name)
	isRival := func(member *syntax.Node) bool {
		return slices.ContainsFunc(append(java.Declarators(member), member), func(other *syntax.Node) bool {
			return other.Kind == declaration.Kind && java.Name(other) != name && spell(java.Name(other)) == renamed
		})
	}
	switch {
	case namesAnother(defect, name):
		return decline(stale, "the declaration here has another name")
	case lacksOnlyFinal(declaration):
		return adding("final")(declaration.Parent, defect)
	case renamed == name, !fitsPattern(renamed, defect):
		return decline(noMechanicalFix, "neither camel case nor capitals are what the finding asks for")
	case mathematicalName.MatchString(name), twoNumbers.MatchString(name) && !strings.Contains(renamed, "_"):
		return decline(noMechanicalFix, "the name would be unreadable without its underscores")
	case slices.ContainsFunc(java.Members(java.Owner(declaration)), isRival):
		return decline(noMechanicalFix, "another member would get the name `"+renamed+"` too")
	}
	return renameMember(declaration.Child("name"), renamed, defect)
}

// lacksOnlyFinal reports whether a static field is named and used like a constant. A rename would undo what its author meant.
func lacksOnlyFinal(declarator *syntax.Node) bool {
	field := java.Resolve(declarator.Child("name"))
	return field.IsField() && field.IsStatic() && !field.IsFinal() && isConstantName(field.Name) &&
		field.Value != nil && len(field.Writes) == 0 && len(java.Declarators(field.Declaration)) == 1
}

var (
	twoNumbers = regexp.MustCompile(`\d_+\d`)
	// The words of maxSize and utf8Name part before a capital, and those of URLPrefix before the last one.
	wordStart    = regexp.MustCompile(`([a-z\d])([A-Z])`)
	afterAcronym = regexp.MustCompile(`([A-Z]{2})([A-Z][a-z]{2})`)
)

// constantCase turns maxSize and MaxSize into MAX_SIZE.
func constantCase(name string) string {
	name = afterAcronym.ReplaceAllString(wordStart.ReplaceAllString(name, "${1}_$2"), "${1}_$2")
	return strings.ToUpper(strings.Join(strings.FieldsFunc(name, func(char rune) bool { return char == '_' }), "_"))
}
