package sarif

import (
	"cmp"
	"slices"
	"strings"
	"unique"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/text"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"
)

// These are the parts of the schema that are read. go-sarif's types serve wherever they hold no index and
// no time: it refuses the index -1 and a date alone, which the standard allows and real tools write.

type result struct {
	RuleID    string
	RuleIndex *int
	Rule      *struct {
		ID            string
		Index         *int
		ToolComponent struct{ Index *int }
	}
	Kind, Level, BaselineState  string
	Message                     gosarif.Message
	Locations, RelatedLocations []location
	CodeFlows                   []struct {
		ThreadFlows []struct{ Locations []struct{ Location location } }
	}
	Suppressions []struct{ Status string }
	Fixes        []fix
	Properties   struct{ Priority, Symbol, Tool any }
}

// shrink keeps the first related locations or, if there are none, the last steps of the first flow.
func (r *result) shrink() {
	if len(r.RelatedLocations) == 0 && len(r.CodeFlows) > 0 && len(r.CodeFlows[0].ThreadFlows) > 0 {
		steps := r.CodeFlows[0].ThreadFlows[0].Locations
		for _, step := range steps[max(len(steps)-analyzer.MaxRelated, 0):] {
			r.RelatedLocations = append(r.RelatedLocations, step.Location)
		}
	}
	r.RelatedLocations, r.CodeFlows = slices.Clone(r.RelatedLocations[:min(len(r.RelatedLocations), analyzer.MaxRelated)]), nil
}

// isOpen reports whether a result stands: it is not passed, gone or suppressed.
func (r *result) isOpen() bool {
	if r.Kind != "" && r.Kind != "fail" && r.Kind != "open" && r.Kind != "review" || r.BaselineState == "absent" {
		return false
	}
	if r.RuleID == "" && r.RuleIndex == nil && r.Rule == nil && r.Message.Text == nil && len(r.Locations) == 0 {
		return false
	}
	// Semgrep and ESLint give no status.
	return !slices.ContainsFunc(r.Suppressions, func(s struct{ Status string }) bool {
		return s.Status == "" || s.Status == "accepted"
	})
}

type location struct {
	PhysicalLocation struct {
		ArtifactLocation address
		Region           *gosarif.Region
	}
	LogicalLocations []logicalLocation
	Message          struct{ Text string }
}

type logicalLocation struct{ Name, Kind, FullyQualifiedName string }

// address is the schema's artifactLocation.
type address struct {
	URI, URIBaseID string
	Index          *int
}

type artifact struct{ Location address }

type fix struct {
	Description     gosarif.Message
	ArtifactChanges []struct {
		ArtifactLocation address
		Replacements     []gosarif.Replacement
	}
}

type messageStrings map[string]gosarif.MultiformatMessageString

type rule struct {
	ID, HelpURI           string
	MessageStrings        messageStrings
	FullDescription, Help struct{ Text string }
	DefaultConfiguration  struct{ Level string }
	Properties            struct{ Priority any }
}

// shrink keeps one description, cut short, and shares it with the rules that have the same.
func (r *rule) shrink() {
	description := strings.TrimSpace(cmp.Or(r.FullDescription.Text, r.Help.Text))
	r.FullDescription.Text, r.Help.Text = unique.Make(text.Shorten(description, analyzer.MaxExplanation)).Value(), ""
}

type component struct {
	name, version string
	rules         []*rule
	messages      messageStrings
}

type invocation struct {
	ExecutionSuccessful                                        *bool
	ToolExecutionNotifications, ToolConfigurationNotifications []notification
}

type notification struct {
	Level     string
	Message   gosarif.Message
	Locations []location
}

// value is what an optional property holds, or else the zero value.
func value[T any](optional *T) T {
	if optional == nil {
		return *new(T)
	}
	return *optional
}

// item looks up an optional index, which may be -1 or lie past the end.
func item[T any](list []T, index *int) (found T, exists bool) {
	if index == nil || *index < 0 || *index >= len(list) {
		return found, false
	}
	return list[*index], true
}
