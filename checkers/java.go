package checkers

import (
	"maps"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
)

// build is the top folder of a Maven or a Gradle build. Its zero value stands for the files outside any.
type build struct{ dir, system string }

const (
	maven  = "maven"
	gradle = "gradle"
)

// javaSteps groups the job's Java files by their build, and picks the way to analyze each group.
func (c *checkout) javaSteps(job Job) []step {
	builds, groups := map[string]build{}, map[build][]string{}
	for _, file := range c.filesOf(job, ".java") {
		dir := path.Dir(file)
		if _, isKnown := builds[dir]; !isKnown {
			builds[dir] = c.buildOf(dir)
		}
		groups[builds[dir]] = append(groups[builds[dir]], file)
	}
	all := slices.SortedFunc(maps.Keys(groups), func(a, b build) int { return strings.Compare(a.dir+" "+a.system, b.dir+" "+b.system) })
	var steps []step
	for _, one := range all {
		// What a project's build leaves out, such as an example with a build of its own, is no part of the whole.
		if job.Files == nil && one.dir != "" && slices.ContainsFunc(all, func(other build) bool {
			return other.dir != "" && other.dir != one.dir && isWithin(one.dir, other.dir)
		}) {
			continue
		}
		// Stray files beside a build are no project that javac could compile.
		if one.dir != "" || job.Tool == analyzer.PMD || len(all) == 1 {
			steps = append(steps, c.javaStep(job.Tool, one, groups[one]))
		}
	}
	return steps
}

func (c *checkout) javaStep(tool string, one build, files []string) step {
	switch {
	case one.system == maven:
		return mavenStep{c.buildTool(one.dir, "mvn", ".cmd"), tool}
	case one.system == gradle && c.appliesPlugin(one.dir, tool):
		return gradleStep{c.buildTool(one.dir, "gradle", ".bat"), tool}
	case tool == analyzer.PMD:
		return pmdStep{c.ruleset(one.dir), files}
	case one.system == gradle:
		return spotBugsStep{gradleClasses{c.buildTool(one.dir, "gradle", ".bat")}}
	}
	return spotBugsStep{javacClasses{}}
}

// buildOf finds the build that a source folder belongs to.
func (c *checkout) buildOf(dir string) build {
	// A project among another's sources is test data.
	if module, _, isInSources := strings.Cut("/"+dir+"/", "/src/"); isInSources {
		if outer := c.nearestBuild(path.Clean("." + module)); outer.dir != "" && c.hasAny(path.Clean("."+module), append(gradleScripts, "pom.xml")...) {
			return outer
		}
	}
	return c.nearestBuild(dir)
}

func (c *checkout) nearestBuild(dir string) build {
	for _, folder := range ancestors(dir) {
		switch {
		case c.hasAny(folder, "pom.xml"):
			return build{c.reactorOf(folder), maven}
		case c.hasAny(folder, gradleScripts...):
			return build{c.settingsFolder(folder), gradle}
		}
	}
	return build{}
}
