package checkers

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/build"
)

type mavenPlugin struct {
	group, artifact string
	// report is where the plugin writes whatever the format, below a module.
	report string
	// options turn off the checks of other analyzers, which may end the build first.
	options []string
}

var mavenPlugins = map[string]mavenPlugin{
	analyzer.PMD: {
		"org.apache.maven.plugins", "maven-pmd-plugin", "target/pmd.xml",
		[]string{"-Dpmd.failOnViolation=false", "-Dspotbugs.skip=true"},
	},
	analyzer.SpotBugs: {
		"com.github.spotbugs", "spotbugs-maven-plugin", "target/spotbugsXml.xml",
		[]string{"-Dspotbugs.failOnError=false", "-Dpmd.skip=true"},
	},
}

// mavenVerdict is the failure of a check goal that is only about findings.
var mavenVerdict = regexp.MustCompile(`(pmd-plugin|spotbugs-maven-plugin):[^: ]+:check .*(\d+ (PMD )?violation|failed with \d+ bugs)`)

// mavenStep runs a plugin's goal in every module. The goal names no version, so the build's own applies.
type mavenStep struct {
	build.Tool
	tool string
}

func (m mavenStep) describe() (string, error) {
	return m.Describe(mavenPlugins[m.tool].artifact)
}

func (m mavenStep) run(ctx context.Context, r *runner) ([]Report, error) {
	plugin := mavenPlugins[m.tool]
	patterns := []string{plugin.report}
	if err := r.removeAll(r.find(m.Dir, patterns)); err != nil {
		return nil, err
	}
	goal := plugin.group + ":" + plugin.artifact + ":" + m.tool + r.POM(m.Dir).Execution(plugin.artifact, m.tool)
	// Compiling in the same call gives each module the classes of those that it depends on, with nothing installed.
	errors, err := r.programs.Maven(ctx, m.Tool, slices.Concat(plugin.options, []string{"-Dcpd.skip=true", "-Dcheckstyle.skip=true", "test-compile", goal})...)
	hasFailed := slices.ContainsFunc(errors, func(line string) bool {
		return strings.Contains(line, "Failed to execute goal") && !mavenVerdict.MatchString(line)
	})
	files := r.find(m.Dir, patterns)
	switch {
	case len(errors) > 0 && (err != nil || hasFailed || len(files) == 0):
		return nil, build.Failure(fmt.Sprintf("%s failed in %s", m.Name, build.FolderName(m.Dir)), strings.Join(errors, "\n"))
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, fmt.Errorf("%s wrote no %s in any module of %s: the POM skips it, or has it write elsewhere; "+
			"run the build yourself and name its report", plugin.artifact, plugin.report, build.FolderName(m.Dir))
	}
	return r.readAll(files)
}
