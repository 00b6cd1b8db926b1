package rules

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// anyTool stands for a person, or a service that passes on the findings of the analyzers that it runs.
const anyTool = ""

// key identifies a rule: two tools may give one name to different defects.
type key struct{ tool, name string }

// namesByTool lists the tools in the order in which they win a name that is given without its tool.
func (d Doc) namesByTool() (keys []key) {
	add := func(tool string, names []string) {
		for _, name := range names {
			keys = append(keys, key{tool, nameKey(name)})
		}
	}
	add(analyzer.PMD, slices.Concat(d.PMD, d.PMD6))
	add(analyzer.SpotBugs, d.SpotBugs)
	add(analyzer.Checkstyle, d.Checkstyle)
	return keys
}

var byKey = sync.OnceValue(func() map[key]*rule {
	rules := map[key]*rule{}
	for _, rule := range list {
		for _, key := range rule.namesByTool() {
			rules[key] = rule
		}
	}
	return rules
})

// lookUp takes a finding of PMD, SpotBugs or Checkstyle only by that tool's own names.
func lookUp(tool, name string) *rule {
	tools := []string{analyzer.PMD, analyzer.SpotBugs, analyzer.Checkstyle}
	if slices.Contains(tools, tool) {
		tools = []string{tool}
	}
	for _, tool := range tools {
		if rule := byKey()[key{tool, nameKey(name)}]; rule != nil {
			return rule
		}
	}
	return nil
}

// Find returns the rule that has a name, written as NAME or TOOL:NAME.
func Find(name string) (doc Doc, found bool) {
	tool := anyTool
	if before, after, hasTool := strings.Cut(name, ":"); hasTool {
		tool, name = strings.ToLower(before), after
	}
	if rule := lookUp(tool, name); rule != nil {
		return rule.doc(), true
	}
	return Doc{}, false
}

// nameOf is a finding's rule. Some versions of Checkstyle report a check under the id that the project gave it.
func nameOf(request repair.Request) string {
	name := request.Defect.Rule
	if request.Defect.Tool != analyzer.Checkstyle {
		return name
	}
	return cmp.Or(layout.ConfigOfFile(workspace.FileOf(request)).CheckOf(name), name)
}

// nameKey drops what Checkstyle puts around a name: it reports the class, as in com.puppycrawl....EmptyStatementCheck.
func nameKey(name string) string {
	name, _, _ = strings.Cut(name, "#")
	name = name[strings.LastIndexAny(name, "./")+1:]
	return strings.TrimSuffix(strings.ToLower(name), "check")
}

// named reports whether a finding has one of a rule's several names.
func named(defect repair.Defect, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return nameKey(name) == nameKey(defect.Rule) })
}

func ruleFor(defect repair.Defect) *rule {
	if syntax.LanguageOf(defect.Path) != syntax.Java {
		return nil
	}
	return lookUp(defect.Tool, defect.Rule)
}
