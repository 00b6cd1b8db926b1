package checkers

import (
	"cmp"
	"encoding/xml"
	"html"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/text"
	"reviewfix/sarif"
)

// spotBugsXML reads SpotBugs' own format, and picks the place and the symbol that its SARIF writer would.
type spotBugsXML struct {
	class      string // Of the file element that is open, in a summary.
	sourceDirs []string
	missing    []string
	details    map[string]string // Of each bug pattern.
	findings   []sarif.Finding
	problems   []sarif.Problem
}

type bugInstance struct {
	Type string `xml:"type,attr"`
	Rank int    `xml:"rank,attr"`
	// A report that tracks history keeps the bugs that are gone, and marks them with this.
	Last                      string `xml:"last,attr"`
	ShortMessage, LongMessage string
	// The Maven plugin's summary, target/spotbugs.xml, has these two instead of messages and annotations.
	Message     string          `xml:"message,attr"`
	Line        int             `xml:"lineNumber,attr"`
	Annotations []bugAnnotation `xml:",any"`
}

type bugAnnotation struct {
	XMLName xml.Name
	Class   string `xml:"classname,attr"`
	Name    string `xml:"name,attr"`
	Role    string `xml:"role,attr"`
	Primary bool   `xml:"primary,attr"`
	Start   int    `xml:"start,attr"`
	End     int    `xml:"end,attr"`
	Path    string `xml:"sourcepath,attr"`
	Message string
	Line    *bugAnnotation `xml:"SourceLine"`
}

func (s *spotBugsXML) element(decoder *xml.Decoder, start xml.StartElement) (err error) {
	var content string
	switch start.Name.Local {
	case "file":
		s.class = attribute(start, "classname")
	case "BugInstance":
		var bug bugInstance
		if err = decoder.DecodeElement(&bug, &start); err == nil && bug.Last == "" {
			s.findings = append(s.findings, bug.findings(s.class)...)
		}
	case "BugPattern":
		var pattern struct{ Details string }
		err = decoder.DecodeElement(&pattern, &start)
		plain := html.UnescapeString(htmlTag.ReplaceAllString(pattern.Details, ""))
		s.details[attribute(start, "type")] = text.Shorten(strings.Join(strings.Fields(plain), " "), analyzer.MaxExplanation)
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

var htmlTag = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)

// maxSourceDirs bounds the source roots that are tried for each file, before it is looked up by its path's end.
const maxSourceDirs = 8

func (s *spotBugsXML) log() sarif.Log {
	// Gradle lists every source file as a source root.
	roots := slices.DeleteFunc(s.sourceDirs, func(dir string) bool { return strings.HasSuffix(dir, ".java") })
	if len(roots) > maxSourceDirs {
		roots = nil
	}
	for i := range s.findings {
		s.findings[i].Explanation = s.details[s.findings[i].Rule]
		for _, relative := range s.findings[i].Paths {
			var paths []string
			for _, root := range roots {
				paths = append(paths, root+"/"+relative)
			}
			s.findings[i].Paths = slices.Concat(paths, []string{relative})
		}
	}
	if len(s.missing) > 0 {
		message := "Classes needed for analysis were missing: " + strings.Join(s.missing, ", ")
		s.problems = append(s.problems, sarif.Problem{Message: message})
	}
	return sarif.Log{Tools: []string{analyzer.SpotBugs}, Findings: s.findings, Problems: s.problems}
}

// findings has one for each line of a bug. SpotBugs merges the instances of a pattern in one method,
// and its SARIF then holds only the first.
func (b bugInstance) findings(summaryClass string) []sarif.Finding {
	findings := []sarif.Finding{b.finding(summaryClass)}
	for _, line := range b.Annotations {
		if another := findings[0]; line.Role == anotherInstance && line.Start > 0 {
			another.Paths, another.Region = pathsOf(line.Path), sarif.Region{StartLine: line.Start, EndLine: max(line.End, 0)}
			findings = append(findings, another)
		}
	}
	return findings
}

const anotherInstance = "SOURCE_LINE_ANOTHER_INSTANCE"

func (b bugInstance) finding(summaryClass string) sarif.Finding {
	line := b.line()
	if outermost, _, _ := strings.Cut(summaryClass, "$"); outermost != "" {
		line = bugAnnotation{Path: strings.ReplaceAll(outermost, ".", "/") + ".java", Start: b.Line}
	}
	return sarif.Finding{
		Tool: analyzer.SpotBugs, Rule: b.Type, RuleURL: analyzer.SpotBugsURL(b.Type),
		Message:  strings.TrimSuffix(strings.TrimSpace(cmp.Or(b.LongMessage, b.ShortMessage, b.Message, b.Type)), "."),
		Priority: analyzer.Priority(b.level()),
		Symbol:   b.symbol(),
		Paths:    pathsOf(line.Path),
		Region:   sarif.Region{StartLine: max(line.Start, 0), EndLine: max(line.End, 0)},
		Related:  b.related(line),
	}
}

// related lists the lines that have a role in the bug, such as where a value is known to be null.
func (b bugInstance) related(own bugAnnotation) (related []sarif.Location) {
	for _, line := range b.Annotations {
		isOther := line.XMLName.Local == "SourceLine" && line.Role != "" && line.Role != anotherInstance && line.Start != own.Start
		if isOther && len(related) < analyzer.MaxRelated {
			region := sarif.Region{StartLine: line.Start, EndLine: line.End}
			related = append(related, sarif.Location{Paths: pathsOf(line.Path), Region: region, Message: cmp.Or(line.Message, line.Role)})
		}
	}
	return related
}

// line is the bug's own, or else that of the declaration that it is in.
func (b bugInstance) line() bugAnnotation {
	if line := b.primary("SourceLine"); line != nil {
		return *line
	}
	for _, kind := range []string{"Method", "Field", "Class"} {
		if declaration := b.primary(kind); declaration != nil && declaration.Line != nil {
			return *declaration.Line
		}
	}
	return bugAnnotation{}
}

// symbol is the last field that the bug names, else the last method, else the last class.
// A local variable comes before them all, and stands for the method.
func (b bugInstance) symbol() string {
	last := map[string]*bugAnnotation{}
	for i, annotation := range b.Annotations {
		last[annotation.XMLName.Local] = &b.Annotations[i]
	}
	switch field, method, class := last["Field"], last["Method"], last["Class"]; {
	case method != nil && (field == nil || last["LocalVariable"] != nil):
		return method.Class + "#" + method.Name + "()"
	case field != nil:
		return field.Class + "#" + field.Name
	case class != nil:
		return class.Class
	}
	return ""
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

// primary picks the annotation of a kind that the bug is about. Only a report with messages marks it.
func (b bugInstance) primary(kind string) *bugAnnotation {
	var found *bugAnnotation
	for _, annotation := range b.Annotations {
		switch {
		case annotation.XMLName.Local != kind:
		case annotation.Primary:
			return &annotation
		case found == nil && (annotation.Role == "" || kind == "SourceLine" && annotation.Role != anotherInstance):
			found = &annotation
		}
	}
	return found
}
