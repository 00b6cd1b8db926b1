package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"time"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/history"
	"reviewfix/internal/review"
)

// Archive is a project's merged merge requests.
type Archive struct{ project Host }

// NewArchive opens a project, which is named by its number or its path.
func NewArchive(client *http.Client, apiURL, token, project string) (*Archive, error) {
	host, err := New(client, apiURL, token, project, 0)
	if err != nil {
		return nil, err
	}
	return &Archive{*host}, nil
}

// MergedSince implements history.Archive.
func (a *Archive) MergedSince(ctx context.Context, since time.Time) iter.Seq2[history.Reviewed, error] {
	options := &api.ListProjectMergeRequestsOptions{State: new("merged"), UpdatedAfter: &since, ListOptions: api.ListOptions{PerPage: 100}}
	requests := api.Scan2(func(page api.PaginationOptionFunc) ([]*api.BasicMergeRequest, *api.Response, error) {
		return a.project.client.MergeRequests.ListProjectMergeRequests(a.project.project, options, page, api.WithContext(ctx))
	})
	return func(yield func(history.Reviewed, error) bool) {
		for request, err := range requests {
			if err != nil {
				yield(history.Reviewed{}, fmt.Errorf("listing the merge requests of %s: %w", a.project.project, explained(err)))
				return
			}
			merged := *cmp.Or(request.MergedAt, request.UpdatedAt, &since) // Old merge requests lack the first.
			host := &Host{a.project.client, a.project.project, request.IID}
			state := review.Change{Head: request.SHA, URL: request.WebURL, Closed: true}
			change := history.Reviewed{Number: int(request.IID), Merged: merged, Host: host, State: state, IsVotedDown: host.isVotedDown}
			if !merged.Before(since) && !yield(change, nil) {
				return
			}
		}
	}
}

func (h *Host) isVotedDown(ctx context.Context, comment review.Comment) (bool, error) {
	options := &api.ListAwardEmojiOptions{ListOptions: api.ListOptions{PerPage: 100}}
	awards, _, err := h.client.AwardEmoji.ListMergeRequestAwardEmojiOnNote(h.project, h.iid, noteID(comment.ID), options, api.WithContext(ctx))
	if isUnavailable(err) {
		return false, nil
	}
	return slices.ContainsFunc(awards, func(award *api.AwardEmoji) bool { return award.Name == "thumbsdown" }), err
}
