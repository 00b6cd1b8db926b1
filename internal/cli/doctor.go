package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reviewfix/checkers"
	"reviewfix/internal/git"
	"reviewfix/internal/proc"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// Checkup is one of the tests of `doctor`. Its error says what is wrong and how to mend it.
type Checkup struct {
	Name string
	// Optional marks what a run with these flags does not need, so that its absence is no failure.
	Optional bool
	Test     func(context.Context) (state string, err error)
}

func (a *App) doctorCommand() *cobra.Command {
	var flags RunFlags
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Test the tools, the token and the model endpoint, and say what is missing",
		Long: "Test the tools, the token and the model endpoint, and say what is missing.\n" +
			"It fails only for what the given flags and variables would need.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			root, _, err := Checkout()
			if err = errors.Join(err, flags.validate()); err != nil {
				return err
			}
			compilers := compileCheckups(workspace.Open(command.Context(), root), flags.compile)
			return a.examine(command.Context(), slices.Concat(localCheckups(root, &flags), compilers, a.Checkups))
		},
	}
	flags.Add(command.Flags())
	return command
}

func localCheckups(root text.Root, flags *RunFlags) []Checkup {
	checkups := []Checkup{
		{"git", true, func(ctx context.Context) (string, error) {
			if _, err := git.Repo(root).Output(ctx, "rev-parse", "--git-dir"); err != nil {
				return "", fmt.Errorf("`pr` and --base need git and a repository: %w", err)
			}
			return string(root), nil
		}},
		{"configuration", false, func(context.Context) (string, error) {
			if _, err := readConfig(root); err != nil {
				return "", err
			}
			if _, err := root.Stat(ConfigFile); err == nil {
				return ConfigFile, nil
			}
			return "the defaults", nil
		}},
		{"reports", len(flags.reports)+len(flags.sarif) == 0,
			func(context.Context) (string, error) { return describeReports(root, flags) }},
	}
	for _, tool := range checkers.Tools() {
		checkups = append(checkups, Checkup{tool, !slices.Contains(flags.checks, tool), func(context.Context) (string, error) {
			return checkers.Describe(string(root), tool)
		}})
	}
	return append(checkups, flags.model.checkup())
}

func describeReports(root text.Root, flags *RunFlags) (string, error) {
	files, err := expandReports(slices.Concat(flags.reports, flags.sarif))
	if err == nil && len(files) == 0 {
		files, err = checkers.Find(string(root))
	}
	if err != nil {
		return "", err
	}
	if len(files) == 0 {
		return "", fmt.Errorf("the build has written none; run its analyzer, or use --check %s", likelyChecker(root))
	}
	reports, err := checkers.Read(string(root), files...)
	var states []string
	for _, report := range reports {
		states = append(states, fmt.Sprintf("%s (%s)", shortPath(root, report.File), text.Count(len(report.Defects), "finding")))
	}
	return strings.Join(states, ", "), err
}

func (a *App) examine(ctx context.Context, checkups []Checkup) error {
	var failed []string
	for _, checkup := range checkups {
		verdict := "ok"
		state, err := checkup.Test(ctx)
		if err != nil {
			verdict, state = "missing", err.Error()
		}
		if err != nil && !checkup.Optional {
			verdict, failed = "FAILED", append(failed, checkup.Name)
		}
		name := checkup.Name
		for line := range strings.SplitSeq(proc.Redact(state), "\n") {
			fmt.Fprintf(a.Stdout, "%-8s%-15s%s\n", verdict, name, text.Printable(line))
			verdict, name = "", ""
		}
	}
	if len(failed) > 0 {
		return Failed(fmt.Errorf("not ready: %s", strings.Join(failed, ", ")))
	}
	return nil
}
