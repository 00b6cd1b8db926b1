package sarif

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

const (
	// ownName is the tool of the run that Write writes. Each result names its analyzer in a property.
	ownName = "reviewfix"
	// commentRule stands in for the rule that a reviewer's comment lacks.
	commentRule = "review-comment"
)

// Write writes one run: a result for each defect of the suggestions, with the whole suggestion as its fix,
// and a result without a fix for each defect in unfixed.
// It reads the files below root for their columns and line endings, so call it before any is changed.
func Write(output io.Writer, root string, suggestions []repair.Suggestion, unfixed []repair.Defect) error {
	w := writer{root: text.Root(root), files: map[string]*file{}, ruleIndex: map[[2]string]uint{}}
	w.run = gosarif.NewRun(gosarif.Tool{Driver: &gosarif.ToolComponent{Name: ownName, Rules: []*gosarif.ReportingDescriptor{}}})
	w.run.ColumnKind = "utf16CodeUnits"
	for _, suggestion := range suggestions {
		fixes, err := w.fixes(suggestion)
		if err != nil {
			return err
		}
		for _, fix := range suggestion.Fixes {
			result := w.add(fix.Defect)
			result.Fixes = fixes
			result.Properties["engine"], result.Properties["safe"] = fix.Engine, suggestion.Safe()
			result.Properties["checks"] = suggestion.Checks()
		}
	}
	for _, defect := range unfixed {
		w.add(defect)
	}
	encoder := json.NewEncoder(output)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	const schema = "https://json.schemastore.org/sarif-2.1.0.json"
	return encoder.Encode(gosarif.Report{Version: "2.1.0", Schema: schema, Runs: []*gosarif.Run{w.run}})
}

type writer struct {
	root      text.Root
	run       *gosarif.Run
	files     map[string]*file
	ruleIndex map[[2]string]uint
}

type file struct {
	bytes []byte
	lines *text.Lines
}

// file is empty if it cannot be read: a defect may be unfixed because its file is missing.
func (w *writer) file(path string) *file {
	if w.files[path] == nil {
		content, _ := w.root.Read(path)
		w.files[path] = &file{content, text.NewLines(content)}
	}
	return w.files[path]
}

func (w *writer) add(defect repair.Defect) *gosarif.Result {
	id := cmp.Or(defect.Rule, commentRule)
	result := &gosarif.Result{
		RuleID: &id, RuleIndex: new(w.rule(id, defect.RuleURL)), Level: new(level(defect.Priority)),
		Message: gosarif.Message{Text: new(cmp.Or(defect.Message, id))},
	}
	result.Properties = gosarif.Properties{}
	for name, property := range map[string]any{"tool": defect.Tool, "priority": defect.Priority, "symbol": defect.Symbol} {
		if property != "" && property != 0 {
			result.Properties[name] = property
		}
	}
	if defect.Path != "" {
		place := &gosarif.PhysicalLocation{ArtifactLocation: addressOf(defect.Path), Region: w.file(defect.Path).region(defect)}
		result.Locations = []*gosarif.Location{{PhysicalLocation: place}}
	}
	w.run.Results = append(w.run.Results, result)
	return result
}

func (w *writer) rule(id, helpURI string) uint {
	driver, key := w.run.Tool.Driver, [2]string{id, helpURI}
	if _, isListed := w.ruleIndex[key]; !isListed {
		rule := &gosarif.ReportingDescriptor{ID: id, ShortDescription: &gosarif.MultiformatMessageString{Text: &id}}
		if address, err := url.Parse(helpURI); err == nil && address.IsAbs() {
			rule.HelpURI = new(address.String())
		}
		w.ruleIndex[key], driver.Rules = uint(len(driver.Rules)), append(driver.Rules, rule)
	}
	return w.ruleIndex[key]
}

func level(priority int) string {
	switch priority {
	case 1, 2:
		return "error"
	case 3:
		return "warning"
	}
	return "note"
}

func addressOf(path string) *gosarif.ArtifactLocation {
	return &gosarif.ArtifactLocation{URI: new((&url.URL{Path: path}).String())}
}

func (f *file) region(defect repair.Defect) *gosarif.Region {
	if defect.StartLine <= 0 {
		return nil
	}
	region := &gosarif.Region{StartLine: &defect.StartLine, EndLine: new(max(defect.EndLine, defect.StartLine))}
	// A defect that was never placed has lines, but no offsets.
	if defect.End == 0 || defect.End > len(f.bytes) || defect.Start > defect.End || f.lines.At(defect.Start) != defect.StartLine {
		return region
	}
	region.StartColumn = new(f.column(defect.StartLine, defect.Start))
	*region.EndLine = f.lines.At(defect.End)
	if defect.End > f.lines.End(*region.EndLine) {
		*region.EndLine++
	}
	region.EndColumn = new(f.column(*region.EndLine, defect.End))
	// The quote lets a reader see whether the file has changed since.
	if code := f.bytes[defect.Start:defect.End]; len(code) > 0 && len(code) <= maxMessage && utf8.Valid(code) {
		region.Snippet = &gosarif.ArtifactContent{Text: new(string(code))}
	}
	return region
}

func (f *file) column(line, offset int) int {
	before := string(f.bytes[min(f.lines.Start(line), offset):offset])
	if line == 1 {
		before = strings.TrimPrefix(before, text.ByteOrderMark)
	}
	return len(utf16.Encode([]rune(before))) + 1
}

// fixes gives a suggestion as one fix, or as none if its lines are not UTF-8, which JSON cannot carry.
func (w *writer) fixes(suggestion repair.Suggestion) ([]*gosarif.Fix, error) {
	var summaries []string
	for _, fix := range suggestion.Fixes {
		if summary := fix.Candidate.Summary; summary != "" && !slices.Contains(summaries, summary) {
			summaries = append(summaries, summary)
		}
	}
	var changes []*gosarif.ArtifactChange
	for i, hunk := range suggestion.Hunks {
		file := w.file(hunk.Path)
		if !slices.Equal(file.lines.Slice(hunk.StartLine, hunk.EndLine), hunk.Old) {
			return nil, fmt.Errorf("cannot write SARIF: %s:%d has changed since it was analyzed", hunk.Path, hunk.StartLine)
		}
		if !utf8.ValidString(strings.Join(hunk.Lines, "\n")) {
			return nil, nil
		}
		if i == 0 || hunk.Path != suggestion.Hunks[i-1].Path {
			changes = append(changes, &gosarif.ArtifactChange{ArtifactLocation: *addressOf(hunk.Path)})
		}
		change := changes[len(changes)-1]
		change.Replacements = append(change.Replacements, file.replacement(hunk))
	}
	description := gosarif.Message{Text: new(cmp.Or(strings.Join(summaries, " "), "Apply the suggested change."))}
	return []*gosarif.Fix{{Description: &description, ArtifactChanges: changes}}, nil
}

// replacement leaves the last line's ending alone, unless the lines go altogether.
func (f *file) replacement(hunk repair.Hunk) *gosarif.Replacement {
	end := f.lines.End(hunk.EndLine)
	endColumn := f.column(hunk.EndLine, end)
	region := gosarif.Region{StartLine: &hunk.StartLine, StartColumn: new(1), EndLine: &hunk.EndLine, EndColumn: &endColumn}
	if len(hunk.Lines) > 0 {
		// A byte order mark lies before the first column, and stays.
		inserted := strings.TrimPrefix(strings.Join(hunk.Lines, f.lines.Newline(hunk.StartLine)), text.ByteOrderMark)
		return &gosarif.Replacement{DeletedRegion: region, InsertedContent: &gosarif.ArtifactContent{Text: &inserted}}
	}
	if end < len(f.bytes) {
		region.EndLine, region.EndColumn = new(hunk.EndLine+1), new(1)
	}
	return &gosarif.Replacement{DeletedRegion: region}
}
