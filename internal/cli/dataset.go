package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"reviewfix/internal/dataset"
	"reviewfix/internal/text"
)

func (a *App) datasetCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "dataset",
		Short: "Build data sets, and export them for training",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		a.mineCommand(),
		a.checkerCommand(),
		a.exportCommand(),
		a.tokensCommand(),
		a.unmarkCommand(),
	)
	return command
}

func needsDataSet(command *cobra.Command, files []string) error {
	if len(files) == 0 {
		return fmt.Errorf("name a data set in JSON Lines; see `%s --help`", command.CommandPath())
	}
	return nil
}

// recordFlags choose the records of data sets.
type recordFlags struct {
	sample int
	seed   int64
	done   bool
}

func (f *recordFlags) add(flags *pflag.FlagSet) {
	flags.IntVar(&f.sample, "sample", 0, "take only `N` records, chosen by the seed (default: all)")
	flags.Int64Var(&f.seed, "seed", 1, "the seed of --sample")
	flags.BoolVar(&f.done, "done", false, `take only the comments to which the author replied "Done"`)
}

func (f *recordFlags) read(files []string) ([]dataset.Record, error) {
	if f.sample < 0 {
		return nil, errors.New("--sample must be a number of records")
	}
	var records []dataset.Record
	for _, file := range files {
		more, err := dataset.ReadFile(file)
		if err != nil {
			return nil, err
		}
		records = append(records, more...)
	}
	if len(records) == 0 {
		return nil, fmt.Errorf("there are no records in %s", strings.Join(files, ", "))
	}
	if records = slices.DeleteFunc(records, func(record dataset.Record) bool { return f.done && !record.Done }); len(records) == 0 {
		return nil, fmt.Errorf(`--done: no record in %s has "done": true`, strings.Join(files, ", "))
	}
	return dataset.Sample(records, f.sample, f.seed), nil
}

const fixRangeUsage = "the fix range of p5 and p7: predicted as in use, known from the fix, or predicted and widened to hold the fix"

func fixRangeChoice() choice {
	return oneOf(string(dataset.Predicted), string(dataset.Known), string(dataset.Widened))
}

const outUsage = "write to `FILE` instead of standard output"

// writeOut writes to standard output or, once all is there, to a file.
func (a *App) writeOut(file string, write func(io.Writer) error) error {
	if file == "" || file == "-" {
		return write(a.Stdout)
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return text.WriteFile(file, content.Bytes(), 0o644)
}
