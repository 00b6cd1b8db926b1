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
		options := &api.CreateMergeRequestDiscussionOptions{Body: &draft.Body, Position: position(change, draft.File, anchor(draft.File, draft.Hunks[0]))}
		if _, _, err := h.client.Discussions.CreateMergeRequestDiscussion(h.project, h.iid, options, api.WithContext(ctx)); err != nil {
			return refusal(draft, err)
		}
	}
	for _, draft := range plan.Replies {
		options := &api.AddMergeRequestDiscussionNoteOptions{Body: &draft.Body}
		if _, _, err := h.client.Discussions.AddMergeRequestDiscussionNote(h.project, h.iid, draft.Thread.ID, options, api.WithContext(ctx)); err != nil {
			return refusal(draft, err)
		}
	}
	for _, closing := range plan.Closings {
		if err := h.close(ctx, closing); err != nil {
			return explained(err)
		}
	}
	if plan.Summary != nil {
		if err := h.summarize(ctx, *plan.Summary); err != nil {
			return explained(err)
		}
	}
	for _, duplicate := range plan.Duplicates {
		if _, err := h.client.Notes.DeleteMergeRequestNote(h.project, h.iid, noteID(duplicate.Comment.ID), api.WithContext(ctx)); err != nil && !hasStatus(err, http.StatusNotFound) {
			return explained(err)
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

// close resolves first. The new text is what marks a closing as done, so a failure in between is made up for.
func (h *Host) close(ctx context.Context, closing review.Closing) error {
	thread := closing.Thread.ID
	resolve := &api.ResolveMergeRequestDiscussionOptions{Resolved: new(true)}
	_, _, err := h.client.Discussions.ResolveMergeRequestDiscussion(h.project, h.iid, thread, resolve, api.WithContext(ctx))
	if err != nil && !hasStatus(err, http.StatusForbidden, http.StatusNotFound) {
		return err
	}
	rewrite := &api.UpdateMergeRequestDiscussionNoteOptions{Body: &closing.Body}
	_, _, err = h.client.Discussions.UpdateMergeRequestDiscussionNote(h.project, h.iid, thread, noteID(closing.Comment.ID), rewrite, api.WithContext(ctx))
	// GitLab lets nobody below Maintainer rewrite the note of an earlier bot account.
	if hasStatus(err, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed) {
		return nil
	}
	return err
}

// summarize writes a plain note, which unlike a thread need not be resolved before merging.
func (h *Host) summarize(ctx context.Context, summary review.Summary) error {
	if summary.ID != "" {
		_, _, err := h.client.Notes.UpdateMergeRequestNote(h.project, h.iid, noteID(summary.ID), &api.UpdateMergeRequestNoteOptions{Body: &summary.Body}, api.WithContext(ctx))
		if !hasStatus(err, http.StatusForbidden) { // Otherwise it is an earlier bot account's.
			return err
		}
	}
	_, _, err := h.client.Notes.CreateMergeRequestNote(h.project, h.iid, &api.CreateMergeRequestNoteOptions{Body: &summary.Body}, api.WithContext(ctx))
	return err
}

// noteID undoes what commentsOf made of GitLab's number.
func noteID(id string) int64 {
	number, _ := strconv.ParseInt(id, 10, 64)
	return number
}
