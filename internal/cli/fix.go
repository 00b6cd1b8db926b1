package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"reviewfix/internal/git"
)

type fixFlags struct {
	run           RunFlags
	output        OutputFlags
	base          string
	write, unsafe bool
}

func (a *App) fixCommand() *cobra.Command {
	var flags fixFlags
	command := &cobra.Command{
		Use:   "fix",
		Short: "Print the suggestions for this checkout, or apply them",
		Example: "  reviewfix fix                      # from the reports that the build wrote\n" +
			"  reviewfix fix --check pmd --write\n" +
			"  reviewfix fix --report pmd.sarif --base origin/main --format json",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.fix(command.Context(), &flags) },
	}
	flags.run.Add(command.Flags())
	flags.output.Add(command.Flags())
	command.Flags().StringVar(&flags.base, "base", "", "keep only the findings that changes since this branch or commit brought")
	command.Flags().BoolVar(&flags.write, "write", false, "apply the safe suggestions to the files")
	command.Flags().BoolVar(&flags.unsafe, "unsafe", false, "with --write, also apply those that may change behaviour")
	return command
}

func (a *App) fix(ctx context.Context, flags *fixFlags) error {
	root, isGit, err := Checkout()
	if err != nil {
		return err
	}
	job := Job{Root: root, Writes: flags.write}
	if job.Config, err = readConfig(root); err != nil {
		return err
	}
	if flags.base != "" {
		if !isGit {
			return fmt.Errorf("--base needs a git repository, and %s is not in one", root)
		}
		if job.Change, err = changeSince(ctx, git.Repo(root), flags.base); err != nil {
			return err
		}
	}
	outcome, failure := a.Run(ctx, &flags.run, job)
	if failure != nil && !IsFailure(failure) {
		return failure
	}
	shown := outcome
	if flags.write && len(outcome.Suggestions) > 0 {
		shown.Skipped = slices.DeleteFunc(slices.Clone(outcome.Skipped), isOverlap) // A later round takes them up.
	}
	err = a.Print(&flags.output, shown)
	if err == nil && flags.write {
		err = a.write(ctx, flags, job, outcome)
	}
	return errors.Join(err, failure, flags.output.Verdict(len(outcome.Suggestions)))
}

// changeSince is what a pull request against base would show, and what is not committed yet.
func changeSince(ctx context.Context, repo git.Repo, base string) (git.Change, error) {
	commit, err := repo.Resolve(ctx, base)
	if err != nil {
		return nil, fmt.Errorf("--base %s is no commit of this checkout; fetch it first: %w", base, err)
	}
	// A shallow checkout has no merge base. A CI's merge commit holds all of the base anyway.
	if parted, err := repo.MergeBase(ctx, commit, "HEAD"); err == nil {
		commit = parted
	}
	return repo.Diff(ctx, commit, "")
}
