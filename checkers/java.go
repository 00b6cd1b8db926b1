package checkers

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/build"
)

// javaSteps groups the job's Java files by their build, and picks the way to analyze each group.
func (c *checkout) javaSteps(job Job) []step {
	builds, groups := map[string]build.Build{}, map[build.Build][]string{}
	for _, file := range c.filesOf(job, ".java") {
		dir := path.Dir(file)
		if _, isKnown := builds[dir]; !isKnown {
			builds[dir] = c.BuildOf(dir)
		}
		groups[builds[dir]] = append(groups[builds[dir]], file)
	}
	all := slices.SortedFunc(maps.Keys(groups), func(a, b build.Build) int {
		return strings.Compare(a.Dir+" "+a.System, b.Dir+" "+b.System)
	})
	var steps []step
	for _, one := range all {
		// What a project's build leaves out, such as an example with a build of its own, is no part of the whole.
		if job.Files == nil && one.Dir != "" && slices.ContainsFunc(all, func(other build.Build) bool {
			return other.Dir != "" && other.Dir != one.Dir && build.IsWithin(one.Dir, other.Dir)
		}) {
			continue
		}
		// Stray files beside a build are no project that javac could compile.
		if one.Dir != "" || job.Tool == analyzer.PMD || len(all) == 1 {
			steps = append(steps, c.javaStep(job.Tool, one, groups[one]))
		}
	}
	return steps
}

// mavenRunsCheckstyle is false only where the POMs know nothing of a configuration that the checkout has. The plugin would use Sun's.
func (c *checkout) mavenRunsCheckstyle(one build.Build, file string) bool {
	return c.checkstyleFile(file) == "" || slices.ContainsFunc(build.Ancestors(path.Dir(file)), func(dir string) bool {
		pom, _ := c.Root.Read(path.Join(dir, "pom.xml"))
		return build.IsWithin(dir, one.Dir) && bytes.Contains(pom, []byte("checkstyle"))
	})
}

func (c *checkout) javaStep(tool string, one build.Build, files []string) step {
	switch {
	case one.System == build.Maven && (tool != analyzer.Checkstyle || c.mavenRunsCheckstyle(one, files[0])):
		return mavenStep{c.ToolOf(one), []string{tool}}
	case one.System == build.Gradle && c.AppliesPlugin(one.Dir, gradlePlugins[tool]):
		return gradleStep{c.ToolOf(one), tool}
	case tool == analyzer.Checkstyle:
		return checkstyleStep{c.checkstyleFile(files[0]), files}
	case tool == analyzer.PMD:
		return pmdStep{c.ruleset(one.Dir), files}
	case one.System == build.Gradle:
		return spotBugsStep{gradleClasses{c.ToolOf(one)}}
	}
	return spotBugsStep{javacClasses{}}
}
