package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"reviewfix/internal/dataset"
	"reviewfix/internal/proc"
	"reviewfix/internal/rules"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

type checkerFlags struct {
	run      RunFlags
	findings dataset.Findings
	out      string
}

func (a *App) checkerCommand() *cobra.Command {
	var flags checkerFlags
	command := &cobra.Command{
		Use:   "checker",
		Short: "Make a record of each finding in this source tree that a built-in rule fixes",
		Long:  "Run as fix does, with the built-in rules alone, and write each fix that passed the checks as a record.",
		Example: "  reviewfix dataset checker --check pmd --out findings.jsonl\n" +
			"  reviewfix dataset checker --report pmd.sarif --build 'mvn -q compile'",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.checkerRecords(command.Context(), &flags) },
	}
	all := command.Flags()
	flags.run.addChecks(all)
	all.StringVar(&flags.findings.Project, "project", "", "the records' project (default: the name of the tree's folder)")
	all.BoolVar(&flags.findings.WholeFiles, "whole-files", false, "keep the whole file in each record, not only the function")
	all.StringVar(&flags.out, "out", "", outUsage)
	return command
}

func (a *App) checkerRecords(ctx context.Context, flags *checkerFlags) error {
	root, _, err := Checkout()
	if err != nil {
		return err
	}
	job := Job{Root: root}
	if job.Config, err = readConfig(root); err != nil {
		return err
	}
	outcome, failure := a.Run(ctx, &flags.run, job)
	if failure != nil && !IsFailure(failure) {
		return failure
	}
	for i, suggestion := range outcome.Suggestions {
		// An analyzer's own fix is always tried first.
		isNotByRule := func(fix repair.Fix) bool { return fix.Engine != rules.Engine{}.Name() }
		outcome.Suggestions[i].Fixes = slices.DeleteFunc(suggestion.Fixes, isNotByRule)
	}
	flags.findings.Project = cmp.Or(flags.findings.Project, filepath.Base(string(root)))
	records := flags.findings.Records(outcome.Suggestions, outcome.Sources)
	records = slices.DeleteFunc(records, func(record dataset.Record) bool { return proc.HoldsSecret(record.Comment + record.Before) })
	err = a.writeOut(flags.out, func(output io.Writer) error { return dataset.Write(output, records...) })
	if err == nil {
		a.Logf("made %s; %s had no fix", text.Count(len(records), "record"), text.Count(len(outcome.Skipped), "finding"))
	}
	return errors.Join(err, failure)
}
