package checkers

import (
	"context"
	_ "embed" // For the init script.
	"fmt"
	"regexp"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/build"
)

//go:embed analyze.gradle
var gradleInitScript string

// gradleReports is where the init script has the tasks write.
var gradleReports = []string{"build/reports/reviewfix/*.xml"}

// gradleStep runs every task of a plugin that the build applies.
type gradleStep struct {
	build.Tool
	tool string
}

func (g gradleStep) describe() (string, error) {
	return g.Describe("the " + g.tool + " plugin")
}

func (g gradleStep) run(ctx context.Context, r *runner) ([]Report, error) {
	if err := r.removeAll(r.find(g.Dir, gradleReports)); err != nil {
		return nil, err
	}
	if g.tool == analyzer.Checkstyle {
		r = r.inEnglish()
	}
	if _, err := r.programs.Gradle(ctx, g.Tool, gradleInitScript, "-Dreviewfix.tool="+g.tool, "reviewfixAnalyze"); err != nil {
		return nil, err
	}
	files := r.find(g.Dir, gradleReports)
	if len(files) == 0 {
		return nil, fmt.Errorf("the build in %s names the %s plugin, but ran no task of it; apply it to a project that has sources",
			build.FolderName(g.Dir), g.tool)
	}
	return r.readAll(files)
}

// gradleClasses has a build that lacks the SpotBugs plugin compile its classes.
type gradleClasses struct{ build.Tool }

func (g gradleClasses) describe() (string, error) { return g.Describe("classes compiled") }

func (g gradleClasses) compile(ctx context.Context, r *runner) (compiled, error) {
	classes, libraries, err := r.programs.GradleClasses(ctx, g.Tool)
	return compiled{g.Dir, classes, libraries}, err
}

var gradlePlugins = map[string]*regexp.Regexp{
	analyzer.PMD:        corePlugin("pmd", "PmdPlugin"),
	analyzer.Checkstyle: corePlugin("checkstyle", "CheckstylePlugin"),
	analyzer.SpotBugs: regexp.MustCompile(`["']com\.github\.spotbugs(-base)?["']|` +
		`\bplugins\.\S*spotbugs|\bspotbugs\s*\{|\bSpotBugsPlugin\b`),
}

// corePlugin matches the ways to apply one of Gradle's own plugins.
func corePlugin(id, class string) *regexp.Regexp {
	const quote = "[\"'`]"
	return regexp.MustCompile(quote + `(org\.gradle\.)?` + id + quote + `|(?m)(^|[{;])\s*` + id + `\s*($|[{};])|\b` + class + `\b`)
}
