package checkers

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/text"
	"reviewfix/repair"
	"reviewfix/sarif"
)

// maxProblem is the length, in characters, at which an analyzer's error is cut. Some are stack traces.
const maxProblem = 500

// place turns a log into a report about the checkout.
func (c *checkout) place(log sarif.Log, from origin) Report {
	report := Report{Tools: log.Tools, Dir: from.module}
	paths := newMatcher(c, from, log.Findings)
	report.Defects = slices.Grow(report.Defects, len(log.Findings))
	fixes := newOffers()
	for _, finding := range log.Findings {
		defect, unplaced := paths.placeFinding(finding)
		if unplaced != nil {
			unplaced.Defect = defect
			report.Unplaced = append(report.Unplaced, *unplaced)
			fixes.changed[defect.Path] = true
			continue
		}
		fixes.add(len(report.Defects), defect, finding, paths)
		report.Defects = append(report.Defects, defect)
	}
	for _, problem := range log.Problems {
		message := text.Shorten(strings.Join(strings.Fields(problem.Message), " "), maxProblem)
		if files := paths.match(log.Tools[0], problem.Paths).files; len(files) == 1 {
			report.Failed = append(report.Failed, files[0])
			message = files[0] + ": " + message
		} else if len(problem.Paths) > 0 {
			message = problem.Paths[0] + ": " + message
		}
		report.Problems = append(report.Problems, message)
	}
	fixes.settle(c, &report)
	slices.Sort(report.Failed)
	report.Failed = slices.Compact(report.Failed)
	return report
}

// placeFinding returns the defect as far as it is known, and why it has no place if it has none.
func (m *matcher) placeFinding(finding sarif.Finding) (repair.Defect, *Unplaced) {
	region := finding.Region
	defect := repair.Defect{
		Origin: repair.Checker, Tool: finding.Tool, Rule: finding.Rule, RuleURL: finding.RuleURL,
		Message: finding.Message, Priority: finding.Priority, Symbol: finding.Symbol, Explanation: finding.Explanation,
		StartLine: max(region.StartLine, 0), EndLine: max(region.StartLine, region.EndLine, 0),
	}
	if len(finding.Paths) == 0 {
		return defect, &Unplaced{Reason: "no-location", Detail: "the report names no file"}
	}
	defect.Path = finding.Paths[0]
	file, unplaced := m.fileOf(finding)
	if unplaced != nil {
		return defect, unplaced
	}
	defect.Path = file
	source := m.source(file)
	switch {
	case errors.Is(source.err, text.ErrTooLarge):
		return defect, &Unplaced{Reason: "too-large", Detail: text.ErrTooLarge.Error()}
	case source.err != nil:
		return defect, &Unplaced{Reason: "no-file", Detail: source.err.Error()}
	}
	if defect.Tool == analyzer.SpotBugs && !source.declares(file, defect.Symbol) {
		defect.Symbol = ""
	}
	finding.Region, defect.Related = m.withOwnTabWidth(finding, file), m.related(finding)
	if cause := source.locate(&defect, finding); cause != "" {
		return defect, &Unplaced{Reason: "stale", Detail: cause + "; run the analyzer again"}
	}
	return defect, nil
}

// related keeps those of a finding's other locations that are lines of the checkout.
func (m *matcher) related(finding sarif.Finding) (related []repair.Location) {
	for _, one := range finding.Related {
		files, first := m.match(finding.Tool, one.Paths).files, one.Region.StartLine
		if last := max(first, one.Region.EndLine); len(files) == 1 && first > 0 && last <= m.source(files[0]).lines.Count() {
			message := text.Shorten(one.Message, maxProblem)
			related = append(related, repair.Location{Path: files[0], StartLine: first, EndLine: last, Message: message})
		}
	}
	return related
}

func (m *matcher) fileOf(finding sarif.Finding) (string, *Unplaced) {
	const maxNamed = 10
	found := m.match(finding.Tool, finding.Paths)
	files := found.files
	if region := finding.Region; len(files) > 1 && finding.Snippet != "" {
		quoted := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
			return !m.source(file).shows(finding.Snippet, region.StartLine, max(region.StartLine, region.EndLine))
		})
		if len(quoted) > 0 {
			files = quoted
		}
	}
	switch {
	case len(files) == 1:
		return files[0], nil
	case len(files) > maxNamed:
		files = append(files[:maxNamed:maxNamed], fmt.Sprintf("%d more", len(files)-maxNamed))
		fallthrough
	case len(files) > 1:
		return "", &Unplaced{Reason: "ambiguous-path", Detail: "it may be " + strings.Join(files, " or ")}
	case found.isOutside:
		return "", &Unplaced{Reason: "outside-repository", Detail: text.ErrOutside.Error()}
	}
	return "", &Unplaced{Reason: "no-file", Detail: "no file of the checkout has this path"}
}

// declares reports whether a symbol's outermost class is one of this file.
// SpotBugs names the last declaration that a bug involves, which may be a method that is only called here.
func (s *source) declares(file, symbol string) bool {
	class, _, _ := strings.Cut(symbol, "#")
	name, _, _ := strings.Cut(class[strings.LastIndexByte(class, '.')+1:], "$")
	keywords := []string{"class ", "interface ", "enum ", "record "}
	return path.Base(file) == name+".java" || slices.ContainsFunc(keywords, func(keyword string) bool {
		_, rest, isThere := strings.Cut(s.text, keyword+name)
		return isThere && !s.splitsWord(len(s.text)-len(rest))
	})
}

// locate gives a defect its lines and offsets, or tells why the report is not about this text.
func (s *source) locate(defect *repair.Defect, finding sarif.Finding) (staleness string) {
	region := finding.Region
	if !region.ByOffset && region.StartLine <= 0 {
		defect.EndLine = 0
		return ""
	}
	at, fits := s.span(region)
	switch {
	case region.ByOffset && !fits:
		return "the place lies past the end of the file"
	case region.StartLine > max(s.lines.Count(), 1):
		return fmt.Sprintf("the file has only %d lines", s.lines.Count())
	case !region.ByOffset && region.StartColumn > 0 && region.EndColumn <= 0 && region.EndLine <= region.StartLine:
		at.end = at.start
	case !region.ByOffset && region.StartColumn <= 0:
		at.start = s.lines.Start(region.StartLine)
	}
	defect.Start, defect.End = at.start, at.end
	defect.StartLine, defect.EndLine = s.lines.At(at.start), s.lines.At(at.end)
	// An end in the first column does not touch that line.
	if at.end > at.start && (region.ByOffset || region.EndColumn > 0) {
		defect.EndLine = s.lines.At(at.end - 1)
	}
	if s.text[at.start:at.end] != finding.Snippet && !s.shows(finding.Snippet, defect.StartLine, defect.EndLine) {
		return "the code is not what the report quotes"
	}
	defect.Code = s.line(defect.StartLine)
	return ""
}
