package sarif

import (
	"cmp"
	"slices"
	"strings"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"

	"reviewfix/internal/analyzer"
)

// run is one run of a report, as read.
type run struct {
	driver      component
	extensions  []component
	results     []*result
	hasResults  bool
	artifacts   []address
	bases       map[string]address
	invocations []invocation
	columnKind  string

	tool      string
	rulesByID map[string]*rule
	paths     map[[2]string][]string
}

func (r *run) addTo(log *Log) {
	if r.driver.name == "" && !r.hasResults {
		return
	}
	r.tool, r.rulesByID, r.paths = analyzer.Name(r.driver.name), map[string]*rule{}, map[[2]string][]string{}
	for _, component := range append(r.extensions, r.driver) {
		for _, rule := range component.rules {
			r.rulesByID[rule.ID] = rule
		}
	}
	if !slices.Contains(log.Tools, r.tool) {
		log.Tools = append(log.Tools, r.tool)
	}
	log.Findings = slices.Grow(log.Findings, len(r.results))
	for i, result := range r.results {
		r.addResult(log, result)
		r.results[i] = nil // So that a large report is never held twice.
	}
	for _, invocation := range r.invocations {
		log.Problems = append(log.Problems, r.problems(invocation)...)
	}
}

func (r *run) addResult(log *Log, result *result) {
	rule := r.ruleOf(result)
	locations := result.Locations
	if len(locations) == 0 {
		locations = []location{{}}
	}
	finding := Finding{
		Tool:     r.tool,
		Rule:     cmp.Or(result.RuleID, value(result.Rule).ID, rule.ID),
		RuleURL:  rule.HelpURI,
		Message:  r.message(result.Message, rule),
		Priority: r.priority(result, rule),

		Explanation: rule.FullDescription.Text,
		Related:     r.related(result),
	}
	// These two report their own failures as results.
	if r.tool == analyzer.Checkstyle && finding.Rule == "" || r.tool == analyzer.Golangci && finding.Rule == analyzer.Typecheck {
		log.Problems = append(log.Problems, Problem{finding.Message, r.pathsOf(locations[0].PhysicalLocation.ArtifactLocation)})
		return
	}
	if r.tool == analyzer.Golangci && finding.RuleURL == "" {
		finding.Rule, finding.RuleURL = analyzer.GolangciRule(finding.Rule, finding.Message)
	}
	if r.tool == analyzer.Checkstyle && finding.RuleURL == "" {
		finding.RuleURL = analyzer.CheckstyleURL(finding.Rule)
	}
	if tool, isNamed := result.Properties.Tool.(string); isNamed && r.tool == ownName {
		finding.Tool = tool
		finding.Symbol, _ = result.Properties.Symbol.(string)
	}
	// Before 6.43, PMD put all the violations with one message into one result.
	for i, location := range locations {
		physical := location.PhysicalLocation
		finding.Paths = r.pathsOf(physical.ArtifactLocation)
		finding.Region = r.region(value(physical.Region))
		finding.Snippet = value(value(value(physical.Region).Snippet).Text)
		if r.tool == analyzer.SpotBugs {
			finding.Symbol = spotBugsSymbol(location.LogicalLocations)
		}
		finding.Fixes, finding.WideFixes = nil, nil
		if i == 0 {
			finding.Fixes, finding.WideFixes = r.fixes(result.Fixes, physical.ArtifactLocation)
		}
		log.Findings = append(log.Findings, finding)
	}
}

func (r *run) ruleOf(result *result) *rule {
	reference := value(result.Rule)
	id := cmp.Or(result.RuleID, reference.ID)
	component, isExtension := item(r.extensions, reference.ToolComponent.Index)
	if !isExtension {
		component = r.driver
	}
	for _, index := range []*int{result.RuleIndex, reference.Index} {
		if rule, exists := item(component.rules, index); exists && (id == "" || id == rule.ID) {
			return rule
		}
	}
	return cmp.Or(r.rulesByID[id], &rule{})
}

// priority prefers PMD's number, which Write gives every result, to the coarser level.
func (r *run) priority(result *result, rule *rule) int {
	for _, property := range []any{result.Properties.Priority, rule.Properties.Priority} {
		if number, _ := property.(float64); number >= 1 && number <= 5 {
			return int(number)
		}
	}
	return analyzer.Priority(cmp.Or(result.Level, rule.DefaultConfiguration.Level))
}

// unit is that of columnKind. Few tools write it, although the standard requires it.
func (r *run) unit() Unit {
	switch {
	case r.columnKind == "utf16CodeUnits":
		return UTF16
	case r.columnKind == "unicodeCodePoints", r.tool == analyzer.Ruff:
		return CodePoints
	case r.tool == analyzer.Golangci, r.tool == analyzer.Semgrep:
		return Bytes
	case r.tool == analyzer.Checkstyle:
		return ExpandedTabs
	}
	return UTF16
}

func (r *run) region(written gosarif.Region) Region {
	switch {
	case value(written.StartLine) > 0:
		region := Region{
			StartLine: *written.StartLine, StartColumn: max(value(written.StartColumn), 0),
			EndLine: max(value(written.EndLine), 0), EndColumn: max(value(written.EndColumn), 0),
			Unit: r.unit(),
		}
		if r.tool == analyzer.PMD {
			region.EndColumn = analyzer.PMDEndColumn(r.driver.version, region.EndColumn)
		}
		return region
	case written.CharOffset != nil && *written.CharOffset >= 0:
		return Region{ByOffset: true, Offset: *written.CharOffset, Length: value(written.CharLength), Unit: r.unit()}
	case written.ByteOffset != nil && *written.ByteOffset >= 0:
		return Region{ByOffset: true, Offset: *written.ByteOffset, Length: value(written.ByteLength), Unit: Bytes}
	}
	return Region{}
}

func (r *run) related(result *result) (related []Location) {
	for _, one := range result.RelatedLocations {
		physical := one.PhysicalLocation
		related = append(related, Location{r.pathsOf(physical.ArtifactLocation), r.region(value(physical.Region)), one.Message.Text})
	}
	return related
}

// fixes keeps those that change nothing but text, and parts them by whether that is all in the finding's file.
func (r *run) fixes(written []fix, file address) (narrow []Fix, wide []WideFix) {
	for _, one := range written {
		var changes []Change
		var all []Replacement
		isText, isNarrow := true, true
		for _, artifact := range one.ArtifactChanges {
			change := Change{Paths: r.pathsOf(artifact.ArtifactLocation)}
			for _, replacement := range artifact.Replacements {
				inserted := value(replacement.InsertedContent)
				isText = isText && (inserted.Binary == nil || inserted.Text != nil)
				change.Replacements = append(change.Replacements, Replacement{r.region(replacement.DeletedRegion), value(inserted.Text)})
			}
			changes, all = append(changes, change), append(all, change.Replacements...)
			isNarrow = isNarrow && r.isSameFile(artifact.ArtifactLocation, file)
		}
		switch {
		case !isText || len(all) == 0:
		case isNarrow:
			narrow = append(narrow, Fix{value(one.Description.Text), all})
		default:
			wide = append(wide, WideFix{value(one.Description.Text), changes})
		}
	}
	return narrow, wide
}

func (r *run) problems(invocation invocation) []Problem {
	var problems []Problem
	for _, note := range slices.Concat(invocation.ToolConfigurationNotifications, invocation.ToolExecutionNotifications) {
		// CodeQL lists every file that it read, at these levels.
		if note.Level == "none" || note.Level == "note" {
			continue
		}
		problem := Problem{Message: r.message(note.Message, &rule{})}
		if len(note.Locations) > 0 {
			problem.Paths = r.pathsOf(note.Locations[0].PhysicalLocation.ArtifactLocation)
		}
		problems = append(problems, problem)
	}
	// Before 4.8.4, SpotBugs called every run that found a bug unsuccessful.
	hasFailed := invocation.ExecutionSuccessful != nil && !*invocation.ExecutionSuccessful
	if hasFailed && len(problems) == 0 && (r.tool != analyzer.SpotBugs || len(r.results) == 0) {
		problems = append(problems, Problem{Message: "the analysis did not succeed, and the report gives no cause"})
	}
	return problems
}

// spotBugsSymbol turns "a.B.field", "a.B.method(int)" and "a.B.method(int)#local" into the form of repair.Defect.
func spotBugsSymbol(locations []logicalLocation) string {
	if len(locations) == 0 {
		return ""
	}
	name, _, isMethod := strings.Cut(locations[0].FullyQualifiedName, "(")
	if class, isConstructor := strings.CutPrefix(name, "new "); isConstructor {
		return class + "#<init>()"
	}
	if class, _, isInitializer := strings.Cut(name, ".<static initializer"); isInitializer {
		return class + "#<clinit>()"
	}
	dot := strings.LastIndexByte(name, '.')
	switch {
	case locations[0].Kind == "type" || dot < 0:
		return name
	case isMethod:
		return name[:dot] + "#" + name[dot+1:] + "()"
	}
	return name[:dot] + "#" + name[dot+1:]
}
