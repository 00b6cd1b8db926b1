package checkers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

// runner holds what the steps of one run share.
type runner struct {
	*checkout
	env []string
	// temporary is a folder outside the checkout that is removed after the run.
	temporary string
}

// howToGet says where each program comes from.
var howToGet = map[string]string{
	"mvn":           "install Maven (https://maven.apache.org/install.html), or commit its wrapper, mvnw",
	"gradle":        "install Gradle (https://gradle.org/install/), or commit its wrapper, gradlew",
	"java":          "install a JDK (https://adoptium.net/)",
	"javac":         "install a JDK (https://adoptium.net/)",
	"go":            "install Go (https://go.dev/doc/install)",
	"pmd":           "install PMD 7 (https://pmd.github.io/), or build with Maven or with Gradle's pmd plugin",
	"spotbugs":      "install SpotBugs (https://spotbugs.github.io/), or build with Maven or with Gradle's com.github.spotbugs plugin",
	"golangci-lint": "install version 2.1 or later (https://golangci-lint.run/docs/welcome/install/)",
}

// require fails if a program is not on PATH.
func require(programs ...string) error {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && (program != "java" || os.Getenv("JAVA_HOME") == "") {
			return fmt.Errorf("%s is not on PATH: %s", program, howToGet[program])
		}
	}
	return nil
}

// buildTool is Maven or Gradle, for one build.
type buildTool struct {
	dir     string
	command []string
	// name is the wrapper's path in the checkout, or the program.
	name string
}

// buildTool prefers the nearest wrapper to the program on PATH.
func (c *checkout) buildTool(dir, program, windowsExtension string) buildTool {
	for _, folder := range ancestors(dir) {
		wrapper := path.Join(folder, program+"w")
		if runtime.GOOS == "windows" {
			wrapper += windowsExtension
		}
		info, err := c.root.Stat(wrapper)
		if err != nil {
			continue
		}
		// A wrapper that was committed from Windows is not executable.
		if runtime.GOOS != "windows" && info.Mode()&0o100 == 0 {
			return buildTool{dir, []string{"sh", c.absolute(wrapper)}, wrapper}
		}
		return buildTool{dir, []string{c.absolute(wrapper)}, wrapper}
	}
	return buildTool{dir, []string{program}, program}
}

func (b buildTool) describe(what string) (string, error) {
	needed := []string{"java"}
	if b.command[0] == b.name {
		needed = append(needed, b.name)
	}
	return fmt.Sprintf("%s, through %s in %s", what, b.name, folderName(b.dir)), require(needed...)
}

func folderName(dir string) string {
	if dir == "." {
		return "the root"
	}
	return dir
}

// execute runs a command in a folder of the checkout, and returns the end of its output.
// It fails unless the exit status is 0 or one of those allowed.
func (r *runner) execute(ctx context.Context, dir string, command []string, allowed ...int) (string, error) {
	process := proc.Command(ctx, r.absolute(dir), command[0], command[1:]...)
	process.Env = append(slices.Clone(r.env), "PWD="+process.Dir)
	var end proc.Tail
	process.Stdout, process.Stderr = &end, &end
	err := process.Run()
	output := strings.ReplaceAll(end.String(), string(r.root)+string(filepath.Separator), "")
	if exit, is := errors.AsType[*exec.ExitError](err); err == nil || is && slices.Contains(allowed, exit.ExitCode()) {
		return output, nil
	}
	if command[0] == "sh" {
		command = command[1:]
	}
	return output, failure(fmt.Sprintf("%s failed in %s (%v)", filepath.Base(command[0]), folderName(dir), err), output)
}

// failure is an error that shows the last lines of a program's output, fit for a log.
func failure(what, output string) error {
	const maxLines, maxLength = 30, 500
	lines := strings.FieldsFunc(proc.Redact(output), func(char rune) bool { return char == '\n' || char == '\r' })
	for _, line := range lines[max(len(lines)-maxLines, 0):] {
		what += "\n" + text.Printable(text.Shorten(line, maxLength))
	}
	return errors.New(what)
}

// output names a file in the temporary folder that does not exist yet.
func (r *runner) output(name string) (string, error) {
	dir, err := os.MkdirTemp(r.temporary, "")
	return filepath.Join(dir, name), err
}

// input writes a file into the temporary folder.
func (r *runner) input(name, content string) (string, error) {
	file, err := r.output(name)
	if err != nil {
		return "", err
	}
	return file, os.WriteFile(file, []byte(content), 0o600)
}

// read reads a report that a step has just made, and names it for people.
func (r *runner) read(file, name string, from origin) (Report, error) {
	log, err := decodeFile(file)
	if err != nil {
		return Report{}, fmt.Errorf("cannot read the report of %s: %w", name, err)
	}
	report := r.place(log, from)
	report.File = name
	return report, nil
}

// readAll reads reports that a build has just written into the checkout.
func (r *runner) readAll(files []string) ([]Report, error) {
	var reports []Report
	for _, file := range files {
		report, err := r.read(r.absolute(file), file, r.originOf(r.absolute(file)))
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// removeAll removes earlier reports, so that they cannot pass for this run's.
func (r *runner) removeAll(files []string) error {
	for _, file := range files {
		if err := os.Remove(r.absolute(file)); err != nil {
			return err
		}
	}
	return nil
}
