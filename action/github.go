package action

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"reviewfix/internal/cli"
	"reviewfix/internal/host/github"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

func inActions() bool {
	return os.Getenv("GITHUB_ACTIONS") == "true" || os.Getenv("GITHUB_EVENT_PATH") != ""
}

// event is the part of a workflow's payload that names a pull request.
type event struct {
	Number      int
	PullRequest eventPull `json:"pull_request"`
	Issue       struct {
		Number      int
		PullRequest *struct{} `json:"pull_request"`
	}
	WorkflowRun struct {
		HeadSHA        string                                 `json:"head_sha"`
		HeadBranch     string                                 `json:"head_branch"`
		HeadRepository struct{ Owner struct{ Login string } } `json:"head_repository"`
		PullRequests   []eventPull                            `json:"pull_requests"`
	} `json:"workflow_run"`
	Repository struct {
		ID       int64
		FullName string `json:"full_name"`
	}
}

type eventPull struct {
	Number int
	Head   struct{ SHA string }
	Base   struct{ Repo struct{ ID int64 } }
}

func detectActions() (target, error) {
	if !inActions() {
		return target{}, nil
	}
	payload, err := readEvent(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return target{}, fmt.Errorf("cannot read the event in GITHUB_EVENT_PATH: %w", err)
	}
	name := os.Getenv("GITHUB_EVENT_NAME")
	found := target{
		host: "github", repo: cmp.Or(os.Getenv("GITHUB_REPOSITORY"), payload.Repository.FullName),
		number: cmp.Or(payload.PullRequest.Number, payload.Number), head: payload.PullRequest.Head.SHA,
		byReview: slices.Contains([]string{"pull_request_review", "pull_request_review_comment", "issue_comment"}, name),
	}
	if slices.Contains([]string{"pull_request_target", "workflow_run", "issue_comment"}, name) {
		found.privileged = name
	}
	if payload.Issue.PullRequest != nil {
		found.number = payload.Issue.Number
	}
	if run := payload.WorkflowRun; run.HeadSHA != "" {
		found.head = run.HeadSHA
		if owner := run.HeadRepository.Owner.Login; owner != "" && run.HeadBranch != "" {
			found.branch = owner + ":" + run.HeadBranch
		}
		// The list is empty for a fork, or holds other pull requests that have a branch of the same name.
		for _, pull := range slices.Backward(run.PullRequests) {
			isHere := pull.Base.Repo.ID == payload.Repository.ID || pull.Base.Repo.ID == 0 || payload.Repository.ID == 0
			if isHere && cmp.Or(pull.Head.SHA, run.HeadSHA) == run.HeadSHA {
				found.number = pull.Number
			}
		}
	}
	return found, nil
}

func readEvent(file string) (payload event, err error) {
	if file == "" {
		return event{}, nil
	}
	input, err := os.Open(file)
	if err != nil {
		return event{}, err
	}
	defer input.Close()
	err = json.NewDecoder(text.Decoded(input)).Decode(&payload)
	return payload, err
}

func gitHubAddress(project target) github.Address {
	address := github.Address{API: cmp.Or(project.apiURL, os.Getenv("GITHUB_API_URL")), Repository: project.repo}
	if address.API == os.Getenv("GITHUB_API_URL") {
		address.GraphQL = os.Getenv("GITHUB_GRAPHQL_URL")
	}
	return address
}

func openGitHub(ctx context.Context, change target, client *http.Client) (review.Host, error) {
	if change.number == 0 && change.head == "" {
		if inActions() {
			return nil, fmt.Errorf("%w: the %s event is not a pull request's; name one with --number", review.ErrSuperseded,
				os.Getenv("GITHUB_EVENT_NAME"))
		}
		return nil, errors.New("name the pull request with --number")
	}
	token := strings.TrimSpace(os.Getenv("GITHUB_TOKEN"))
	if token == "" && !change.readsOnly {
		return nil, errors.New("set GITHUB_TOKEN to a token with `pull-requests: write`; " +
			"a workflow's step needs `env: GITHUB_TOKEN: ${{ github.token }}`")
	}
	repository, err := github.New(client, gitHubAddress(change), token)
	if err != nil {
		return nil, err
	}
	if change.number == 0 {
		if change.number, err = repository.Find(ctx, change.head, change.branch); err != nil {
			return nil, cli.Failed(err)
		}
		if change.number == 0 {
			return nil, fmt.Errorf("%w: no open pull request has commit %.12s as its head", review.ErrSuperseded, change.head)
		}
	}
	return repository.Pull(change.number), nil
}
