package checkers

import (
	"cmp"
	"encoding/xml"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/sarif"
)

// pmdXML reads PMD's own format. Suppressed violations have another element, and so are passed over.
type pmdXML struct {
	version  string
	paths    []string // Of the file element that is open.
	findings []sarif.Finding
	problems []sarif.Problem
}

type pmdViolation struct {
	BeginLine   int    `xml:"beginline,attr"`
	BeginColumn int    `xml:"begincolumn,attr"`
	EndLine     int    `xml:"endline,attr"`
	EndColumn   int    `xml:"endcolumn,attr"`
	Rule        string `xml:"rule,attr"`
	URL         string `xml:"externalInfoUrl,attr"`
	Priority    int    `xml:"priority,attr"`
	Message     string `xml:",chardata"`
}

func (p *pmdXML) element(decoder *xml.Decoder, start xml.StartElement) error {
	switch start.Name.Local {
	case "file":
		p.paths = pathsOf(attribute(start, "name"))
	case "error":
		p.problems = append(p.problems, sarif.Problem{Message: attribute(start, "msg"), Paths: pathsOf(attribute(start, "filename"))})
	case "configerror":
		p.problems = append(p.problems, sarif.Problem{Message: attribute(start, "rule") + ": " + attribute(start, "msg")})
	case "violation":
		var violation pmdViolation
		if err := decoder.DecodeElement(&violation, &start); err != nil {
			return err
		}
		p.findings = append(p.findings, sarif.Finding{
			Tool: analyzer.PMD, Rule: violation.Rule, RuleURL: violation.URL,
			Message: strings.TrimSpace(violation.Message), Priority: min(max(cmp.Or(violation.Priority, 3), 1), 5),
			Paths: p.paths,
			Region: sarif.Region{
				StartLine: violation.BeginLine, StartColumn: violation.BeginColumn,
				EndLine: violation.EndLine, EndColumn: analyzer.PMDEndColumn(p.version, violation.EndColumn),
			},
		})
	}
	return nil
}

func (p *pmdXML) log() sarif.Log {
	return sarif.Log{Tools: []string{analyzer.PMD}, Findings: p.findings, Problems: p.problems}
}
