package build

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

var (
	mavenLevel = regexp.MustCompile(`^\[(ERROR|FATAL|WARNING|WARN|INFO|DEBUG)\]`)
	// mavenAdvice is what Maven adds to every failure.
	mavenAdvice = regexp.MustCompile(`To see the full stack|Re-run Maven|For more information about|\] (-> )?\[Help \d|After correcting the|mvn <`)
)

// Maven runs a build to its end, and returns the errors that it printed. A POM may bind a check that no option
// turns off, so a goal that fails is one of those lines, and no error.
func (r *Runner) Maven(ctx context.Context, tool Tool, args ...string) (errorLines []string, err error) {
	output, err := r.Execute(ctx, tool.Dir, slices.Concat(tool.command, []string{"--batch-mode", "--fail-never"}, args))
	return mavenErrors(output), err
}

// mavenErrors picks the errors from a build's output. An error's cause may follow on lines that have no level.
func mavenErrors(output string) []string {
	var lines []string
	isError := false
	for line := range strings.Lines(output) {
		level := mavenLevel.FindString(line)
		if level != "" {
			isError = level == "[ERROR]" || level == "[FATAL]"
		}
		if isError && strings.TrimSpace(line[len(level):]) != "" && !mavenAdvice.MatchString(line) {
			lines = append(lines, strings.TrimRight(strings.Replace(line, " -> [Help 1]", "", 1), "\r\n"))
		}
	}
	return lines
}

// POM is what is read of a pom.xml.
type POM struct {
	Modules        []string `xml:"modules>module"`
	Subprojects    []string `xml:"subprojects>subproject"`
	ProfileModules []string `xml:"profiles>profile>modules>module"`
	Plugins        []struct {
		Artifact   string `xml:"artifactId"`
		Executions []struct {
			ID            string    `xml:"id"`
			Goals         []string  `xml:"goals>goal"`
			Configuration *struct{} `xml:"configuration"`
		} `xml:"executions>execution"`
	} `xml:"build>plugins>plugin"`
}

// POM reads what it can of a folder's POM. If that is faulty, Maven will say so.
func (c Checkout) POM(dir string) POM {
	var parsed POM
	if content, err := c.Root.Read(path.Join(dir, "pom.xml")); err == nil {
		decoder := xml.NewDecoder(text.Decoded(bytes.NewReader(content)))
		decoder.CharsetReader, decoder.Strict = text.CharsetReader, false
		_ = decoder.Decode(&parsed)
	}
	return parsed
}

// Execution returns "@id" if the goal is configured inside an execution, which a plain call of it would not see.
func (p POM) Execution(artifact, goal string) string {
	for _, plugin := range p.Plugins {
		for _, execution := range plugin.Executions {
			if plugin.Artifact == artifact && execution.Configuration != nil && slices.Contains(execution.Goals, goal) {
				return "@" + cmp.Or(strings.TrimSpace(execution.ID), "default")
			}
		}
	}
	return ""
}

// reactorOf climbs from a module to the topmost POM that builds it.
func (c Checkout) reactorOf(module string) string {
	for _, dir := range Ancestors(module)[1:] {
		parsed := c.POM(dir)
		if slices.ContainsFunc(slices.Concat(parsed.Modules, parsed.Subprojects, parsed.ProfileModules), func(listed string) bool {
			return path.Join(dir, strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(listed), `\`, "/"), "pom.xml")) == module
		}) {
			module = dir
		}
	}
	return module
}
