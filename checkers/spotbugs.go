package checkers

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/build"
)

// spotBugsStep runs the program, where no build runs SpotBugs. Classes that lie about may be older
// than their sources, so it compiles first.
type spotBugsStep struct{ compiler compiler }

type compiler interface {
	describe() (string, error)
	compile(context.Context, *runner) (compiled, error)
}

// compiled holds the classes of the sources below dir, and the class path that they need.
type compiled struct {
	dir                string
	classes, libraries []string
}

func (s spotBugsStep) describe() (string, error) {
	how, err := s.compiler.describe()
	if err != nil {
		return "", err
	}
	return "the program spotbugs, on " + how, require("spotbugs")
}

func (s spotBugsStep) run(ctx context.Context, r *runner) ([]Report, error) {
	compiled, err := s.compiler.compile(ctx, r)
	if err != nil {
		return nil, err
	}
	libraries, err := r.programs.Input("libraries.txt", strings.Join(compiled.libraries, "\n"))
	if err != nil {
		return nil, err
	}
	file := libraries + ".xml"
	command := []string{"spotbugs", "-textui", "-xml:withMessages", "-output", file, "-auxclasspathFromFile", libraries}
	if _, err := r.programs.Execute(ctx, ".", append(command, compiled.classes...)); err != nil {
		return nil, err
	}
	report, err := r.read(file, "spotbugs", originAt(compiled.dir))
	if err != nil {
		return nil, err
	}
	return []Report{report}, nil
}

// javacClasses compiles a checkout that has no build, against the jars that it holds.
type javacClasses struct{}

func (javacClasses) describe() (string, error) {
	return "classes compiled by javac", build.Require("javac")
}

func (javacClasses) compile(ctx context.Context, r *runner) (compiled, error) {
	classes, err := os.MkdirTemp(r.programs.Temporary, "classes")
	if err != nil {
		return compiled{}, err
	}
	jars := r.filesOf(Job{}, ".jar")
	sources := slices.DeleteFunc(r.filesOf(Job{}, ".java"), func(file string) bool { return path.Base(file) == "module-info.java" })
	arguments := []string{"-cp", quoteArgument(strings.Join(append([]string{classes}, jars...), string(filepath.ListSeparator)))}
	for _, source := range sources {
		arguments = append(arguments, quoteArgument("./"+source))
	}
	list, err := r.programs.Input("arguments.txt", strings.Join(arguments, "\n"))
	if err != nil {
		return compiled{}, err
	}
	command := []string{"javac", "-g", "-nowarn", "-encoding", "UTF-8", "-d", classes, "@" + list}
	if _, err := r.programs.Execute(ctx, ".", command); err != nil {
		return compiled{}, fmt.Errorf("SpotBugs needs classes; if these sources need another build than javac alone, "+
			"run SpotBugs after it and name its report: %w", err)
	}
	return compiled{".", []string{classes}, jars}, nil
}

var argumentEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// quoteArgument writes an argument for a file that a Java program is given as @file.
func quoteArgument(argument string) string { return `"` + argumentEscapes.Replace(argument) + `"` }
