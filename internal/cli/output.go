package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"reviewfix/internal/result"
	"reviewfix/internal/text"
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
	codeQuality       string
	verbose           bool
	failOnSuggestions bool
}

// Add registers the flags.
func (f *OutputFlags) Add(flags *pflag.FlagSet) {
	f.format, f.colour = oneOf("text", "diff", "json", "sarif"), oneOf("auto", "always", "never")
	flags.Var(&f.format, "format", "what to print on standard output")
	flags.Var(&f.colour, "color", "colour the text; auto does so on a terminal, unless NO_COLOR is set")
	flags.StringVar(&f.codeQuality, "code-quality", "", "also write the findings to `FILE`, as a GitLab Code Quality report")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "list each skipped defect with its reason")
	flags.BoolVar(&f.failOnSuggestions, "fail-on-suggestions", false, "exit with 1 if there is a suggestion")
}

// Print writes a result to standard output, and to the report file if one is asked for.
func (a *App) Print(flags *OutputFlags, outcome result.Result) error {
	if flags.codeQuality != "" {
		if err := writeCodeQuality(flags.codeQuality, redacted(outcome)); err != nil {
			return fmt.Errorf("--code-quality must name a file that can be written: %w", err)
		}
	}
	switch flags.format.value {
	case "diff":
		return withoutSecrets(outcome, contextLines).WriteDiff(a.Stdout)
	case "json":
		return WithoutSecrets(outcome).WriteJSON(a.Stdout)
	case "sarif":
		return WithoutSecrets(outcome).WriteSARIF(a.Stdout)
	}
	colour := flags.colour.value == "always" || flags.colour.value == "auto" && isTerminal(a.Stdout) && os.Getenv("NO_COLOR") == ""
	err := redacted(outcome).WriteText(a.Stdout, result.TextStyle{Colour: colour, ListSkips: flags.verbose})
	if len(outcome.Skipped) > 0 && !flags.verbose {
		a.Logf("add --verbose to see why each was skipped")
	}
	return err
}

func writeCodeQuality(file string, outcome result.Result) error {
	report, err := outcome.CodeQuality()
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o755)); err != nil {
		return err
	}
	return text.WriteFile(file, report, 0o644)
}

// Verdict is the error that a run with this many suggestions ends with, if any.
func (f *OutputFlags) Verdict(suggestions int) error {
	if f.failOnSuggestions && suggestions > 0 {
		return ErrSuggestions
	}
	return nil
}
