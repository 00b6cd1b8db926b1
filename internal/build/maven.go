package build

import (
	"context"
	"regexp"
	"slices"
	"strings"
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
