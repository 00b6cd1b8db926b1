package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	gh "github.com/google/go-github/v57/github"

	"reviewfix/internal/review"
	"reviewfix/repair"
)

// reviewSize is the most comments in one review. Larger ones have drawn server errors.
const reviewSize = 30

// Place implements review.Host. A suggestion block replaces the lines of its thread, whatever it holds,
// and a new thread can only be opened within one hunk of the diff.
func (*Pull) Place(file review.File, hunks []repair.Hunk, thread *review.Thread) (string, bool) {
	switch first, last := hunks[0].StartLine, hunks[0].EndLine; {
	// GitHub takes a comment on a range with a removed line inside, and then refuses the click.
	case len(hunks) > 1 || review.IsBlank(hunks[0].Lines) || file.RemovesWithin(first, last):
		return "", false
	case thread != nil:
		return "suggestion", first == thread.StartLine && last == thread.EndLine && thread.OldStartLine == 0
	default:
		return "suggestion", file.InOneHunk(first, last)
	}
}

// Write implements review.Host.
func (p *Pull) Write(ctx context.Context, change review.Change, plan review.Plan) error {
	err := p.write(ctx, change, plan)
	switch {
	case isThrottled(err):
		return fmt.Errorf("%w (%w); run this again later: it repeats nothing", review.ErrThrottled, err)
	case isForbidden(err):
		const needed = "the token needs `pull-requests: write`, which it never has in a fork's pull_request run"
		return fmt.Errorf("%w: %s (%w)", review.ErrDenied, needed, err)
	}
	return err
}

func (p *Pull) write(ctx context.Context, change review.Change, plan review.Plan) error {
	for drafts := range slices.Chunk(plan.Comments, reviewSize) {
		if err := p.createReview(ctx, change, plan.Intro, drafts); err != nil {
			return err
		}
	}
	for _, draft := range plan.Replies {
		err := p.reply(ctx, *draft.Thread, draft.Body)
		if statusOf(err) == http.StatusNotFound { // The thread was deleted.
			return &review.RefusedError{Drafts: []review.Draft{draft}, Err: err}
		}
		if err != nil {
			return p.blame(ctx, err, []review.Draft{draft})
		}
	}
	if err := p.close(ctx, plan.Closings); err != nil {
		return err
	}
	if err := p.summarize(ctx, plan.Summary); err != nil {
		return err
	}
	return p.deleteAll(ctx, plan.Duplicates)
}

func (p *Pull) createReview(ctx context.Context, change review.Change, intro string, drafts []review.Draft) error {
	// Without an event the review stays pending. Without a commit a push would move every anchor.
	request := &gh.PullRequestReviewRequest{CommitID: &change.Head, Body: &intro, Event: new("COMMENT")}
	for _, draft := range drafts {
		comment := &gh.DraftReviewComment{Path: &draft.File.Path, Body: &draft.Body, Line: &draft.EndLine, Side: new("RIGHT")}
		if draft.StartLine < draft.EndLine { // GitHub refuses a range of one line.
			comment.StartLine, comment.StartSide = &draft.StartLine, comment.Side
		}
		request.Comments = append(request.Comments, comment)
	}
	_, _, err := p.rest().PullRequests.CreateReview(ctx, p.owner, p.name, p.number, request)
	return p.blame(ctx, err, drafts)
}

func (p *Pull) reply(ctx context.Context, thread review.Thread, body string) error {
	client := p.rest()
	address := fmt.Sprintf("repos/%s/%s/pulls/%d/comments/%s/replies", p.owner, p.name, p.number, thread.ID)
	request, err := client.NewRequest(http.MethodPost, address, map[string]string{"body": body})
	if err == nil {
		_, err = client.Do(ctx, request, nil)
	}
	return err
}

func (p *Pull) close(ctx context.Context, closings []review.Closing) error {
	mayResolve := true
	for _, closing := range closings {
		// Resolving comes second: a resolved thread is left alone, so a failed edit would never be made up for.
		_, _, err := p.rest().PullRequests.EditComment(ctx, p.owner, p.name, number(closing.Comment.ID),
			&gh.PullRequestComment{Body: &closing.Body})
		if isUnavailable(err) {
			err = p.reply(ctx, closing.Thread, closing.Reply)
		}
		if err != nil && statusOf(err) != http.StatusNotFound {
			return err
		}
		if mayResolve && closing.Thread.Handle != "" {
			mayResolve = !errors.Is(p.resolve(ctx, closing.Thread), errQueryRefused)
		}
	}
	return nil
}

func (p *Pull) summarize(ctx context.Context, summary *review.Summary) error {
	if summary == nil {
		return nil
	}
	note := &gh.IssueComment{Body: &summary.Body}
	if summary.ID != "" {
		if _, _, err := p.rest().Issues.EditComment(ctx, p.owner, p.name, number(summary.ID), note); !isUnavailable(err) {
			return err
		}
	}
	if !summary.News {
		return nil
	}
	_, _, err := p.rest().Issues.CreateComment(ctx, p.owner, p.name, p.number, note)
	return err
}

func (p *Pull) deleteAll(ctx context.Context, duplicates []review.Duplicate) error {
	for _, duplicate := range duplicates {
		remove := p.rest().PullRequests.DeleteComment
		if duplicate.Thread == nil {
			remove = p.rest().Issues.DeleteComment
		}
		if _, err := remove(ctx, p.owner, p.name, number(duplicate.Comment.ID)); err != nil && !isUnavailable(err) {
			return err
		}
	}
	return nil
}

// number undoes commentOf's formatting of an identifier.
func number(id string) int64 {
	parsed, _ := strconv.ParseInt(id, 10, 64)
	return parsed
}
