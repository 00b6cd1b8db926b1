package action

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"reviewfix/internal/cli"
	"reviewfix/internal/git"
	"reviewfix/internal/host/transport"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

// session is an open change, with the settings for it.
type session struct {
	app      *cli.App
	runner   *runner
	flags    *publishFlags
	pull     *review.Pull
	config   cli.Config
	settings review.Settings
}

// connect reads the change, whatever its state.
func (f *publishFlags) connect(ctx context.Context, app *cli.App, runner *runner, change target, root text.Root) (*session, error) {
	host, err := hosts[change.host](ctx, change, transport.NewClient(reportWait(app)))
	if err != nil {
		return nil, err
	}
	pull, err := review.Open(ctx, host, git.Repo(root), app.Warnf)
	return &session{app: app, runner: runner, flags: f, pull: pull, settings: review.Settings{
		Name: f.name, SummaryOnly: f.summaryOnly, OfferApply: f.offerApply, Accounts: f.accounts,
		OnlyWhenAsked: f.threads == "asked", NoAnswers: f.threads == "none",
	}}, cli.Failed(err)
}

func reportWait(app *cli.App) func(time.Duration) {
	return func(wait time.Duration) {
		app.Logf("the host's rate limit is reached; waiting %s", wait.Round(time.Second))
	}
}

// configure reads the configuration for a run that was started for a head commit.
// It returns review.ErrSuperseded if there is nothing to do for that.
func (s *session) configure(ctx context.Context, head string) error {
	if strings.HasPrefix(s.pull.Head, head) {
		head = s.pull.Head
	}
	if err := s.pull.CheckCurrent(head); err != nil {
		return err
	}
	// The pull request can edit the configuration, so that of the target branch counts.
	content, err := s.pull.Text(ctx, s.pull.Base, cli.ConfigFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cli.Failed(fmt.Errorf("reading the target branch's %s: %w", cli.ConfigFile, err))
	}
	if s.config, err = cli.ParseConfig(content); err != nil {
		return fmt.Errorf("on the target branch: %w", err)
	}
	if s.config.MaxSuggestions != nil && !s.flags.set.Changed("max-suggestions") {
		s.flags.cap = *s.config.MaxSuggestions
	}
	s.settings.Cap = int(min(s.flags.cap, 1<<30))
	return nil
}
