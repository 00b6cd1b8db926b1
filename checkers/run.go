package checkers

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/build"
	"reviewfix/internal/proc"
)

// Job asks for one run of an analyzer.
type Job struct {
	// Root is the checkout. Builds write into it and old reports are removed from it, so it is best a copy.
	Root string
	// Tool is "pmd", "spotbugs", "checkstyle" or "golangci-lint".
	Tool string
	// Also names more analyzers for the same run. Where they can, they share one start of the build.
	Also []string
	// Files are the files of interest, relative to Root. Nil means all. The reports may cover more.
	Files []string
	// Env is the whole environment of the programs. Nil means this process's, without tokens and keys.
	Env []string
	// Classpath has a start of Maven that compiles write each module's target/classpath.txt too.
	Classpath bool
}

// step is one command, or a few, that analyzes a part of the checkout.
type step interface {
	// describe says how it would run, or fails with what is missing.
	describe() (string, error)
	run(context.Context, *runner) ([]Report, error)
}

// Run analyzes a checkout, through its own Maven or Gradle build where it can, and returns only what this
// run found. Findings are no error; code that does not compile is. If only some of several
// projects fail, the reports of the others come with the error.
func Run(ctx context.Context, job Job) ([]Report, error) {
	checkout, steps, err := plan(job)
	if err != nil {
		return nil, err
	}
	temporary, err := proc.NewTempDir("reviewfix-checker-")
	if err != nil {
		return nil, err
	}
	defer temporary.Remove()
	runner := &runner{checkout: checkout, programs: build.Runner{Checkout: checkout.Checkout, Env: job.Env, Temporary: string(temporary)}}
	runner.programs.Classpath = job.Classpath
	if job.Env == nil {
		runner.programs.Env = proc.Environment(job.Root)
	}
	runner.programs.Env = append(slices.Clone(runner.programs.Env), temporary.Mark())
	var reports []Report
	var failures []error
	for _, step := range steps {
		if _, err = step.describe(); err == nil {
			var found []Report
			found, err = step.run(ctx, runner)
			reports = append(reports, found...)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		failures = append(failures, err)
	}
	return reports, errors.Join(failures...)
}

// Describe says how Run would run a tool on the checkout at root. It starts no program.
// Its error says what is missing and how to get it.
func Describe(root, tool string) (string, error) {
	_, steps, err := plan(Job{Root: root, Tool: tool})
	if err != nil {
		return "", err
	}
	var ways []string
	for _, step := range steps {
		way, err := step.describe()
		if err != nil {
			return "", err
		}
		ways = append(ways, way)
	}
	return strings.Join(ways, "; "), nil
}

// Tools lists the analyzers that Run knows.
func Tools() []string {
	return []string{analyzer.PMD, analyzer.SpotBugs, analyzer.Checkstyle, analyzer.Golangci}
}

// plan gives a tool that has nothing to analyze a step that says so, which lets the others run.
func plan(job Job) (*checkout, []step, error) {
	tools := append([]string{job.Tool}, job.Also...)
	if at := slices.IndexFunc(tools, func(tool string) bool { return !slices.Contains(Tools(), tool) }); at >= 0 {
		return nil, nil, fmt.Errorf("%q is no checker; choose from %s", tools[at], strings.Join(Tools(), ", "))
	}
	c, err := newCheckout(job.Root)
	if err != nil {
		return nil, nil, err
	}
	var all []step
	for _, job.Tool = range tools {
		planner, wanted := c.javaSteps, "Java file"
		if job.Tool == analyzer.Golangci {
			planner, wanted = c.goSteps, "Go module"
		}
		steps := planner(job)
		if len(steps) == 0 && job.Files == nil {
			steps = []step{impossibleStep{fmt.Errorf("%s has nothing to analyze: the checkout holds no %s", job.Tool, wanted)}}
		}
		all = append(all, steps...)
	}
	return c, c.withSharedStarts(all), nil
}

type impossibleStep struct{ cause error }

func (i impossibleStep) describe() (string, error) { return "", i.cause }

func (i impossibleStep) run(context.Context, *runner) ([]Report, error) { return nil, i.cause }

// filesOf lists the job's files that exist and have the extension.
func (c *checkout) filesOf(job Job, extension string) []string {
	var files []string
	for _, file := range job.Files {
		if file = filepath.ToSlash(file); strings.HasSuffix(file, extension) && c.HasFile(file) {
			files = append(files, file)
		}
	}
	if job.Files == nil {
		c.Walk(".", func(name string, isFolder bool) bool {
			if !isFolder && strings.HasSuffix(name, extension) {
				files = append(files, name)
			}
			return isFolder && !c.IsOutput(name) && !strings.HasPrefix(filepath.Base(name), ".")
		})
	}
	return files
}
