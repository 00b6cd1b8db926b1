package gitlab

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/review"
)

// MayPush implements review.Committer.
func (h *Host) MayPush(ctx context.Context, account review.Account) (bool, error) {
	mayPush, err := h.CanWrite(ctx, account)
	if errors.Is(err, review.ErrDenied) {
		return false, review.ErrNoRoles
	}
	return mayPush, err
}

// NewestCommits implements review.Committer.
func (h *Host) NewestCommits(ctx context.Context, change review.Change) ([]review.Commit, error) {
	options := &api.ListCommitsOptions{RefName: &change.Branch, ListOptions: api.ListOptions{PerPage: 100}}
	listed, _, err := h.client.Commits.ListCommits(h.project, options, api.WithContext(ctx))
	if isUnavailable(err) {
		return nil, nil
	}
	var commits []review.Commit
	for _, commit := range listed {
		commits = append(commits, review.Commit{ID: commit.ID, Message: commit.Message})
	}
	return commits, explained(err)
}

// Commit implements review.Committer. GitLab takes no expected head. So the branch is checked just before,
// and each file is guarded by the last commit that changed it.
func (h *Host) Commit(ctx context.Context, change review.Change, message string, files map[string][]byte) (string, error) {
	options := &api.CreateCommitOptions{Branch: &change.Branch, CommitMessage: &message}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		file, _, err := h.client.RepositoryFiles.GetFile(h.project, path, &api.GetFileOptions{Ref: &change.Head}, api.WithContext(ctx))
		if err != nil {
			return "", explained(err)
		}
		if file.LastCommitID == "" {
			return "", &review.RefusedError{Err: errors.New("GitLab does not tell a file's last commit, so a push could be overwritten")}
		}
		options.Actions = append(options.Actions, &api.CommitActionOptions{
			Action: new(api.FileUpdate), FilePath: &path, LastCommitID: &file.LastCommitID,
			Content: new(base64.StdEncoding.EncodeToString(files[path])), Encoding: new("base64"),
		})
	}
	if err := h.checkBranch(ctx, change); err != nil {
		return "", err
	}
	commit, _, err := h.client.Commits.CreateCommit(h.project, options, api.WithContext(ctx))
	switch {
	case err == nil:
		return commit.ID, nil
	case hasStatus(err, http.StatusForbidden):
		return "", fmt.Errorf("%w: the token needs the `api` scope, and a role that may push to the branch", review.ErrDenied)
	case !hasStatus(err, http.StatusBadRequest):
		return "", err
	case errors.Is(h.checkBranch(ctx, change), review.ErrHeadMoved):
		return "", review.ErrHeadMoved
	}
	refusal, _ := errors.AsType[*api.ErrorResponse](err)
	return "", &review.RefusedError{Err: errors.New(refusal.Message)}
}

// checkBranch also keeps a Developer from pushing, by a Maintainer's token, where Developers may not.
func (h *Host) checkBranch(ctx context.Context, change review.Change) error {
	switch branch, _, err := h.client.Branches.GetBranch(h.project, change.Branch, api.WithContext(ctx)); {
	case hasStatus(err, http.StatusNotFound): // The commit will say so.
		return nil
	case err != nil:
		return explained(err)
	case branch.Protected && !branch.DevelopersCanPush:
		return &review.RefusedError{Err: errors.New("the branch is protected")}
	case branch.Commit != nil && branch.Commit.ID != change.Head:
		return review.ErrHeadMoved
	}
	return nil
}

// WhyNoCI implements review.Committer. Every commit starts a pipeline.
func (*Host) WhyNoCI(context.Context) string { return "" }
