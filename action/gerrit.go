package action

import (
	"context"
	"errors"
	"net/http"
	"os"
	"regexp"

	"reviewfix/internal/cli"
	"reviewfix/internal/host/gerrit"
	"reviewfix/internal/review"
)

// gerritPage matches the address of a change, "/c/PROJECT/+/N" or an older form, and takes the server's.
var gerritPage = regexp.MustCompile(`^(https?://.+?)(?:/c/.+/\+|/#/c|/c)?/\d+/?$`)

// detectGerrit reads what Jenkins's Gerrit Trigger sets. GERRIT_HOST is of no use: it describes the SSH connection.
func detectGerrit() (target, error) {
	number, err := numberIn("GERRIT_CHANGE_NUMBER")
	if number == 0 {
		return target{}, err
	}
	found := target{host: "gerrit", repo: os.Getenv("GERRIT_PROJECT"), number: number, head: os.Getenv("GERRIT_PATCHSET_REVISION")}
	if match := gerritPage.FindStringSubmatch(os.Getenv("GERRIT_CHANGE_URL")); match != nil {
		found.apiURL = match[1]
	}
	return found, nil
}

func openGerrit(ctx context.Context, change target, client *http.Client) (review.Host, error) {
	server, err := gerrit.NewClient(client, change.apiURL)
	switch {
	case err != nil:
		return nil, err
	case change.number == 0:
		return nil, errors.New("name the Gerrit change with --number")
	case server.Anonymous() && !change.readsOnly:
		return nil, gerrit.ErrNoCredentials
	}
	host, err := gerrit.Open(ctx, server, change.repo, change.number)
	return host, cli.Failed(err)
}
