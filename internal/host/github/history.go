package github

import (
	"cmp"
	"context"
	"iter"
	"net/http"
	"time"

	gh "github.com/google/go-github/v57/github"

	"reviewfix/internal/history"
	"reviewfix/internal/review"
)

// Merged implements history.Project.
func (r *Repository) Merged(ctx context.Context) iter.Seq2[history.Merged, error] {
	return func(yield func(history.Merged, error) bool) {
		err := r.eachClosed(ctx, "created", func(pull *gh.PullRequest) bool {
			return pull.MergedAt == nil || yield(&merged{r, pull, map[string]*gh.CommitsComparison{}}, nil)
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// MergedSince implements history.Archive. The list cannot be ordered by the merge, but merging is an update.
func (r *Repository) MergedSince(ctx context.Context, since time.Time) iter.Seq2[history.Reviewed, error] {
	return func(yield func(history.Reviewed, error) bool) {
		err := r.eachClosed(ctx, "updated", func(pull *gh.PullRequest) bool {
			if pull.MergedAt == nil || pull.MergedAt.Before(since) {
				return pull.UpdatedAt == nil || !pull.UpdatedAt.Before(since)
			}
			state := review.Change{Head: pull.GetHead().GetSHA(), URL: pull.GetHTMLURL(), Closed: true}
			number := pull.GetNumber()
			return yield(history.Reviewed{Number: number, Merged: pull.MergedAt.Time, Host: r.Pull(number), State: state}, nil)
		})
		if err != nil {
			yield(history.Reviewed{}, err)
		}
	}
}

// eachClosed visits the closed pull requests, the newest by an order first, until visit returns false.
func (r *Repository) eachClosed(ctx context.Context, order string, visit func(*gh.PullRequest) bool) error {
	options := &gh.PullRequestListOptions{State: "closed", Sort: order, Direction: "desc", ListOptions: gh.ListOptions{PerPage: pageSize}}
	for {
		pulls, response, err := r.rest().PullRequests.List(ctx, r.owner, r.name, options)
		if err != nil {
			return explainRead(err)
		}
		for _, pull := range pulls {
			if !visit(pull) {
				return nil
			}
		}
		if response.NextPage <= options.Page {
			return nil
		}
		options.Page = response.NextPage
	}
}

type merged struct {
	*Repository
	pull *gh.PullRequest
	// compared holds the comparison of each version with the target branch.
	compared map[string]*gh.CommitsComparison
}

func (m *merged) Number() int    { return m.pull.GetNumber() }
func (m *merged) Author() string { return m.pull.GetUser().GetLogin() }
func (m *merged) Final() string  { return m.pull.GetHead().GetSHA() }

func (m *merged) Openings(ctx context.Context) ([]history.Opening, error) {
	comments, err := allPages(func(page gh.ListOptions) ([]*gh.PullRequestComment, *gh.Response, error) {
		return m.rest().PullRequests.ListComments(ctx, m.owner, m.name, m.Number(), &gh.PullRequestListCommentsOptions{ListOptions: page})
	})
	replies := map[int64][]review.Comment{}
	for _, comment := range comments {
		replies[comment.GetInReplyTo()] = append(replies[comment.GetInReplyTo()], commentOf(comment))
	}
	var openings []history.Opening
	for _, comment := range comments {
		isOnNewLines := comment.GetSide() != "LEFT" && comment.GetSubjectType() != "file" && comment.GetOriginalLine() != 0
		if comment.GetInReplyTo() != 0 || !isOnNewLines {
			continue
		}
		opening := history.Opening{
			Comment: commentOf(comment), Replies: replies[comment.GetID()], Version: comment.GetOriginalCommitID(), Path: comment.GetPath(),
			StartLine: cmp.Or(comment.GetOriginalStartLine(), comment.GetOriginalLine()), EndLine: comment.GetOriginalLine(),
		}
		if comment.GetStartSide() == "LEFT" { // That number counts in the old file.
			opening.StartLine = opening.EndLine
		}
		openings = append(openings, opening)
	}
	return openings, explainRead(err)
}

// compare goes by the target branch as it was before the merge. The branch of today holds the change.
func (m *merged) compare(ctx context.Context, version string) (*gh.CommitsComparison, error) {
	if _, found := m.compared[version]; !found {
		comparison, _, err := m.rest().Repositories.CompareCommits(ctx, m.owner, m.name, m.pull.GetBase().GetSHA(), version,
			&gh.ListOptions{PerPage: 1})
		// GitHub gives up on histories that share nothing, and on a diff that takes too long.
		if status := statusOf(err); err != nil && status != http.StatusNotFound && status != http.StatusUnprocessableEntity {
			return nil, explainRead(err)
		}
		m.compared[version] = comparison
	}
	return m.compared[version], nil
}

func (m *merged) Paths(ctx context.Context, version string) (paths []string, err error) {
	comparison, err := m.compare(ctx, version)
	for _, file := range cmp.Or(comparison, &gh.CommitsComparison{}).Files {
		paths = append(paths, file.GetFilename())
	}
	return paths, err
}

func (m *merged) BaseContent(ctx context.Context, version, path string) ([]byte, error) {
	comparison, err := m.compare(ctx, version)
	switch {
	case err != nil:
		return nil, err
	case comparison == nil && version == m.Final():
		return m.Content(ctx, m.pull.GetBase().GetSHA(), path)
	case comparison == nil:
		return nil, history.ErrNoBase
	}
	for _, file := range comparison.Files {
		if file.GetFilename() == path && file.GetStatus() == "renamed" {
			path = file.GetPreviousFilename()
			break
		}
	}
	return m.Content(ctx, comparison.GetMergeBaseCommit().GetSHA(), path)
}
