// Package github is the review.Host for a pull request on GitHub or GitHub Enterprise Server.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	gh "github.com/google/go-github/v57/github"

	"reviewfix/internal/host/transport"
	"reviewfix/internal/review"
)

const pageSize = 100

// Repository is a repository's API.
type Repository struct {
	client      *http.Client
	api         *url.URL
	graphQL     string
	owner, name string

	mutex sync.Mutex
	user  *string // The token's user, once asked for. It is empty for an app.
}

// Address says where a repository is.
type Address struct {
	// API is the root of the REST API, by default github.com's. GraphQL is by default the endpoint beside it.
	API, GraphQL string
	// Repository is "owner/name".
	Repository string
}

// New prepares calls to a repository. It makes none.
func New(client *http.Client, address Address, token string) (*Repository, error) {
	root := strings.TrimRight(cmp.Or(address.API, "https://api.github.com"), "/")
	api, err := transport.ParseAddress(root + "/")
	if err != nil {
		return nil, err
	}
	owner, name, _ := strings.Cut(address.Repository, "/")
	if owner == "" || name == "" || strings.Contains(name, "/") {
		return nil, fmt.Errorf("%q is no GitHub repository; name it with --repo OWNER/NAME", address.Repository)
	}
	graphQL := cmp.Or(address.GraphQL, strings.TrimSuffix(root, "/v3")+"/graphql")
	authorized := *client
	authorized.Transport = &connection{next: cmp.Or(client.Transport, http.DefaultTransport), token: token, host: api.Host}
	return &Repository{client: &authorized, api: api, graphQL: graphQL, owner: owner, name: name}, nil
}

func (r *Repository) fullName() string { return r.owner + "/" + r.name }

// rest returns a new client for each call. One that has seen the rate limit run out
// fails later calls by itself, where the HTTP client would wait.
func (r *Repository) rest() *gh.Client {
	client := gh.NewClient(r.client)
	client.BaseURL, client.UserAgent = r.api, "reviewfix"
	return client
}

// Find returns the number of the open pull request whose head is a commit, or 0 if there is none.
// The branch, "owner:name", narrows the search if it is known.
func (r *Repository) Find(ctx context.Context, head, branch string) (int, error) {
	pulls, err := allPages(func(page gh.ListOptions) ([]*gh.PullRequest, *gh.Response, error) {
		return r.rest().PullRequests.List(ctx, r.owner, r.name, &gh.PullRequestListOptions{State: "open", Head: branch, ListOptions: page})
	})
	if statusOf(err) == http.StatusNotFound {
		pulls, _, err = r.rest().PullRequests.ListPullRequestsWithCommit(ctx, r.owner, r.name, head, &gh.ListOptions{PerPage: pageSize})
	}
	for _, pull := range pulls {
		if pull.GetHead().GetSHA() == head && pull.GetState() != "closed" {
			return pull.GetNumber(), nil
		}
	}
	if err == nil && branch != "" {
		// A run that a review started can name a fork's branch with this repository's owner.
		return r.Find(ctx, head, "")
	}
	return 0, explainRead(err)
}

// Pull is one pull request.
type Pull struct {
	*Repository
	number int
	// isEmpty tells that the pull request says it changes no file.
	isEmpty atomic.Bool
}

// Pull returns the pull request with a number.
func (r *Repository) Pull(number int) *Pull { return &Pull{Repository: r, number: number} }

// Traits implements review.Host.
func (*Pull) Traits() review.Traits {
	return review.Traits{Name: "GitHub", MaxBody: 65536, Editable: true, HTML: true, LosesModes: true}
}

func allPages[T any](list func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var all []T
	for page := (gh.ListOptions{PerPage: pageSize}); ; {
		items, response, err := list(page)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if response.NextPage <= page.Page {
			return all, nil
		}
		page.Page = response.NextPage
	}
}

// statusOf is the HTTP status of a refusal. It is 0 for a rate limit, and for no answer.
func statusOf(err error) int {
	var refusal *gh.ErrorResponse
	if errors.As(err, &refusal) && !isThrottled(err) {
		return refusal.Response.StatusCode
	}
	return 0
}

func isThrottled(err error) bool {
	refusal, refused := errors.AsType[*gh.ErrorResponse](err)
	return refused && (transport.SaysThrottled(refusal.Error()) || strings.Contains(refusal.Message, "rate limit")) ||
		errors.As(err, new(*gh.RateLimitError)) || errors.As(err, new(*gh.AbuseRateLimitError))
}

// isForbidden includes 404, which is how GitHub hides what a token may not touch.
func isForbidden(err error) bool {
	return slices.Contains([]int{http.StatusForbidden, http.StatusNotFound}, statusOf(err))
}

// isUnavailable reports whether the server lacks a call, or keeps it from the token.
func isUnavailable(err error) bool {
	return isForbidden(err) || statusOf(err) == http.StatusMethodNotAllowed
}

func explainRead(err error) error {
	switch {
	case errors.As(err, new(*gh.RateLimitError)):
		return fmt.Errorf("%w; run this again after that", err)
	case statusOf(err) == http.StatusUnauthorized:
		return fmt.Errorf("%w; GitHub does not know the token in GITHUB_TOKEN, or it has expired", err)
	case isForbidden(err):
		return fmt.Errorf("%w; check the repository and the number, and give the token `pull-requests: write` and `contents: read`", err)
	}
	return err
}
