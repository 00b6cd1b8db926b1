// Package stats tells what became of the suggestions on merged changes. All that it knows is in their comments and files.
package stats

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"reviewfix/internal/history"
	"reviewfix/internal/review"
	"reviewfix/repair"
)

// Outcome is what became of a suggestion.
type Outcome int

// The outcomes, in the order in which they are shown.
const (
	Applied Outcome = iota
	Fixed
	Dismissed
	Ignored
)

// Suggestion is one that was offered in a thread.
type Suggestion struct {
	Subjects []review.Subject
	Outcome  Outcome
	Merged   time.Time
	// URL is its page. Objection is the last thing that a person said after it.
	URL, Objection string
}

// Read returns the suggestions of a merged change. It also counts those whose version the host no longer has.
func Read(
	ctx context.Context, change history.Reviewed, pull *review.Pull, settings review.Settings,
) (all []Suggestion, lost int, err error) {
	conversation, err := pull.Conversation(ctx)
	if err != nil {
		return nil, 0, err
	}
	posted := conversation.Posted(func(author review.Account) bool { return author.Bot || settings.IsOurs(author.Name, conversation) })
	for _, shown := range posted {
		// A summary forgets what was fixed, so its entries would all count as ignored.
		if shown.Thread == nil || shown.Replaced {
			continue
		}
		if conversation.ResolvedUnknown != nil {
			return nil, 0, conversation.ResolvedUnknown
		}
		outcome, err := outcomeOf(ctx, change, pull, shown)
		if errors.Is(err, fs.ErrNotExist) {
			lost++
			continue
		} else if err != nil {
			return nil, 0, err
		}
		suggestion := Suggestion{Subjects: shown.Subjects(), Outcome: outcome, Merged: change.Merged, URL: shown.Comment.URL}
		if replies := repliesTo(shown); len(replies) > 0 {
			suggestion.Objection = replies[len(replies)-1]
		}
		all = append(all, suggestion)
	}
	return all, lost, nil
}

var thumbsDown = regexp.MustCompile(`^(👎|:-1:|:thumbsdown:|-1\b)`)

func outcomeOf(ctx context.Context, change history.Reviewed, pull *review.Pull, shown review.Posted) (Outcome, error) {
	switch fate, err := fateOf(ctx, pull, shown); {
	case err != nil:
		return 0, err
	case fate == history.Applied:
		return Applied, nil
	case fate == history.Rewritten || shown.Gone:
		return Fixed, nil
	case shown.Thread.Resolved || shown.Closed || shown.Comment.VotedDown || slices.ContainsFunc(repliesTo(shown), thumbsDown.MatchString):
		return Dismissed, nil
	case change.IsVotedDown == nil:
		return Ignored, nil
	}
	if isVotedDown, err := change.IsVotedDown(ctx, shown.Comment); !isVotedDown {
		return Ignored, err
	}
	return Dismissed, nil
}

// fateOf goes by the hunks at the defect. The rest of a patch only serves those: its import may be there for another fix.
func fateOf(ctx context.Context, pull *review.Pull, shown review.Posted) (history.Fate, error) {
	hunks := shown.AtDefect()
	if len(hunks) == 0 { // The first release erased what it closed.
		return history.Standing, nil
	}
	then, err := pull.Text(ctx, shown.Commit, hunks[0].Path)
	if err != nil {
		return 0, err
	}
	merged, err := mergedText(ctx, pull, hunks[0], then)
	return history.FateOf(hunks, then, merged), err
}

// mergedText follows a rename, and is empty for a file that was deleted. The change's last version is what a squash merges too.
func mergedText(ctx context.Context, pull *review.Pull, hunk repair.Hunk, then []byte) ([]byte, error) {
	content, err := pull.Text(ctx, pull.Head, hunk.Path)
	if !errors.Is(err, fs.ErrNotExist) {
		return content, err
	}
	return pull.Renamed(ctx, hunk.Path, then)
}

func repliesTo(shown review.Posted) (replies []string) {
	at := slices.IndexFunc(shown.Thread.Comments, func(comment review.Comment) bool { return comment.ID == shown.Comment.ID })
	for _, comment := range shown.Thread.Comments[at+1:] {
		if !comment.Author.Bot && !review.HasFingerprint(comment.Body) {
			replies = append(replies, strings.TrimSpace(comment.Body))
		}
	}
	return replies
}
