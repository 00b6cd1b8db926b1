package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"reviewfix/internal/cli"
	"reviewfix/internal/history"
	"reviewfix/internal/host/gerrit"
	"reviewfix/internal/host/github"
	"reviewfix/internal/host/gitlab"
	"reviewfix/internal/host/transport"
	"reviewfix/internal/review"
	"reviewfix/internal/stats"
	"reviewfix/internal/text"
)

const (
	// defaultPeriod is in days.
	defaultPeriod = 90
	// progressEvery is the time between two lines of progress. The number of changes is not known ahead.
	progressEvery = 10 * time.Second
)

type statsFlags struct {
	target        target
	since, format string
	accounts      []string
}

var statsFormats = map[string]func(stats.Report, io.Writer) error{
	"text": stats.Report.WriteText, "markdown": stats.Report.WriteMarkdown, "json": stats.Report.WriteJSON,
}

func statsCommand(app *cli.App) *cobra.Command {
	var flags statsFlags
	command := &cobra.Command{
		Use:   "stats [REPO]",
		Short: "Show what became of the suggestions on merged changes",
		Long: "Show how many suggestions were applied, fixed another way, dismissed or ignored, by rule, engine and month,\n" +
			"and which rules are worth quieting. It reads the host, and changes nothing. REPO is by default the CI's.",
		Example: "  reviewfix stats acme/shop --since 2026-01-01\n  reviewfix stats group/shop --host gitlab --format markdown",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, repos []string) error {
			flags.target.repo = cmp.Or(strings.Join(repos, ""), flags.target.repo)
			return runStats(command.Context(), app, &flags)
		},
	}
	addProjectFlags(command.Flags(), &flags.target, &flags.accounts)
	command.Flags().StringVar(&flags.since, "since", "",
		"count the changes merged on or after this `DATE`, as 2026-01-31 (default: 90 days ago)")
	command.Flags().StringVar(&flags.format, "format", "text", "text, markdown or json")
	return command
}

func runStats(ctx context.Context, app *cli.App, flags *statsFlags) error {
	write := statsFormats[strings.ToLower(flags.format)]
	if write == nil {
		return fmt.Errorf("--format %s: use text, markdown or json", flags.format)
	}
	day := cmp.Or(flags.since, time.Now().UTC().AddDate(0, 0, -defaultPeriod).Format(time.DateOnly))
	since, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return fmt.Errorf("--since %s: give a day, such as 2026-01-31", day)
	}
	flags.target.host = strings.ToLower(flags.target.host)
	project, err := detect(flags.target)
	if err != nil {
		return err
	}
	archive, err := openArchive(project, transport.NewPatientClient(reportWait(app)))
	if err != nil {
		return err
	}
	changes, suggestions, err := readArchive(ctx, app, archive, since, review.Settings{Accounts: flags.accounts})
	if err != nil { // A part would pass for the whole.
		return cli.Failed(err)
	}
	if len(suggestions) == 0 && changes > 0 {
		app.Logf("found no suggestion; if reviewfix posts under a person's account, name it with --bot-account")
	}
	return write(stats.Summarize(project.repo, day, changes, suggestions), app.Stdout)
}

func readArchive(
	ctx context.Context, app *cli.App, archive history.Archive, since time.Time, settings review.Settings,
) (changes int, suggestions []stats.Suggestion, err error) {
	lost, reported := 0, time.Now()
	seen := map[int]bool{} // A change that is commented on meanwhile moves between the pages.
	for change, err := range archive.MergedSince(ctx, since) {
		if err != nil {
			return 0, nil, err
		}
		if seen[change.Number] {
			continue
		}
		found, unknown, err := stats.Read(ctx, change, review.At(change.Host, change.State, "", app.Warnf), settings)
		if err != nil {
			return 0, nil, fmt.Errorf("change %d: %w", change.Number, err)
		}
		seen[change.Number], suggestions, lost = true, append(suggestions, found...), lost+unknown
		if len(seen) == 1 || time.Since(reported) > progressEvery {
			reported = time.Now()
			app.Logf("%s and %s so far, back to %s", text.Count(len(seen), "change"), text.Count(len(suggestions), "suggestion"),
				change.Merged.Format(time.DateOnly))
		}
	}
	if lost > 0 {
		app.Warnf("left out: %s for a version that the host no longer has", text.Count(lost, "suggestion"))
	}
	return len(seen), suggestions, nil
}

func openArchive(project target, client *http.Client) (history.Archive, error) {
	if project.repo == "" {
		return nil, errors.New("name the repository or project: reviewfix stats OWNER/NAME")
	}
	switch cmp.Or(project.host, "github") {
	case "github":
		token := strings.TrimSpace(os.Getenv("GITHUB_TOKEN"))
		if token == "" {
			return nil, errors.New("set GITHUB_TOKEN to a token that may read pull requests and contents: " +
				"only a token is told what is resolved")
		}
		return github.New(client, gitHubAddress(project), token)
	case "gitlab":
		token := strings.TrimSpace(os.Getenv("GITLAB_TOKEN"))
		if token == "" {
			return nil, errors.New("set GITLAB_TOKEN to an access token with the read_api scope")
		}
		return gitlab.NewArchive(client, cmp.Or(project.apiURL, gitLabCom), token, project.repo)
	case "gerrit":
		server, err := gerrit.NewClient(client, project.apiURL)
		return gerrit.History{Client: server, Project: project.repo}, err
	}
	return nil, fmt.Errorf("--host %s: use one of %s", project.host, strings.Join(hostNames(), ", "))
}
