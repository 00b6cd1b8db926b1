// Package analyzer holds the conventions that an analyzer's SARIF and its own report format share,
// so that both give the same findings.
package analyzer

import (
	"regexp"
	"strings"
)

// The names of the analyzers that get special care.
const (
	PMD        = "pmd"
	SpotBugs   = "spotbugs"
	Golangci   = "golangci-lint"
	Checkstyle = "checkstyle"
	Semgrep    = "semgrep"
	CodeQL     = "codeql"
	Ruff       = "ruff"
	// Diff stands for whatever tool wrote a unified diff.
	Diff = "diff"
)

// Name turns the name that a tool gives itself, such as "Semgrep OSS", into the one that defects carry.
func Name(written string) string {
	name := strings.ToLower(strings.TrimSpace(written))
	switch first, _, _ := strings.Cut(name, " "); first {
	case PMD, SpotBugs, Semgrep, CodeQL:
		return first
	case "lgtm.com":
		return CodeQL
	case "findbugs":
		return SpotBugs
	case "":
		return "unknown"
	}
	return name
}

// Priority is that of a SARIF level.
func Priority(level string) int {
	switch strings.ToLower(level) {
	case "error":
		return 2
	case "note":
		return 4
	case "none":
		return 5
	}
	return 3
}

// PMDEndColumn makes an end column exclusive. Before version 7 it was inclusive.
func PMDEndColumn(version string, column int) int {
	if column > 0 && (strings.HasPrefix(version, "6.") || strings.HasPrefix(version, "5.")) {
		return column + 1
	}
	return column
}

// SpotBugsURL is the address of a bug pattern's description.
func SpotBugsURL(pattern string) string {
	return "https://spotbugs.readthedocs.io/en/latest/bugDescriptions.html#" + pattern
}

// CheckstyleClasses opens the names of Checkstyle's own classes, by which its reports name their checks.
const CheckstyleClasses = "com.puppycrawl.tools.checkstyle."

var checkstyleCheck = regexp.MustCompile(`^` + regexp.QuoteMeta(CheckstyleClasses) + `checks\.(?:(\w+)\.)?(\w+)Check\b`)

// CheckstyleURL is the address of a check's description. It is empty for an id, and for another project's check.
func CheckstyleURL(class string) string {
	found := checkstyleCheck.FindStringSubmatch(class)
	if found == nil {
		return ""
	}
	if found[1] == "" || found[1] == "indentation" {
		found[1] = "misc"
	}
	return "https://checkstyle.org/checks/" + found[1] + "/" + strings.ToLower(found[2]) + ".html"
}

// MaxExplanation bounds, in characters, the description of a rule that is kept, and MaxRelated a finding's other locations.
const (
	MaxExplanation = 2000
	MaxRelated     = 10
)

// Typecheck is the linter under which golangci-lint reports code that does not compile.
const Typecheck = "typecheck"

var checkID = regexp.MustCompile(`^[A-Z]{1,2}[0-9]{3,4}: `)

// GolangciRule names the check behind a finding: "S1028" if the text opens with such an id, and otherwise the linter.
func GolangciRule(linter, message string) (rule, url string) {
	rule, url = linter, "https://golangci-lint.run/docs/linters/configuration/#"+linter
	if id := checkID.FindString(message); id != "" {
		rule = strings.TrimSuffix(id, ": ")
		if linter != "gosec" {
			url = "https://staticcheck.dev/docs/checks/#" + rule
		}
	}
	return rule, url
}
