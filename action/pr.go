package action

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"reviewfix/internal/apply"
	"reviewfix/internal/cli"
	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

type prFlags struct {
	publishFlags
	run    cli.RunFlags
	output cli.OutputFlags
	out    string
	// applyOnly is set in the job for `/reviewfix apply`.
	applyOnly bool
}

func prCommand(app *cli.App, runner *runner) *cobra.Command {
	var flags prFlags
	command := &cobra.Command{
		Use:   "pr",
		Short: "Post suggestions on the pull request that this CI job is for",
		Example: "  reviewfix pr                       # from the reports that the build wrote, and the review threads\n" +
			"  reviewfix pr --out reviewfix.json  # save them for `reviewfix post`\n" +
			"  reviewfix pr --repo OWNER/NAME --number 12 --dry-run",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return unlessSuperseded(app, runPR(command.Context(), app, runner, &flags))
		},
	}
	flags.add(command.Flags())
	flags.run.Add(command.Flags())
	flags.output.Add(command.Flags())
	command.Flags().StringVar(&flags.out, "out", "", "save the suggestions in this file for the post command, and post nothing")
	command.Flags().BoolVar(&flags.target.byReview, "threads-only", false,
		"answer review threads, and leave the findings alone (default: if a review started the run)")
	command.Flags().BoolVar(&flags.applyOnly, "apply-only", false,
		"carry out each /reviewfix apply that waits, and do nothing else; needs no checkout")
	return command
}

func runPR(ctx context.Context, app *cli.App, runner *runner, flags *prFlags) error {
	flags.target.readsOnly = flags.out != ""
	change, err := flags.resolve()
	if err != nil {
		return err
	}
	if flags.applyOnly && flags.out != "" {
		return errors.New("--apply-only commits, and --out writes nothing to the host; use one of them")
	}
	if change.privileged != "" && flags.run.RunsCode() && !flags.applyOnly {
		return fmt.Errorf("--build, --check and --formatter are refused under %s, which would give a stranger's code this job's secrets; "+
			"build in a pull_request workflow with --out, and publish with `reviewfix post`", change.privileged)
	}
	root, _, err := cli.Checkout()
	if err != nil {
		return err
	}
	s, err := flags.connect(ctx, app, runner, change, root)
	if err != nil {
		return err
	}
	var committed apply.Committed
	if flags.applyOnly || flags.out == "" && !s.settings.NoAnswers {
		committed, err = s.carryOutCommands(ctx, flags.applyOnly)
	}
	if flags.applyOnly || committed.ID != "" { // After a commit, the checkout and its reports are of an earlier head.
		return errors.Join(err, setOutputs(counts{applied: committed.Fixes}))
	}
	return errors.Join(err, unlessSuperseded(app, s.suggest(ctx, flags, change, root)))
}

// suggest repairs, and posts or saves the result.
func (s *session) suggest(ctx context.Context, flags *prFlags, change target, root text.Root) error {
	err := s.configure(ctx, change.head)
	if err != nil {
		return err
	}
	outcome, failure := s.repair(ctx, &flags.run, change, root)
	if outcome == nil {
		return failure
	}
	if err := s.app.Print(&flags.output, *outcome); err != nil {
		return err
	}

	public := cli.WithoutSecrets(*outcome)
	saved := review.Save(flags.name, s.pull.Head, public)
	published := review.Outcome{Pending: len(saved.Suggestions)}
	switch {
	case flags.out != "":
		err = save(review.AsPart(saved, outcome.HadModel), flags.out)
	case flags.set.Changed("format"): // Standard output then holds that format alone.
		published, err = s.publish(ctx, saved, s.app.Stderr)
	default:
		published, err = s.publish(ctx, saved, s.app.Stdout)
	}
	if errors.Is(err, review.ErrSuperseded) {
		return err
	}
	unfixed := public.Unfixed()
	return errors.Join(err, failure, s.showUnfixed(unfixed), setOutputs(counts{Outcome: published, unfixed: len(unfixed)}),
		flags.output.Verdict(published.Pending))
}

// repair returns the suggestions in the head's lines, or nil if there is nothing to deliver. Both may come with a failure.
func (s *session) repair(ctx context.Context, flags *cli.RunFlags, change target, root text.Root) (*result.Result, error) {
	threads, threadsErr := s.pull.Requests(ctx, s.settings)
	job := cli.Job{Root: root, Config: s.config, Reports: cli.FindOrWarn, Posts: true}
	job.ReadTarget = func(path string) ([]byte, error) { return s.pull.Text(ctx, s.pull.Base, path) }
	if change.byReview {
		job.Reports = cli.IgnoreFindings
	}
	isCheckedOut := s.pull.IsCheckedOut(ctx)
	switch {
	case isCheckedOut:
	case change.head != "" && change.privileged == "" && !change.byReview:
		s.app.Warnf("git does not show that the checkout holds the head commit %.12s, so no suggestion is marked as fixed", s.pull.Head)
	case flags.RunsCode() && change.byReview && change.head != "":
		return nil, fmt.Errorf("%w: the checkout does not hold the head commit %.12s, so no answer could be checked; "+
			"if the pull request has conflicts, resolve them", review.ErrSuperseded, s.pull.Head)
	case flags.RunsCode() || change.privileged == "" && !change.byReview:
		return nil, fmt.Errorf("the checkout does not hold the head commit %.12s; "+
			"check it out or, to answer threads without it, use --threads-only and no --build or --check", s.pull.Head)
	default:
		dir, err := os.MkdirTemp("", "reviewfix-head-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		s.app.Logf("the head is not checked out, so only threads are answered, from its files on the host")
		if err := s.pull.Download(ctx, threads, dir); err != nil {
			return nil, cli.Failed(err)
		}
		job.Root, job.Reports, job.IsExcerpt = text.Root(dir), cli.IgnoreFindings, true
	}
	outcome, err := s.runJob(ctx, flags, job, threads)
	if outcome != nil && !isCheckedOut {
		outcome.Covered = nil
	}
	return outcome, errors.Join(err, cli.Failed(threadsErr))
}

// runJob maps the threads to the checkout, repairs there, and maps the result back.
func (s *session) runJob(ctx context.Context, flags *cli.RunFlags, job cli.Job, threads []repair.Defect) (*result.Result, error) {
	checkout, err := s.pull.In(ctx, job.Root)
	var unplaced []result.Skip
	if err == nil {
		job.Comments, unplaced, err = checkout.FromHead(ctx, threads)
	}
	if err != nil {
		return nil, cli.Failed(err)
	}
	job.Change = checkout.Paths()
	job.Scope = func(findings []repair.Defect) (git.Change, error) { return checkout.Scope(ctx, findings) }
	outcome, failure := s.app.Run(ctx, flags, job)
	if failure != nil && (!cli.IsFailure(failure) || outcome.Sources == nil) {
		return nil, failure
	}
	if outcome, err = checkout.ToHead(ctx, outcome); err != nil {
		return nil, errors.Join(failure, cli.Failed(err))
	}
	outcome.Skipped = append(outcome.Skipped, unplaced...)
	return &outcome, failure
}

func save(saved result.Saved, file string) error {
	encoded, err := saved.Encode()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(file), 0o755)
	}
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return text.WriteFile(file, encoded, 0o644)
}
