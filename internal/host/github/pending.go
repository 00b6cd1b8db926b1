package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	gh "github.com/google/go-github/v57/github"

	"reviewfix/internal/review"
)

// blame finds the cause of a 422, whose wording has changed over time: a pending review, or else the drafts.
func (p *Pull) blame(ctx context.Context, err error, drafts []review.Draft) error {
	if statusOf(err) != http.StatusUnprocessableEntity {
		return err
	}
	pending, found := p.pendingReview(ctx)
	if !found {
		return &review.RefusedError{Drafts: drafts, Err: err}
	}
	if p.isDisposable(ctx, pending) {
		if _, _, failure := p.rest().PullRequests.DeletePendingReview(ctx, p.owner, p.name, p.number, pending.GetID()); failure == nil {
			return &review.RefusedError{Drafts: drafts, Mended: true,
				Err: fmt.Errorf("a pending review was left over, and is now deleted (%w)", err)}
		}
	}
	return &review.RefusedError{Drafts: drafts, All: true,
		Err: errors.New("the token's account has a pending review, which blocks its comments; submit or discard it")}
}

// pendingReview returns the token's unsubmitted review. GitHub lists nobody else's.
func (p *Pull) pendingReview(ctx context.Context) (*gh.PullRequestReview, bool) {
	reviews, _ := allPages(func(page gh.ListOptions) ([]*gh.PullRequestReview, *gh.Response, error) {
		return p.rest().PullRequests.ListReviews(ctx, p.owner, p.name, p.number, &page)
	})
	for _, listed := range reviews {
		if listed.GetState() == "PENDING" {
			return listed, true
		}
	}
	return nil, false
}

// isDisposable reports whether a pending review holds nothing that a person wrote.
func (p *Pull) isDisposable(ctx context.Context, pending *gh.PullRequestReview) bool {
	if accountOf(pending.GetUser(), "").Bot {
		return true
	}
	comments, err := allPages(func(page gh.ListOptions) ([]*gh.PullRequestComment, *gh.Response, error) {
		return p.rest().PullRequests.ListReviewComments(ctx, p.owner, p.name, p.number, pending.GetID(), &page)
	})
	byPerson := func(comment *gh.PullRequestComment) bool { return !review.HasFingerprint(comment.GetBody()) }
	return err == nil && !slices.ContainsFunc(comments, byPerson) && (pending.GetBody() == "" || pending.GetBody() == review.Intro)
}
