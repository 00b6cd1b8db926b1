package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/proc"
)

// Runner runs programs in a checkout.
type Runner struct {
	Checkout
	// Env is the whole environment of the programs.
	Env []string
	// Temporary is a folder outside the checkout, which the caller removes.
	Temporary string
	// Classpath has each start of Maven that compiles write the modules' target/classpath.txt too.
	Classpath bool
}

// howToGet says where each program comes from.
var howToGet = map[string]string{
	"mvn":    "install Maven (https://maven.apache.org/install.html), or commit its wrapper, mvnw",
	"gradle": "install Gradle (https://gradle.org/install/), or commit its wrapper, gradlew",
	"java":   "install a JDK (https://adoptium.net/)",
	"javac":  "install a JDK (https://adoptium.net/)",
	"go":     "install Go (https://go.dev/doc/install)",
}

// Require fails if a program of a toolchain is not on PATH.
func Require(programs ...string) error {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && (program != "java" || os.Getenv("JAVA_HOME") == "") {
			return fmt.Errorf("%s is not on PATH: %s", program, howToGet[program])
		}
	}
	return nil
}

// Execute runs a command in a folder of the checkout, and returns the end of its output.
// It fails unless the exit status is 0 or one of those allowed.
func (r *Runner) Execute(ctx context.Context, dir string, command []string, allowed ...int) (string, error) {
	process := proc.Command(ctx, r.Absolute(dir), command[0], command[1:]...)
	process.Env = append(slices.Clone(r.Env), "PWD="+process.Dir)
	var end proc.Tail
	process.Stdout, process.Stderr = &end, &end
	err := process.Run()
	output := strings.ReplaceAll(end.String(), string(r.Root)+string(filepath.Separator), "")
	if exit, is := errors.AsType[*exec.ExitError](err); err == nil || is && slices.Contains(allowed, exit.ExitCode()) {
		return output, nil
	}
	if command[0] == "sh" {
		command = command[1:]
	}
	return output, Failure(fmt.Sprintf("%s failed in %s (%v)", filepath.Base(command[0]), FolderName(dir), err), output)
}

// Output names a file in the temporary folder that does not exist yet.
func (r *Runner) Output(name string) (string, error) {
	dir, err := os.MkdirTemp(r.Temporary, "")
	return filepath.Join(dir, name), err
}

// Input writes a file into the temporary folder.
func (r *Runner) Input(name, content string) (string, error) {
	file, err := r.Output(name)
	if err != nil {
		return "", err
	}
	return file, os.WriteFile(file, []byte(content), 0o600)
}
