package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	gh "github.com/google/go-github/v57/github"

	"reviewfix/internal/review"
)

// actionsAccount writes the comments of a workflow's own token.
const actionsAccount = "github-actions[bot]"

// Conversation implements review.Host.
func (p *Pull) Conversation(ctx context.Context, change review.Change) (review.Conversation, error) {
	comments, err := allPages(func(page gh.ListOptions) ([]*gh.PullRequestComment, *gh.Response, error) {
		return p.rest().PullRequests.ListComments(ctx, p.owner, p.name, p.number, &gh.PullRequestListCommentsOptions{ListOptions: page})
	})
	if err != nil {
		return review.Conversation{}, explainRead(err)
	}
	notes, err := allPages(func(page gh.ListOptions) ([]*gh.IssueComment, *gh.Response, error) {
		return p.rest().Issues.ListComments(ctx, p.owner, p.name, p.number, &gh.IssueListCommentsOptions{ListOptions: page})
	})
	if err != nil && statusOf(err) != http.StatusNotFound {
		return review.Conversation{}, explainRead(err)
	}

	conversation := review.Conversation{Threads: threadsOf(comments, change.Head)}
	for _, note := range notes {
		conversation.Notes = append(conversation.Notes, commentOf(note))
	}
	conversation.ResolvedUnknown = p.addResolved(ctx, conversation.Threads)
	conversation.Self, err = p.self(ctx, conversation)
	return conversation, err
}

func threadsOf(comments []*gh.PullRequestComment, head string) []review.Thread {
	slices.SortFunc(comments, func(a, b *gh.PullRequestComment) int { return cmp.Compare(a.GetID(), b.GetID()) })
	var threads []review.Thread
	threadOf := map[int64]int{}
	for _, comment := range comments {
		index, found := threadOf[comment.GetInReplyTo()]
		if !found {
			index = len(threads)
			threads = append(threads, threadAt(comment, head))
		}
		threadOf[comment.GetID()] = index
		threads[index].Comments = append(threads[index].Comments, commentOf(comment))
	}
	return threads
}

func threadAt(first *gh.PullRequestComment, head string) review.Thread {
	thread := review.Thread{
		ID: strconv.FormatInt(first.GetID(), 10), Path: first.GetPath(), Commit: head,
		OldSide: first.GetSide() == "LEFT",
	}
	switch {
	case first.GetSubjectType() == "file": // It comes with line 1.
	case first.Line == nil:
		thread.Outdated, thread.Commit = true, first.GetOriginalCommitID()
		thread.StartLine, thread.EndLine = cmp.Or(first.GetOriginalStartLine(), first.GetOriginalLine()), first.GetOriginalLine()
	case first.GetStartSide() == "LEFT" && !thread.OldSide: // Its two numbers count in different files.
		thread.OldStartLine, thread.StartLine, thread.EndLine = first.GetStartLine(), first.GetLine(), first.GetLine()
	default:
		thread.StartLine, thread.EndLine = cmp.Or(first.GetStartLine(), first.GetLine()), first.GetLine()
	}
	return thread
}

type anyComment interface {
	GetID() int64
	GetUser() *gh.User
	GetAuthorAssociation() string
	GetBody() string
	GetHTMLURL() string
	GetCreatedAt() gh.Timestamp
	GetUpdatedAt() gh.Timestamp
	GetReactions() *gh.Reactions
}

func commentOf(comment anyComment) review.Comment {
	return review.Comment{
		ID: strconv.FormatInt(comment.GetID(), 10), Body: comment.GetBody(), URL: comment.GetHTMLURL(),
		Author:  accountOf(comment.GetUser(), comment.GetAuthorAssociation()),
		Created: comment.GetCreatedAt().Time, Updated: comment.GetUpdatedAt().Time, VotedDown: comment.GetReactions().GetMinusOne() > 0,
	}
}

func accountOf(user *gh.User, association string) review.Account {
	login := user.GetLogin()
	isBot := user.GetType() == "Bot" || strings.HasSuffix(login, "[bot]")
	return review.Account{Name: login, Role: association, Bot: isBot, CI: login == actionsAccount}
}

// self finds the account that the token writes as. REST tells it only for a person's token. For an app's,
// GraphQL does, and is asked once an app other than Actions has written a comment like ours.
func (p *Pull) self(ctx context.Context, conversation review.Conversation) (string, error) {
	marked := slices.DeleteFunc(conversation.Comments(), func(comment review.Comment) bool { return !review.HasFingerprint(comment.Body) })
	if len(marked) == 0 {
		return actionsAccount, nil
	}
	// A wrong guess would repeat the comments of a person's token. Without such comments, the answer can be done without.
	user, err := p.tokenUser(ctx)
	if user != "" || err != nil && slices.ContainsFunc(marked, func(comment review.Comment) bool { return !comment.Author.Bot }) {
		return user, err
	}
	isByOtherBot := func(comment review.Comment) bool { return comment.Author.Bot && comment.Author.Name != actionsAccount }
	if !slices.ContainsFunc(marked, isByOtherBot) {
		return actionsAccount, nil
	}
	app, err := p.viewer(ctx)
	if errors.Is(err, errQueryRefused) || err == nil && app == "" {
		return actionsAccount, nil
	}
	return strings.TrimSuffix(app, "[bot]") + "[bot]", err
}

func (r *Repository) tokenUser(ctx context.Context) (string, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.user == nil {
		user, _, err := r.rest().Users.Get(ctx, "")
		if err != nil && !isForbidden(err) && statusOf(err) != http.StatusUnauthorized {
			return "", err
		}
		r.user = new(user.GetLogin())
	}
	return *r.user, nil
}

// CanWrite implements review.Host. A comment's association does not settle it: a member may only read,
// and one whose membership is private shows as an outsider. It serves if the token may not ask.
func (r *Repository) CanWrite(ctx context.Context, account review.Account) (bool, error) {
	mayPush, err := r.MayPush(ctx, account)
	if errors.Is(err, review.ErrNoRoles) {
		return account.Role == "MEMBER" || account.Role == "COLLABORATOR", nil
	}
	return mayPush, err
}
