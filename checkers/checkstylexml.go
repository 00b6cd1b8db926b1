package checkers

import (
	"cmp"
	"encoding/xml"
	"path"
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/sarif"
)

// checkstyleXML reads Checkstyle's own format, which many other linters write too.
type checkstyleXML struct {
	version  string
	file     string // The name of the file element that is open.
	hasJava  bool
	findings []sarif.Finding
	problems []sarif.Problem
}

func (c *checkstyleXML) element(decoder *xml.Decoder, start xml.StartElement) error {
	switch start.Name.Local {
	case "file":
		c.file = attribute(start, "name")
		c.hasJava = c.hasJava || path.Ext(c.file) == ".java"
	case "exception":
		var trace string
		if err := decoder.DecodeElement(&trace, &start); err != nil {
			return err
		}
		c.problems = append(c.problems, sarif.Problem{Message: trace, Paths: pathsOf(c.file)})
	case "error":
		c.add(start)
	}
	return nil
}

// checkstyleFailures are the sources under which a tool reports that it could not analyze a file.
var checkstyleFailures = []string{analyzer.CheckstyleClasses + "Checker", analyzer.CheckstyleClasses + "TreeWalker", analyzer.Typecheck}

func (c *checkstyleXML) add(violation xml.StartElement) {
	number := func(name string) int {
		value, _ := strconv.Atoi(strings.TrimSpace(attribute(violation, name))) // Some linters write "undefined".
		return max(value, 0)
	}
	source, severity := attribute(violation, "source"), attribute(violation, "severity")
	message := strings.TrimSpace(attribute(violation, "message"))
	switch strings.ToLower(severity) {
	case "ignore":
		return
	case "info":
		severity = "note"
	}
	if slices.Contains(checkstyleFailures, source) {
		c.problems = append(c.problems, sarif.Problem{Message: message, Paths: pathsOf(c.file)})
		return
	}
	c.findings = append(c.findings, sarif.Finding{
		Rule: source, Message: message, Priority: analyzer.Priority(severity), Paths: pathsOf(c.file),
		Region: sarif.Region{StartLine: number("line"), StartColumn: number("column")},
	})
}

// rulePrefixes are what some linters put before the names of their rules.
var rulePrefixes = map[string]string{"eslint": "eslint.rules.", "detekt": "detekt.", "shellcheck": "ShellCheck.", "revive": "revive/"}

// tool tells who wrote the report, which does not say. Only Checkstyle and PHP_CodeSniffer give their own versions.
func (c *checkstyleXML) tool() string {
	for _, finding := range c.findings {
		for tool, prefix := range rulePrefixes {
			if strings.HasPrefix(finding.Rule, prefix) {
				return tool
			}
		}
		switch extension := path.Ext(strings.Join(finding.Paths, "")); {
		case strings.HasPrefix(finding.Rule, analyzer.CheckstyleClasses):
			return analyzer.Checkstyle
		case extension == ".go" && c.version == "5.0":
			return analyzer.Golangci
		case (extension == ".kt" || extension == ".kts") && c.version == "8.0":
			return "ktlint"
		}
	}
	major, _, _ := strings.Cut(c.version, ".")
	if number, _ := strconv.Atoi(major); number >= 6 && c.version != "8.0" || c.version == "" && c.hasJava {
		return analyzer.Checkstyle
	}
	return analyzer.Name("")
}

func (c *checkstyleXML) log() sarif.Log {
	tool := c.tool()
	for i := range c.findings {
		finding := &c.findings[i]
		finding.Tool, finding.Rule = tool, cmp.Or(strings.TrimPrefix(finding.Rule, rulePrefixes[tool]), tool)
		switch tool {
		case analyzer.Checkstyle:
			finding.RuleURL, finding.Region.Unit = analyzer.CheckstyleURL(finding.Rule), sarif.ExpandedTabs
		case analyzer.Golangci:
			finding.Rule, finding.RuleURL = analyzer.GolangciRule(finding.Rule, finding.Message)
			finding.Region.Unit = sarif.Bytes
		}
	}
	return sarif.Log{Tools: []string{tool}, Findings: c.findings, Problems: c.problems}
}
