package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/golang"
	"reviewfix/internal/java/javac"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// compileCheckups say what the compile check can see of each language that the checkout has.
func compileCheckups(files *workspace.Workspace, flags compileFlags) (checkups []Checkup) {
	has := func(extension string) bool {
		return slices.ContainsFunc(files.Paths(), func(file string) bool { return path.Ext(file) == extension })
	}
	if flags.off {
		return []Checkup{{"compile", true, func(context.Context) (string, error) { return "", errors.New("--no-compile turns it off") }}}
	}
	if has(".java") {
		checkups = append(checkups, Checkup{"compile Java", flags.classPath == "", func(ctx context.Context) (string, error) {
			return surveyJava(ctx, files, flags)
		}})
	}
	if has(".go") {
		checkups = append(checkups, Checkup{"compile Go", true, func(ctx context.Context) (string, error) {
			toolchain := golang.FindToolchain(ctx)
			if toolchain.Root == "" {
				return "", errors.New("only the project's own types resolve; " + goAdvice)
			}
			return fmt.Sprintf("%s, with the modules in %s; `go mod download` fills that", toolchain.Version, toolchain.ModuleCache), nil
		}})
	}
	return checkups
}

const classPathRecipes = `To let it see the libraries, do one of these:
  Maven: mvn compile dependency:build-classpath -Dmdep.outputFile=target/classpath.txt
  Gradle: write sourceSets.test.compileClasspath.asPath to each project's build/classpath.txt
  Any build: pass --classpath. With --check or --build, reviewfix asks Maven or Gradle itself
Classes that the build generates are seen once it has compiled them.`

func surveyJava(ctx context.Context, files *workspace.Workspace, flags compileFlags) (string, error) {
	jdk, err := javac.FindJDK(ctx)
	if err != nil {
		return "", err
	}
	helper := javac.NewHelper(ctx, jdk, files.Root)
	roots, err := javac.New(helper, files, javac.Options{ClassPath: flags.classPath}).Survey()
	if helper.Close(); err != nil {
		return "", err
	}
	lines := []string{fmt.Sprintf("JDK %d in %s", jdk.Version, jdk.Home)}
	if peak := helper.PeakMB(); peak > 0 {
		lines[0] += fmt.Sprintf(", which took %d MB for this sample", peak)
	}
	for _, root := range roots {
		lines = append(lines, describeRoot(root, jdk))
	}
	if slices.ContainsFunc(roots, func(root javac.Root) bool { return len(root.Missing) > 0 }) {
		lines = append(lines, classPathRecipes)
	}
	return strings.Join(lines, "\n"), nil
}

func describeRoot(root javac.Root, jdk javac.JDK) string {
	level, classPath := "no level named", "no class path"
	if root.Level > 0 {
		level = fmt.Sprint("Java ", root.Level)
	}
	if root.Level > jdk.Version {
		level += " (point JAVA_HOME at a JDK that new)"
	}
	if root.ClassPath != "" {
		classPath = "class path from " + root.ClassPath
	}
	line := fmt.Sprintf("%s: %s, %s, %s; all names resolve in %d of %d tried",
		root.Dir, text.Count(root.Files, "file"), level, classPath, root.Resolved, root.Sampled)
	if len(root.Missing) > 0 {
		line += "; missing " + strings.Join(root.Missing[:min(len(root.Missing), 3)], ", ")
	}
	return line
}
