package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"reviewfix/internal/apply"
	"reviewfix/internal/cli"
	"reviewfix/internal/git"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

// carryOutCommands deals with every `/reviewfix apply` that waits. It comes before anything of the project is run.
func (s *session) carryOutCommands(ctx context.Context, isOwnJob bool) (apply.Committed, error) {
	if _, err := s.pull.Conversation(ctx); err != nil && !isOwnJob {
		return apply.Committed{}, nil //nolint:nilerr // The rest of the run meets the same failure, and reports it.
	}
	options := apply.Options{Settings: s.settings, DryRun: s.flags.dryRun, Log: s.app.Logf, Warnf: s.app.Warnf}
	// The job for the command has no checkout, and may share its variables with the one that posts.
	options.HasOwnJob = s.settings.OfferApply && !isOwnJob && s.pull.IsCheckedOut(ctx)
	committed, err := apply.Commands(ctx, s.pull, options)
	return committed, cli.Failed(err)
}

func applyCommand(app *cli.App) *cobra.Command {
	var flags publishFlags
	command := &cobra.Command{
		Use:   "apply [URL]",
		Short: "Write the fixes that a pull request shows into the files of this clone",
		Long: "Write the fixes that a pull request shows into the files of this clone. " +
			"It commits nothing, and runs none of the project's code.\n" +
			"URL is the page of the pull request, or a comment's link for that fix alone. Without it, the clone's remote and branch tell.",
		Example: "  reviewfix apply\n  reviewfix apply https://gitlab.com/acme/shop/-/merge_requests/12",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return runApply(command.Context(), app, &flags, strings.Join(args, ""))
		},
	}
	flags.addTarget(command.Flags())
	return command
}

func runApply(ctx context.Context, app *cli.App, flags *publishFlags, address string) error {
	root, isGit, err := cli.Checkout()
	if err != nil || !isGit {
		return cmp.Or(err, errors.New("run `reviewfix apply` in a clone that has the pull request's branch checked out"))
	}
	address, anchor := splitLink(address)
	change, err := flags.resolveInClone(ctx, git.Repo(root), address)
	if err != nil {
		return err
	}
	s, err := flags.connect(ctx, app, nil, change, root)
	if errors.Is(err, review.ErrSuperseded) {
		return errors.New("no open pull request has this branch's pushed commit as its head; name it: reviewfix apply URL")
	} else if err != nil {
		return err
	}
	if !s.pull.IsCheckedOut(ctx) {
		app.Warnf("this clone lacks the pull request's head commit %.12s; only fixes whose lines are the same here are written",
			s.pull.Head)
	}
	written, err := apply.InClone(ctx, s.pull, root, s.settings, anchor)
	for _, path := range written.Files {
		fmt.Fprintln(app.Stdout, text.Printable(path))
	}
	if err != nil {
		return cli.Failed(err)
	}
	for _, why := range written.LeftOut {
		app.Warnf("%s", why)
	}
	for _, name := range written.Strangers {
		app.Warnf("%s has comments that look like reviewfix's; if that account posts for this project, add --bot-account %[1]q", name)
	}
	app.Logf("wrote %s into %s, and committed nothing", text.Count(written.Fixes, "fix"), text.Count(len(written.Files), "file"))
	return nil
}

// commentLink takes the end of a comment's link: an anchor or, on Gerrit, a folder.
var commentLink = regexp.MustCompile(`^(.*?)(#.+|/comment/[^/]+/?)?#?$`)

// splitLink returns a change's page, and how the address of the comment ends that a link is for, if any.
func splitLink(link string) (page, anchor string) {
	match := commentLink.FindStringSubmatch(link)
	if match == nil {
		return link, ""
	}
	// GitHub's tab of files has a shorter anchor for the same comment.
	return match[1], strings.Replace(strings.TrimSuffix(match[2], "/"), "#r", "#discussion_r", 1)
}

// resolveInClone finds the change from its page or, failing flags and a CI, from the clone's remote and branch.
func (f *publishFlags) resolveInClone(ctx context.Context, repo git.Repo, address string) (target, error) {
	f.target.readsOnly = true
	if address != "" {
		page, found := targetOfPage(address)
		if !found {
			return target{}, fmt.Errorf("%.200q is not the page of a pull request, a merge request or a Gerrit change", address)
		}
		if f.target.apiURL == "" && !isServerOf(ctx, repo, address) {
			return target{}, fmt.Errorf("no remote of this clone is on the server of %.200s; to send it your token, add --api-url", address)
		}
		page.host = cmp.Or(f.target.host, page.host)
		f.target = page.overriddenBy(f.target)
	}
	if ci, _ := detect(f.target); ci.repo == "" && f.target.host != "gerrit" {
		remote, err := targetOfRemote(ctx, repo, f.target)
		if err != nil {
			return target{}, err
		}
		f.target.host, f.target.repo = remote.host, remote.repo
	}
	change, err := f.resolve()
	if change.number == 0 && change.head == "" {
		pushed, _ := repo.Resolve(ctx, "@{upstream}")
		head, _ := repo.Resolve(ctx, "HEAD")
		change.head = cmp.Or(pushed, head)
	}
	if err == nil && change.number == 0 && change.host != "github" {
		err = errors.New("name the change: reviewfix apply URL, or --number N")
	}
	return change, err
}

// pageTabs are what follows a change's address in a browser.
var pageTabs = regexp.MustCompile(`(/\d+)(/(files|changes|commits|diffs|pipelines|checks))?/?$`)

var gerritChange = regexp.MustCompile(`^(.*?)/c/(.+)/\+/(\d+)(?:/\d+)?/?$`)

func targetOfPage(address string) (target, bool) {
	page, err := url.Parse(address)
	if err != nil || page.Host == "" {
		return target{}, false
	}
	if match := gerritChange.FindStringSubmatch(page.Path); match != nil {
		number, err := strconv.Atoi(match[3])
		return target{host: "gerrit", apiURL: page.Scheme + "://" + page.Host + match[1], repo: match[2], number: number}, err == nil
	}
	page.Path = pageTabs.ReplaceAllString(page.Path, "$1")
	return targetOfChangePage(page)
}

// remoteAddress takes the server and the repository from an address for git.
var remoteAddress = regexp.MustCompile(`^(?:\w+://)?(?:[^@/]+@)?([^:/]+)(?::\d+/|[:/])(.+?)(?:\.git)?/?$`)

// publicHosts are the hosts of the public servers.
var publicHosts = map[string]string{"github.com": "github", "gitlab.com": "gitlab"}

// isServerOf keeps the token from an address that was copied out of a stranger's comment.
func isServerOf(ctx context.Context, repo git.Repo, address string) bool {
	serverOf := func(address string) string {
		if match := remoteAddress.FindStringSubmatch(address); match != nil {
			return strings.ToLower(match[1])
		}
		return ""
	}
	page, _ := url.Parse(address)
	server := strings.ToLower(page.Hostname())
	remotes, _ := repo.Output(ctx, "config", "--get-regexp", `^remote\..*\.url$`)
	isThere := func(remote string) bool { return serverOf(remote) == server }
	return publicHosts[server] != "" || server != "" && slices.ContainsFunc(strings.Fields(string(remotes)), isThere)
}

// targetOfRemote prefers "upstream", which a fork's clone has. A token goes to no server that only a remote names.
func targetOfRemote(ctx context.Context, repo git.Repo, flags target) (target, error) {
	for _, name := range []string{"upstream", "origin"} {
		address, _ := repo.Output(ctx, "config", "--get", "remote."+name+".url")
		match := remoteAddress.FindStringSubmatch(strings.TrimSpace(string(address)))
		if match == nil {
			continue
		}
		if flags.apiURL != "" || os.Getenv("GITHUB_API_URL") != "" && flags.host != "gitlab" {
			return target{host: flags.host, repo: match[2]}, nil
		}
		if host := publicHosts[strings.ToLower(match[1])]; host != "" {
			return target{host: host, repo: match[2]}, nil
		}
	}
	return target{}, errors.New("the clone's remote is neither github.com nor gitlab.com; name the pull request: reviewfix apply URL")
}
