package github

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	gh "github.com/google/go-github/v57/github"

	"reviewfix/internal/review"
)

// MayPush implements review.Committer.
func (r *Repository) MayPush(ctx context.Context, account review.Account) (bool, error) {
	if account.Role == "OWNER" {
		return true, nil
	}
	level, _, err := r.rest().Repositories.GetPermissionLevel(ctx, r.owner, r.name, account.Name)
	if isForbidden(err) {
		return false, review.ErrNoRoles
	}
	return slices.Contains([]string{"admin", "maintain", "write"}, level.GetPermission()), err
}

// NewestCommits implements review.Committer.
func (r *Repository) NewestCommits(ctx context.Context, change review.Change) ([]review.Commit, error) {
	options := &gh.CommitsListOptions{SHA: change.Branch, ListOptions: gh.ListOptions{PerPage: pageSize}}
	listed, _, err := r.rest().Repositories.ListCommits(ctx, r.owner, r.name, options)
	if isUnavailable(err) {
		return nil, nil
	}
	var commits []review.Commit
	for _, commit := range listed {
		commits = append(commits, review.Commit{ID: commit.GetSHA(), Message: commit.GetCommit().GetMessage()})
	}
	return commits, err
}

const commitMutation = `mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }`

// Commit implements review.Committer. GitHub signs the commit, and makes the token's owner its author.
func (r *Repository) Commit(ctx context.Context, change review.Change, message string, files map[string][]byte) (string, error) {
	type object = map[string]any
	var additions []object
	for _, path := range slices.Sorted(maps.Keys(files)) {
		additions = append(additions, object{"path": path, "contents": append([]byte{}, files[path]...)}) // JSON has bytes as base64.
	}
	headline, body, _ := strings.Cut(message, "\n\n")
	input := object{
		"branch":          object{"repositoryNameWithOwner": r.fullName(), "branchName": change.Branch},
		"expectedHeadOid": change.Head,
		"message":         object{"headline": headline, "body": body},
		"fileChanges":     object{"additions": additions},
	}
	var data struct {
		CreateCommitOnBranch struct{ Commit struct{ OID string } }
	}
	err := r.send(ctx, commitMutation, object{"input": input}, &data)
	switch refusal, _ := errors.AsType[problem](err); {
	case refusal.Type == "STALE_DATA":
		return "", review.ErrHeadMoved
	case refusal.Type == "FORBIDDEN" || isForbidden(err):
		return "", fmt.Errorf("%w: the token needs `contents: write`", review.ErrDenied)
	case refusal.Message != "":
		return "", &review.RefusedError{Err: refusal}
	case err == nil && data.CreateCommitOnBranch.Commit.OID == "":
		return "", errors.New("GitHub's answer names no commit")
	}
	return data.CreateCommitOnBranch.Commit.OID, err
}

// WhyNoCI implements review.Committer.
func (p *Pull) WhyNoCI(ctx context.Context) string {
	if user, _ := p.tokenUser(ctx); user != "" {
		return ""
	}
	if app, _ := p.viewer(ctx); app != "" && strings.TrimSuffix(app, "[bot]")+"[bot]" != actionsAccount {
		return ""
	}
	return "This commit will not start CI, because it was made with the workflow's own `GITHUB_TOKEN`: push once more to start it. " +
		"A commit with a GitHub App's token or a personal access token would start it."
}
