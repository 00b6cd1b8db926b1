package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"reviewfix/internal/cli"
	"reviewfix/internal/result"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

// publish posts a run's suggestions or, in a dry run, writes the comments to out.
// With a token that may not post, they go to out as annotations.
func (s *session) publish(ctx context.Context, saved result.Saved, out io.Writer) (review.Outcome, error) {
	settings := s.settings
	settings.Name = saved.Name
	if s.flags.dryRun {
		outcome, err := s.pull.Preview(ctx, saved, settings)
		if err == nil {
			printPlan(out, outcome.Plan)
		}
		return outcome, hostFailure(err)
	}
	outcome, err := s.pull.Publish(ctx, saved, settings)
	if errors.Is(err, review.ErrDenied) && inActions() {
		s.app.Warnf("the token is read-only, so the suggestions are in annotations and the step summary: %v", err)
		return outcome, s.runner.show(out, outcome.Notices,
			"The token is read-only, so nothing was posted. Give the job `pull-requests: write` or, "+
				"for pull requests from forks, post from a `workflow_run` workflow.")
	}
	if err != nil && outcome.Posted+outcome.Closed == 0 {
		return outcome, hostFailure(err)
	}
	report := fmt.Sprintf("posted %s and closed %d; %s open, %d of them in the summary",
		text.Count(outcome.Posted, "comment"), outcome.Closed, text.Count(outcome.Pending, "suggestion"), outcome.Listed)
	s.app.Logf("%s", report)
	if outcome.Pending+outcome.Closed > 0 {
		err = errors.Join(err, appendTo("GITHUB_STEP_SUMMARY", "reviewfix "+report+".\n\n"))
	}
	return outcome, hostFailure(err)
}

func hostFailure(err error) error {
	if errors.Is(err, review.ErrSuperseded) {
		return err
	}
	return cli.Failed(err)
}

// unlessSuperseded makes a success of a run that has nothing to do.
func unlessSuperseded(app *cli.App, err error) error {
	if !errors.Is(err, review.ErrSuperseded) {
		return err
	}
	app.Warnf("%v", err)
	return setOutputs(counts{})
}

func printPlan(out io.Writer, plan review.Plan) {
	show := func(heading, body string) {
		fmt.Fprintf(out, "\n%s\n", text.Printable(heading))
		for line := range strings.SplitSeq(body, "\n") {
			fmt.Fprintln(out, strings.TrimRight(text.Printable("  | "+line), " "))
		}
	}
	for _, draft := range slices.Concat(plan.Comments, plan.Replies) {
		if draft.Thread != nil {
			show(fmt.Sprintf("would reply at %s:%d", draft.Thread.Path, draft.Thread.EndLine), draft.Body)
		} else {
			show(fmt.Sprintf("would comment on %s:%d-%d", draft.File.Path, draft.StartLine, draft.EndLine), draft.Body)
		}
	}
	for _, closing := range plan.Closings {
		show(fmt.Sprintf("would close the suggestion at %s:%d", closing.Thread.Path, closing.Thread.EndLine), closing.Body)
	}
	if plan.Summary != nil {
		show("would write the summary", plan.Summary.Body)
	}
	if len(plan.Comments)+len(plan.Replies)+len(plan.Closings) == 0 && plan.Summary == nil {
		fmt.Fprintln(out, "would post nothing")
	}
}
