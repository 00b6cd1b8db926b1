// Package cli holds the flags, the configuration, the wiring of a run, and the commands that need no host.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"reviewfix/repair"
)

// Version is set when a release is built.
var Version = "dev"

// App is one invocation of the program.
type App struct {
	Stdout, Stderr io.Writer
	// Extra are the engines that a custom main package adds.
	Extra []repair.Engine
	// OnWarning, if set, also gets each warning, for a CI that can show it more loudly than its log does.
	OnWarning func(message string)
	// Checkups are what `doctor` tests besides the tools and the model.
	Checkups []Checkup

	progress progress
}

// The exit statuses.
const (
	exitSuggestions = 1
	exitUsage       = 2
	exitFailed      = 3
	exitInterrupted = 130
)

// ErrSuggestions ends a run that has suggestions, under --fail-on-suggestions.
var ErrSuggestions = errors.New("there are suggestions, and --fail-on-suggestions is set")

type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// Failed marks the error of a model, a checker or a host. Any other error is bad usage or input.
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// IsFailure reports whether Failed marked err. A run's result is still worth delivering then.
func IsFailure(err error) bool { return errors.As(err, &failure{}) }

// Execute runs a command line, which may name one of the given commands, and returns the exit status.
func (a *App) Execute(ctx context.Context, args []string, commands ...*cobra.Command) int {
	root := &cobra.Command{
		Use:               "reviewfix",
		Short:             "Turn analyzer findings and review comments into suggested changes",
		Long:              "Turn analyzer findings and review comments into suggested changes.\n\n" + variablesHelp,
		Version:           Version,
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error { return ReadVariables(command.Flags()) },
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.AddCommand(a.fixCommand(), a.rulesCommand(), a.datasetCommand(), a.evalCommand(), a.doctorCommand())
	root.AddCommand(commands...)
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)

	err := untilInterrupted(ctx, windingUp, root.ExecuteContext)
	if errors.Is(err, errInterrupted) {
		a.Logf("interrupted")
		return exitInterrupted
	}
	if err == nil {
		return 0
	}
	a.log("error: ", err.Error())
	switch {
	case IsFailure(err):
		return exitFailed
	case errors.Is(err, ErrSuggestions):
		return exitSuggestions
	}
	return exitUsage
}

const variablesHelp = "Every flag but --write and --unsafe has a variable: REVIEWFIX_MODEL_URL for --model-url.\n" +
	"For a flag that may be repeated, the variable holds one value on each line."

// ReadVariables sets the flags that the command line leaves out from the environment.
func ReadVariables(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		// A variable that is set and forgotten must not change anyone's files.
		if flag.Changed || flag.Name == "write" || flag.Name == "unsafe" || flag.Name == "help" {
			return
		}
		variable := "REVIEWFIX_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		values := []string{os.Getenv(variable)}
		if _, repeats := flag.Value.(pflag.SliceValue); repeats {
			values = strings.Split(values[0], "\n")
		}
		for _, value := range values {
			if value = strings.TrimSpace(value); value != "" && err == nil {
				if err = flags.Set(flag.Name, value); err != nil {
					err = fmt.Errorf("%s: %w", variable, err)
				}
			}
		}
	})
	return err
}
