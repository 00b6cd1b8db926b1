package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/review"
	"reviewfix/internal/text"
)

func (h *Host) discussions(ctx context.Context, change review.Change) (review.Conversation, error) {
	options := &api.ListMergeRequestDiscussionsOptions{ListOptions: api.ListOptions{PerPage: 100}}
	discussions, err := api.ScanAndCollect(func(page api.PaginationOptionFunc) ([]*api.Discussion, *api.Response, error) {
		return h.client.Discussions.ListMergeRequestDiscussions(h.project, h.iid, options, page, api.WithContext(ctx))
	})
	if err != nil {
		return review.Conversation{}, explained(err)
	}
	var conversation review.Conversation
	for _, discussion := range discussions {
		notes := slices.DeleteFunc(discussion.Notes, func(note *api.Note) bool { return note == nil || note.System })
		if len(notes) > 0 && notes[0].Position != nil {
			conversation.Threads = append(conversation.Threads, threadOf(discussion.ID, notes, change))
		} else {
			conversation.Notes = append(conversation.Notes, commentsOf(notes, change)...)
		}
	}
	return conversation, nil
}

// Conversation implements review.Host.
func (h *Host) Conversation(ctx context.Context, change review.Change) (review.Conversation, error) {
	conversation, err := h.discussions(ctx, change)
	if err != nil {
		return review.Conversation{}, err
	}
	user, _, err := h.client.Users.CurrentUser(api.WithContext(ctx))
	switch {
	case err == nil:
		conversation.Self = user.Username
	case hasStatus(err, http.StatusNotFound):
		conversation.Self, conversation.IsSelfGuessed = guessSelf(change, conversation), true
	default:
		return review.Conversation{}, fmt.Errorf("asking GitLab whose token this is: %w", explained(err))
	}
	return conversation, nil
}

// threadOf keeps the position's own line as the Handle. The offsets of a suggestion in a reply count from there.
func threadOf(id string, notes []*api.Note, change review.Change) review.Thread {
	position := notes[0].Position
	line := int(cmp.Or(position.NewLine, position.OldLine))
	thread := review.Thread{
		ID: id, Path: cmp.Or(position.NewPath, position.OldPath), Commit: position.HeadSHA,
		Handle:  strconv.Itoa(line),
		OldSide: position.NewLine == 0 && position.OldLine != 0,
		// GitLab moves a position to each new head for as long as its line is there.
		Outdated: position.HeadSHA != change.Head,
		Resolved: notes[0].Resolved && !slices.ContainsFunc(notes, func(note *api.Note) bool { return note.Resolvable && !note.Resolved }),
		Comments: commentsOf(notes, change),
	}
	if above, below := extent(notes[0]); line > 0 {
		thread.StartLine, thread.EndLine = max(line-above, 1), line+below
	}
	return thread
}

// extent tells how far a note reaches from its line: as far as its suggestion, or as the lines that were selected.
// Of those it takes only the count, because their numbers can lag behind a position that has moved.
func extent(note *api.Note) (above, below int) {
	if above, below, found := text.SuggestionOffsets(note.Body); found {
		return min(above, maxOffset), min(below, maxOffset)
	}
	lines := note.Position.LineRange
	if lines == nil || lines.StartRange == nil || lines.EndRange == nil || lines.StartRange.NewLine == 0 {
		return 0, 0
	}
	return max(int(lines.EndRange.NewLine-lines.StartRange.NewLine), 0), 0
}

func commentsOf(notes []*api.Note, change review.Change) []review.Comment {
	var comments []review.Comment
	for _, note := range notes {
		author := review.Account{Name: note.Author.Username, ID: strconv.FormatInt(note.Author.ID, 10),
			Bot: botName.MatchString(note.Author.Username)}
		id := strconv.FormatInt(note.ID, 10)
		comments = append(comments, review.Comment{
			ID: id, Author: author, Body: note.Body, URL: change.URL + "#note_" + id,
			Created: *cmp.Or(note.CreatedAt, &time.Time{}), Updated: *cmp.Or(note.UpdatedAt, &time.Time{}),
		})
	}
	return comments
}
