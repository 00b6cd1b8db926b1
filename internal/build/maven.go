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
	// mavenFailure is a goal that failed, or a plugin that cannot be had.
	mavenFailure = regexp.MustCompile(`Failed to execute goal|could not be resolved|Error resolving version|Could not find goal`)
	// mavenAdvice is what Maven adds to every failure.
	mavenAdvice = regexp.MustCompile(`To see the full stack|Re-run Maven|For more information about|\] (-> )?\[Help \d|` +
		`After correcting the|mvn <`)
)

// Maven runs a build to its end, and returns the errors that it printed. A POM may bind a check that no option
// turns off, so a goal that fails is one of those lines, and no error.
func (r *Runner) Maven(ctx context.Context, tool Tool, args ...string) (errorLines []string, err error) {
	command := append(slices.Clip(tool.command), "--batch-mode", "--fail-never")
	// Without classes, a module cannot name those that it depends on.
	if r.Classpath && slices.Contains(args, "test-compile") {
		output, err := r.Execute(ctx, tool.Dir, slices.Concat(command, classpathGoal, args))
		// A build that is offline, or behind a strict mirror, may lack the plugin.
		if errorLines = mavenErrors(output); !strings.Contains(strings.Join(errorLines, ""), "maven-dependency-plugin") {
			return errorLines, err
		}
	}
	output, err := r.Execute(ctx, tool.Dir, slices.Concat(command, args))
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

// mavenOrFail is Maven for goals that must all succeed.
func (r *Runner) mavenOrFail(ctx context.Context, tool Tool, args ...string) error {
	errorLines, err := r.Maven(ctx, tool, args...)
	hasFailed := slices.ContainsFunc(errorLines, func(line string) bool { return mavenFailure.MatchString(line) })
	if hasFailed || err != nil && len(errorLines) > 0 {
		return Failure(tool.Name+" failed in "+FolderName(tool.Dir), strings.Join(errorLines, "\n"))
	}
	return err
}

// POM is what is read of a pom.xml.
type POM struct {
	Artifact string `xml:"artifactId"`
	Parent   struct {
		Group    string `xml:"groupId"`
		Artifact string `xml:"artifactId"`
		Version  string `xml:"version"`
		Path     string `xml:"relativePath"`
	} `xml:"parent"`
	Modules     []string  `xml:"modules>module"`
	Subprojects []string  `xml:"subprojects>subproject"`
	Plugins     []Plugin  `xml:"build>plugins>plugin"`
	Managed     []Plugin  `xml:"build>pluginManagement>plugins>plugin"`
	Profiles    []Profile `xml:"profiles>profile"`
}

// Profile is a part of a POM that is not always in force.
type Profile struct {
	ID       string   `xml:"id"`
	IsActive string   `xml:"activation>activeByDefault"`
	JDK      string   `xml:"activation>jdk"`
	Modules  []string `xml:"modules>module"`
	Plugins  []Plugin `xml:"build>plugins>plugin"`
}

// Plugin is one that a POM names.
type Plugin struct {
	Group         string    `xml:"groupId"`
	Artifact      string    `xml:"artifactId"`
	Configuration *struct{} `xml:"configuration"`
	Executions    []struct {
		ID            string    `xml:"id"`
		Goals         []string  `xml:"goals>goal"`
		Configuration *struct{} `xml:"configuration"`
	} `xml:"executions>execution"`
}

// POM reads what it can of a folder's POM. If that is faulty, Maven will say so.
func (c Checkout) POM(dir string) POM {
	content, _ := c.Root.Read(path.Join(dir, "pom.xml"))
	return parsePOM(content)
}

func parsePOM(content []byte) (parsed POM) {
	decoder := xml.NewDecoder(text.Decoded(bytes.NewReader(content)))
	decoder.CharsetReader, decoder.Strict = text.CharsetReader, false
	_ = decoder.Decode(&parsed)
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
		modules := slices.Concat(parsed.Modules, parsed.Subprojects)
		for _, profile := range parsed.Profiles {
			modules = append(modules, profile.Modules...)
		}
		if slices.ContainsFunc(modules, func(listed string) bool {
			return path.Join(dir, strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(listed), `\`, "/"), "pom.xml")) == module
		}) {
			module = dir
		}
	}
	return module
}
