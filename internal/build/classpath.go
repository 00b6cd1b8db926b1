package build

import (
	"context"
	_ "embed" // For the init script.
	"path"
	"slices"
)

//go:embed classpath.gradle
var classpathScript string

// classpathGoal writes a module's class path. It comes before the other goals, so that it is written even if one fails.
var classpathGoal = []string{
	"-Dmdep.outputFile=target/classpath.txt", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
}

// SkipOtherGates turns off what a POM binds to an early phase besides the analyzers. A check would end the build,
// and a formatter's other goals rewrite the sources.
func SkipOtherGates() []string {
	return []string{
		"-Dcpd.skip=true", "-Dspotless.check.skip=true", "-Dspotless.apply.skip=true", "-Dspring-javaformat.skip=true", "-Dfmt.skip=true",
	}
}

var skipAnalyzers = []string{"-Dcheckstyle.skip=true", "-Dpmd.skip=true", "-Dspotbugs.skip=true"}

// LackingClasspath lists the builds of those Java files whose module has no classpath.txt.
func (c Checkout) LackingClasspath(files []string) (builds []Build) {
	seen := map[string]bool{}
	for _, file := range files {
		dir := path.Dir(file)
		if path.Ext(file) != ".java" || seen[dir] {
			continue
		}
		seen[dir] = true
		build := c.BuildOf(dir)
		isLacking := build.System != "" && !c.HasAny(c.ModuleOf(build, dir), "target/classpath.txt", "build/classpath.txt")
		if isLacking && !slices.Contains(builds, build) {
			builds = append(builds, build)
		}
	}
	return builds
}

// WriteClasspath has a build compile its modules, and write each one's classpath.txt.
func (r *Runner) WriteClasspath(ctx context.Context, build Build) error {
	tool := r.ToolOf(build)
	if build.System == Gradle {
		_, err := r.Gradle(ctx, tool, classpathScript, "--continue", "reviewfixClasspath")
		return err
	}
	// Compiling in the same call gives each module the classes of those that it depends on, with nothing installed.
	return r.mavenOrFail(ctx, tool, slices.Concat(skipAnalyzers, SkipOtherGates(), classpathGoal, []string{"test-compile"})...)
}
