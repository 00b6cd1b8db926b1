package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"reviewfix/internal/result"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// oneOf makes a choice whose default is the first word.
func oneOf(allowed ...string) choice { return choice{allowed[0], allowed} }

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.allowed, c.value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	return nil
}

// OutputFlags say how a result is printed, and whether suggestions fail the run.
type OutputFlags struct {
	format, colour    choice
	verbose           bool
	failOnSuggestions bool
}

// Add registers the flags.
func (f *OutputFlags) Add(flags *pflag.FlagSet) {
	f.format, f.colour = oneOf("text", "diff", "json", "sarif"), oneOf("auto", "always", "never")
	flags.Var(&f.format, "format", "what to print on standard output")
	flags.Var(&f.colour, "color", "colour the text; auto does so on a terminal, unless NO_COLOR is set")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "list each skipped defect with its reason")
	flags.BoolVar(&f.failOnSuggestions, "fail-on-suggestions", false, "exit with 1 if there is a suggestion")
}

// Print writes a result to standard output.
func (a *App) Print(flags *OutputFlags, outcome result.Result) error {
	switch flags.format.value {
	case "diff":
		return outcome.WriteDiff(a.Stdout)
	case "json":
		return outcome.WriteJSON(a.Stdout)
	case "sarif":
		return outcome.WriteSARIF(a.Stdout)
	}
	colour := flags.colour.value == "always" || flags.colour.value == "auto" && isTerminal(a.Stdout) && os.Getenv("NO_COLOR") == ""
	return outcome.WriteText(a.Stdout, result.TextStyle{Colour: colour, ListSkips: flags.verbose})
}

// Verdict is the error that a run with this many suggestions ends with, if any.
func (f *OutputFlags) Verdict(suggestions int) error {
	if f.failOnSuggestions && suggestions > 0 {
		return ErrSuggestions
	}
	return nil
}
