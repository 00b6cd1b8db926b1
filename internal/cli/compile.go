package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"reviewfix/internal/gate"
	"reviewfix/internal/golang"
	"reviewfix/internal/java/javac"
	"reviewfix/internal/pipeline"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// compileFlags set up the compile check.
type compileFlags struct {
	classPath string
	off       bool
}

func (f *compileFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.classPath, "classpath", "",
		"the libraries of the Java code (default: each module's target/classpath.txt or build/classpath.txt)")
	flags.BoolVar(&f.off, "no-compile", false, "start no compiler, and offer the fixes that it would have to check too, never as safe")
}

func (f *compileFlags) validate() error {
	if missing := javac.Missing(f.classPath); len(missing) > 0 && !f.off {
		return fmt.Errorf("--classpath: %s is no jar and no folder; separate entries with %q", missing[0], os.PathListSeparator)
	}
	return nil
}

const goAdvice = "install Go, and run `go mod download`"

// compilers are those of one run.
type compilers struct {
	app       *App
	isExcerpt bool
	helper    *javac.Helper
}

// startCompilers gives a pipeline the compile check, and its engines the compilers. None of them runs until it is asked.
func (a *App) startCompilers(ctx context.Context, flags *RunFlags, job Job, options *pipeline.Options, defects []repair.Defect) *compilers {
	c, toolchains := &compilers{app: a, isExcerpt: job.IsExcerpt}, map[syntax.Language]gate.Toolchain{}
	if paths := javaFilesToRepair(options, defects); len(paths) > 0 && !flags.compile.off {
		toolchains[syntax.Java] = c.java(ctx, flags, options, paths)
	}
	workspace.Provide(options.Workspace, golang.Excerpt(job.IsExcerpt))
	if !flags.compile.off {
		toolchains[syntax.Go] = gate.Toolchain{Compiler: golang.Open(ctx, options.Workspace), Advice: goAdvice}
	}
	options.Compile = gate.NewCompileCheck(toolchains)
	options.Compile.Off, options.Compile.IsExcerpt = flags.compile.off, job.IsExcerpt
	return c
}

func javaFilesToRepair(options *pipeline.Options, defects []repair.Defect) (paths []string) {
	for _, defect := range defects {
		_, isChanged := options.Change[defect.Path]
		isInScope := options.Change == nil || isChanged || defect.Origin == repair.Reviewer
		if isInScope && syntax.LanguageOf(defect.Path) == syntax.Java && options.Exclude(defect) == "" {
			paths = append(paths, defect.Path)
		}
	}
	return slices.Compact(paths)
}

func (c *compilers) java(ctx context.Context, flags *RunFlags, options *pipeline.Options, paths []string) gate.Toolchain {
	jdk, err := javac.FindJDK(ctx)
	if err != nil {
		c.app.Warnf("Java fixes are not compiled: %v, or pass --no-compile", err)
		return gate.Toolchain{Advice: err.Error()}
	}
	c.helper = javac.NewHelper(ctx, jdk, options.Workspace.Root)
	libraries := javac.Options{IsExcerpt: c.isExcerpt, ClassPath: flags.compile.classPath}
	if options.Gate != nil && options.Gate.Classpath && flags.runsBuild() {
		libraries.Outputs = func() string { return options.Gate.Outputs(ctx, paths) }
	}
	compiler := javac.New(c.helper, options.Workspace, libraries)
	compiler.Expect(paths)
	options.Workspace.KeepTrees(6 << 20) // Renames and the check's rounds come back to the same files.
	return gate.Toolchain{Compiler: compiler, Advice: javac.ClassPathAdvice}
}

// end stops the compilers. It adds the failure of one to a run's error, unless the check has met it.
func (c *compilers) end(err error) error {
	if c.helper == nil {
		return err
	}
	c.helper.Close()
	if failure := c.helper.Err(); !errors.Is(err, failure) {
		return errors.Join(err, failure)
	}
	return err
}
