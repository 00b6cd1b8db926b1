package build

import (
	"context"
	_ "embed" // For the init script.
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed classes.gradle
var classesScript string

// Gradle runs a build with an init script, and returns the end of its output.
func (r *Runner) Gradle(ctx context.Context, tool Tool, initScript string, args ...string) (string, error) {
	script, err := r.Input("init.gradle", initScript)
	if err != nil {
		return "", err
	}
	// Properties, unlike the flags of the same meaning, do no harm in a version that does not know them.
	return r.Execute(ctx, tool.Dir, slices.Concat(tool.command, []string{
		"--no-daemon", "--console=plain", "--quiet", "--init-script", script,
		"-Dorg.gradle.configuration-cache=false", "-Dorg.gradle.configureondemand=false",
		"-Pkotlin.compiler.execution.strategy=in-process",
	}, args))
}

// GradleClasses compiles the main sources, and returns the folders of classes and the class path that they need.
func (r *Runner) GradleClasses(ctx context.Context, tool Tool) (classes, libraries []string, err error) {
	output, err := r.Gradle(ctx, tool, classesScript, "reviewfixClasses")
	for line := range strings.Lines(output) {
		switch kind, file, _ := strings.Cut(strings.TrimSpace(line), " "); kind {
		case "reviewfix-classes":
			classes = append(classes, file)
		case "reviewfix-library":
			libraries = append(libraries, file)
		}
	}
	return classes, libraries, err
}

// settingsFolder finds the build of a project as Gradle does: by the nearest settings script.
func (c Checkout) settingsFolder(project string) string {
	for _, dir := range Ancestors(project) {
		if c.HasAny(dir, "settings.gradle", "settings.gradle.kts") {
			return dir
		}
	}
	return project
}

var gradleComment = regexp.MustCompile(`(?m)(^|\s)(//.*$|/\*(?s:.*?)\*/)`)

// AppliesPlugin reports whether a script of the build, or of its convention plugins, names a plugin.
// Asking Gradle would be exact, but takes as long as the analysis.
func (c Checkout) AppliesPlugin(dir string, plugin *regexp.Regexp) bool {
	applies := false
	c.Walk(dir, func(name string, isFolder bool) bool {
		isPluginSource := strings.Contains("/"+name, "/buildSrc/") || strings.Contains("/"+name, "/build-logic/")
		isScript := strings.HasSuffix(name, ".gradle") || strings.HasSuffix(name, ".gradle.kts") ||
			isPluginSource && slices.Contains([]string{".java", ".kt", ".groovy"}, path.Ext(name))
		if !isFolder && isScript && !applies {
			script, _ := c.Root.Read(name)
			applies = plugin.Match(gradleComment.ReplaceAll(script, nil))
		}
		return isFolder && !applies && !c.IsOutput(name)
	})
	return applies
}
