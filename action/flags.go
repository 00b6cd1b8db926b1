package action

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"reviewfix/internal/result"
	"reviewfix/internal/review"
)

const defaultCap = 10

// publishFlags are the flags that `pr` and `post` share.
type publishFlags struct {
	set    *pflag.FlagSet
	target target

	name, threads       string
	cap                 uint
	summaryOnly, dryRun bool
	offerApply          bool
	accounts            []string
}

// addTarget registers those that name a change, and whose comments on it are ours.
func (f *publishFlags) addTarget(flags *pflag.FlagSet) {
	f.set, f.name, f.threads = flags, review.DefaultName, "all"
	addProjectFlags(flags, &f.target, &f.accounts)
	flags.IntVar(&f.target.number, "number", 0, "the number of the pull request or change (default: the CI's)")
}

func addProjectFlags(flags *pflag.FlagSet, project *target, accounts *[]string) {
	flags.StringVar(&project.host, "host", "", strings.Join(hostNames(), ", ")+" (default: the CI's, or else github)")
	flags.StringVar(&project.apiURL, "api-url", "", "the address of the host's API (default: the CI's)")
	flags.StringVar(&project.repo, "repo", "", "the repository or project, such as OWNER/NAME (default: the CI's)")
	flags.StringSliceVar(accounts, "bot-account", nil, "another account whose reviewfix comments count as ours; may be repeated")
}

func (f *publishFlags) add(flags *pflag.FlagSet) {
	f.addTarget(flags)
	flags.StringVar(&f.target.head, "head", "", "the head commit that this run is for (default: the CI's)")
	flags.StringVar(&f.name, "name", review.DefaultName, "keeps two jobs on one pull request out of each other's comments")
	flags.UintVar(&f.cap, "max-suggestions", defaultCap, "threads for findings that may be open at a time; the rest go into the summary")
	flags.BoolVar(&f.summaryOnly, "summary-only", false, "open no thread, and put every suggestion into the summary comment")
	flags.StringVar(&f.threads, "threads", "all", "which review threads to answer: all, asked (by /reviewfix) or none")
	flags.BoolVar(&f.offerApply, "offer-apply", false,
		"a job for /reviewfix apply is set up: offer the command, and post fixes with their imports")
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
		err = errors.New("found no pull request in this environment; " +
			"name one with --repo OWNER/NAME and --number N, or use `reviewfix fix` on the checkout")
	}
	found.host = cmp.Or(found.host, "github")
	return found, err
}
