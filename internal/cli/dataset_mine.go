package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"reviewfix/internal/dataset"
	"reviewfix/internal/history"
	"reviewfix/internal/host/gerrit"
	"reviewfix/internal/host/github"
	"reviewfix/internal/host/gitlab"
	"reviewfix/internal/host/transport"
	"reviewfix/internal/text"
)

// reportEvery is the time between two lines of progress. The number of changes is not known ahead.
const reportEvery = 15 * time.Second

// mostFailedInARow tells a host that has stopped answering from a change that it cannot serve, which must not bar the older ones.
const mostFailedInARow = 3

// The files in the folder that --out names.
const (
	trainFile   = "train.jsonl"
	testFile    = "test.jsonl"
	journalFile = "mining.journal"
)

type mineFlags struct {
	host               choice
	apiURL, out, clone string
	repos              []string
	selection          dataset.Selection
	changes            int
}

func (a *App) mineCommand() *cobra.Command {
	flags := mineFlags{host: oneOf("github", "gerrit", "gitlab")}
	command := &cobra.Command{
		Use:   "mine [REPO...]",
		Short: "Make records from the review comments of merged changes",
		Long: "Pair the review comments of merged changes with the fixes that their authors made, and write\n" +
			"train.jsonl and test.jsonl. Run it again to resume, or to add newer changes and other projects.\n" +
			"It uses GITHUB_TOKEN, GITLAB_TOKEN, or GERRIT_USER and GERRIT_PASSWORD. GitHub and Gerrit show\n" +
			"what is public without them. With --clone it asks no server, and REPO only names the project.",
		Example: "  reviewfix dataset mine acme/shop acme/billing --out history\n" +
			"  reviewfix dataset mine tools/build --host gerrit --api-url https://review.example.com --out history\n" +
			"  reviewfix dataset mine --clone build.git --whole-files --out history",
		RunE: func(command *cobra.Command, repos []string) error {
			flags.repos = append(flags.repos, repos...)
			return a.mine(command.Context(), &flags)
		},
	}
	command.Flags().Var(&flags.host, "host", "where the reviews are")
	command.Flags().StringVar(&flags.apiURL, "api-url", "",
		"the root of GitHub's API, or the GitLab or Gerrit server (default: GITHUB_API_URL or github.com's, or gitlab.com)")
	command.Flags().StringVar(&flags.clone, "clone", "", "read the reviews from the refs/changes of the Gerrit repository in this `FOLDER`")
	command.Flags().StringSliceVar(&flags.repos, "repo", nil,
		"a GitHub repository as OWNER/NAME, or a GitLab or Gerrit project; may be repeated")
	command.Flags().StringVar(&flags.out, "out", "", "the `FOLDER` for the data set, and for the journal by which a run resumes")
	command.Flags().IntVar(&flags.changes, "changes", 0, "read only the newest `N` merged changes of each project (default: all)")
	command.Flags().StringSliceVar(&flags.selection.Languages, "language", nil,
		"keep only records in this language, such as java; may be repeated")
	command.Flags().BoolVar(&flags.selection.WholeFiles, "whole-files", false,
		"keep the whole file in each record, and the other files that its fix changed")
	command.Flags().Float64Var(&flags.selection.TestShare, "test-share", 0.05,
		"the newest `SHARE` of each project's records is for testing")
	return command
}

// project is a history with the names under which the journal knows it.
type project struct {
	history.Project
	server, name string
}

func (f *mineFlags) projects(ctx context.Context, client *http.Client) ([]project, error) {
	switch {
	case len(f.repos) == 0 && f.clone == "":
		return nil, errors.New("name a repository or a project, or a Gerrit clone with --clone; see `reviewfix dataset mine --help`")
	case f.out == "":
		return nil, errors.New("name a folder for the data set with --out")
	case f.changes < 0:
		return nil, errors.New("--changes must be a number of changes")
	case !(f.selection.TestShare >= 0 && f.selection.TestShare <= 1):
		return nil, errors.New("--test-share must be from 0 to 1, such as 0.05")
	case f.clone != "":
		return f.openClone(ctx)
	}
	var projects []project
	for _, repo := range f.repos {
		opened, err := f.open(client, repo)
		if err != nil {
			return nil, err
		}
		projects = append(projects, opened)
	}
	return projects, nil
}

func (f *mineFlags) openClone(ctx context.Context) ([]project, error) {
	if len(f.repos) > 1 || f.apiURL != "" || f.host.value == "gitlab" {
		return nil, errors.New("--clone reads one Gerrit project and asks no server: give it at most one name, and no --api-url")
	}
	folder, err := filepath.Abs(f.clone)
	if err != nil {
		return nil, err
	}
	clone, err := gerrit.OpenClone(ctx, folder)
	name := filepath.Base(strings.TrimSuffix(folder, ".git"))
	return []project{{clone, "clone", cmp.Or(strings.Join(f.repos, ""), name)}}, err
}

func (f *mineFlags) openGitLab(client *http.Client, repo string) (project, error) {
	address, token := cmp.Or(f.apiURL, "https://gitlab.com"), strings.TrimSpace(os.Getenv("GITLAB_TOKEN"))
	server, err := transport.ParseAddress(address)
	if err != nil {
		return project{}, err
	}
	if token == "" { // Even a public project shows its threads only to an account.
		return project{}, errors.New("set GITLAB_TOKEN to an access token with the read_api scope")
	}
	archive, err := gitlab.NewArchive(client, address, token, repo)
	return project{archive, server.Host, strings.ToLower(repo)}, err
}

func (f *mineFlags) open(client *http.Client, repo string) (project, error) {
	if f.host.value == "gitlab" {
		return f.openGitLab(client, repo)
	}
	if f.host.value == "gerrit" {
		server, err := gerrit.NewClient(client, f.apiURL)
		if err != nil {
			return project{}, err
		}
		return project{gerrit.History{Client: server, Project: repo}, server.Name(), repo}, nil
	}
	address := cmp.Or(f.apiURL, os.Getenv("GITHUB_API_URL"), "https://api.github.com")
	api, err := transport.ParseAddress(address)
	if err != nil {
		return project{}, err
	}
	// GitHub's names are the same in any letter case.
	repository, err := github.New(client, github.Address{API: address, Repository: repo}, strings.TrimSpace(os.Getenv("GITHUB_TOKEN")))
	return project{repository, api.Host, strings.ToLower(repo)}, err
}

func (a *App) mine(ctx context.Context, flags *mineFlags) error {
	client := transport.NewClient(func(wait time.Duration) { a.Logf("waiting %s for the rate limit", wait.Round(time.Second)) })
	projects, err := flags.projects(ctx, client)
	if err != nil {
		return err
	}
	journal, err := openJournalIn(flags.out)
	if err != nil {
		return err
	}
	defer journal.Close()
	var failures []error
	for _, project := range projects {
		if err := a.mineProject(ctx, journal, project, flags); err != nil {
			failures = append(failures, fmt.Errorf("%s is not finished; the same command goes on from here: %w", project.name, err))
		}
	}
	if err := a.writeMined(flags.out, journal.Mined(flags.selection)); err != nil {
		return err
	}
	return Failed(errors.Join(failures...))
}

// openJournalIn refuses a folder whose data set was not mined, and would be lost.
func openJournalIn(folder string) (*dataset.Journal, error) {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	if !has(journalFile) && (has(trainFile) || has(testFile)) {
		return nil, fmt.Errorf("%s holds a data set but no %s, so mining would overwrite it; name another folder with --out",
			folder, journalFile)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, fmt.Errorf("--out must name a folder: %w", err)
	}
	return dataset.OpenJournal(filepath.Join(folder, journalFile))
}

func (a *App) mineProject(ctx context.Context, journal *dataset.Journal, project project, flags *mineFlags) error {
	var failures []error
	seen, failedInARow, reported := 0, 0, time.Now()
	for change, err := range project.Merged(ctx) {
		if err != nil {
			return errors.Join(append(failures, err)...)
		}
		key := dataset.MinedChange{Server: project.server, Project: project.name, Number: change.Number()}
		if !journal.Has(key, flags.selection.WholeFiles) {
			yield, err := dataset.MineChange(ctx, project.name, change, flags.selection.WholeFiles)
			if err == nil {
				err = journal.Add(key, yield)
			}
			if err == nil {
				failedInARow = 0
			} else {
				failures, failedInARow = append(failures, fmt.Errorf("change %d: %w", key.Number, err)), failedInARow+1
			}
		}
		if failedInARow == mostFailedInARow || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), errors.Join(failures...))
		}
		if seen++; seen == flags.changes {
			break
		}
		if time.Since(reported) > reportEvery {
			reported = time.Now()
			a.Logf("%s: %s so far, at number %d", project.name, text.Count(seen, "change"), change.Number())
		}
	}
	if seen == 0 {
		a.Warnf("%s has no merged change that this account may read", project.name)
	}
	return errors.Join(failures...)
}

func (a *App) writeMined(folder string, mined dataset.Mined) error {
	train, test := filepath.Join(folder, trainFile), filepath.Join(folder, testFile)
	if err := errors.Join(dataset.WriteFile(train, mined.Train), dataset.WriteFile(test, mined.Test)); err != nil {
		return err
	}
	a.Logf("%s gave %s in %s and %d in %s",
		text.Count(mined.Changes, "merged change"), text.Count(len(mined.Train), "record"), train, len(mined.Test), test)
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(mined.Skipped)) {
		reasons = append(reasons, fmt.Sprintf("%d %s", mined.Skipped[reason], reason))
	}
	if len(reasons) > 0 {
		a.Logf("comments left out: %s", strings.Join(reasons, ", "))
	}
	return nil
}
