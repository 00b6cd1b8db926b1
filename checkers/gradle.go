package checkers

import (
	"context"
	_ "embed" // For the init script.
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
)

//go:embed analyze.gradle
var gradleInitScript string

// gradleReports is where the init script has the tasks write.
var gradleReports = []string{"build/reports/reviewfix/*.xml"}

// gradleStep runs every task of a plugin that the build applies.
type gradleStep struct {
	buildTool
	tool string
}

func (g gradleStep) describe() (string, error) {
	return g.buildTool.describe("the " + g.tool + " plugin")
}

func (g gradleStep) run(ctx context.Context, r *runner) ([]Report, error) {
	if err := r.removeAll(r.find(g.dir, gradleReports)); err != nil {
		return nil, err
	}
	if _, err := r.gradle(ctx, g.buildTool, "-Dreviewfix.tool="+g.tool, "reviewfixAnalyze"); err != nil {
		return nil, err
	}
	files := r.find(g.dir, gradleReports)
	if len(files) == 0 {
		return nil, fmt.Errorf("the build in %s names the %s plugin, but ran no task of it; apply it to a project that has sources", folderName(g.dir), g.tool)
	}
	return r.readAll(files)
}

func (r *runner) gradle(ctx context.Context, tool buildTool, args ...string) (string, error) {
	script, err := r.input("init.gradle", gradleInitScript)
	if err != nil {
		return "", err
	}
	// Properties, unlike the flags of the same meaning, do no harm in a version that does not know them.
	return r.execute(ctx, tool.dir, slices.Concat(tool.command, []string{
		"--no-daemon", "--console=plain", "--quiet", "--init-script", script,
		"-Dorg.gradle.configuration-cache=false", "-Dorg.gradle.configureondemand=false",
		"-Pkotlin.compiler.execution.strategy=in-process",
	}, args))
}

// gradleClasses has a build that lacks the SpotBugs plugin compile its classes.
type gradleClasses struct{ buildTool }

func (g gradleClasses) describe() (string, error) { return g.buildTool.describe("classes compiled") }

func (g gradleClasses) compile(ctx context.Context, r *runner) (compiled, error) {
	output, err := r.gradle(ctx, g.buildTool, "reviewfixClasses")
	result := compiled{dir: g.dir}
	for line := range strings.Lines(output) {
		switch kind, file, _ := strings.Cut(strings.TrimSpace(line), " "); kind {
		case "reviewfix-classes":
			result.classes = append(result.classes, file)
		case "reviewfix-library":
			result.libraries = append(result.libraries, file)
		}
	}
	return result, err
}

// settingsFolder finds the build of a project as Gradle does: by the nearest settings script.
func (c *checkout) settingsFolder(project string) string {
	for _, dir := range ancestors(project) {
		if c.hasAny(dir, "settings.gradle", "settings.gradle.kts") {
			return dir
		}
	}
	return project
}

var (
	gradleComment = regexp.MustCompile(`(?m)(^|\s)(//.*$|/\*(?s:.*?)\*/)`)
	gradlePlugins = map[string]*regexp.Regexp{
		analyzer.PMD:      regexp.MustCompile(`["'` + "`" + `](org\.gradle\.)?pmd["'` + "`" + `]|(?m)(^|[{;])\s*pmd\s*($|[{};])|\bPmdPlugin\b`),
		analyzer.SpotBugs: regexp.MustCompile(`["']com\.github\.spotbugs(-base)?["']|\bplugins\.\S*spotbugs|\bspotbugs\s*\{|\bSpotBugsPlugin\b`),
	}
)

// appliesPlugin reports whether a script of the build, or of its convention plugins, names a tool's plugin.
// Asking Gradle would be exact, but takes as long as the analysis.
func (c *checkout) appliesPlugin(dir, tool string) bool {
	applies := false
	c.walk(dir, func(name string, isFolder bool) bool {
		isPluginSource := strings.Contains("/"+name, "/buildSrc/") || strings.Contains("/"+name, "/build-logic/")
		isScript := strings.HasSuffix(name, ".gradle") || strings.HasSuffix(name, ".gradle.kts") ||
			isPluginSource && slices.Contains([]string{".java", ".kt", ".groovy"}, path.Ext(name))
		if !isFolder && isScript && !applies {
			script, _ := c.root.Read(name)
			applies = gradlePlugins[tool].Match(gradleComment.ReplaceAll(script, nil))
		}
		return isFolder && !applies && !c.isBuildOutput(name)
	})
	return applies
}
