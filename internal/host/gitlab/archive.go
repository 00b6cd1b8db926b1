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
	return func(yield func(history.Reviewed, error) bool) {
		err := a.eachMerged(ctx, &since, func(host *Host, request *api.BasicMergeRequest) bool {
			merged := *cmp.Or(request.MergedAt, request.UpdatedAt, &since) // Old merge requests lack the first.
			state := review.Change{Head: request.SHA, URL: request.WebURL, Closed: true}
			change := history.Reviewed{Number: int(request.IID), Merged: merged, Host: host, State: state, IsVotedDown: host.isVotedDown}
			return merged.Before(since) || yield(change, nil)
		})
		if err != nil {
			yield(history.Reviewed{}, err)
		}
	}
}

// eachMerged visits the merged merge requests, the newest first, until visit returns false.
func (a *Archive) eachMerged(ctx context.Context, updatedAfter *time.Time, visit func(*Host, *api.BasicMergeRequest) bool) error {
	options := &api.ListProjectMergeRequestsOptions{
		State: new("merged"), UpdatedAfter: updatedAfter, ListOptions: api.ListOptions{PerPage: 100},
	}
	for request, err := range api.Scan2(func(page api.PaginationOptionFunc) ([]*api.BasicMergeRequest, *api.Response, error) {
		return a.project.client.MergeRequests.ListProjectMergeRequests(a.project.project, options, page, api.WithContext(ctx))
	}) {
		if err != nil {
			return fmt.Errorf("listing the merge requests of %s: %w", a.project.project, explained(err))
		}
		if !visit(&Host{a.project.client, a.project.project, request.IID}, request) {
			break
		}
	}
	return nil
}

func (h *Host) isVotedDown(ctx context.Context, comment review.Comment) (bool, error) {
	options := &api.ListAwardEmojiOptions{ListOptions: api.ListOptions{PerPage: 100}}
	awards, _, err := h.client.AwardEmoji.ListMergeRequestAwardEmojiOnNote(
		h.project, h.iid, noteID(comment.ID), options, api.WithContext(ctx))
	if isUnavailable(err) {
		return false, nil
	}
	return slices.ContainsFunc(awards, func(award *api.AwardEmoji) bool { return award.Name == "thumbsdown" }), err
}
