package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"reviewfix/internal/cli"
	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

const defaultCap = 10

// publishFlags are the flags that `pr` and `post` share.
type publishFlags struct {
	set    *pflag.FlagSet
	target target

	name, threads       string
	cap                 uint
	summaryOnly, dryRun bool
	accounts            []string
}

func (f *publishFlags) add(flags *pflag.FlagSet) {
	f.set = flags
	flags.StringVar(&f.target.host, "host", "", strings.Join(hostNames(), ", ")+" (default: the CI's, or else github)")
	flags.StringVar(&f.target.apiURL, "api-url", "", "the address of the host's API (default: the CI's)")
	flags.StringVar(&f.target.repo, "repo", "", "the repository or project, such as OWNER/NAME (default: the CI's)")
	flags.IntVar(&f.target.number, "number", 0, "the number of the pull request or change (default: the CI's)")
	flags.StringVar(&f.target.head, "head", "", "the head commit that this run is for (default: the CI's)")

	flags.StringVar(&f.name, "name", review.DefaultName, "keeps two jobs on one pull request out of each other's comments")
	flags.UintVar(&f.cap, "max-suggestions", defaultCap, "threads for findings that may be open at a time; the rest go into the summary")
	flags.BoolVar(&f.summaryOnly, "summary-only", false, "open no thread, and put every suggestion into the summary comment")
	flags.StringVar(&f.threads, "threads", "all", "which review threads to answer: all, asked (by /reviewfix) or none")
	flags.StringSliceVar(&f.accounts, "bot-account", nil, "another account whose reviewfix comments count as ours; may be repeated")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print the comments instead of posting them")
}

func hostNames() []string { return slices.Sorted(maps.Keys(hosts)) }

// resolve checks the flags, and returns the change that they and the CI name.
func (f *publishFlags) resolve() (target, error) {
	f.threads, f.target.host, f.target.head = strings.ToLower(f.threads), strings.ToLower(f.target.host), strings.ToLower(f.target.head)
	switch {
	case !slices.Contains([]string{"all", "asked", "none"}, f.threads):
		return target{}, fmt.Errorf("--threads %s: use all, asked or none", f.threads)
	case f.target.host != "" && hosts[f.target.host] == nil:
		return target{}, fmt.Errorf("--host %s: use one of %s", f.target.host, strings.Join(hostNames(), ", "))
	case f.target.number < 0:
		return target{}, errors.New("--number must be 1 or more")
	}
	if err := result.CheckName(f.name); err != nil {
		return target{}, fmt.Errorf("--name: %w", err)
	}
	f.target.readsOnly = f.target.readsOnly || f.dryRun
	found, err := detect(f.target)
	if err == nil && found.host == "" && found.repo == "" {
		err = errors.New("found no pull request in this environment; name one with --repo OWNER/NAME and --number N, or use `reviewfix fix` on the checkout")
	}
	found.host = cmp.Or(found.host, "github")
	return found, err
}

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
	client := review.NewClient(func(wait time.Duration) {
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
		Name: f.name, Cap: int(min(f.cap, 1<<30)), SummaryOnly: f.summaryOnly, OnlyWhenAsked: f.threads == "asked", Accounts: f.accounts,
	}}, nil
}

// hostCheckup tests the credentials, for the change that the CI or the REVIEWFIX_ variables name.
func hostCheckup() cli.Checkup {
	var flags publishFlags
	flags.add(pflag.NewFlagSet("", pflag.ContinueOnError))
	err := cli.ReadVariables(flags.set)
	change, resolveErr := flags.resolve()
	return cli.Checkup{Name: "host", Optional: change.number == 0, Test: func(ctx context.Context) (string, error) {
		if change.number == 0 {
			return "", errors.New("no pull request to test a token on; run this in its CI job, or set REVIEWFIX_REPO and REVIEWFIX_NUMBER")
		}
		if err := errors.Join(err, resolveErr); err != nil {
			return "", err
		}
		host, err := hosts[change.host](ctx, change, review.NewClient(func(time.Duration) {}))
		if err != nil {
			return "", err
		}
		state, err := host.Change(ctx)
		if err == nil {
			_, err = host.Conversation(ctx, state)
		}
		return fmt.Sprintf("the token reads %s #%d on %s; only posting shows that it may write", change.repo, change.number, host.Traits().Name), err
	}}
}
