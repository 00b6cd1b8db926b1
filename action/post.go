package action

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"reviewfix/internal/cli"
	"reviewfix/internal/result"
	"reviewfix/internal/review"
)

// mostNames bounds the jobs of one `post`, each of which may write a summary.
const mostNames = 256

type postFlags struct {
	publishFlags
	failOnSuggestions bool
}

func postCommand(app *cli.App, runner *runner) *cobra.Command {
	var flags postFlags
	command := &cobra.Command{
		Use:   "post FILE...",
		Short: "Post the suggestions that `pr --out` saved, from one job or many",
		Long: "Post the suggestions that `pr --out` saved, from one job or many, under one cap.\n" +
			"FILE may be a glob, or a folder whose .json files are all taken. With --name, the names in the files do not count.",
		Args: func(_ *cobra.Command, files []string) error {
			if len(files) == 0 {
				return errors.New("name the files that `reviewfix pr --out` saved")
			}
			return nil
		},
		RunE: func(command *cobra.Command, files []string) error {
			return unlessSuperseded(app, runPost(command.Context(), app, runner, &flags, files))
		},
	}
	flags.add(command.Flags())
	command.Flags().BoolVar(&flags.failOnSuggestions, "fail-on-suggestions", false, "exit with 1 if there is a suggestion")
	return command
}

func runPost(ctx context.Context, app *cli.App, runner *runner, flags *postFlags, patterns []string) error {
	change, err := flags.resolve()
	if err != nil {
		return err
	}
	parts, err := readSavedFiles(patterns, change.head)
	if err != nil {
		return err
	}
	root, _, err := cli.Checkout()
	if err != nil {
		return err
	}
	s, err := flags.connect(ctx, app, runner, change, root)
	if err == nil {
		err = s.configure(ctx, change.head)
	}
	if err != nil {
		return err
	}
	byName, err := s.groupByName(parts)
	if err != nil {
		return err
	}

	var total review.Outcome
	var failures []error
	s.settings.SharedWith = slices.Sorted(maps.Keys(byName))
	for _, name := range s.settings.SharedWith {
		outcome, err := s.publish(ctx, review.Merge(byName[name]), app.Stdout)
		if errors.Is(err, review.ErrSuperseded) {
			return err
		}
		failures = append(failures, err)
		total.Pending, total.Listed = total.Pending+outcome.Pending, total.Listed+outcome.Listed
		total.Posted, total.Closed = total.Posted+outcome.Posted, total.Closed+outcome.Closed
	}
	if flags.failOnSuggestions && total.Pending > 0 {
		failures = append(failures, cli.ErrSuggestions)
	}
	return errors.Join(append(failures, setOutputs(counts{Outcome: total}))...)
}

// groupByName also leaves out what was saved for an earlier head.
func (s *session) groupByName(parts []result.Saved) (map[string][]result.Saved, error) {
	byName := map[string][]result.Saved{}
	var stale error
	for _, part := range parts {
		if s.flags.set.Changed("name") {
			part.Name = s.flags.name
		}
		if err := s.pull.CheckCurrent(part.Head); err != nil {
			stale = err
		} else {
			byName[part.Name] = append(byName[part.Name], part)
		}
	}
	switch {
	case len(byName) == 0:
		return nil, stale
	case len(byName) > mostNames:
		return nil, fmt.Errorf("the files have more than %d names; give them one with --name", mostNames)
	case stale != nil:
		s.app.Warnf("a file that was saved for another head than %.12s is left out", s.pull.Head)
	}
	return byName, nil
}

// readSavedFiles refuses a file that is for another head than the CI's event, if that names one.
func readSavedFiles(patterns []string, head string) (parts []result.Saved, err error) {
	files, err := savedFiles(patterns)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		part, err := readSavedFile(file)
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(part.Head, head) {
			return nil, fmt.Errorf("%s was saved for the head commit %.12s, but this run is for %.12s; post the files of the same run",
				file, part.Head, head)
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func savedFiles(patterns []string) (files []string, err error) {
	for _, pattern := range patterns {
		matches := []string{pattern}
		switch info, statErr := os.Stat(pattern); {
		case statErr != nil:
			matches, err = doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		case info.IsDir():
			matches, err = doublestar.Glob(os.DirFS(pattern), "**/*.json", doublestar.WithFilesOnly(), doublestar.WithNoFollow())
			for i, match := range matches {
				matches[i] = pattern + "/" + match
			}
		}
		if err != nil || len(matches) == 0 {
			return nil, fmt.Errorf("%s matches no saved file; write one with `reviewfix pr --out`", pattern)
		}
		files = append(files, matches...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func readSavedFile(file string) (result.Saved, error) {
	input, err := os.Open(file)
	if err != nil {
		return result.Saved{}, err
	}
	defer input.Close()
	saved, err := result.ReadSaved(input)
	if err != nil {
		return result.Saved{}, fmt.Errorf("%s: %w", file, err)
	}
	return saved, nil
}
