package build

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Build is the top folder of a Maven or a Gradle build. Its zero value stands for the files outside any.
type Build struct{ Dir, System string }

// The systems of a Build.
const (
	Maven  = "maven"
	Gradle = "gradle"
)

// BuildOf finds the build that a source folder belongs to.
func (c Checkout) BuildOf(dir string) Build {
	// A project among another's sources is test data.
	if module, _, isInSources := strings.Cut("/"+dir+"/", "/src/"); isInSources {
		folder := path.Clean("." + module)
		if outer := c.nearestBuild(folder); outer.Dir != "" && c.hasBuildFile(folder) {
			return outer
		}
	}
	return c.nearestBuild(dir)
}

func (c Checkout) nearestBuild(dir string) Build {
	for _, folder := range Ancestors(dir) {
		switch {
		case c.HasAny(folder, "pom.xml"):
			return Build{c.reactorOf(folder), Maven}
		case c.HasAny(folder, gradleScripts...):
			return Build{c.settingsFolder(folder), Gradle}
		}
	}
	return Build{}
}

// Tool is Maven or Gradle, for one build.
type Tool struct {
	Dir     string
	command []string
	// Name is the wrapper's path in the checkout, or the program.
	Name string
}

// ToolOf prefers the nearest wrapper to the program on PATH.
func (c Checkout) ToolOf(build Build) Tool {
	dir, program, windowsExtension := build.Dir, "mvn", ".cmd"
	if build.System == Gradle {
		program, windowsExtension = "gradle", ".bat"
	}
	for _, folder := range Ancestors(dir) {
		wrapper := path.Join(folder, program+"w")
		if runtime.GOOS == "windows" {
			wrapper += windowsExtension
		}
		info, err := c.Root.Stat(wrapper)
		if err != nil {
			continue
		}
		// A wrapper that was committed from Windows is not executable.
		if runtime.GOOS != "windows" && info.Mode()&0o100 == 0 {
			return Tool{dir, []string{"sh", c.Absolute(wrapper)}, wrapper}
		}
		return Tool{dir, []string{c.Absolute(wrapper)}, wrapper}
	}
	return Tool{dir, []string{program}, program}
}

// Describe says that the tool would do something, or fails with the program that is missing.
func (t Tool) Describe(what string) (string, error) {
	needed := []string{"java"}
	if t.command[0] == t.Name {
		needed = append(needed, t.Name)
	}
	return fmt.Sprintf("%s, through %s in %s", what, t.Name, FolderName(t.Dir)), Require(needed...)
}
