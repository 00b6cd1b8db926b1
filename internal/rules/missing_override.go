package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var missingOverride = rule{
	Doc: Doc{
		PMD:     []string{"MissingOverride"},
		Summary: "Marks a method that overrides another with `@Override`.",
		Before: `
public String toString() {
    return "example";
}`,
		After: `
@Override
public String toString() {
    return "example";
}`,
		Safety:   Safe,
		Declines: "The file shows that the method overrides nothing.",
	},
	shape:   ofKind("method_declaration"),
	certain: func(method *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == java.Name(method) },
	fix: func(method *syntax.Node, defect repair.Defect) repair.Answer {
		switch {
		case namesAnother(defect, java.Name(method)), slices.Contains(java.Annotations(method), "Override"):
			return decline(stale, "the method here is not the one that lacks the annotation")
		case java.HasModifier(method, "static", "private"), !mayOverride(method):
			return decline(falsePositive, "the method overrides nothing")
		}
		separator := java.Separator(method)
		if syntax.Derived(method.Tree.Root, overridesShareTheirLine) {
			separator = " "
		}
		annotation := java.Insert(method.Start, "@"+java.ClassName(method.Tree, "java.lang.Override")+separator)
		return safe("Mark the method with `@Override`.", annotation, java.Hold(method.Child("parameters").Children[0]))
	},
	span: func(method *syntax.Node) (first, last *syntax.Node) { return method.Children[0], method.Child("name") },
}

var firstQuotedName = regexp.MustCompile(`\s'([\p{L}\p{N}_$]+)[('\[]`)

// quotedName is the first name in quotes in a finding's message, or empty.
func quotedName(defect repair.Defect) string {
	if _, member, isMember := strings.Cut(defect.Symbol, "#"); isMember {
		return strings.TrimSuffix(member, "()")
	}
	if match := firstQuotedName.FindStringSubmatch(defect.Message); match != nil && defect.Origin != repair.Reviewer {
		return match[1]
	}
	return ""
}

// namesAnother reports whether a finding's message is about a declaration with another name, as in a stale report.
func namesAnother(defect repair.Defect, name string) bool {
	return quotedName(defect) != "" && quotedName(defect) != name
}

// mayOverride is false only if the file holds all of the supertypes, and none has such a method.
func mayOverride(method *syntax.Node) bool {
	owner, parameters := java.Owner(method), java.Parameters(method)
	ancestors, complete := java.Ancestors(owner)
	switch java.Name(method) {
	case "equals":
		complete = complete && (len(parameters) != 1 || !java.Refers(parameters[0].Child("type"), "java.lang.Object"))
	case "hashCode", "toString":
		complete = complete && len(parameters) > 0
	case "clone", "finalize":
		complete = complete && (len(parameters) > 0 || java.IsInterface(owner))
	}
	return !complete || slices.ContainsFunc(ancestors, func(ancestor *syntax.Node) bool {
		return slices.ContainsFunc(java.MethodsOf(ancestor, java.Name(method)), func(inherited *syntax.Node) bool {
			return !java.HasModifier(inherited, "static", "private") &&
				slices.EqualFunc(java.Parameters(inherited), parameters, mayBeSameParameter)
		})
	})
}

func mayBeSameParameter(inherited, own *syntax.Node) bool {
	first, second := java.Resolve(inherited.Child("name")).Declared(), java.Resolve(own.Child("name")).Declared()
	// Any other name may be a type parameter.
	return first == second || first == "" || second == "" ||
		!second.IsPrimitive() && !first.Unboxed().IsPrimitive() && !first.Is("String", "Object")
}

type sharedLine bool

func overridesShareTheirLine(root *syntax.Node) sharedLine {
	votes := 0
	for _, name := range java.Mentions(root.Tree, "Override") {
		if method := name.Enclosing("method_declaration").Child("name"); method != nil && method.StartLine() == name.StartLine() {
			votes++
		} else {
			votes--
		}
	}
	return votes > 0
}
