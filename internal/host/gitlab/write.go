package gitlab

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/review"
)

// Write implements review.Host. It makes one call for each comment. Draft notes would make one review of them,
// but publishing those drops a note with a bad position in silence, and sends out what a crashed run left behind.
func (h *Host) Write(ctx context.Context, change review.Change, plan review.Plan) error {
	for _, draft := range slices.Concat(plan.Comments, plan.Replies) {
		if mayRunQuickAction(draft.Body) {
			return &review.RefusedError{Drafts: []review.Draft{draft}, Err: errors.New("a line of it could be taken for a quick action")}
		}
	}
	for _, draft := range plan.Comments {
		line := draft.EndLine
		if len(draft.Hunks) > 0 {
			line = anchor(draft.File, draft.Hunks[0])
		}
		options := &api.CreateMergeRequestDiscussionOptions{Body: &draft.Body, Position: position(change, draft.File, line)}
		if _, _, err := h.client.Discussions.CreateMergeRequestDiscussion(h.project, h.iid, options, api.WithContext(ctx)); err != nil {
			return refusal(draft, err)
		}
	}
	for _, draft := range plan.Replies {
		if err := h.reply(ctx, *draft.Thread, draft.Body); err != nil {
			return refusal(draft, err)
		}
	}
	return explained(h.tidyUp(ctx, plan))
}

// tidyUp does the part of a plan that posts no suggestion.
func (h *Host) tidyUp(ctx context.Context, plan review.Plan) error {
	for _, closing := range plan.Closings {
		if err := h.close(ctx, closing); err != nil {
			return err
		}
	}
	if plan.Summary != nil {
		if err := h.summarize(ctx, *plan.Summary); err != nil {
			return err
		}
	}
	for _, duplicate := range plan.Duplicates {
		_, err := h.client.Notes.DeleteMergeRequestNote(h.project, h.iid, noteID(duplicate.Comment.ID), api.WithContext(ctx))
		if err != nil && !isUnavailable(err) {
			return err
		}
	}
	return nil
}

var quickAction = regexp.MustCompile(`(?m)^/\w`)

// mayRunQuickAction reports whether a line like "/close" lacks the sure protection of a code block. When older versions
// look for quick actions they know only fences of three backticks, and pair an escaped backtick with a fence's first.
func mayRunQuickAction(body string) bool {
	words, _, _ := strings.Cut(body, "\n```")
	return quickAction.MatchString(body) && (strings.Contains(body, "````") || strings.Count(words, "`")%2 == 1)
}

// refusal takes a 404 for the draft's fault too: someone has deleted its thread.
func refusal(draft review.Draft, err error) error {
	if hasStatus(err, http.StatusBadRequest, http.StatusNotFound, http.StatusUnprocessableEntity) {
		return &review.RefusedError{Drafts: []review.Draft{draft}, Err: err}
	}
	return explained(err)
}

func (h *Host) reply(ctx context.Context, thread review.Thread, body string) error {
	options := &api.AddMergeRequestDiscussionNoteOptions{Body: &body}
	_, _, err := h.client.Discussions.AddMergeRequestDiscussionNote(h.project, h.iid, thread.ID, options, api.WithContext(ctx))
	return err
}

// close resolves first. Either step ends the thread for later runs, and this one can block a merge.
func (h *Host) close(ctx context.Context, closing review.Closing) error {
	if err := h.resolve(ctx, closing.Thread); err != nil {
		return err
	}
	rewrite := &api.UpdateMergeRequestDiscussionNoteOptions{Body: &closing.Body}
	_, _, err := h.client.Discussions.UpdateMergeRequestDiscussionNote(h.project, h.iid, closing.Thread.ID, noteID(closing.Comment.ID),
		rewrite, api.WithContext(ctx))
	if !isUnavailable(err) {
		return err
	}
	// GitLab lets nobody below Maintainer rewrite the note of an earlier bot account.
	if err := h.reply(ctx, closing.Thread, closing.Reply); err != nil && !hasStatus(err, http.StatusNotFound) {
		return err
	}
	return h.resolve(ctx, closing.Thread) // A reply can reopen it.
}

func (h *Host) resolve(ctx context.Context, thread review.Thread) error {
	options := &api.ResolveMergeRequestDiscussionOptions{Resolved: new(true)}
	_, _, err := h.client.Discussions.ResolveMergeRequestDiscussion(h.project, h.iid, thread.ID, options, api.WithContext(ctx))
	if !isUnavailable(err) {
		return err
	}
	return nil
}

// summarize writes a plain note if it can, which unlike a thread need not be resolved before merging.
func (h *Host) summarize(ctx context.Context, summary review.Summary) error {
	if summary.ID != "" {
		_, _, err := h.client.Notes.UpdateMergeRequestNote(h.project, h.iid, noteID(summary.ID),
			&api.UpdateMergeRequestNoteOptions{Body: &summary.Body}, api.WithContext(ctx))
		if !isUnavailable(err) {
			return err
		}
	}
	if !summary.News {
		return nil
	}
	_, _, err := h.client.Notes.CreateMergeRequestNote(h.project, h.iid, &api.CreateMergeRequestNoteOptions{Body: &summary.Body},
		api.WithContext(ctx))
	if isUnavailable(err) {
		_, _, err = h.client.Discussions.CreateMergeRequestDiscussion(h.project, h.iid,
			&api.CreateMergeRequestDiscussionOptions{Body: &summary.Body}, api.WithContext(ctx))
	}
	return err
}

// noteID undoes what commentsOf made of GitLab's number.
func noteID(id string) int64 {
	number, _ := strconv.ParseInt(id, 10, 64)
	return number
}
