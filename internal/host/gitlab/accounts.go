package gitlab

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/review"
)

// botName matches the accounts behind access tokens and GitLab's own. A note does not say whether its author is a bot.
var botName = regexp.MustCompile(`^((project|group)_\d+_bot(\d*$|_)|service_account_|(GitLabDuo|GitLab-\w+-Bot|support-bot|alert-bot)$)`)

// guessSelf is for a server that does not tell whose token this is. It takes the first account
// to have written as reviewfix does: a bot if there is one, and never the author.
func guessSelf(change review.Change, conversation review.Conversation) string {
	marked := slices.DeleteFunc(conversation.Comments(), func(comment review.Comment) bool {
		return !review.HasFingerprint(comment.Body) || comment.Author.Name == change.Author
	})
	if len(marked) == 0 {
		return ""
	}
	return marked[max(slices.IndexFunc(marked, func(comment review.Comment) bool { return comment.Author.Bot }), 0)].Author.Name
}

// CanWrite implements review.Host. A Developer may push; membership through a group counts.
func (h *Host) CanWrite(ctx context.Context, account review.Account) (bool, error) {
	id, _ := strconv.ParseInt(account.ID, 10, 64)
	mayPush := func(member *api.ProjectMember) bool { return member.AccessLevel >= api.DeveloperPermissions }
	member, _, err := h.client.ProjectMembers.GetInheritedProjectMember(h.project, id, api.WithContext(ctx))
	if !hasStatus(err, http.StatusNotFound) {
		return err == nil && mayPush(member), explained(err)
	}
	// That is the answer for a stranger, and also of a server that lacks the call.
	members, _, err := h.client.ProjectMembers.ListAllProjectMembers(h.project, &api.ListProjectMembersOptions{Query: &account.Name},
		api.WithContext(ctx))
	if hasStatus(err, http.StatusNotFound) && h.knowsNoMember(ctx) {
		return false, review.ErrNoRoles
	}
	return slices.ContainsFunc(members, func(member *api.ProjectMember) bool { return member.ID == id && mayPush(member) }), nil
}

// knowsNoMember reports whether neither the token's account nor the author is to be found among the members.
func (h *Host) knowsNoMember(ctx context.Context) bool {
	isMissing := func(id int64) bool {
		_, _, err := h.client.ProjectMembers.GetInheritedProjectMember(h.project, id, api.WithContext(ctx))
		return hasStatus(err, http.StatusNotFound)
	}
	request, err := h.mergeRequest(ctx)
	if err != nil || request.Author != nil && !isMissing(request.Author.ID) {
		return false
	}
	user, _, err := h.client.Users.CurrentUser(api.WithContext(ctx))
	return hasStatus(err, http.StatusNotFound) || err == nil && isMissing(user.ID)
}
