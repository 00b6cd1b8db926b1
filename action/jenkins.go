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

	"reviewfix/internal/git"
)

// changePage matches the path of a pull request's or a merge request's page.
var changePage = regexp.MustCompile(`^/(.+?)(?:/-)?/(pull|merge_requests)/(\d+)/?$`)

// detectJenkins reads what a multibranch pipeline sets for a change. Only the change's address tells the host.
func detectJenkins() (target, error) {
	address := strings.TrimSpace(os.Getenv("CHANGE_URL"))
	if address == "" {
		return jenkinsBranch(), nil
	}
	page, err := url.Parse(address)
	if err != nil {
		return target{}, errors.New("CHANGE_URL is not an address; unset it, and name the change with --host, --repo and --number")
	}
	found, isChange := targetOfChangePage(page)
	if isChange {
		found.head = jenkinsHead(context.Background(), git.Repo("."))
	}
	return found, nil
}

// targetOfChangePage reads the address of a pull request or a merge request.
func targetOfChangePage(page *url.URL) (target, bool) {
	match := changePage.FindStringSubmatch(page.Path)
	if match == nil {
		return target{}, false
	}
	number, err := strconv.Atoi(match[3])
	found := target{host: "gitlab", apiURL: page.Scheme + "://" + page.Host, repo: match[1], number: number}
	if match[2] == "pull" {
		found.host, found.apiURL = "github", cmp.Or(os.Getenv("GITHUB_API_URL"), gitHubAPI(page))
	}
	return found, err == nil
}

// jenkinsBranch tells the host and the number from a job's name, such as "MR-5-merge". Flags must name the rest.
func jenkinsBranch() target {
	kind, _, _ := strings.Cut(os.Getenv("BRANCH_NAME"), "-")
	number, _ := numberIn("CHANGE_ID")
	if number == 0 {
		return target{}
	}
	return target{host: map[string]string{"PR": "github", "MR": "gitlab"}[kind], number: number}
}

func gitHubAPI(page *url.URL) string {
	if host := strings.ToLower(page.Host); host == "github.com" || strings.HasSuffix(host, ".ghe.com") {
		return "https://api." + host
	}
	return fmt.Sprintf("%s://%s/api/v3", page.Scheme, page.Host)
}

// jenkinsHead finds the commit that the build is for, which no variable holds. Under the merge strategy,
// Jenkins merges the target into it, unless it is up to date. It is empty if git cannot tell.
func jenkinsHead(ctx context.Context, repo git.Repo) string {
	description, _ := repo.Output(ctx, "log", "-1", "--no-show-signature", "--format=%H %P%n%ce")
	commitLine, committer, _ := strings.Cut(strings.TrimSpace(string(description)), "\n")
	commits := strings.Split(commitLine, " ")
	if len(commits) != 3 {
		return commits[0]
	}
	// A merge that the author pushed is the head itself. Jenkins's own has its name, unless an agent sets another.
	fetched, _ := repo.Output(ctx, "for-each-ref", "--format=%(objectname)", "refs/remotes/*/"+os.Getenv("BRANCH_NAME"))
	switch heads := strings.Fields(string(fetched)); {
	case slices.Contains(heads, commits[0]):
		return commits[0]
	case committer == "nobody@nowhere" || slices.Contains(heads, commits[1]):
		return commits[1]
	}
	return ""
}
