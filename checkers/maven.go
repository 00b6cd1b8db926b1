package checkers

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/build"
)

type mavenPlugin struct {
	group, artifact, goal string
	// report is where the plugin writes whatever the format, below a module.
	report string
	// lenient keeps its check from failing on findings. skip turns it off, as it may end the build before another analyzer runs.
	lenient, skip string
}

var mavenPlugins = map[string]mavenPlugin{
	analyzer.PMD: {
		"org.apache.maven.plugins", "maven-pmd-plugin", "pmd", "target/pmd.xml",
		"-Dpmd.failOnViolation=false", "-Dpmd.skip=true",
	},
	analyzer.SpotBugs: {
		"com.github.spotbugs", "spotbugs-maven-plugin", "spotbugs", "target/spotbugsXml.xml",
		"-Dspotbugs.failOnError=false", "-Dspotbugs.skip=true",
	},
	analyzer.Checkstyle: {
		"org.apache.maven.plugins", "maven-checkstyle-plugin", "check", "target/checkstyle-result.xml",
		"-Dcheckstyle.failOnViolation=false", "-Dcheckstyle.skip=true",
	},
}

// mavenVerdict is the failure of a check goal that is only about findings.
var mavenVerdict = regexp.MustCompile(`(pmd-plugin|spotbugs-maven-plugin|checkstyle-plugin):[^: ]+:check .*` +
	`(\d+ (PMD |Checkstyle )?violation|failed with \d+ bugs|\d+ errors? reported by Checkstyle)`)

// mavenStep runs the goals of some plugins in every module. A goal names no version, so the build's own applies.
type mavenStep struct {
	build.Tool
	tools []string
}

func (m mavenStep) describe() (string, error) {
	var artifacts []string
	for _, tool := range m.tools {
		artifacts = append(artifacts, mavenPlugins[tool].artifact)
	}
	return m.Describe(strings.Join(artifacts, " and "))
}

// compiles is false for Checkstyle alone, which reads only sources.
func (m mavenStep) compiles() bool { return !slices.Equal(m.tools, []string{analyzer.Checkstyle}) }

var strictCheck = regexp.MustCompile(`<(failsOnError|failOnViolation)>\s*true`)

// stopsOthers reports whether Checkstyle's check fails whatever the options. It is often bound to the first phase.
func (c *checkout) stopsOthers(m mavenStep) (isStrict bool) {
	if m.compiles() {
		return false
	}
	c.Walk(m.Dir, func(name string, isFolder bool) bool {
		if path.Base(name) == "pom.xml" {
			content, _ := c.Root.Read(name)
			isStrict = isStrict || strictCheck.Match(content)
		}
		return isFolder && !isStrict && !c.IsOutput(name) && path.Base(name) != "src"
	})
	return isStrict
}

// withSharedStarts has the analyzers of one build run in one start of Maven.
func (c *checkout) withSharedStarts(steps []step) (shared []step) {
	starts := map[string]int{}
	for _, one := range steps {
		if next, is := one.(mavenStep); is && !c.stopsOthers(next) {
			if at, isStarted := starts[next.Dir]; isStarted {
				shared[at] = mavenStep{next.Tool, slices.Concat(shared[at].(mavenStep).tools, next.tools)}
				continue
			}
			starts[next.Dir] = len(shared)
		}
		shared = append(shared, one)
	}
	return shared
}

func (m mavenStep) arguments(r *runner) []string {
	var options, goals []string
	for _, tool := range []string{analyzer.PMD, analyzer.SpotBugs, analyzer.Checkstyle} {
		plugin := mavenPlugins[tool]
		if !slices.Contains(m.tools, tool) {
			options = append(options, plugin.skip)
			continue
		}
		options = append(options, plugin.lenient)
		goals = append(goals, plugin.group+":"+plugin.artifact+":"+plugin.goal+r.POM(m.Dir).Execution(plugin.artifact, plugin.goal))
	}
	if m.compiles() {
		// Compiling in the same call gives each module the classes of those that it depends on, with nothing installed.
		goals = slices.Insert(goals, 0, "test-compile")
	}
	return slices.Concat(options, build.SkipOtherGates(), goals)
}

func (m mavenStep) run(ctx context.Context, r *runner) ([]Report, error) {
	for _, tool := range m.tools {
		if err := r.removeAll(r.find(m.Dir, []string{mavenPlugins[tool].report})); err != nil {
			return nil, err
		}
	}
	if slices.Contains(m.tools, analyzer.Checkstyle) {
		r = r.inEnglish()
	}
	complaints, err := r.programs.Maven(ctx, m.Tool, m.arguments(r)...)
	failed := slices.DeleteFunc(slices.Clone(complaints), func(line string) bool {
		return !strings.Contains(line, "Failed to execute goal")
	})
	// A goal that fails ends its module's build, and takes the other analyzer's report with it.
	if len(m.tools) > 1 && slices.ContainsFunc(failed, m.isOfAnalyzer) {
		return m.runApart(ctx, r)
	}
	failure := build.Failure(fmt.Sprintf("%s failed in %s", m.Name, build.FolderName(m.Dir)), strings.Join(complaints, "\n"))
	switch {
	case len(complaints) > 0 && (err != nil || len(slices.DeleteFunc(failed, mavenVerdict.MatchString)) > 0):
		return nil, failure
	case err != nil:
		return nil, err
	}
	var reports []Report
	var failures []error
	for _, tool := range m.tools {
		plugin := mavenPlugins[tool]
		found, err := r.readAll(r.find(m.Dir, []string{plugin.report}))
		if err == nil && len(found) == 0 && len(complaints) > 0 {
			err = failure
		} else if err == nil && len(found) == 0 {
			err = fmt.Errorf("%s wrote no %s in any module of %s: the POM skips it, or has it write elsewhere; "+
				"run the build yourself and name its report", plugin.artifact, plugin.report, build.FolderName(m.Dir))
		}
		reports, failures = append(reports, found...), append(failures, err)
	}
	return reports, errors.Join(failures...)
}

func (m mavenStep) isOfAnalyzer(line string) bool {
	return slices.ContainsFunc(m.tools, func(tool string) bool { return strings.Contains(line, mavenPlugins[tool].artifact) })
}

func (m mavenStep) runApart(ctx context.Context, r *runner) (reports []Report, err error) {
	for _, tool := range m.tools {
		found, failure := mavenStep{m.Tool, []string{tool}}.run(ctx, r)
		reports, err = append(reports, found...), errors.Join(err, failure)
	}
	return reports, err
}
