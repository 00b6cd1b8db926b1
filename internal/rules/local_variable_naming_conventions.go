package rules

import (
	"regexp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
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
		Declines: "The new name is taken, or does not fit the pattern in the finding. The old one is a formula's, such as `V_S`. " +
			"An inner class uses the variable. The parameter is a record's, is named in a comment's prose, or belongs to a method " +
			"with an annotation.",
	},
	shape:   declaresLocal,
	certain: func(n *syntax.Node, defect repair.Defect) bool { return quotedName(defect) == n.Text() },
	fix: func(name *syntax.Node, defect repair.Defect) repair.Answer {
		renamed := camelCase(name.Text())
		switch {
		case namesAnother(defect, name.Text()):
			return decline(stale, "the variable here has another name")
		case mathematicalName.MatchString(name.Text()), renamed == "l":
			return decline(noMechanicalFix, "the name looks like one from a formula, and would be unreadable in camel case")
		case renamed == name.Text(), !fitsPattern(renamed, defect):
			return decline(noMechanicalFix, "camel case is not what the finding asks for")
		case strings.HasPrefix(renamed, "unused"), strings.HasPrefix(renamed, "ignored"):
			return decline(noMechanicalFix, "the name `"+renamed+"` would hide the variable from the analyzer")
		}
		return refactored(refactor.Rename(name, renamed, defect.Origin))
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

var exclusion = regexp.MustCompile(`^\^?\(\?!([^()]*)\)`)

func fitsPattern(name string, defect repair.Defect) bool {
	pattern := "[a-z][a-zA-Z0-9]*"
	if match := namePattern.FindStringSubmatch(defect.Message); match != nil {
		pattern = match[1]
	}
	// Go has no lookahead, by which Google's patterns start with what a name must not be.
	for match := exclusion.FindStringSubmatch(pattern); match != nil; match = exclusion.FindStringSubmatch(pattern) {
		if isExcluded, err := regexp.MatchString("^(?:"+match[1]+")", name); isExcluded || err != nil {
			return false
		}
		pattern = pattern[len(match[0]):]
	}
	fits, _ := regexp.MatchString("^(?:"+pattern+")$", name)
	return fits
}
