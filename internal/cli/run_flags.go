package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"reviewfix/checkers"
	"reviewfix/internal/proc"
)

// RunFlags are the flags of every command that repairs.
type RunFlags struct {
	engineFlags
	compile                  compileFlags
	reports, sarif, comments []string
	rules                    []string
	checks, buildEnv         []string
	build, formatter         string
	gateTimeout              time.Duration
}

// Add registers the flags.
func (f *RunFlags) Add(flags *pflag.FlagSet) {
	f.addChecks(flags)
	flags.StringArrayVar(&f.comments, "comments", nil, "review comments as JSON Lines of path, start_line, end_line and body")
	flags.StringSliceVar(&f.rules, "rule", nil, "repair only the findings of this rule, named as in .reviewfix.yml; may be repeated")
	f.add(flags)
}

// addChecks registers those that find defects and check fixes.
func (f *RunFlags) addChecks(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.reports, "report", nil,
		"an analyzer's report, or a glob with **; may be repeated (default: the reports that the build wrote)")
	flags.StringArrayVar(&f.sarif, "sarif", nil, "the same as --report")
	flags.StringSliceVar(&f.checks, "check", nil, "run pmd, spotbugs, checkstyle or golangci-lint, and again on the fixes; may be repeated")
	flags.StringVar(&f.build, "build", "", "a shell command that must still pass with the suggestions applied")
	flags.StringVar(&f.formatter, "formatter", "",
		"a shell command that formats {files} in place (default: the build's own, with --check or --build)")
	flags.StringSliceVar(&f.buildEnv, "build-env", nil, "give the build this variable although it looks like a secret; may be repeated")
	flags.DurationVar(&f.gateTimeout, "gate-timeout", 15*time.Minute,
		"time for the first run of the checkers, and then for building and analyzing the fixes")
	f.compile.add(flags)
}

// RunsCode reports whether the run would execute the checkout's code.
func (f *RunFlags) RunsCode() bool { return f.runsBuild() || f.formatter != "" }

func (f *RunFlags) runsBuild() bool { return f.build != "" || len(f.checks) > 0 }

func (f *RunFlags) validate() error {
	for i, tool := range f.checks {
		if f.checks[i] = strings.ToLower(strings.TrimSpace(tool)); !slices.Contains(checkers.Tools(), f.checks[i]) {
			return fmt.Errorf("--check %s: use one of %s, or run that tool yourself and pass its SARIF with --report",
				tool, strings.Join(checkers.Tools(), ", "))
		}
	}
	if f.gateTimeout <= 0 {
		return errors.New("--gate-timeout must be above 0, such as 15m")
	}
	f.build = strings.TrimSpace(f.build) // A blank command passes, and proves nothing.
	f.formatter = strings.TrimSpace(f.formatter)
	slices.Sort(f.checks)
	f.checks = slices.Compact(f.checks)
	if index := slices.IndexFunc(f.buildEnv, proc.IsOwnSecret); index >= 0 {
		return fmt.Errorf("--build-env %s: reviewfix's own credentials never reach a build; give the build a token of its own",
			f.buildEnv[index])
	}
	return f.compile.validate()
}
