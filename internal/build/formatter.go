package build

import (
	"cmp"
	"context"
	_ "embed" // For the init script.
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed format.gradle
var formatScript string

// formatGoals are the goals that rewrite sources, by the plugin's artifact.
var formatGoals = map[string]string{
	"spotless-maven-plugin":          "com.diffplug.spotless:spotless-maven-plugin:apply",
	"spring-javaformat-maven-plugin": "io.spring.javaformat:spring-javaformat-maven-plugin:apply",
	"fmt-maven-plugin":               "com.spotify.fmt:fmt-maven-plugin:format",
}

var gradleFormatter = regexp.MustCompile(`com\.diffplug\.(gradle\.)?spotless|\bplugins\.\S*spotless|\bspotless\s*\{|` +
	`["']io\.spring\.javaformat["']|\bSpringJavaFormatPlugin\b`)

// Formatter is one start of a build that formats some of its files.
type Formatter struct {
	Build
	// goals and modules are Maven's.
	goals, modules, files []string
}

// Formatters finds the formatters that the builds of some files have for Java.
func (c Checkout) Formatters(files []string) (formatters []Formatter) {
	byFolder, byBuild := map[string]Formatter{}, map[Build]bool{}
	for _, file := range files {
		dir := path.Dir(file)
		if path.Ext(file) != ".java" {
			continue
		}
		found, isKnown := byFolder[dir]
		if !isKnown {
			found = c.formatterOf(dir, byBuild)
			byFolder[dir] = found
		}
		if found.System == "" {
			continue
		}
		isSame := func(f Formatter) bool { return f.Build == found.Build && slices.Equal(f.goals, found.goals) }
		index := slices.IndexFunc(formatters, isSame)
		if index < 0 {
			index, formatters = len(formatters), append(formatters, Formatter{Build: found.Build, goals: found.goals})
		}
		f := &formatters[index]
		f.files, f.modules = append(f.files, file), slices.Compact(slices.Sorted(slices.Values(append(f.modules, found.modules...))))
	}
	return formatters
}

// formatterOf is zero for a folder without one. hasOne remembers the Gradle builds that it has searched.
func (c Checkout) formatterOf(dir string, hasOne map[Build]bool) Formatter {
	switch build := c.BuildOf(dir); build.System {
	case Maven:
		module := c.ModuleOf(build, dir)
		if goals := c.formatGoalsOf(module); len(goals) > 0 {
			return Formatter{Build: build, goals: goals, modules: []string{relativeTo(build.Dir, module)}}
		}
	case Gradle:
		if _, isKnown := hasOne[build]; !isKnown {
			hasOne[build] = c.AppliesPlugin(build.Dir, gradleFormatter)
		}
		if hasOne[build] {
			return Formatter{Build: build}
		}
	}
	return Formatter{}
}

func relativeTo(dir, inside string) string {
	if inside == dir {
		return "."
	}
	return strings.TrimPrefix(inside, dir+"/")
}

// formatGoalsOf lists the goals, and the profiles that they need, of the formatters that a module has or inherits.
func (c Checkout) formatGoalsOf(module string) (goals []string) {
	found, executions := map[string]declaredPlugin{}, map[string]string{}
	for _, plugin := range c.pluginsOf(module) {
		if formatGoals[plugin.Artifact] == "" {
			continue
		}
		executions[plugin.Artifact] = cmp.Or(executions[plugin.Artifact], plugin.configuredExecution())
		if _, isFound := found[plugin.Artifact]; !isFound && plugin.isUsed {
			found[plugin.Artifact] = plugin
		}
	}
	for artifact, plugin := range found {
		goal := formatGoals[artifact]
		if plugin.Group == "com.coveo" { // Where fmt-maven-plugin lived before.
			goal = "com.coveo:fmt-maven-plugin:format"
		}
		if goals = append(goals, goal+executions[artifact]); plugin.profile != "" {
			goals = append(goals, "-P"+plugin.profile)
		}
	}
	slices.Sort(goals)
	return goals
}

var notInName = regexp.MustCompile(`\W`)

// Format formats the files in place. It may format others too, and does those whose names end with theirs.
func (r *Runner) Format(ctx context.Context, formatter Formatter) error {
	const mostNamed = 100
	tool := r.ToolOf(formatter.Build)
	if formatter.System == Gradle {
		_, err := r.Gradle(ctx, tool, formatScript, "reviewfixFormat")
		return err
	}
	args := append([]string{"--projects", strings.Join(formatter.modules, ",")}, formatter.goals...)
	if len(formatter.files) <= mostNamed {
		var patterns []string
		for _, file := range formatter.files {
			patterns = append(patterns, ".*"+notInName.ReplaceAllString(path.Base(file), "."))
		}
		args = append(args, "-DspotlessFiles="+strings.Join(patterns, ","))
	}
	return r.mavenOrFail(ctx, tool, args...)
}
