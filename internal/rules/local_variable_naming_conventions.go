package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var localVariableNamingConventions = rule{
	Doc: Doc{
		PMD:        []string{"LocalVariableNamingConventions", "FormalParameterNamingConventions"},
		Checkstyle: []string{"LocalVariableName", "LocalFinalVariableName", "ParameterName"},
		Summary:    "Renames a local variable or a parameter to camel case.",
		Before: `
int area(int side) {
    int side_squared = side * side;
    return side_squared;
}`,
		After: `
int area(int side) {
    int sideSquared = side * side;
    return sideSquared;
}`,
		Safety:  Sometimes,
		Changes: "A library that reads the names of parameters by reflection sees the new one.",
		Declines: "The new name is taken, or does not fit the pattern in the finding. The old one is a formula's, such as `V_S`. An inner class uses the variable. " +
			"The parameter is a record's, is named in a comment, or belongs to a method with an annotation.",
	},
	shape:   declaresLocal,
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == n.Text() },
	fix: func(name *syntax.Node, defect repair.Defect) repair.Answer {
		variable, renamed := java.Resolve(name), camelCase(name.Text())
		isParameter := variable.Scope.Is("method_declaration", "constructor_declaration")
		switch {
		case namesAnother(defect, name.Text()):
			return decline(stale, "the variable here has another name")
		case mathematicalName.MatchString(name.Text()):
			return decline(noMechanicalFix, "the name looks like one from a formula, and would be unreadable in camel case")
		case renamed == name.Text(), !fitsPattern(renamed, defect):
			return decline(noMechanicalFix, "camel case is not what the finding asks for")
		case !java.IsFreeName(name, renamed, name.Text()), hasOtherMeanings(variable):
			return decline(noMechanicalFix, "the name `"+renamed+"` may be taken")
		case strings.HasPrefix(renamed, "unused"), strings.HasPrefix(renamed, "ignored"):
			return decline(noMechanicalFix, "the name `"+renamed+"` would hide the variable from the analyzer")
		case variable.Declaration.Is("catch_formal_parameter"): // Other fixes add uses of these.
			return decline(noMechanicalFix, "the variable is a caught exception")
		case isParameter && (java.ActiveAnnotation(variable.Scope) != "" || len(java.Annotations(variable.Declaration)) > 0 || java.Owner(name).Is("record_declaration")):
			return decline(framework, "an annotation or a record may depend on the parameter's name")
		case isParameter && strings.Contains(java.Javadoc(variable.Scope).Text(), name.Text()):
			return decline(noMechanicalFix, "the Javadoc comment names the parameter")
		}
		edits, change := []repair.Edit{java.Replace(name, renamed)}, ""
		for _, use := range variable.Uses {
			edits = append(edits, java.Replace(use, renamed))
		}
		if isParameter {
			change = "a library that reads the names of parameters sees the new one"
		}
		return offer("Rename `"+name.Text()+"` to `"+renamed+"`", change, edits...)
	},
	span: func(name *syntax.Node) (first, last *syntax.Node) {
		if variable := java.Resolve(name); len(variable.Uses) > 0 {
			return name, variable.Uses[len(variable.Uses)-1]
		}
		return name, name
	},
}

var (
	leadingCapitals  = regexp.MustCompile(`^[A-Z]+$|^[A-Z][a-z0-9]`)
	mathematicalName = regexp.MustCompile(`^[A-Za-z](_[A-Za-z])+$`)
)

// camelCase turns key_size, KEY_SIZE, _keySize and KeySize into keySize.
func camelCase(name string) string {
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	for i, word := range words {
		if i == 0 {
			words[i] = leadingCapitals.ReplaceAllStringFunc(word, strings.ToLower)
		} else if word[0] >= 'a' && word[0] <= 'z' {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

var namePattern = regexp.MustCompile(`(?:doesn't match|must match pattern) '(.*)'`)

func fitsPattern(name string, defect repair.Defect) bool {
	pattern := "[a-z][a-zA-Z0-9]*"
	if match := namePattern.FindStringSubmatch(defect.Message); match != nil {
		pattern = match[1]
	}
	fits, _ := regexp.MatchString("^(?:"+pattern+")$", name)
	return fits
}

// hasOtherMeanings reports whether, in the variable's scope, its name may mean something that the file does not show:
// a member that an inner class inherits, an enum constant after case, a class before ::new, or a field where a pattern has not matched.
func hasOtherMeanings(variable *java.Variable) bool {
	return variable.Declaration.Is("instanceof_expression", "type_pattern", "record_pattern_component") ||
		slices.ContainsFunc(variable.Uses, func(use *syntax.Node) bool {
			return java.Owner(use) != java.Owner(variable.Name) || use.Parent.Is("switch_label") || use.Parent.Is("method_reference") && use.Parent.ChildOfKind("new") != nil
		})
}
