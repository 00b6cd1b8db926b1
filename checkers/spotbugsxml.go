package checkers

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/sarif"
)

// spotBugsXML reads SpotBugs' own format, and picks the place and the symbol that its SARIF writer would.
type spotBugsXML struct {
	sourceDirs []string
	missing    []string
	findings   []sarif.Finding
	problems   []sarif.Problem
}

type bugInstance struct {
	Type string `xml:"type,attr"`
	Rank int    `xml:"rank,attr"`
	// A report that tracks history keeps the bugs that are gone, and marks them with this.
	Last                      string `xml:"last,attr"`
	ShortMessage, LongMessage string
	Classes                   []bugAnnotation `xml:"Class"`
	Methods                   []bugAnnotation `xml:"Method"`
	Fields                    []bugAnnotation `xml:"Field"`
	Lines                     []bugAnnotation `xml:"SourceLine"`
}

type bugAnnotation struct {
	Class   string         `xml:"classname,attr"`
	Name    string         `xml:"name,attr"`
	Role    string         `xml:"role,attr"`
	Primary bool           `xml:"primary,attr"`
	Start   int            `xml:"start,attr"`
	End     int            `xml:"end,attr"`
	Path    string         `xml:"sourcepath,attr"`
	Line    *bugAnnotation `xml:"SourceLine"`
}

func (s *spotBugsXML) element(decoder *xml.Decoder, start xml.StartElement) (err error) {
	var content string
	switch start.Name.Local {
	case "BugInstance":
		var bug bugInstance
		if err = decoder.DecodeElement(&bug, &start); err == nil && bug.Last == "" {
			s.findings = append(s.findings, bug.finding())
		}
	case "SrcDir":
		err = decoder.DecodeElement(&content, &start)
		s.sourceDirs = append(s.sourceDirs, strings.TrimSpace(content))
	case "MissingClass":
		err = decoder.DecodeElement(&content, &start)
		s.missing = append(s.missing, strings.TrimSpace(content))
	case "ErrorMessage":
		err = decoder.DecodeElement(&content, &start)
		s.problems = append(s.problems, sarif.Problem{Message: content})
	}
	return err
}

// maxSourceDirs bounds the source roots that are tried for each file, before it is looked up by its path's end.
const maxSourceDirs = 8

func (s *spotBugsXML) log() sarif.Log {
	// Gradle lists every source file as a source root.
	roots := slices.DeleteFunc(s.sourceDirs, func(dir string) bool { return strings.HasSuffix(dir, ".java") })
	if len(roots) > maxSourceDirs {
		roots = nil
	}
	for i := range s.findings {
		for _, relative := range s.findings[i].Paths {
			var paths []string
			for _, root := range roots {
				paths = append(paths, root+"/"+relative)
			}
			s.findings[i].Paths = append(paths, relative)
		}
	}
	if len(s.missing) > 0 {
		s.problems = append(s.problems, sarif.Problem{Message: "Classes needed for analysis were missing: " + strings.Join(s.missing, ", ")})
	}
	return sarif.Log{Tools: []string{analyzer.SpotBugs}, Findings: s.findings, Problems: s.problems}
}

func (b bugInstance) finding() sarif.Finding {
	class, method, field := primary(b.Classes), primary(b.Methods), primary(b.Fields)
	line := cmp.Or(primary(b.Lines), &bugAnnotation{})
	for _, declaration := range []*bugAnnotation{method, field, class} {
		if line.Class == "" && line.Path == "" && declaration != nil && declaration.Line != nil {
			line = declaration.Line
		}
	}
	finding := sarif.Finding{
		Tool: analyzer.SpotBugs, Rule: b.Type, RuleURL: analyzer.SpotBugsURL(b.Type),
		Message:  strings.TrimSpace(cmp.Or(b.LongMessage, b.ShortMessage, b.Type)),
		Priority: analyzer.Priority(b.level()),
		Paths:    pathsOf(line.Path),
		Region:   sarif.Region{StartLine: max(line.Start, 0), EndLine: max(line.End, 0)},
	}
	switch {
	case method != nil:
		finding.Symbol = method.Class + "#" + method.Name + "()"
	case field != nil:
		finding.Symbol = field.Class + "#" + field.Name
	case class != nil:
		finding.Symbol = class.Class
	}
	return finding
}

// level is the SARIF level of the bug's rank, which runs from 1, the scariest, to 20.
func (b bugInstance) level() string {
	switch {
	case b.Rank >= 15:
		return "note"
	case b.Rank >= 1 && b.Rank <= 9:
		return "error"
	}
	return "warning"
}

// primary picks the annotation that a bug is about. Only a report with messages marks it.
func primary(annotations []bugAnnotation) *bugAnnotation {
	index := slices.IndexFunc(annotations, func(a bugAnnotation) bool { return a.Primary })
	if index < 0 {
		index = slices.IndexFunc(annotations, func(a bugAnnotation) bool { return a.Role == "" })
	}
	if index < 0 {
		return nil
	}
	return &annotations[index]
}
