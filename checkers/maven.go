package checkers

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/text"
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

var (
	mavenError = regexp.MustCompile(`(?m)^\[(ERROR|FATAL)\] +\S.*$`)
	// mavenAdvice is what Maven adds to every failure.
	mavenAdvice = regexp.MustCompile(`To see the full stack|Re-run Maven|For more information about|\] (-> )?\[Help \d|After correcting the|mvn <`)
	// mavenVerdict is the failure of a check goal that is only about findings.
	mavenVerdict = regexp.MustCompile(`(pmd-plugin|spotbugs-maven-plugin):[^: ]+:check .*(\d+ (PMD )?violation|failed with \d+ bugs)`)
)

// mavenStep runs a plugin's goal in every module. The goal names no version, so the build's own applies.
type mavenStep struct {
	buildTool
	tool string
}

func (m mavenStep) describe() (string, error) {
	return m.buildTool.describe(mavenPlugins[m.tool].artifact)
}

func (m mavenStep) run(ctx context.Context, r *runner) ([]Report, error) {
	plugin := mavenPlugins[m.tool]
	patterns := []string{plugin.report}
	if err := r.removeAll(r.find(m.dir, patterns)); err != nil {
		return nil, err
	}
	goal := plugin.group + ":" + plugin.artifact + ":" + m.tool + r.pom(m.dir).execution(plugin.artifact, m.tool)
	// Compiling in the same call gives each module the classes of those that it depends on, with nothing installed.
	// A POM may bind a check that no option turns off, so the build goes on after a failure and its errors are read.
	output, err := r.execute(ctx, m.dir, slices.Concat(m.command, plugin.options, []string{
		"--batch-mode", "--fail-never", "-Dcpd.skip=true", "-Dcheckstyle.skip=true", "test-compile", goal,
	}))
	errors := slices.DeleteFunc(mavenError.FindAllString(output, -1), mavenAdvice.MatchString)
	hasFailed := slices.ContainsFunc(errors, func(line string) bool {
		return strings.Contains(line, "Failed to execute goal") && !mavenVerdict.MatchString(line)
	})
	files := r.find(m.dir, patterns)
	switch {
	case len(errors) > 0 && (err != nil || hasFailed || len(files) == 0):
		return nil, failure(fmt.Sprintf("%s failed in %s", m.name, folderName(m.dir)), strings.Join(errors, "\n"))
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, fmt.Errorf("%s wrote no %s in any module of %s: the POM skips it, or has it write elsewhere; "+
			"run the build yourself and name its report", plugin.artifact, plugin.report, folderName(m.dir))
	}
	return r.readAll(files)
}

type pom struct {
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

// pom reads what it can of a folder's POM. If that is faulty, Maven will say so.
func (c *checkout) pom(dir string) pom {
	var parsed pom
	if content, err := c.root.Read(path.Join(dir, "pom.xml")); err == nil {
		decoder := xml.NewDecoder(text.Decoded(bytes.NewReader(content)))
		decoder.CharsetReader, decoder.Strict = charsetReader, false
		_ = decoder.Decode(&parsed)
	}
	return parsed
}

// execution returns "@id" if the goal is configured inside an execution, which a plain call of it would not see.
func (p pom) execution(artifact, goal string) string {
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
func (c *checkout) reactorOf(module string) string {
	for _, dir := range ancestors(module)[1:] {
		parsed := c.pom(dir)
		if slices.ContainsFunc(slices.Concat(parsed.Modules, parsed.Subprojects, parsed.ProfileModules), func(listed string) bool {
			return path.Join(dir, strings.TrimSuffix(slashed(strings.TrimSpace(listed)), "pom.xml")) == module
		}) {
			module = dir
		}
	}
	return module
}
