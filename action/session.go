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
	flags    *publishFlags
	pull     *review.Pull
	config   cli.Config
	settings review.Settings
}

// open reads the change and its configuration. It returns review.ErrSuperseded if there is nothing to do for it.
func (f *publishFlags) open(ctx context.Context, app *cli.App, change target, root text.Root) (*session, error) {
	client := transport.NewClient(func(wait time.Duration) {
		app.Logf("the host's rate limit is reached; waiting %s", wait.Round(time.Second))
	})
	host, err := hosts[change.host](ctx, change, client)
	if err != nil {
		return nil, err
	}
	pull, err := review.Open(ctx, host, git.Repo(root), app.Warnf)
	if err != nil {
		return nil, cli.Failed(err)
	}
	if strings.HasPrefix(pull.Head, change.head) {
		change.head = pull.Head
	}
	if err := pull.CheckCurrent(change.head); err != nil {
		return nil, err
	}

	// The pull request can edit the configuration, so that of the target branch counts.
	content, err := pull.Text(ctx, pull.Base, cli.ConfigFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, cli.Failed(fmt.Errorf("reading the target branch's %s: %w", cli.ConfigFile, err))
	}
	config, err := cli.ParseConfig(content)
	if err != nil {
		return nil, fmt.Errorf("on the target branch: %w", err)
	}
	if config.MaxSuggestions != nil && !f.set.Changed("max-suggestions") {
		f.cap = *config.MaxSuggestions
	}
	return &session{app, f, pull, config, review.Settings{
		Name: f.name, Cap: int(min(f.cap, 1<<30)), SummaryOnly: f.summaryOnly, Accounts: f.accounts,
		OnlyWhenAsked: f.threads == "asked", NoAnswers: f.threads == "none",
	}}, nil
}
