package action

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"

	"reviewfix/internal/host/gitlab"
	"reviewfix/internal/review"
)

const gitLabCom = "https://gitlab.com"

const gitLabTokenNeeded = "set GITLAB_TOKEN to a project, group or personal access token with the api scope and the Developer role"

// openMergeRequest matches the first of those that a branch pipeline's branch is the source of: "group/shop!7,group/shop!9".
var openMergeRequest = regexp.MustCompile(`^([^!,]+)!(\d+)`)

func detectGitLab() (target, error) {
	if !strings.EqualFold(os.Getenv("GITLAB_CI"), "true") {
		return target{}, nil
	}
	number, err := numberIn("CI_MERGE_REQUEST_IID")
	project := os.Getenv("CI_MERGE_REQUEST_PROJECT_PATH")
	if open := openMergeRequest.FindStringSubmatch(os.Getenv("CI_OPEN_MERGE_REQUESTS")); open != nil && number == 0 && err == nil {
		project = open[1]
		number, err = strconv.Atoi(open[2])
	}
	return target{
		host: "gitlab", number: number,
		apiURL: cmp.Or(os.Getenv("CI_API_V4_URL"), os.Getenv("CI_SERVER_URL")),
		// A fork's pipeline runs in the fork, while the merge request belongs to its target.
		repo: cmp.Or(os.Getenv("CI_MERGE_REQUEST_PROJECT_ID"), project, os.Getenv("CI_PROJECT_ID")),
		// Merged-results and merge-train pipelines build a commit that is on neither branch. Only they set the first.
		head: cmp.Or(os.Getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"), os.Getenv("CI_COMMIT_SHA")),
	}, err
}

func openGitLab(_ context.Context, change target, client *http.Client) (review.Host, error) {
	token, jobToken := strings.TrimSpace(os.Getenv("GITLAB_TOKEN")), os.Getenv("CI_JOB_TOKEN")
	switch {
	case change.number == 0:
		return nil, errors.New(`this is no merge request pipeline: give the job the rule ` +
			`'if: $CI_PIPELINE_SOURCE == "merge_request_event"', or name the merge request with --number`)
	case change.repo == "":
		return nil, errors.New("name the GitLab project with --repo GROUP/PROJECT")
	case jobToken != "" && cmp.Or(token, jobToken) == jobToken:
		return nil, errors.New("CI_JOB_TOKEN can neither read threads nor post: " + gitLabTokenNeeded +
			". If it is set, see that the variable is not protected, which keeps it from merge request pipelines")
	case token == "":
		return nil, errors.New(gitLabTokenNeeded)
	}
	return gitlab.New(client, cmp.Or(change.apiURL, gitLabCom), token, change.repo, change.number)
}
