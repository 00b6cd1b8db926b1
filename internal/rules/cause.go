package rules

import (
	"regexp"
	"slices"

	"reviewfix/repair"
)

// Cause is a set of ways in which a change can bring about a finding on lines that it does not touch.
type Cause int

// The causes.
const (
	// RemovedUse is the last use of a name going away, or the last assignment to it.
	RemovedUse Cause = 1 << iota
	// RemovedNeighbour is the statement next to the finding's going away.
	RemovedNeighbour
)

var causes = []struct {
	cause Cause
	rules []*rule
	// others matches the names, in any tool and language, that none of the rules has.
	others *regexp.Regexp
}{
	{
		RemovedUse,
		[]*rule{&deadLocalStore, &immutableField, &singularField, &unnecessaryImport, &variableCanBeInlined},
		regexp.MustCompile(`(?i)unused|CouldBeFinal|ineffassign|^(F401|F841|U1000|SA4006|DLS_.*|U[RUW]F_.*|UPM_.*)$`),
	},
	{
		RemovedNeighbour,
		[]*rule{
			&collapsibleIfStatements, &emptyControlStatement, &nonExhaustiveSwitch, &simplifyBooleanReturns, &unnecessaryConstructor,
			&unnecessaryReturn, &variableCanBeInlined,
		},
		regexp.MustCompile(`(?i)Consecutive|^Empty|UselessOverriding`),
	},
}

// IsAboutName reports whether a finding asks for a rename. Its fix reaches each new use, but no use brings it about.
func IsAboutName(finding repair.Defect) bool {
	return slices.Contains([]*rule{&fieldNamingConventions, &localVariableNamingConventions, &methodNamingConventions}, ruleFor(finding))
}

// CauseOf tells how a change elsewhere can bring about a finding.
func CauseOf(finding repair.Defect) (found Cause) {
	rule := ruleFor(finding)
	for _, each := range causes {
		if slices.Contains(each.rules, rule) || each.others.MatchString(finding.Rule) {
			found |= each.cause
		}
	}
	return found
}
